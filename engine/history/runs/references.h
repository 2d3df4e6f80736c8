#pragma once

#include "engine/history/checkpoints/checkpoints.h"

// What people type to name a run or a checkpoint. Whatever matches nothing, or more than one
// thing, is refused.
namespace espalier::history {

/// Finds a run by its name, or by the beginning of its id.
Run resolveRun(Workspace& workspace, std::string_view text);

/// A run, and a checkpoint on its lineage.
struct Reference {
    Run run;
    CheckpointId checkpoint; ///< Empty for "the newest that loads".
};

/// Resolves RUN, RUN@last, RUN@best, RUN@STEP, or the beginning of a checkpoint's id.
Reference resolveReference(Workspace& workspace, std::string_view text);

/// Returns the run and the step if `text` is RUN@STEP and no checkpoint with data is at that step.
std::optional<std::pair<Run, std::int64_t>> unsavedStep(Workspace& workspace, std::string_view text);

/// Makes a reference from ids that were read a while ago. If a resume has since moved the checkpoint to a
/// side branch, the reference is to that branch.
Reference referenceTo(Workspace& workspace, const RunId& run, const CheckpointId& checkpoint);

struct ValidCheckpoint {
    Checkpoint checkpoint;
    std::string notice;           ///< Tells the user if newer checkpoints were skipped as damaged.
    std::shared_ptr<Lease> lease; ///< Keeps a training run from pruning the checkpoint before it is used.
};

/// Returns the checkpoint that `reference` names, after reading it in full to prove that it loads. Returns
/// nothing only if the lineage has no checkpoint with data.
std::optional<ValidCheckpoint> findValid(Workspace& workspace, const Reference& reference);

/// Does what findValid() does, but refuses a run that has no checkpoint.
ValidCheckpoint requireValid(Workspace& workspace, const Reference& reference);

} // namespace espalier::history
