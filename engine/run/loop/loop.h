#pragma once

#include "engine/history/db/workspace.h"
#include "engine/run/loop/learner.h"

#include <atomic>

namespace espalier::run {

struct Outcome {
    history::RunState state = history::RunState::Stopped; ///< Queued if the run is saved, and has given way.
    std::string note;
    bool needsNewProcess = false; ///< The run failed because this process has lost its GPUs.
};

/// What other threads ask of a run that trains.
struct Control {
    std::atomic<bool> stop = false;
    std::atomic<bool> yield = false; ///< The run is to give way to another, if it would resume exactly.

    /// Is told why it would not. The run then trains on.
    std::function<void(const std::string& cause)> decline = [](const std::string&) {};
};

/// Trains the run's head segment on the calling thread until it finishes, reaches `until`, is
/// stopped or fails. Whatever goes wrong becomes the outcome. `standby` is the launch's.
Outcome train(history::Workspace& workspace, const Registry& registry, const history::Run& run,
              std::optional<std::int64_t> until, Control& control, const std::shared_ptr<void>& standby = {});

} // namespace espalier::run
