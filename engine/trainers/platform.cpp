#include "engine/trainers/platform.h"

#include "engine/devices/machine.h"
#include "engine/trainers/ppo/ppo.h"

namespace espalier {

const Platform& builtinPlatform() {
    static const Platform platform{.trainers = {ppoType()}, .devices = machineDevices()};
    return platform;
}

} // namespace espalier
