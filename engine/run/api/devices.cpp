#include "engine/run/api/devices.h"

#include "engine/core/error.h"
#include "engine/process/command.h"

#include <algorithm>
#include <tuple>

namespace espalier::run {

DeviceInfo together(const std::vector<DeviceInfo>& gpus) {
    DeviceInfo all = std::ranges::min(gpus, {}, &DeviceInfo::freeBytes);
    std::vector<std::string> names;
    std::vector<std::string> models;
    for (const DeviceInfo& gpu : gpus) {
        names.push_back(gpu.name);
        models.push_back(gpu.model);
    }
    all.name = joinDevices(names);
    all.model = std::ranges::count(models, all.model) == std::ssize(models) ? all.model : joined(models);
    return all;
}

std::vector<std::string> splitDevice(std::string_view name) {
    std::vector<std::string> names;
    for (const std::string& part : process::splitAt(std::string(name), ',')) {
        const bool bare = !names.empty() && name.starts_with("cuda:") && part.find(':') == std::string::npos;
        names.push_back((bare ? "cuda:" : "") + std::string(trimmed(part)));
    }
    return names;
}

std::string joinDevices(const std::vector<std::string>& names) {
    std::string all;
    for (const std::string& name : names) {
        all += all.empty() ? name : "," + name.substr(name.find(':') + 1);
    }
    return all;
}

std::optional<DeviceInfo> equalGpus(const Devices& devices, const DeviceInfo& like, std::int64_t count) {
    std::vector<DeviceInfo> gpus = devices.list();
    std::erase_if(gpus, [](const DeviceInfo& each) { return each.isCpu(); });
    std::ranges::stable_sort(gpus, std::greater(), [&](const DeviceInfo& gpu) {
        return std::pair(gpu.model == like.model, gpu.freeBytes);
    });
    for (const DeviceInfo& first : gpus) {
        std::vector<DeviceInfo> equal;
        std::ranges::copy_if(gpus, std::back_inserter(equal), [&](const DeviceInfo& gpu) {
            return gpu.model == first.model && std::ssize(equal) < count;
        });
        if (std::ssize(equal) == count) {
            std::ranges::sort(equal, {},
                              [](const DeviceInfo& gpu) { return std::pair(gpu.name.size(), gpu.name); });
            return together(equal);
        }
    }
    return std::nullopt;
}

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
    if (const std::vector<std::string> names = splitDevice(wanted); names.size() > 1) {
        std::vector<DeviceInfo> gpus;
        for (const std::string& name : names) {
            if (!name.starts_with("cuda:") || std::ranges::count(names, name) > 1) {
                throwInvalidField("device",
                                  "A list of devices must name each GPU once, as in cuda:0,1, not '%1'.",
                                  request);
            }
            gpus.push_back(chooseDevice(devices, name, false));
        }
        return together(gpus);
    }
    const auto found = std::ranges::find(present, wanted, &DeviceInfo::name);
    if (found == present.end()) {
        std::vector<std::string> names(present.size());
        std::ranges::transform(present, names.begin(), &DeviceInfo::name);
        const bool explain = wanted.starts_with("cuda") && present.size() == 1;
        const std::string hint =
            wanted.find('/') != std::string::npos ? i18n("Another machine is ssh://HOST/FOLDER.") + " " : "";
        throwInvalidField("device", "There is no device '%1' here. %2Choose from auto, %3.", request,
                          explain ? devices.whyNoGpu() + " " : hint, joined(names));
    }
    return *found;
}

DeviceInfo deviceLike(const Devices& devices, const Settings& fingerprint, bool forScript) {
    const auto gpu = fingerprint.find("gpu");
    const bool wasCpu = gpu == fingerprint.end();
    const DeviceInfo best = std::ranges::max(devices.list(), {}, [&](const DeviceInfo& device) {
        return std::tuple(forScript || device.unusable.empty(), device.isCpu() == wasCpu,
                          !wasCpu && gpu->second == Value(device.model), device.unusable.empty(),
                          device.freeBytes);
    });
    return fingerprint.contains("gpus") && !best.isCpu()
               ? equalGpus(devices, best, fingerprint.integer("gpus")).value_or(best)
               : best;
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
