#pragma once

#include "engine/core/recipe.h"
#include "engine/history/line.h"
#include "engine/history/references.h"
#include "engine/run/trainer.h"

// Planning a start, a fork or a resume. A plan checks everything and opens nothing; Queue::submit
// carries it out.
namespace espalier {

struct LaunchOptions {
    std::string name;   ///< If empty, one is made from the recipe's or the parent's.
    std::string device; ///< If empty: auto for a start, else one like the checkpoint's.
    Settings changes;   ///< Text is parsed.
    std::optional<std::int64_t> until = {};
};

struct Launch {
    Run run; ///< For a resume, the run as it was read; else only its name, trainer and recipe.
    Segment segment;
    bool renameIfTaken = false;
    std::optional<std::int64_t> until;
    std::vector<std::string> notices = {}; ///< What the user should know: exactness, damage, side branches.
    std::vector<std::string> scheduleChanges =
        {}; ///< Apart from those, because a form has shown them already.

    std::shared_ptr<Hold> hold = {}; ///< Of the starting checkpoint, until the segment is open.

    [[nodiscard]] bool resumes() const { return !run.id.empty(); }
};

Launch planStart(const Platform& platform, const Recipe& recipe, const LaunchOptions& options);
Launch planFork(Workspace& workspace, const Platform& platform, const Reference& from,
                const LaunchOptions& options);
Launch planResume(Workspace& workspace, const Platform& platform, const Reference& from,
                  const LaunchOptions& options);

/// Refuses an unknown trainer in the name of the recipe.
const TrainerType& recipeTrainer(const Platform& platform, const Recipe& recipe);

/// What a fork at `step` starts with: the settings with which the run's line went on from there, so
/// that an unchanged fork retraces it, and the run's present way of watching.
Settings forkSettings(const TrainerType& type, const Run& run, const Line& line, std::int64_t step);

/// Why going on from what `segment` saved, with its threads, would not be exact on this machine.
/// Empty if it would be.
std::string inexactHere(const Platform& platform, const TrainerType& type, const Segment& segment);

} // namespace espalier
