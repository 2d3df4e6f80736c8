#pragma once

#include "app/desktop/backend/view.h"
#include "app/desktop/launch/launch_dialog.h"
#include "engine/run/reproduce/doctor.h"
#include "engine/service/session.h"

namespace espalier {

/// What a launch form launches. Its functions are called on other threads than the window's.
struct LaunchSubject {
    static LaunchSubject starting(const run::Registry& registry, const Recipe& recipe,
                                  const std::vector<run::DeviceInfo>& devices);

    /// A new run with fresh weights and the focused run's settings.
    static LaunchSubject startingLike(const run::Registry& registry, const WorkspaceView& view);

    /// A fork or a resume of the focused run. With an empty `wanted`, the launch takes the newest checkpoint.
    static LaunchSubject continuing(const run::Registry& registry, const WorkspaceView& view,
                                    const std::optional<history::Checkpoint>& start,
                                    const CheckpointId& wanted, run::Continuation continuation);

    /// A new run that takes only the weights of one of the focused run's checkpoints.
    static LaunchSubject loading(const WorkspaceView& view, const CheckpointId& checkpoint);

    std::function<LaunchDialog::Setup(const service::Session&, const run::LaunchOptions&)> describe;
    std::function<run::Launch(const service::Session&, const run::LaunchOptions&)> plan;
    bool script = false;

    /// Tests whether the script resumes exactly. It is set only for a start.
    std::function<run::Diagnosis(const service::Session&, const run::LaunchOptions&)> diagnose = {};
};

/// Proposes more steps for a run that has none left at `step`, and else returns no changes.
Settings moreSteps(const Settings& settings, std::int64_t step);

} // namespace espalier
