#include "engine/devices/cuda_module.h"

#include "engine/core/text.h"

#include <dlfcn.h>

namespace espalier {

Cuda loadCudaModule(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) {
        return {nullptr, say("This build has no CUDA part (%1).", file)};
    }
    // LibTorch knows where its wheel keeps the CUDA runtime. Loaded by it first, that needs no toolkit.
    dlopen("libtorch_cuda.so", RTLD_LAZY | RTLD_LOCAL);
    void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* entry = library != nullptr ? dlsym(library, CudaModule::entryPoint) : nullptr;
    if (entry == nullptr) {
        return {nullptr, say("The CUDA part cannot be loaded: %1.", dlerror())};
    }
    const CudaModule* module =
        reinterpret_cast<const CudaModule* (*)(int)>(entry)(CudaModule::interfaceVersion);
    if (module == nullptr) {
        return {nullptr, say("The CUDA part %1 is from another version of Espalier.", file)};
    }
    try {
        std::vector<CudaModule::Gpu> gpus = module->gpus();
        return gpus.empty() ? Cuda{nullptr, say("CUDA finds no GPU.")} : Cuda{module, {}, std::move(gpus)};
    } catch (const std::exception& error) {
        return {nullptr, say("CUDA cannot be used: %1.", error.what())};
    }
}

const Cuda& cuda() {
    static const Cuda loaded = [] {
        if (dlopen("libcuda.so.1", RTLD_LAZY) == nullptr) {
            return Cuda{nullptr, say("This machine has no NVIDIA driver.")};
        }
        std::error_code ignored;
        return loadCudaModule(std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() /
                              "libespalier-cuda.so");
    }();
    return loaded;
}

} // namespace espalier
