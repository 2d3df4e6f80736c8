#pragma once

#include "engine/trainers/device_check.h"

namespace espalier::service {

/// All code that needs LibTorch. It lives in libespalier-torch.so, because loading LibTorch takes longer than
/// most commands do. The module calls the rest of the engine in the program that loads it.
struct TorchModule {
    /// The name of the module's function that takes nothing and returns a pointer to this structure.
    static constexpr const char* entryPoint = "espalierTorchModule";

    run::Registry registry;
    decltype(&trainers::checkDevice) checkDevice;
};

} // namespace espalier::service
