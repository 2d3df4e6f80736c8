#pragma once

#include "engine/core/random.h"
#include "engine/envs/environment_spec.h"
#include "engine/nn/network.h"

namespace espalier::trainers {

/// Separate actor and critic networks. The policy is categorical for each index in an action. For continuous
/// actions it is a Gaussian with learned deviations, in units where the environment's limits are ±1.
///
/// `outputs` are the actor's, a row for each sample. Log-probabilities are [batch], and so are actions of one
/// number.
class ActorCritic {
public:
    /// `weights` must outlive this object.
    ActorCritic(const Settings& settings, const nn::Parameters& weights, nn::Arithmetic arithmetic);

    /// What is taken off the logit of an action that is not allowed.
    static constexpr float penalty = 1e4F;

    /// Penalizes the logits of forbidden actions, for observations that end with a flag for each action.
    static at::Tensor masked(const at::Tensor& logits, const at::Tensor& observations);

    /// Describes the actor's and the critic's networks.
    static std::vector<nn::NetworkShape> shapes(const Settings& settings);

    static nn::NamedTensors freshWeights(const Settings& settings);

    /// The numbers at the start of an observation that go through convolutions, and so are not normalized.
    static std::int64_t convolvedSize(const Settings& settings);

    /// nn::Network::unroll() explains the arguments and the results of these two.
    [[nodiscard]] nn::Network::Unrolled actor(const at::Tensor& observations, const at::Tensor& state = {},
                                              const at::Tensor& starts = {}) const;
    [[nodiscard]] nn::Network::Unrolled critic(const at::Tensor& observations, const at::Tensor& state = {},
                                               const at::Tensor& starts = {}) const;

    /// The noise for sampling [steps, batch] actions.
    [[nodiscard]] at::Tensor noise(const RandomStream& random, Counter counter, std::int64_t steps,
                                   std::int64_t batch) const;

    /// Returns a sampled action if given one row of noise(), and else the most likely action.
    [[nodiscard]] at::Tensor act(const at::Tensor& outputs, const at::Tensor& noise = {}) const;

    /// Converts actions to the environment's own units.
    [[nodiscard]] at::Tensor forEnvironment(const at::Tensor& actions) const;

    struct Judgement {
        at::Tensor logProbability;
        at::Tensor entropy; ///< The mean over the batch.
    };

    [[nodiscard]] Judgement judge(const at::Tensor& outputs, const at::Tensor& actions) const;

private:
    [[nodiscard]] Judgement judgeContinuous(const at::Tensor& means, const at::Tensor& actions) const;

    envs::EnvironmentSpec spec_;
    const nn::Parameters& parameters_;
    nn::Network actor_;
    nn::Network critic_;
};

} // namespace espalier::trainers
