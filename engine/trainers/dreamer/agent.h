#pragma once

#include "engine/trainers/dreamer/perception.h"
#include "engine/trainers/dreamer/rssm.h"

namespace espalier::trainers::dreamer {

/// The networks that acting needs. Their weights come first.
struct Player {
    Player(const Scope& scope, const Shape& sizes);

    /// Returns the state after the encoded `action` has led to `observations`.
    [[nodiscard]] State observe(const State& state, const at::Tensor& action,
                                const Observations& observations, const at::Tensor& uniform) const;

    /// Returns an encoded action.
    [[nodiscard]] at::Tensor act(const State& state, const ActionNoise& noise) const;

    const Shape& shape;
    bool fused;
    Encoder encoder;
    Rssm rssm;
    Head actor;
};

/// Gives the logits of a TwoHot distribution over the return.
Head criticIn(const Scope& scope, const Shape& shape);

/// All networks. The world model's weights are under "world.", and the critic's come last.
struct Agent : Player {
    Agent(const Scope& scope, const Shape& sizes);

    Decoder decoder;
    Head reward;       ///< Gives the logits of a TwoHot distribution.
    Head continuation; ///< Gives the logit of the discount times the chance that the episode goes on.
    Head critic;
};

std::vector<Declaration> playerWeights(const Shape& shape);
std::vector<Declaration> criticWeights(const Shape& shape);
std::vector<Declaration> allWeights(const Shape& shape);

} // namespace espalier::trainers::dreamer
