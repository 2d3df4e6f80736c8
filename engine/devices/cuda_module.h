#pragma once

#include "engine/run/devices.h"

#include <filesystem>

namespace espalier {

struct BatchStep;

/// All that needs CUDA. It is in libespalier-cuda.so, so that the programs start without it.
class CudaModule {
public:
    /// Raise it with any change to this class or to the types that it takes.
    static constexpr int interfaceVersion = 1;
    static constexpr const char* entryPoint = "espalierCudaModule";

    virtual ~CudaModule() = default;

    /// Throws if the driver cannot be used.
    [[nodiscard]] virtual std::vector<DeviceInfo> gpus() const = 0;

    /// Gives the calling thread this GPU, and a stream on it.
    virtual void enter(int index) const = 0;

    /// On the calling thread's stream.
    virtual void stepEnvironments(const BatchStep& batch) const = 0;
};

struct Cuda {
    const CudaModule* module = nullptr;
    std::string whyNot; ///< Set if there is no module.
};

/// Loads the module at `file`, and checks that it has a GPU to offer.
Cuda loadCudaModule(const std::filesystem::path& file);

/// The module beside the program, if the machine has a driver. The first call must come before any
/// tensor work, because LibTorch decides only once whether it has CUDA.
const Cuda& cuda();

} // namespace espalier
