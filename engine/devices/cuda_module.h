#pragma once

#include "engine/devices/accelerator.h"

#include <filesystem>

namespace espalier {

/// All that needs CUDA. It is in libespalier-cuda.so, so that the programs start without it.
class CudaModule : public Accelerator {
public:
    /// Raise it with any change to this class or to the types that it takes.
    static constexpr int interfaceVersion = 3;
    static constexpr const char* entryPoint = "espalierCudaModule";

    struct Gpu {
        std::string model;
        std::string uuid;
        std::int64_t totalBytes = 0;
    };

    /// Throws if the driver cannot be used.
    [[nodiscard]] virtual std::vector<Gpu> gpus() const = 0;
};

struct Cuda {
    const CudaModule* module = nullptr;
    std::string whyNot; ///< Set if there is no module.
    std::vector<CudaModule::Gpu> gpus = {};
};

/// Loads the module at `file`, and checks that it has a GPU to offer.
Cuda loadCudaModule(const std::filesystem::path& file);

/// The module beside the program, if the machine has a driver. The first call must come before any
/// tensor work, because LibTorch decides only once whether it has CUDA.
const Cuda& cuda();

} // namespace espalier
