#pragma once

#include "engine/history/workspace.h"
#include "engine/run/trainer.h"

#include <atomic>

namespace espalier {

/// A trainer with its state, made on the thread that will use it.
struct Learner {
    /// Fails, without trying, if the device has too little memory.
    Learner(const Platform& platform, const TrainerType& type, const Settings& settings,
            const std::string& device);
    Learner(Learner&&) = delete;

    Progress progress;
    StateRegistry state;
    std::unique_ptr<Trainer> trainer;
};

struct Outcome {
    RunState state = RunState::Stopped;
    std::string note;
};

/// Trains the run's head segment on the calling thread until it finishes, reaches `until`, is
/// stopped or fails. Whatever goes wrong becomes the outcome.
Outcome train(Workspace& workspace, const Platform& platform, const Run& run,
              std::optional<std::int64_t> until, const std::atomic<bool>& stop);

/// The cause of the exception being handled, for a person.
std::string explainFailure();

} // namespace espalier
