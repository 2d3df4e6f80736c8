#include "engine/nn/target.h"

namespace espalier::nn {

Target::Target(const Parameters& online, run::StateRegistry& state)
    : online_(online), copy_(online.copyTo(online.flat().device())) {
    copy_.track(state, "target/", copy_.flat());
}

void Target::follow(double share) const {
    share < 1 ? copy_.flat().lerp_(online_.flat(), share) : copy_.flat().copy_(online_.flat());
}

} // namespace espalier::nn
