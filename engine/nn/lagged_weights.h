#pragma once

#include "engine/nn/parameters.h"
#include "engine/run/api/trainer.h"

namespace espalier::nn {

/// Declares act.device and act.lag.
std::vector<Setting> actingSettings();

/// The device on which the environments step and the policy acts.
at::Device actingDevice(const run::TrainerInit& init);

/// The weights that act, on the device that acts. They are the learner's weights of a fixed number of rounds
/// ago, so they never depend on which device is ahead. The weights still waiting to act are part of the run's
/// state.
class LaggedWeights {
public:
    LaggedWeights(const Parameters& learning, at::Device acting, std::int64_t lag, run::StateRegistry& state);

    [[nodiscard]] const Parameters& weights() const { return copy_ ? *copy_ : learning_; }

    /// Call this once the learner's weights are loaded.
    void begin(bool restored);

    /// Call this at the beginning of each round. With a lag, it does not wait for the round before.
    void advance();

private:
    void send(const at::Tensor& weights);

    const Parameters& learning_;
    std::optional<Parameters> copy_;
    at::Tensor past_; ///< [lag, weights], the oldest first.
    std::function<void()> receive_;
};

} // namespace espalier::nn
