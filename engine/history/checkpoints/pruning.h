#pragma once

#include "engine/history/checkpoints/checkpoints.h"
#include "engine/history/checkpoints/reclaim.h"
#include "engine/history/checkpoints/retention.h"

#include <set>

// Retention applied to the catalog: first a plan, then carrying it out.
namespace espalier::history {

struct PrunePlan {
    struct Entry {
        Checkpoint checkpoint;
        Score score;
        std::vector<KeptFor> keptFor; ///< Empty if the checkpoint is to be pruned, or is not valid.
        bool nextToGo = false;        ///< One more save would make the checkpoint expire.

        [[nodiscard]] bool expired() const { return checkpoint.stored() && keptFor.empty(); }

        bool operator==(const Entry&) const = default;
    };

    std::vector<Entry> entries; ///< The run's own checkpoints, oldest first.
    std::string warning;        ///< Set when what must be kept exceeds the disk budget.

    [[nodiscard]] std::vector<CheckpointId> expired() const;

    bool operator==(const PrunePlan&) const = default;
};

/// Plans which checkpoints `run.settings` keep, and changes nothing. Other settings give a preview.
PrunePlan planPruning(Workspace& workspace, const Run& run, Records which = Records::WithData);

/// What changing a run's settings would delete.
struct PolicyLoss {
    std::vector<CheckpointId> expired; ///< Empty unless it has a checkpoint that the present policy keeps.
    std::int64_t bytes = 0;

    [[nodiscard]] std::string sentence() const;
};

PolicyLoss lossUnder(Workspace& workspace, const Run& run, const Settings& changes);

/// Returns the bytes that these checkpoints need. A chunk that they share counts once.
std::int64_t bytesNeededBy(Catalog& catalog, std::span<const CheckpointId> checkpoints);

/// The bytes that only these checkpoints need.
std::int64_t bytesFreedBy(Catalog& catalog, std::span<const CheckpointId> checkpoints);

/// The bytes that the run's own checkpoints need, shared or not.
std::int64_t bytesOfRun(Catalog& catalog, const RunId& run);

/// The bytes of checkpoints that deleting all of these runs would free. What other runs fork from stays.
std::int64_t bytesFreedByDeleting(Catalog& catalog, const std::set<RunId>& runs);

/// Drops these checkpoints' data from the catalog and leaves their records. Call it in the
/// transaction that chose them, and reclaimSpace() afterwards.
void forgetCheckpoints(Catalog& catalog, std::span<const CheckpointId> checkpoints);

/// Calls forgetCheckpoints() for the checkpoints that the run's policy does not keep. It does the same for
/// all deleted runs, whose checkpoints stay only while a fork or a reader needs them.
void forgetExpired(Workspace& workspace, const RunId& run);

/// Plans and prunes in one transaction, so that nothing pinned, forked or opened meanwhile is lost, and then
/// reclaims the disk space.
void prune(Workspace& workspace, const RunId& run, Reclaim effort);

/// Returns the ids of all runs that own checkpoint data. That includes a deleted run while a fork starts at
/// one of its checkpoints.
std::vector<RunId> runsWithData(Catalog& catalog);

/// Whether a fork needs this checkpoint as its origin. A fork keeps its origin until that is released, and in
/// any case while it has no valid checkpoint of its own, unless a sweep has ended the fork. A sweep's clone
/// keeps its donor checkpoint even before it is launched.
bool startsFork(Catalog& catalog, const CheckpointId& checkpoint);

/// Turns each run into a tombstone, and removes the checkpoints and metrics that no other run needs. Refuses
/// a run that is training, and one with pinned checkpoints unless `evenPinned`.
void deleteRuns(Workspace& workspace, std::span<const RunId> ids, bool evenPinned);

inline void deleteRun(Workspace& workspace, const RunId& id, bool evenPinned) {
    deleteRuns(workspace, {&id, 1}, evenPinned);
}

/// Deletes the metrics, output, pictures and source of the segments that are on no run's lineage, and returns
/// those segments.
std::vector<SegmentId> dropUnreachableRecords(Catalog& catalog);

} // namespace espalier::history
