#pragma once

#include "engine/core/settings.h"
#include "engine/envs/environment_spec.h"
#include "engine/nn/fused/mlp.h"
#include "engine/nn/normalizer.h"

namespace espalier::trainers {

/// Turns raw observations into actions as ActorCritic does, on the fused path.
class FusedActor {
public:
    /// `weights` are the actor's, and are read at each call.
    FusedActor(const Settings& settings, const float* weights);

    /// Puts one raw observation into a column of `input`.
    void normalize(const float* observation, nn::fused::Row* input, int column) const;

    /// The network's outputs for what is in network.input(), with actions that are not allowed ruled out.
    const nn::fused::Row* forward(int count);

    /// Normalizes a block of raw observations into network.input(), and then calls forward().
    const nn::fused::Row* see(const float* observations, int count);

    /// Writes one column's action: a sample if `noise` is given, and else the most likely action.
    void act(const nn::fused::Row* outputs, int column, const float* noise, float* action) const;

    [[nodiscard]] float forEnvironment(float action) const;

    /// Writes the most likely action for each observation, in the environment's own units.
    void actGreedily(const float* observations, std::span<float> actions);

    nn::fused::Mlp network;
    nn::Normalizer::Plain statistics; ///< Empty for observations that are not normalized.

private:
    envs::EnvironmentSpec spec_;
    const float* weights_;
    std::vector<nn::fused::Row> masked_;
};

} // namespace espalier::trainers
