#pragma once

#include "engine/history/db/workspace.h"
#include "engine/run/loop/learner.h"

#include <atomic>

namespace espalier::run {

struct Outcome {
    history::RunState state = history::RunState::Stopped;
    std::string note;
    bool needsNewProcess = false; ///< The run failed because this process has lost its GPUs.
};

/// Trains the run's head segment on the calling thread until it finishes, reaches `until`, is
/// stopped or fails. Whatever goes wrong becomes the outcome. `standby` is the launch's.
Outcome train(history::Workspace& workspace, const Registry& registry, const history::Run& run,
              std::optional<std::int64_t> until, const std::atomic<bool>& stop,
              const std::shared_ptr<void>& standby = {});

} // namespace espalier::run
