#include "engine/devices/nvml.h"

#include <dlfcn.h>

namespace espalier {
namespace {

// The library comes with the driver, and not every toolkit has its header. Each call returns 0 on success.
struct Memory {
    unsigned long long total;
    unsigned long long free;
    unsigned long long used;
};

struct Utilization {
    unsigned gpu;
    unsigned memory;
};

constexpr int dieSensor = 0;

} // namespace

template <class... Args>
bool Nvml::call(const char* name, Args... args) const {
    void* function = library_ != nullptr ? dlsym(library_, name) : nullptr;
    return function != nullptr && reinterpret_cast<int (*)(Args...)>(function)(args...) == 0;
}

Nvml::Nvml(const std::filesystem::path& library)
    : library_(dlopen(library.c_str(), RTLD_LAZY)), ready_(call("nvmlInit_v2")) {}

void Nvml::measure(const std::string& uuid, DeviceInfo& gpu) const {
    void* device = nullptr;
    if (!ready_ || !call("nvmlDeviceGetHandleByUUID", uuid.c_str(), &device)) {
        return;
    }
    // A partitioned or a virtual GPU answers only some of these.
    if (Memory memory{}; call("nvmlDeviceGetMemoryInfo", device, &memory)) {
        gpu.freeBytes = static_cast<std::int64_t>(memory.free);
        gpu.usedBytes = static_cast<std::int64_t>(memory.used);
    }
    if (Utilization utilization{}; call("nvmlDeviceGetUtilizationRates", device, &utilization)) {
        gpu.utilization = static_cast<int>(utilization.gpu);
    }
    if (unsigned degrees = 0; call("nvmlDeviceGetTemperature", device, dieSensor, &degrees)) {
        gpu.temperature = static_cast<int>(degrees);
    }
}

} // namespace espalier
