#include "engine/run/api/devices.h"

#include "engine/core/error.h"

#include <algorithm>
#include <tuple>

namespace espalier::run {

std::vector<std::string> DeviceInfo::load() const {
    std::vector<std::string> parts;
    if (utilization) {
        parts.push_back(i18n("%1% busy", *utilization));
    }
    if (temperature) {
        parts.push_back(i18n("%1 °C", *temperature));
    }
    return parts;
}

DeviceInfo chooseDevice(const Devices& devices, std::string_view request, bool prefersCpu, bool forScript) {
    const std::vector<DeviceInfo> present = devices.list();
    const std::string wanted = lowered(trimmed(request));
    if (wanted == "auto") {
        return prefersCpu ? present.front() : std::ranges::max(present, {}, [&](const DeviceInfo& device) {
            return std::tuple(forScript || device.unusable.empty(), !device.isCpu(), device.unusable.empty(),
                              device.freeBytes);
        });
    }
    const auto found = std::ranges::find(present, wanted, &DeviceInfo::name);
    if (found == present.end()) {
        std::vector<std::string> names(present.size());
        std::ranges::transform(present, names.begin(), &DeviceInfo::name);
        const bool explain = wanted.starts_with("cuda") && present.size() == 1;
        throwInvalidField("device", "There is no device '%1' here. %2Choose from auto, %3.", request,
                          explain ? devices.whyNoGpu() + " " : "", joined(names));
    }
    return *found;
}

DeviceInfo deviceLike(const Devices& devices, const Settings& fingerprint, bool forScript) {
    const auto gpu = fingerprint.find("gpu");
    const bool wasCpu = gpu == fingerprint.end();
    return std::ranges::max(devices.list(), {}, [&](const DeviceInfo& device) {
        return std::tuple(forScript || device.unusable.empty(), device.isCpu() == wasCpu,
                          !wasCpu && gpu->second == Value(device.model), device.unusable.empty(),
                          device.freeBytes);
    });
}

bool isAutomatic(std::string_view request) {
    return request.empty() || lowered(trimmed(request)) == "auto";
}

void requireUsable(const DeviceInfo& device) {
    if (!device.unusable.empty()) {
        throwInvalidField("device", "The built-in trainers cannot use %1. %2", device.name, device.unusable);
    }
}

Settings completeFingerprint(const Settings& fingerprint) {
    Settings released;
    if (fingerprint.contains("instructions")) {
        released["libc"] = std::string("2.36");
    }
    if (fingerprint.contains("gpu")) {
        released["cublas_workspace"] = std::string(":4096:8");
        if (fingerprint.contains("libtorch")) {
            released["cuda"] = std::string("13.0");
        }
    }
    return released.with(fingerprint);
}

} // namespace espalier::run
