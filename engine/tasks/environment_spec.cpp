#include "engine/tasks/environment_spec.h"

#include "engine/core/error.h"

#include <algorithm>

namespace espalier {
namespace {

EnvironmentSpec describe(const char* id, EnvironmentKind kind) {
    return withDynamics(kind, [&]<class Dynamics>(Dynamics /*type*/) {
        return EnvironmentSpec{id,
                               kind,
                               Dynamics::stateSize,
                               Dynamics::observationSize,
                               Dynamics::actionCount,
                               Dynamics::actionLimit,
                               Dynamics::longestEpisode,
                               Dynamics::dt};
    });
}

} // namespace

const std::vector<EnvironmentSpec>& environmentSpecs() {
    static const std::vector<EnvironmentSpec> specs = {
        describe("CartPole-v1", EnvironmentKind::CartPole), describe("Acrobot-v1", EnvironmentKind::Acrobot),
        describe("Pendulum-v1", EnvironmentKind::Pendulum), describe("Drone-v1", EnvironmentKind::Drone)};
    return specs;
}

const EnvironmentSpec& environmentSpec(std::string_view id) {
    const auto found = std::ranges::find(environmentSpecs(), id, &EnvironmentSpec::id);
    if (found == environmentSpecs().end()) {
        refuse("There is no environment '%1'.", id);
    }
    return *found;
}

} // namespace espalier
