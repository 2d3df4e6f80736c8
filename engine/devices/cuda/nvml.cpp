#include "engine/devices/cuda/nvml.h"

#include <dlfcn.h>

namespace espalier {
namespace {

// The library comes with the driver, and not every toolkit has its header. Each call returns 0 on success.
struct Memory {
    unsigned long long total;
    unsigned long long free;
    unsigned long long used;
};

template <class... Args>
bool call(const char* name, Args... args) {
    static void* const library = dlopen("libnvidia-ml.so.1", RTLD_LAZY);
    void* function = library != nullptr ? dlsym(library, name) : nullptr;
    return function != nullptr && reinterpret_cast<int (*)(Args...)>(function)(args...) == 0;
}

} // namespace

std::optional<std::int64_t> freeGpuMemory(const std::string& uuid) {
    static const bool ready = call("nvmlInit_v2");
    void* device = nullptr;
    Memory memory{};
    if (ready && call("nvmlDeviceGetHandleByUUID", uuid.c_str(), &device) &&
        call("nvmlDeviceGetMemoryInfo", device, &memory)) {
        return static_cast<std::int64_t>(memory.free);
    }
    return std::nullopt;
}

} // namespace espalier
