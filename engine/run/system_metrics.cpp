#include "engine/run/system_metrics.h"

#include <algorithm>

namespace espalier {
namespace {

const std::array<MetricInfo, 4> described = {
    {{"system/gpu_utilization",
      "The share of the time in which the GPU was computing, for any process, in percent."},
     {"system/gpu_memory", "The GPU's memory in use by all processes, in bytes."},
     {"system/gpu_temperature", "The GPU's temperature in °C."},
     {speedMetric, "The speed of training over each window, with its evaluations and saves."}}};

} // namespace

Samples gpuMetrics(const Devices& devices, const std::string& name) {
    Samples samples;
    for (const DeviceInfo& device : devices.list()) {
        const std::array<std::optional<double>, 3> values = {device.utilization, device.usedBytes,
                                                             device.temperature};
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (const std::optional<double> value = values[i]; value && device.name == name) {
                samples[described[i].key] = {*value};
            }
        }
    }
    return samples;
}

std::string systemMetricHelp(std::string_view key) {
    const auto* found = std::ranges::find(described, key, &MetricInfo::key);
    return found != described.end() ? found->help : std::string();
}

} // namespace espalier
