#pragma once

#include "engine/history/records.h"
#include "engine/history/workspace.h"

// What people type to name a run or a checkpoint. Whatever matches nothing, or more than one
// thing, is refused.
namespace espalier {

/// A name, or the beginning of an id.
Run resolveRun(Workspace& workspace, std::string_view text);

/// A run, and a checkpoint on its line.
struct Reference {
    Run run;
    Id checkpoint; ///< Empty for "the newest that loads".
};

/// RUN, RUN@last, RUN@best, RUN@STEP, or the beginning of a checkpoint's id.
Reference resolveReference(Workspace& workspace, std::string_view text);

/// For ids that were read a while ago. If a resume has since moved the checkpoint to a side branch,
/// the reference is to that branch.
Reference referenceTo(Workspace& workspace, const Id& run, const Id& checkpoint);

struct SoundCheckpoint {
    std::optional<Checkpoint> checkpoint; ///< None only if the line never had one.
    std::string notice;                   ///< Says so if newer ones were passed over as damaged.
};

/// The checkpoint that `reference` names, read in full to prove that it loads.
SoundCheckpoint soundCheckpoint(Workspace& workspace, const Reference& reference);

/// As soundCheckpoint, but refuses a run that has none.
Checkpoint requireCheckpoint(Workspace& workspace, const Reference& reference, std::string& notice);

} // namespace espalier
