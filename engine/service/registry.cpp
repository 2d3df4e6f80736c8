#include "engine/service/registry.h"

#include "engine/formats/logs/log_import.h"
#include "engine/process/command.h"
#include "engine/process/installed_torch.h"
#include "engine/run/reproduce/closeup.h"
#include "engine/service/torch_module.h"

#include <dlfcn.h>

namespace espalier::service {
namespace {

/// Another release of LibTorch may well load, and then crash or compute other bits.
void requireMatchingTorch() {
    if (const auto installed = process::installedTorch();
        installed && installed->release != ESPALIER_TORCH_RELEASE) {
        fail(Fault::Work,
             "Espalier needs PyTorch %1 and %2 holds %3, so install Espalier in an environment of its own, "
             "with uv "
             "tool install or pipx install.",
             ESPALIER_TORCH_RELEASE, installed->folder, installed->release);
    }
}

const TorchModule& torchModule() {
    static const TorchModule* const loaded = [] {
        requireMatchingTorch();
        void* library = dlopen(process::besideProgram("libespalier-torch.so").c_str(), RTLD_NOW | RTLD_LOCAL);
        void* entry = library != nullptr ? dlsym(library, TorchModule::entryPoint) : nullptr;
        if (entry == nullptr) {
            store::requireFreeDescriptor();
            fail(Fault::Work,
                 "LibTorch cannot be loaded (%1), so install Espalier again, together with PyTorch %2.",
                 dlerror(), ESPALIER_TORCH_RELEASE);
        }
        return reinterpret_cast<const TorchModule* (*)()>(entry)();
    }();
    return *loaded;
}

} // namespace

const run::Registry& builtinRegistry() {
    return torchModule().registry;
}

bool isResumable(const history::Run& run) {
    return run.trainer != formats::importedTrainer && run.trainer != run::closeupTrainer &&
           history::whyUnresumable(run.settings).empty();
}

void checkDevice(const run::DeviceInfo& device, const std::function<void(const trainers::Finding&)>& report) {
    torchModule().checkDevice(builtinRegistry(), device,
                              device.isCpu() ? Integers{4, 64, 256} : Integers{4, 256, 4096, 16'384},
                              std::chrono::milliseconds(1500), report);
}

} // namespace espalier::service
