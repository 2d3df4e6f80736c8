#include "engine/run/loop/system_metrics.h"

#include <algorithm>
#include <chrono>
#include <mutex>

namespace espalier::run {
namespace {

const std::array<MetricInfo, 4> described = {
    {{"system/gpu_utilization",
      "The share of the time in which the GPU was computing, for any process, in percent."},
     {"system/gpu_memory", "The GPU's memory in use by all processes, in bytes."},
     {"system/gpu_temperature", "The GPU's temperature in °C."},
     {speedMetric, "The speed of training over each window, with its evaluations and saves."}}};

/// A hundred runs on one card share a reading, because each takes several calls to the driver.
std::vector<DeviceInfo> recentList(const Devices& devices) {
    using Clock = std::chrono::steady_clock;
    static std::mutex mutex;
    static const Devices* asked = nullptr;
    static Clock::time_point askedAt;
    static std::vector<DeviceInfo> answer;
    const std::scoped_lock lock(mutex);
    if (asked != &devices || Clock::now() - askedAt > std::chrono::milliseconds(500)) {
        answer = devices.list();
        asked = &devices;
        askedAt = Clock::now();
    }
    return answer;
}

} // namespace

Samples gpuMetrics(const Devices& devices, const std::string& name) {
    Samples samples;
    const std::vector<std::string> names = splitDevice(name);
    for (const DeviceInfo& device : recentList(devices)) {
        const std::array<std::optional<double>, 3> values = {device.utilization, device.usedBytes,
                                                             device.temperature};
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (const std::optional<double> value = values[i];
                value && std::ranges::count(names, device.name) > 0) {
                samples[described[i].key].push_back(*value);
            }
        }
    }
    return samples;
}

std::string systemMetricHelp(std::string_view key) {
    const auto* found = std::ranges::find(described, key, &MetricInfo::key);
    return found != described.end() ? found->help : std::string();
}

} // namespace espalier::run
