#include "engine/devices/cuda_module.h"

#include "engine/core/text.h"
#include "engine/process/command.h"
#include "engine/process/installed_torch.h"

#include <dlfcn.h>

#include <algorithm>

namespace espalier::devices {
namespace {

// The oldest driver and the lowest compute capability that CUDA 13 supports.
constexpr int leastDriver = 13'000;
constexpr int leastCapability = 75;

} // namespace

std::string cudaVersionText(int version) {
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

std::string Cuda::objectionTo(const Gpu& gpu) const {
    return gpu.capability >= leastCapability
               ? whyNot
               : i18n("%1 is too old: it has compute capability %2.%3, and CUDA 13 needs 7.5 or later.",
                      gpu.model, gpu.capability / 10, gpu.capability % 10);
}

Cuda loadCudaModule(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) {
        return {nullptr, i18n("This build has no CUDA part (%1).", file)};
    }
    if (const auto torch = process::installedTorch();
        torch && !std::filesystem::exists(torch->folder / "lib/libtorch_cuda.so", ignored)) {
        return {nullptr,
                i18n("The PyTorch in %1 has no CUDA part, so install Espalier with the one from PyPI.",
                     torch->folder)};
    }
    // LibTorch knows where its wheel keeps the CUDA runtime, so loading LibTorch first needs no toolkit.
    dlopen("libtorch_cuda.so", RTLD_LAZY | RTLD_LOCAL);
    void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* entry = library != nullptr ? dlsym(library, CudaModule::entryPoint) : nullptr;
    if (entry == nullptr) {
        return {nullptr, i18n("The CUDA part cannot be loaded: %1.", dlerror())};
    }
    const CudaModule* module =
        reinterpret_cast<const CudaModule* (*)(int)>(entry)(CudaModule::interfaceVersion);
    if (module == nullptr) {
        return {nullptr, i18n("The CUDA part %1 is from another version of Espalier.", file)};
    }
    try {
        module->start();
        return {module, {}};
    } catch (const std::exception& error) {
        return {nullptr, i18n("CUDA cannot be used: %1.", error.what())};
    }
}

const Cuda& cuda() {
    static const Cuda loaded = [] {
        const Driver driver = askDriver();
        Cuda found{nullptr, driver.whyNone, driver.gpus};
        if (driver.gpus.empty()) {
            return found;
        }
        // Once LibTorch's CUDA part is loaded, it warns of an old driver even in a run on the CPU.
        if (driver.cudaVersion < leastDriver) {
            found.whyNot =
                i18n("The NVIDIA driver is too old: it supports CUDA %1, and CUDA 13 needs driver 580 "
                     "or later.",
                     cudaVersionText(driver.cudaVersion));
        } else if (const Gpu best = std::ranges::max(driver.gpus, {}, &Gpu::capability);
                   best.capability < leastCapability) {
            found.whyNot = found.objectionTo(best);
        } else {
            found = loadCudaModule(process::besideProgram("libespalier-cuda.so"));
            found.gpus = driver.gpus;
        }
        return found;
    }();
    return loaded;
}

} // namespace espalier::devices
