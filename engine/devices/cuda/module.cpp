#include "engine/devices/cuda/environments.h"
#include "engine/devices/cuda/nvml.h"
#include "engine/devices/cuda_module.h"

#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAStream.h>

#include <stdexcept>

namespace espalier {
namespace {

constexpr int slotsOfGpu = 2;

void check(cudaError_t result) {
    if (result != cudaSuccess) {
        throw std::runtime_error(cudaGetErrorString(result));
    }
}

std::string uuidOf(const cudaDeviceProp& properties) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = "GPU";
    for (int i = 0; i < 16; ++i) {
        const auto byte = static_cast<unsigned char>(properties.uuid.bytes[i]);
        text += i == 0 || i == 4 || i == 6 || i == 8 || i == 10 ? "-" : "";
        text += {digits[byte / 16], digits[byte % 16]};
    }
    return text;
}

class Module final : public CudaModule {
public:
    [[nodiscard]] std::vector<DeviceInfo> gpus() const override {
        int count = 0;
        check(cudaGetDeviceCount(&count));
        std::vector<DeviceInfo> gpus;
        for (int index = 0; index < count; ++index) {
            cudaDeviceProp properties{};
            check(cudaGetDeviceProperties(&properties, index));
            const auto total = static_cast<std::int64_t>(properties.totalGlobalMem);
            gpus.push_back(
                {.name = "cuda:" + std::to_string(index),
                 .model = properties.name,
                 .freeBytes = freeGpuMemory(uuidOf(properties)).value_or(total) + cachedBytes(index),
                 .totalBytes = total,
                 .slots = slotsOfGpu});
        }
        return gpus;
    }

    void enter(int index) const override {
        const auto device = static_cast<c10::DeviceIndex>(index);
        c10::cuda::set_device(device);
        c10::cuda::setCurrentCUDAStream(c10::cuda::getStreamFromPool(false, device));
    }

    void stepEnvironments(const BatchStep& batch) const override {
        check(launchBatchStep(batch, c10::cuda::getCurrentCUDAStream().stream()));
    }

private:
    /// What LibTorch keeps from ended runs looks used to the driver, but a new run can have it.
    static std::int64_t cachedBytes(int index) {
        auto* allocator = c10::cuda::CUDACachingAllocator::get();
        if (!allocator->initialized()) {
            return 0;
        }
        const auto stats = allocator->getDeviceStats(static_cast<c10::DeviceIndex>(index));
        return stats.reserved_bytes[0].current - stats.allocated_bytes[0].current;
    }
};

} // namespace
} // namespace espalier

extern "C" const espalier::CudaModule* espalierCudaModule(int interfaceVersion) {
    static const espalier::Module module;
    return interfaceVersion == espalier::CudaModule::interfaceVersion ? &module : nullptr;
}
