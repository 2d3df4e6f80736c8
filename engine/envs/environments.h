#pragma once

#include "engine/envs/environment_spec.h"
#include "engine/nn/tensor_state.h"

namespace espalier::envs {

/// What a batch of environments did over some steps. Each tensor is [steps, environments, ...];
/// StepOutcome says what they mean.
struct Trajectory {
    at::Tensor reached;
    at::Tensor reward;
    at::Tensor terminated;
    at::Tensor ended;
    at::Tensor returnSoFar;
    at::Tensor lengthSoFar;

    /// Returns pointers to one step's row, in the memory of the trajectory's device.
    [[nodiscard]] dynamics::StepOutcome row(std::int64_t index) const;

    /// Fills row `index` from a trajectory of a single step.
    void copyRow(std::int64_t index, const Trajectory& from) const;
};

Trajectory emptyTrajectory(const EnvironmentSpec& spec, std::int64_t steps, std::int64_t count,
                           at::Device device);

/// A batch of environments that lives and steps on one device. An episode that ends is replaced
/// within the same step, so every step is a real transition.
class Environments {
public:
    /// `counter` picks the first episodes from `starts`.
    Environments(EnvironmentSpec spec, std::int64_t count, RandomStream starts, std::int64_t counter,
                 at::Device device);

    void track(run::StateRegistry& state, const std::string& prefix) const;

    /// [environments, observation size], overwritten by each step.
    [[nodiscard]] const at::Tensor& observation() const { return observation_; }

    /// [environments, state size]
    [[nodiscard]] const at::Tensor& state() const { return state_; }

    [[nodiscard]] Trajectory emptyTrajectory(std::int64_t steps) const;

    /// Takes one action for each environment, an index or a value in the environment's own units, and
    /// fills row `row` of `into`. `counter` picks the episodes that begin. VecEnv::hold() explains `held`.
    void step(const at::Tensor& actions, Counter counter, const Trajectory& into, std::int64_t row,
              const at::Tensor& held = {});

    /// Returns the kernel that step() launches, for a caller that has the actions in the device's memory.
    [[nodiscard]] dynamics::BatchStep stepper(const float* actions, Counter counter, const Trajectory& into,
                                              std::int64_t row) const;

private:
    [[nodiscard]] dynamics::BatchStep batch(Counter counter) const;

    EnvironmentSpec spec_;
    RandomStream starts_;
    at::Tensor state_;
    at::Tensor episodeReturn_;
    at::Tensor episodeLength_;
    at::Tensor observation_;
};

} // namespace espalier::envs
