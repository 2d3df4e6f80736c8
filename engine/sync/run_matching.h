#pragma once

#include "engine/sync/merge.h"

// Matches the source's runs with the target's. Ids alone cannot tell: once a run has been continued on both
// sides, each side has the other's lineage under a new id. So two runs are the same if the shorter ends
// within the longer run's own part of its lineage.
namespace espalier::sync {

struct RunMatch {
    history::Run run;    ///< The matching run in the target. It may be a tombstone.
    bool behind = false; ///< The source's run has gone further, or has ended since.
};

/// The matches, keyed by the ids of the source's runs.
using Matches = std::map<RunId, RunMatch>;

Matches matchAll(history::Workspace& source, history::Workspace& target, const SourceSnapshot& snapshot);

/// Returns the source's runs that the target has deleted, or whose sweep the target has deleted.
std::set<RunId> deletedAmong(history::Catalog& target, const SourceSnapshot& snapshot,
                             const Matches& matches);

/// Does what deletedAmong() does, and matches the runs itself, but only if the target has deleted something.
std::set<RunId> deletedInTarget(history::Workspace& source, history::Workspace& target,
                                const SourceSnapshot& snapshot);

} // namespace espalier::sync
