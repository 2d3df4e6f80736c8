#pragma once

#include "engine/history/checkpoints/checkpoints.h"
#include "engine/history/checkpoints/retention.h"

namespace espalier::history {

/// Prunes a run as it trains. It decides as forgetExpired() does, but remembers the run's checkpoints, so
/// that a save does not have to read them all. It reads them again once anyone else has changed one.
class Retainer {
public:
    /// Call these two in the transaction that adds a checkpoint, before and after it is added.
    void beforeAdding(Workspace& workspace, const RunId& run);
    void afterAdding(Workspace& workspace, const CheckpointId& added);

    /// Whether a new checkpoint with this score would be among the run's best.
    bool wouldRank(Catalog& catalog, const Run& run, double score);

private:
    void refresh(Catalog& catalog, const Run& run);
    void remember(Catalog& catalog, const Checkpoint& checkpoint);

    RunId run_;
    std::int64_t originStep_ = 0;
    RetentionPolicy policy_;
    std::optional<std::int64_t> revision_; ///< The newest change to the run's checkpoints that is known here.

    // These have an element for each valid checkpoint, oldest first.
    std::vector<CheckpointId> ids_;
    std::vector<Candidate> candidates_;
    std::vector<std::int64_t> bytes_; ///< With what it shares. Only a disk budget needs this.
};

} // namespace espalier::history
