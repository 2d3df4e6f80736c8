#pragma once

#include "engine/run/api/trainer.h"

namespace espalier::formats {

/// The scalars and artifacts that another tool has logged for one run.
struct EventHistory {
    static constexpr std::int64_t lastStep = 1'000'000'000'000'000;

    enum class Medium : std::uint8_t { Picture, Text, Histogram };

    /// A scalar's values at one step, or an artifact.
    struct Entry {
        std::int64_t step = 0;
        double wallTime = 0;
        run::Sum sum = {};
        std::size_t file = 0; ///< `file`, `position` and `size` locate an artifact's bytes.
        std::int64_t position = 0;
        std::int64_t size = 0;
        Medium medium = Medium::Picture;
    };

    /// Each tag's entries in order of step. The key is whether they are artifacts, and the tag.
    using Tags = std::map<std::pair<bool, std::string>, std::vector<Entry>>;

    Tags tags;
    Settings hyperparameters;
    std::int64_t replaced = 0; ///< The number of entries that a restart has overwritten.
    std::vector<std::string> notices;
};

/// Reads and joins the event files. Where files overlap, the one that was begun later wins.
EventHistory readEventHistory(store::Files& disk, const std::vector<Path>& files);

/// The artifact that an entry stands for, from the bytes that it locates.
history::Artifact artifactOf(const std::string& tag, const EventHistory::Entry& entry, std::string bytes);

/// A name from another tool's log as valid UTF-8, cut at 1,000 bytes.
std::string nameIn(std::string_view bytes);

} // namespace espalier::formats
