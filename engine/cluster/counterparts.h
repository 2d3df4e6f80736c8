#pragma once

#include "engine/history/line.h"
#include "engine/history/workspace.h"

// Which run of the target is which run of the source. Ids alone cannot tell: once a run has been continued
// on both sides, each side has the other's line under a new id. So two runs are the same if the shorter
// ends within the part of the longer that is that run's own.
namespace espalier {

struct Counterpart {
    Run run;             ///< In the target. It may be a tombstone.
    bool behind = false; ///< The source's run has gone further, or has ended since.
};

std::optional<Counterpart> findCounterpart(Workspace& source, Workspace& target, const Run& run);

} // namespace espalier
