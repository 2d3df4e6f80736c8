#include "engine/envs/environment_spec.h"

#include "engine/core/episode.h"
#include "engine/core/error.h"
#include "engine/envs/dynamics/connect_four.h"
#include "engine/nn/network_shape.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

namespace espalier::envs {
namespace {

EnvironmentSpec describe(const char* id, dynamics::EnvironmentKind kind) {
    return withDynamics(kind, [&]<class Dynamics>(Dynamics /*type*/) {
        const bool pictures = kind == dynamics::EnvironmentKind::Breakout;
        const std::size_t continuous = Dynamics::actionCount == 0 ? 1 : 0;
        const auto limit = static_cast<float>(Dynamics::actionLimit);
        return EnvironmentSpec{.id = id,
                               .kind = kind,
                               .stateSize = Dynamics::stateSize,
                               .observationSize = Dynamics::observationSize,
                               .actionCount = Dynamics::actionCount,
                               .actionLimit = Dynamics::actionLimit,
                               .longestEpisode = Dynamics::longestEpisode,
                               .secondsPerStep = Dynamics::dt,
                               .rawShape = pictures
                                               ? Integers{dynamics::Breakout::side, dynamics::Breakout::side,
                                                          dynamics::Breakout::channels}
                                               : Integers{Dynamics::observationSize},
                               .pictures = pictures,
                               .low = std::vector(continuous, -limit),
                               .high = std::vector(continuous, limit)};
    });
}

std::vector<SpacePart> partsOf(const nlohmann::json& spaces, const char* key) {
    std::vector<SpacePart> parts;
    for (const nlohmann::json& part : spaces.value(key, nlohmann::json::array())) {
        parts.push_back({part.at("name"), part.at("shape"), part.value("counts", Integers()),
                         part.value("firsts", Integers()), part.value("picture", false),
                         part.value("channels_first", false)});
    }
    return parts;
}

bool isSound(const SpacePart& part) {
    return part.counts.size() == part.firsts.size() && (part.shape.size() == 3 || !part.picture) &&
           std::ranges::none_of(part.counts, [](std::int64_t count) { return count < 1; });
}

EnvironmentSpec gymnasiumSpec(const std::string& id, const std::string& spaces) {
    EnvironmentSpec spec{
        .id = id, .kind = dynamics::EnvironmentKind::Gymnasium, .actionCount = 1, .rawShape = {1}};
    // A run whose environment could not be made has no spaces, and will only fail.
    if (spaces.empty()) {
        return spec;
    }
    try {
        const nlohmann::json found = nlohmann::json::parse(spaces);
        spec.rawShape = found.value("shape", Integers());
        spec.extras = found.value("extras", 0);
        spec.observationSize = found.value("indices", nn::elementCount(spec.rawShape) + spec.extras);
        spec.observationParts = partsOf(found, "observation_parts");
        spec.actionParts = partsOf(found, "action_parts");
        spec.factors = found.value("factors", Integers());
        spec.firstIndex = found.value("first_index", 0);
        spec.pictures = found.value("pictures", false) && spec.rawShape.size() == 3;
        spec.channelsFirst = spec.pictures && found.value("channels_first", false);
        spec.actionCount = found.value("actions", 0);
        spec.firstAction = found.value("first_action", 0);
        spec.low = found.value("low", spec.low);
        spec.high = found.value("high", spec.high);
    } catch (const nlohmann::json::exception&) {
        spec.observationSize = 0;
    }
    if (spec.observationSize < 1 || spec.outputCount() < 1 || spec.low.size() != spec.high.size() ||
        !std::ranges::all_of(spec.observationParts, isSound) ||
        !std::ranges::all_of(spec.actionParts, isSound)) {
        throwInvalidField("env.id", "env.spaces does not describe an environment: %1", spaces);
    }
    return spec;
}

} // namespace

std::int64_t EnvironmentSpec::outputCount() const {
    return discrete() ? actionCount : std::reduce(factors.begin(), factors.end(), std::ssize(low));
}

std::vector<SpacePart> EnvironmentSpec::observationLayout() const {
    if (!observationParts.empty()) {
        return observationParts;
    }
    const Integers& sides = rawShape;
    if (sides.empty()) {
        return {{"", {}, {observationSize}, {firstIndex}}};
    }
    return {{.shape = channelsFirst ? Integers{sides[2], sides[0], sides[1]} : sides,
             .picture = pictures,
             .channelsFirst = channelsFirst}};
}

std::vector<SpacePart> EnvironmentSpec::actionLayout() const {
    if (!actionParts.empty()) {
        return actionParts;
    }
    return {discrete() ? SpacePart{"", {}, {actionCount}, {firstAction}} : SpacePart{"", {actionSize()}}};
}

std::string EnvironmentSpec::summary() const {
    const std::string seen =
        extras > 0
            ? i18n("pictures of %1 × %2 × %3 and %4 numbers", rawShape[0], rawShape[1], rawShape[2], extras)
        : pictures         ? i18n("pictures of %1 × %2 × %3", rawShape[0], rawShape[1], rawShape[2])
        : rawShape.empty() ? i18n("one of %1 states", observationSize)
                           : i18n("%1 numbers", observationSize);
    if (!factors.empty()) {
        return i18n("%1 to %2 discrete and %3 continuous actions", seen, factors.size(), low.size());
    }
    return discrete() ? i18n("%1 to one of %2 actions", seen, actionCount)
                      : i18n("%1 to %2 continuous actions", seen, actionSize());
}

const std::vector<EnvironmentSpec>& environmentSpecs() {
    static const std::vector<EnvironmentSpec> specs = {
        describe("CartPole-v1", dynamics::EnvironmentKind::CartPole),
        describe("Acrobot-v1", dynamics::EnvironmentKind::Acrobot),
        describe("Pendulum-v1", dynamics::EnvironmentKind::Pendulum),
        describe("Drone-v1", dynamics::EnvironmentKind::Drone),
        describe("Breakout-v1", dynamics::EnvironmentKind::Breakout),
        describe("TMaze-v1", dynamics::EnvironmentKind::TMaze)};
    return specs;
}

const EnvironmentSpec& environmentSpec(std::string_view id) {
    const auto found = std::ranges::find(environmentSpecs(), id, &EnvironmentSpec::id);
    if (found == environmentSpecs().end()) {
        throwInvalid("There is no environment '%1'.", id);
    }
    return *found;
}

EnvironmentSpec environmentSpec(const Settings& settings) {
    const std::string& id = settings.text("env.id");
    if (id == Episode::connectFour) {
        return {.id = id,
                .kind = dynamics::EnvironmentKind::ConnectFour,
                .observationSize = dynamics::ConnectFour::observationSize,
                .actionCount = dynamics::ConnectFour::columns,
                .secondsPerStep = 0.6,
                .rawShape = {dynamics::ConnectFour::observationSize},
                .masked = true};
    }
    return id.starts_with(gymnasiumPrefix) ? gymnasiumSpec(id, settings.text("env.spaces"))
                                           : environmentSpec(std::string_view(id));
}

} // namespace espalier::envs
