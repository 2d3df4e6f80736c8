#pragma once

#include "engine/devices/accelerator.h"
#include "engine/devices/driver.h"

#include <filesystem>

namespace espalier::devices {

/// All code that needs CUDA. It lives in libespalier-cuda.so, so that the programs start without CUDA.
class CudaModule : public Accelerator {
public:
    /// Raise this version with any change to this class or to the types that it takes.
    static constexpr int interfaceVersion = 5;
    static constexpr const char* entryPoint = "espalierCudaModule";

    /// Throws if CUDA's runtime cannot work with the driver.
    virtual void start() const = 0;

    /// Returns the version of the toolkit that compiled the kernels: 13000 for 13.0. The toolkit's math
    /// functions, such as tanh, are compiled into the kernels.
    [[nodiscard]] virtual int toolkitVersion() const = 0;
};

struct Cuda {
    const CudaModule* module = nullptr;
    std::string whyNot; ///< Set if there is no module.
    std::vector<Gpu> gpus = {};

    /// Why the built-in trainers cannot use this GPU; empty if they can.
    [[nodiscard]] std::string objectionTo(const Gpu& gpu) const;
};

/// Loads the module at `file`, and starts it. The result lists no GPUs.
Cuda loadCudaModule(const std::filesystem::path& file);

/// The machine's GPUs, and the module beside the program if it can use one of them. The first call must come
/// before any tensor work, because LibTorch decides only once whether it has CUDA.
const Cuda& cuda();

/// Formats a CUDA version: 13000 becomes "13.0".
std::string cudaVersionText(int version);

} // namespace espalier::devices
