#pragma once

#include "engine/history/db/workspace.h"
#include "engine/run/api/trainer.h"

// The rules for changing settings. All but changeWatchSettings() are pure, so a form can ask at each key.
namespace espalier::run {

/// The complete settings of a new segment: `base` with `changes`. Refuses what is invalid and, if the segment
/// starts at a checkpoint, what would not fit that checkpoint or leave nothing to train. With `withEpilogue`,
/// a script still has to run the code after its loop, so it needs no steps left.
Settings settingsForSegment(const TrainerType& type, const Settings& base, const Settings& changes,
                            std::optional<std::int64_t> startStep, bool withEpilogue = false);

/// Whether a script will work out its steps anew from these changes, so that the present `steps` is no limit.
bool derivesNewSteps(const ProbeResult& description, const Settings& changes);

/// Applies `changes` to `current`. Refuses a setting that cannot change while a run trains.
Settings settingsWhileTraining(const TrainerType& type, const Settings& current, const Settings& changes);

/// A sentence for each schedule whose course from `step` on the change alters.
std::vector<std::string> scheduleChanges(const TrainerType& type, const Settings& before,
                                         const Settings& after, std::int64_t step);

/// A short label for the changes that affect training: "lr 2.5e-4 → 1e-4". Empty if there are none.
std::string changeLabel(const Schema& schema, const Settings& before, const Settings& after);

/// Checks and stores changes as settingsWhileTraining allows them. A run that is training picks them up.
void changeWatchSettings(history::Workspace& workspace, const Registry& registry, const RunId& id,
                         const Settings& changes);

} // namespace espalier::run
