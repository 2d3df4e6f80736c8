#pragma once

#include "engine/run/api/trainer.h"

namespace espalier::formats {

/// The scalars and pictures of one folder's TensorBoard event files, joined into one history.
struct EventHistory {
    /// A scalar's values at one step, or a picture.
    struct Entry {
        std::int64_t step = 0;
        double wallTime = 0;
        run::Sum sum = {};
        std::size_t file = 0; ///< `file`, `position` and `size` locate a picture's bytes.
        std::int64_t position = 0;
        std::int64_t size = 0;
    };

    /// Each tag's entries in order of step. The key is whether they are pictures, and the tag.
    using Tags = std::map<std::pair<bool, std::string>, std::vector<Entry>>;

    Tags tags;
    Settings hyperparameters;
    std::int64_t replaced = 0; ///< The number of entries that a restart has overwritten.
    std::vector<std::string> notices;
};

/// Reads and joins the event files. Where files overlap, the one that was begun later wins.
EventHistory readEventHistory(store::Files& disk, const std::vector<Path>& files);

} // namespace espalier::formats
