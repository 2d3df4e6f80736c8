#pragma once

#include "engine/core/random.h"
#include "engine/envs/environment_spec.h"
#include "engine/nn/network.h"

namespace espalier::trainers {

/// Separate actor and critic networks. The policy is categorical or, for continuous actions, a
/// Gaussian with learned deviations, in units where the environment's limits are ±1.
///
/// Observations are [batch, size]; values and log-probabilities are [batch], and so are actions of one
/// number.
class ActorCritic {
public:
    ActorCritic(const envs::EnvironmentSpec& spec, const Integers& hidden, std::int64_t seed,
                at::Device device, at::ScalarType precision = at::kFloat);
    ActorCritic(ActorCritic&&) = delete;

    /// What is taken off the logit of an action that is not allowed.
    static constexpr float penalty = 1e4F;

    /// Penalizes the logits of forbidden actions, for observations that end with a flag for each action.
    static at::Tensor masked(const at::Tensor& logits, const at::Tensor& observations);

    /// Describes the actor's and the critic's networks.
    static std::vector<nn::NetworkShape> shapes(const envs::EnvironmentSpec& spec, const Integers& hidden);

    [[nodiscard]] const nn::Parameters& parameters() const { return parameters_; }

    [[nodiscard]] at::Tensor value(const at::Tensor& observations) const;

    /// The noise for sampling [steps, batch] actions.
    [[nodiscard]] at::Tensor noise(const RandomStream& random, Counter counter, std::int64_t steps,
                                   std::int64_t batch) const;

    /// Returns a sampled action if given one row of noise(), and else the most likely action.
    [[nodiscard]] at::Tensor act(const at::Tensor& observations, const at::Tensor& noise = {}) const;

    /// Converts actions to the environment's own units.
    [[nodiscard]] at::Tensor forEnvironment(const at::Tensor& actions) const;

    struct Judgement {
        at::Tensor logProbability;
        at::Tensor entropy; ///< The mean over the batch.
    };

    [[nodiscard]] Judgement judge(const at::Tensor& observations, const at::Tensor& actions) const;

private:
    [[nodiscard]] at::Tensor outputs(const at::Tensor& observations) const;

    envs::EnvironmentSpec spec_;
    nn::Parameters parameters_;
    nn::Network actor_;
    nn::Network critic_;
};

} // namespace espalier::trainers
