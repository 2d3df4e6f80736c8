#pragma once

#include "engine/tasks/batch_step.h"

#include <string>

namespace espalier {

struct EnvironmentSpec {
    std::string id;
    EnvironmentKind kind;
    std::int64_t stateSize;
    std::int64_t observationSize;
    std::int64_t actionCount; ///< 0 for one continuous action.
    double actionLimit;       ///< A continuous action lies within this distance of zero.
    std::int64_t longestEpisode;
    double secondsPerStep;

    [[nodiscard]] bool discrete() const { return actionCount > 0; }

    /// Of a policy's network.
    [[nodiscard]] std::int64_t outputCount() const { return discrete() ? actionCount : 1; }
};

const std::vector<EnvironmentSpec>& environmentSpecs();

/// `id` is one of those.
const EnvironmentSpec& environmentSpec(std::string_view id);

} // namespace espalier
