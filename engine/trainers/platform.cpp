#include "engine/trainers/platform.h"

#include "engine/devices/machine.h"
#include "engine/export/tensorboard_import.h"
#include "engine/script/script.h"
#include "engine/trainers/ppo/ppo.h"

namespace espalier {

const Platform& builtinPlatform() {
    static const Platform platform{.trainers = {ppoType(), scriptType(), tensorBoardType()},
                                   .devices = machineDevices()};
    return platform;
}

} // namespace espalier
