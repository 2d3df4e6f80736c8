#pragma once

#include "engine/history/runs/lineage.h"
#include "engine/sync/sync.h"

#include <set>

// The part of a sync that gives the source's runs and sweeps their places in the target.
namespace espalier::sync {

struct SweepRows {
    struct Member {
        std::int64_t number = 0;
        std::string point;
        CheckpointId donor;
        SegmentId segment;
        RunId run;
        bool ended = false;

        bool operator==(const Member&) const = default;
    };

    Id id;
    std::string name;
    std::string definition;
    std::int64_t generation = 0;
    std::string state;
    std::string note;
    std::vector<Member> members = {};
    bool running = false;
};

std::vector<SweepRows> readSweepRows(history::Workspace& workspace);

/// The source workspace's runs and sweeps at one instant.
struct SourceSnapshot {
    std::vector<history::Run> runs; ///< Oldest first, tombstones too. None is active.
    std::vector<SweepRows> sweeps;
};

/// Copies a segment range's points, pictures and output, as far as the target lacks them.
void copyRange(history::Catalog& source, history::Catalog& target, const history::SegmentRange& range,
               const SyncOptions& options, SyncReport& report);

/// Merges the snapshot's runs and sweeps into the target, and returns the checkpoints whose data the target
/// should get. Call it in a transaction of the target.
std::vector<history::Checkpoint> mergeRuns(history::Workspace& source, history::Workspace& target,
                                           const SourceSnapshot& snapshot, const SyncOptions& options,
                                           SyncReport& report);

// In the next two functions, `targetIds` maps the ids of the source's runs to their ids in the target.

/// Returns the target's runs that must not move, because their sweep will not be updated and compares its
/// members at one step.
std::set<RunId> heldBySweeps(history::Workspace& target, const SourceSnapshot& snapshot,
                             const std::map<RunId, RunId>& targetIds);

void mergeSweeps(history::Workspace& target, const SourceSnapshot& snapshot,
                 const std::map<RunId, RunId>& targetIds, const SyncOptions& options, SyncReport& report);

} // namespace espalier::sync
