#pragma once

#include "engine/core/recipe.h"
#include "engine/trainers/dreamer/learner.h"

namespace espalier::test {

/// One update of a small DreamerV3 on a fixed batch, whose losses tests/oracles/sheeprl_dreamer.py also
/// computes.
struct DreamerCase {
    static constexpr std::array recipes = {"dreamer-pendulum", "dreamer-breakout"};
    static constexpr double returnScale = 1.7;

    DreamerCase(const std::string& recipe, bool fused);

    Settings settings;
    trainers::dreamer::Shape shape;
    nn::Parameters weights;
    nn::Parameters slowCritic;
    nn::Tensors inputs;

    /// The metrics, and under "gradient/" the norm of each weight's gradient.
    std::map<std::string, double> results;
    at::Tensor gradient;
};

} // namespace espalier::test
