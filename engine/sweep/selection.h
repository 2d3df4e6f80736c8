#pragma once

#include "engine/sweep/standings.h"

namespace espalier::sweep {

/// What happens between two generations. It follows from the scores and the sweep's seed alone.
struct Selection {
    struct Clone {
        RunId donorRun;
        Settings point;
    };

    std::vector<std::int64_t> ended; ///< Members' numbers.
    std::vector<Clone> clones;
};

/// Decides which members end and which are cloned. `ranked` holds the members that have not ended, the best
/// first. A mutation is drawn again unless it `fits`.
Selection selectAmong(const Sweep& sweep, const std::vector<Standing>& ranked,
                      const std::function<bool(const Settings& point)>& fits);

} // namespace espalier::sweep
