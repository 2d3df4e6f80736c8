#pragma once

#include "engine/core/settings.h"
#include "engine/envs/dynamics/batch_step.h"

namespace espalier::envs {

/// How a trainer chooses an action that has several discrete parts: as one of all their combinations, or part
/// by part.
enum class ActionParts : bool { Joint, Separate };

/// One array of a Dict, Tuple, MultiDiscrete or MultiBinary space, as the environment gives or takes it.
struct SpacePart {
    std::string name; ///< Its keys and positions, each after a dot.
    Integers shape;
    Integers counts = {}; ///< For an array of indices, how many values each can take.
    Integers firsts = {}; ///< The lowest value of each index.
    bool picture = false;
    bool channelsFirst = false;

    bool operator==(const SpacePart&) const = default;
};

/// What a trainer sees of an environment.
struct EnvironmentSpec {
    std::string id;
    dynamics::EnvironmentKind kind;
    std::int64_t stateSize = 0;
    std::int64_t observationSize = 1;
    std::int64_t actionCount = 0; ///< 0 unless an action is one index.
    double actionLimit = 1;       ///< The environment takes continuous actions within this distance of zero.
    std::int64_t longestEpisode = 0;
    double secondsPerStep = 0;

    Integers rawShape = {}; ///< The shape of an observation as the environment gives it; empty for an index.
    bool pictures = false;  ///< Observations begin with [height, width, channels], from 0 to 255.
    bool channelsFirst =
        false; ///< The environment itself puts a picture's channels first, unlike `rawShape`.
    std::int64_t firstIndex = 0; ///< The lowest index observed. A trainer sees an index one-hot.
    std::int64_t firstAction = 0;

    /// What -actionLimit and actionLimit stand for, in each continuous action.
    std::vector<float> low = {};
    std::vector<float> high = {};

    bool masked = false; ///< An observation ends with a flag for each action that is not allowed.

    /// The parts of a composite space, in the order in which a trainer sees them. Pictures come first and are
    /// stacked along their channels. Among the actions, indices come first.
    std::vector<SpacePart> observationParts = {};
    std::vector<SpacePart> actionParts = {};

    std::int64_t extras = 0; ///< The numbers that follow a picture.

    /// With ActionParts::Separate, the number of values of each index with which an action begins.
    Integers factors = {};

    [[nodiscard]] bool discrete() const { return actionCount > 0; }

    /// The number of values of each index in an action.
    [[nodiscard]] Integers choices() const { return discrete() ? Integers{actionCount} : factors; }

    [[nodiscard]] std::int64_t pictureSize() const { return pictures ? observationSize - extras : 0; }

    /// Whether bytes can hold a whole observation.
    [[nodiscard]] bool onlyPictures() const { return pictures && extras == 0; }

    /// The numbers in one action.
    [[nodiscard]] std::int64_t actionSize() const {
        return discrete() ? 1 : std::ssize(factors) + std::ssize(low);
    }

    /// The number of outputs of a policy's network.
    [[nodiscard]] std::int64_t outputCount() const;

    [[nodiscard]] Integers networkInput() const { return pictures ? rawShape : Integers{observationSize}; }

    /// Whether a picture is so large that each convolution has to halve its sides. Without that, the first
    /// linear layer for a screen would have hundreds of millions of weights.
    [[nodiscard]] bool needsPooling() const { return pictures && rawShape[0] > 16; }

    /// The parts of a composite space, or a plain one as a single part without a name.
    [[nodiscard]] std::vector<SpacePart> observationLayout() const;
    [[nodiscard]] std::vector<SpacePart> actionLayout() const;

    /// Returns a text such as "17 numbers to 6 continuous actions".
    [[nodiscard]] std::string summary() const;
};

inline constexpr std::string_view gymnasiumPrefix = "gymnasium:";

/// Returns the built-in single-player environments.
const std::vector<EnvironmentSpec>& environmentSpecs();

/// Returns the built-in single-player environment with this id, or throws.
const EnvironmentSpec& environmentSpec(std::string_view id);

/// Returns the spec for env.id. That of a Gymnasium environment is built from env.spaces.
EnvironmentSpec environmentSpec(const Settings& settings);

} // namespace espalier::envs
