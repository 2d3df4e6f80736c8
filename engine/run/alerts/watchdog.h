#pragma once

#include "engine/history/db/records.h"
#include "engine/history/db/workspace.h"

#include <deque>

namespace espalier::run {

/// Looks at one training run from time to time, through the catalog alone. It raises and clears the run's
/// alerts, and passes each new one to the user's command.
class Watchdog {
public:
    /// `elapsed` is the seconds since the last look.
    void look(history::Workspace& workspace, const history::Run& run, double elapsed, std::int64_t freeBytes);

private:
    [[nodiscard]] std::optional<history::Alert> stall(const history::Run& run) const;
    [[nodiscard]] std::optional<history::Alert> diskTrouble(history::Catalog& catalog,
                                                            const history::Run& run) const;

    double now_ = 0;
    std::int64_t step_ = -1;
    double steppedAt_ = 0;
    double longestPause_ = 0;
    std::deque<std::pair<double, std::int64_t>> free_; ///< The disk's free bytes at each recent look.
};

/// Raises or clears the alert for a divergence.
void checkDivergence(history::Workspace& workspace, const history::Run& run);

/// Takes a last look at a run that has stopped training, and tells the user's command if it has finished or
/// failed. It throws nothing, because the run's outcome stands whatever happens here.
void reportEnd(history::Workspace& workspace, const RunId& run) noexcept;

} // namespace espalier::run
