#pragma once

#include "engine/history/db/workspace.h"
#include "engine/history/runs/lineage.h"

// The checkpoint records in the catalog. Their data is in checkpoint_data.h.
namespace espalier::history {

std::optional<Checkpoint> findCheckpoint(Catalog& catalog, const CheckpointId& id);

enum class Records : std::uint8_t { Valid, WithData, All };

/// Returns the checkpoints that the run owns, oldest first. All that have data are on its lineage.
std::vector<Checkpoint> checkpointsOf(Catalog& catalog, const RunId& run, Records which);

/// Returns the checkpoints on the lineage, whichever run owns them, oldest first.
std::vector<Checkpoint> checkpointsOn(Catalog& catalog, const Lineage& lineage, Records which);

/// Returns the lineage's newest checkpoint that the catalog lists as valid. Its data is not read.
std::optional<Checkpoint> newestValid(Catalog& catalog, const Run& run);

/// The same, among the checkpoints at or before `step`.
std::optional<Checkpoint> newestValidUpTo(Catalog& catalog, const Run& run, std::int64_t step);

/// Every checkpoint in the workspace that has data.
std::vector<Checkpoint> allCheckpoints(Catalog& catalog);

/// Adds the checkpoint's record. If the record exists, only its manifest, status and owner are updated.
void insertCheckpoint(Catalog& catalog, const Checkpoint& checkpoint);

/// Refuses, with the reason, a checkpoint whose data is gone.
Checkpoint requireData(Catalog& catalog, const CheckpointId& id);

/// Moves a checkpoint that has data between Stored and Damaged. Does nothing in a read-only workspace.
void markValid(Workspace& workspace, const CheckpointId& id, bool valid);

void setPinned(Workspace& workspace, const CheckpointId& id, bool pinned);

int forksHolding(Catalog& catalog, const CheckpointId& checkpoint);

/// Lets retention treat the starting point of forks like any other checkpoint.
void releaseForkPoint(Workspace& workspace, const CheckpointId& id);

/// While a Lease exists, no process prunes its checkpoint.
class Lease {
public:
    /// Refuses a checkpoint whose data is gone.
    Lease(Workspace& workspace, const CheckpointId& checkpoint);

private:
    store::Descriptor lock_;
};

} // namespace espalier::history
