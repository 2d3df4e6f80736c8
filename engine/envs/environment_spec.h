#pragma once

#include "engine/core/settings.h"
#include "engine/envs/dynamics/batch_step.h"

namespace espalier::envs {

/// What a trainer sees of an environment.
struct EnvironmentSpec {
    std::string id;
    dynamics::EnvironmentKind kind;
    std::int64_t stateSize = 0;
    std::int64_t observationSize = 1;
    std::int64_t actionCount = 0; ///< 0 for continuous actions.
    double actionLimit = 1;       ///< The environment takes continuous actions within this distance of zero.
    std::int64_t longestEpisode = 0;
    double secondsPerStep = 0;

    Integers rawShape = {}; ///< The shape of an observation as the environment gives it; empty for an index.
    bool pictures = false;  ///< Observations are [height, width, channels], from 0 to 255.
    bool channelsFirst =
        false; ///< The environment itself puts a picture's channels first, unlike `rawShape`.
    std::int64_t firstIndex = 0; ///< The lowest index observed. A trainer sees an index one-hot.
    std::int64_t firstAction = 0;

    /// What -actionLimit and actionLimit stand for, in each continuous action.
    std::vector<float> low = {};
    std::vector<float> high = {};

    bool masked = false; ///< An observation ends with a flag for each action that is not allowed.

    [[nodiscard]] bool discrete() const { return actionCount > 0; }

    /// The numbers in one action.
    [[nodiscard]] std::int64_t actionSize() const { return discrete() ? 1 : std::ssize(low); }

    /// The number of outputs of a policy's network.
    [[nodiscard]] std::int64_t outputCount() const { return discrete() ? actionCount : actionSize(); }

    [[nodiscard]] Integers networkInput() const { return pictures ? rawShape : Integers{observationSize}; }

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
