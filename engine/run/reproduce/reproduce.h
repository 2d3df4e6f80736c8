#pragma once

#include "engine/history/runs/references.h"
#include "engine/run/reproduce/reproducer.h"

// Reproducing the state at any step, by training again from an earlier checkpoint. See docs/replay.md.
namespace espalier::run {

/// What it will take to reproduce a step. Planning reads only the catalog.
struct ReproductionPlan {
    history::Run run;
    std::optional<history::Checkpoint> from; ///< None for fresh weights.
    std::int64_t step = 0;
    std::int64_t until = 0; ///< The user's own code runs on to the next digest, which proves it exact.
    double seconds = 0;     ///< How long those steps took the first time.
    std::optional<history::Checkpoint> nearest; ///< The saved checkpoint to offer instead.
    bool atBoundary = true;                     ///< Whether an iteration is known to end at `step`.

    [[nodiscard]] std::int64_t fromStep() const { return from ? from->step() : 0; }
    [[nodiscard]] std::string estimate() const;
};

/// Plans how to reproduce `step`. Refuses a step that is not on the run's lineage.
ReproductionPlan planReproduction(history::Workspace& workspace, const Registry& registry,
                                  const history::Run& run, std::int64_t step);

struct Reproduced {
    history::ValidCheckpoint valid;
    bool made = false; ///< The checkpoint is new. Give it to discardReproduced() after use.
};

/// Returns a checkpoint at the first iteration boundary at or after the plan's step, and trains up to there
/// if needed. An error names the nearest saved checkpoint.
Reproduced reproduce(history::Workspace& workspace, const Registry& registry, const ReproductionPlan& plan,
                     const ProgressCallbacks& callbacks);

/// The names of the arrays that two checkpoints do not have in common.
std::vector<std::string> differingParts(const store::Manifest& one, const store::Manifest& other);

struct Verification {
    std::int64_t confirmed = 0;                 ///< How many digests matched.
    std::optional<history::Checkpoint> differs; ///< The first checkpoint whose digest did not match.
    std::int64_t from = 0;                      ///< The step from which it was reproduced.
    std::vector<std::string> parts; ///< The arrays that differ at the first stored checkpoint from there on.
    std::int64_t partsAt = 0;
    std::vector<std::string> causes;  ///< The variables that the script could not restore, each with advice.
    std::vector<std::string> leftOut; ///< Why some ranges of steps could not be reproduced.

    [[nodiscard]] std::string text() const;
};

/// Reproduces the run's own part of its lineage, from each saved checkpoint to the next, and compares the
/// digests. Refuses if there is nothing to compare.
Verification verifyRun(history::Workspace& workspace, const Registry& registry, const history::Run& run,
                       const ProgressCallbacks& callbacks);

} // namespace espalier::run
