#include "engine/service/registry.h"

#include "engine/process/command.h"
#include "engine/service/torch_module.h"

#include <dlfcn.h>

namespace espalier::service {
namespace {

const TorchModule& torchModule() {
    static const TorchModule* const loaded = [] {
        void* library = dlopen(process::besideProgram("libespalier-torch.so").c_str(), RTLD_NOW | RTLD_LOCAL);
        void* entry = library != nullptr ? dlsym(library, TorchModule::entryPoint) : nullptr;
        if (entry == nullptr) {
            store::requireFreeDescriptor();
            fail(Fault::Work, "The LibTorch part cannot be loaded: %1.", dlerror());
        }
        return reinterpret_cast<const TorchModule* (*)()>(entry)();
    }();
    return *loaded;
}

} // namespace

const run::Registry& builtinRegistry() {
    return torchModule().registry;
}

void checkDevice(const run::DeviceInfo& device, const std::function<void(const trainers::Finding&)>& report) {
    torchModule().checkDevice(builtinRegistry(), device,
                              device.isCpu() ? Integers{4, 64, 256} : Integers{4, 256, 4096, 16'384},
                              std::chrono::milliseconds(1500), report);
}

} // namespace espalier::service
