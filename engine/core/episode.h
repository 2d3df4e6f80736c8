#pragma once

#include "engine/core/settings.h"

namespace espalier {

/// What a checkpoint is asked to show.
struct Viewing {
    std::int64_t seed = 1; ///< Picks the start of the episode, or the examples.

    /// In a game for two, the moves so far of a person who takes the other side.
    std::optional<Integers> moves = {};
};

/// What a checkpoint does, as it is needed to draw it: one episode, or some predictions.
struct Episode {
    struct Frame {
        std::vector<double> state; ///< Of a built-in environment, before the action.
        double action = 0;
        double returnSoFar = 0;   ///< With the action's reward.
        std::string picture = {}; ///< An image file, from an environment that draws itself.
    };

    struct Prediction {
        std::string picture; ///< The input as an image file, or else
        std::string input;   ///< in words.
        std::string predicted;
        std::string truth;
        bool wrong = false;
    };

    static constexpr std::string_view connectFour = "ConnectFour-v1";

    std::string environment;
    double secondsPerFrame = 0;
    std::vector<Frame> frames;
    bool awaitsMove = false; ///< The last frame is the person's turn.
    std::vector<Prediction> predictions = {};
};

} // namespace espalier
