#include <array>
#include <string_view>

// Two GPUs: one that answers all, and a partitioned one that knows only its temperature.
namespace {

int whole = 0;
int partitioned = 0;

constexpr int success = 0;
constexpr int notSupported = 3;
constexpr int notFound = 6;

} // namespace

extern "C" {

int nvmlInit_v2() { // NOLINT(readability-identifier-naming)
    return success;
}

int nvmlDeviceGetHandleByUUID(const char* uuid, void** device) {
    const std::string_view name = uuid;
    *device = name == "GPU-whole" ? &whole : name == "GPU-partitioned" ? &partitioned : nullptr;
    return *device != nullptr ? success : notFound;
}

int nvmlDeviceGetMemoryInfo(const void* device, std::array<unsigned long long, 3>* totalFreeUsed) {
    *totalFreeUsed = {80'000'000'000, 70'000'000'000, 9'000'000'000};
    return device == &whole ? success : notSupported;
}

int nvmlDeviceGetUtilizationRates(const void* device, std::array<unsigned, 2>* gpuAndMemory) {
    *gpuAndMemory = {93, 40};
    return device == &whole ? success : notSupported;
}

int nvmlDeviceGetTemperature(const void* /*device*/, int sensor, unsigned* degrees) {
    *degrees = 61;
    return sensor == 0 ? success : notSupported;
}
}
