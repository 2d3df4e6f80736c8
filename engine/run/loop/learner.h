#pragma once

#include "engine/run/loop/observer.h"

namespace espalier::run {

/// A trainer with its state, made on the thread that will use it.
struct Learner {
    /// Fails, without trying, if the device has too little memory. `path` is one of the type's paths.
    Learner(const Registry& registry, const TrainerType& type, const Settings& settings,
            const std::string& device, const std::string& path, bool keepsGradients = false);
    Learner(Learner&&) = delete;

    /// Loads the state, the training time and the open metric window. Returns the observer that was saved.
    Observer restore(history::CheckpointReader& checkpoint);

    /// Copies all that restore() loads. The trainer must have caught up.
    void capture(Observer observer, store::Snapshot& into);

    std::shared_ptr<void> presence; ///< From Devices::enter(). It outlives the tensors below.
    history::Progress progress;
    Stopwatch stopwatch;
    StateRegistry state;
    StateRegistry gradients; ///< Empty unless `keepsGradients` was set.
    std::unique_ptr<Trainer> trainer;
};

/// The cause of the exception being handled, for a person. `shrinkAdvice` is for running out of memory.
std::string explainFailure(const std::string& shrinkAdvice = {});

} // namespace espalier::run
