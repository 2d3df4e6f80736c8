#pragma once

#include "engine/envs/environments.h"
#include "engine/run/api/trainer.h"

namespace espalier::envs {

/// A greedy policy, called on the host. It writes an action in the environment's units for each observation.
/// A policy may carry state from call to call, and a copy has its own. So whoever plays several batches of
/// episodes takes a new copy for each.
using Policy = std::function<void(const float* observations, std::span<float> actions)>;

/// Returns a Policy that calls `network`, a function of tensors on `device`.
Policy policyOf(const EnvironmentSpec& spec, at::Device device,
                std::function<at::Tensor(const at::Tensor&)> network);

/// What an agent trains on: a batch of environments, and a way to judge and to show the agent. An episode
/// that ends is replaced within the same step, so every step is a real transition.
class VecEnv {
public:
    virtual ~VecEnv() = default;

    /// begin() is the environment's part of Trainer::begin(), and must be called before the other functions.
    enum class Episodes : bool { GoOn, AreNew };
    virtual Episodes begin(run::TrainerContext& /*context*/, bool /*restored*/) { return Episodes::GoOn; }

    /// Is called before each iteration, outside of any CUDA graph.
    virtual void beforeIteration(std::int64_t /*step*/) {}

    /// [environments, observation size], overwritten by each step.
    [[nodiscard]] virtual const at::Tensor& observation() const = 0;

    /// Takes an action for each environment, in its own units and in single precision. All tensors are in the
    /// memory of the environment's device. `counter` picks the episodes that begin; no two steps of a run
    /// share one.
    virtual void step(const at::Tensor& actions, Counter counter, const Trajectory& into,
                      std::int64_t row) = 0;

    /// From now on, step() leaves out the environments for which `flags` is true at that moment. They keep
    /// their observation, earn nothing and do not end. This gives an agent a turn to look at an episode's
    /// last observation.
    void hold(const at::Tensor& flags) { held = flags; }

    /// Returns a rollout's first step, without its counter, for a kernel that takes the steps itself. Only a
    /// built-in environment for one player supports this.
    [[nodiscard]] virtual dynamics::BatchStep stepper(const float* actions, const Trajectory& into) const;

    [[nodiscard]] virtual run::Samples evaluate(const Policy& policy, std::int64_t step,
                                                std::int64_t episodes) const = 0;
    [[nodiscard]] virtual Episode play(const Policy& policy, const Viewing& viewing) const = 0;

protected:
    at::Tensor held;
};

/// Makes `count` copies of the environment that env.id names, and registers their state under "env/".
std::unique_ptr<VecEnv> makeVecEnv(const Settings& settings, std::int64_t count, at::Device device,
                                   run::StateRegistry& state);

} // namespace espalier::envs
