#pragma once

#include "engine/envs/vec_env.h"
#include "engine/nn/graphs/device_clock.h"
#include "engine/nn/normalizer.h"
#include "engine/nn/optim/adam.h"
#include "engine/run/api/trainer.h"
#include "engine/trainers/ppo/actor_critic.h"

namespace espalier::trainers {

/// What PPO's code paths share: all of the state, and with it the layout of a checkpoint.
class PpoBase : public run::Trainer {
public:
    explicit PpoBase(const run::TrainerInit& init);

    bool begin(run::TrainerContext& context, history::CheckpointReader* start) override;
    [[nodiscard]] Episode play(const Viewing& viewing) const override;

protected:
    [[nodiscard]] RandomStream random(std::string_view purpose) const {
        return {settings.integer("seed"), purpose};
    }

    /// Returns a function that normalizes observations, always into a new tensor.
    [[nodiscard]] std::function<at::Tensor(const at::Tensor&)> normalizer() const;

    /// Returns a policy that runs the actor on the CPU's fused path, wherever the model is.
    [[nodiscard]] envs::Policy fusedPolicy() const;
    [[nodiscard]] envs::Policy tensorPolicy() const;

    /// Returns fusedPolicy() or tensorPolicy(), whichever plays so many episodes sooner. It is for a model on
    /// any path but the CPU's fused one for isPlain() settings.
    [[nodiscard]] envs::Policy policyFor(std::int64_t episodes) const;

    const Settings settings;
    const at::Device device;
    run::Stopwatch& stopwatch;
    const envs::EnvironmentSpec spec;
    const std::int64_t count;  ///< The number of environments.
    const std::int64_t length; ///< The steps of each environment in a rollout.
    const std::int64_t epochs;
    const std::int64_t minibatches;

    const nn::Memory memory;
    const nn::Arithmetic arithmetic;
    const nn::Parameters parameters;
    ActorCritic model;
    nn::Adam adam;
    std::unique_ptr<envs::VecEnv> env;
    const bool normalizerLearns;
    std::optional<nn::Normalizer> observationStatistics;
    std::optional<nn::Normalizer> returnStatistics;
    at::Tensor carriedReturn;
    at::Tensor carriedState; ///< [2, environments, state size]: the actor's memory, and the critic's.

    // These are not part of the run's state: each iteration fills them.
    envs::Trajectory trajectory;
    nn::DeviceClock clock;
};

} // namespace espalier::trainers
