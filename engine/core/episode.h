#pragma once

#include "engine/core/settings.h"

namespace espalier {

/// A request to show a checkpoint at work.
struct Viewing {
    std::int64_t seed = 1; ///< Picks the start of the episode, or the examples.

    /// In a two-player game, the moves made so far by the person who plays against the checkpoint.
    std::optional<Integers> moves = {};
};

/// The data needed to draw a checkpoint at work: one episode, or some predictions.
struct Episode {
    /// An observation: a picture as an image file, the other numbers, or both.
    struct Sight {
        static constexpr std::int64_t mostNumbers = 24; ///< More would not fit into the window.

        std::string picture = {};
        std::vector<float> numbers = {};
    };

    /// What a world model expects to see, from the actions alone, beside what was seen.
    struct Dream {
        Sight seen;
        Sight imagined;
        std::int64_t stepsAhead = 0; ///< Counted from the last observation that the model was shown.
        double reward = 0;           ///< The reward that the model expects for the step that led here.
    };

    struct Frame {
        std::vector<double> state; ///< A built-in environment's state before the action.
        double action = 0;
        double returnSoFar = 0;   ///< Includes this action's reward.
        std::string picture = {}; ///< An image file, from an environment that draws itself.
        std::optional<Dream> dream = {};
    };

    struct Prediction {
        std::string picture; ///< The input as an image file, if it is a picture.
        std::string input;   ///< The input in words, if it is not a picture.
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
