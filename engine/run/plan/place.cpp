#include "engine/run/plan/place.h"

#include "engine/core/error.h"
#include "engine/core/version.h"
#include "engine/run/api/shards.h"
#include "engine/run/plan/remote.h"

#include <algorithm>

namespace espalier::run {
namespace {

DeviceInfo withGpuForEach(const Devices& devices, const DeviceInfo& chosen, bool named, const Ranks& ranks) {
    const std::int64_t given = std::ssize(splitDevice(chosen.name));
    if (chosen.isCpu() || ranks.perNode == 0 || ranks.perNode == given) {
        return chosen;
    }
    if (named) {
        throwInvalidField("device",
                          "Each of the %1 ranks needs a GPU of its own, and %2 names %3. Choose auto, or "
                          "name as many GPUs as there are ranks.",
                          ranks.perNode, chosen.name, given);
    }
    if (const std::optional<DeviceInfo> gpus = equalGpus(devices, chosen, ranks.perNode)) {
        return *gpus;
    }
    throwInvalidField("device",
                      "Each of the %1 ranks needs a GPU of its own, and this machine has fewer of one model. "
                      "Take fewer ranks, name the GPUs as in cuda:0,1, or choose cpu.",
                      ranks.perNode);
}

} // namespace

Place placeFor(const Registry& registry, const TrainerType& type, const LaunchOptions& options,
               const Settings* like, const Ranks& ranks, bool wantsCpu) {
    const Devices& devices = *registry.devices;
    if (isRemote(options.device)) {
        return {chooseDevice(devices, "cpu", true)};
    }
    const auto choose = [&](bool forScript) {
        return like != nullptr ? deviceLike(devices, *like, forScript)
                               : chooseDevice(devices, options.device.empty() ? "auto" : options.device,
                                              wantsCpu, forScript);
    };
    Place place{
        withGpuForEach(devices, choose(!type.capabilities.inProcess), !isAutomatic(options.device), ranks)};

    if (const DeviceInfo denied = place.device.isCpu() ? choose(true) : place.device;
        denied.name != place.device.name) {
        place.notice = i18n("It trains on the CPU, because the built-in trainers cannot use %1. %2",
                            denied.name, denied.unusable);
    }
    return place;
}

Settings fingerprintOf(const Registry& registry, const TrainerType& type, const DeviceInfo& device,
                       const Settings& settings, const std::string& path, const Ranks& ranks) {
    Settings fingerprint =
        registry.devices->fingerprint(device).with({{"numerics", std::int64_t{numericsVersion}},
                                                    {"path", path},
                                                    {"threads", settings.value("threads")}});
    if (!type.capabilities.inProcess) {
        // A subprocess brings its own libraries.
        fingerprint.erase("numerics");
        fingerprint.erase("libtorch");
        fingerprint.erase("cuda");
    } else {
        // The built-in trainers turn TF32 off again.
        fingerprint.erase("TORCH_ALLOW_TF32_CUBLAS_OVERRIDE");
    }
    if (shardCount(settings) > 1) {
        fingerprint.erase("threads");
        fingerprint["shards"] = shardCount(settings);
    } else if (const std::int64_t gpus = std::ssize(splitDevice(device.name)); gpus > 1) {
        fingerprint["gpus"] = gpus;
    }
    return fingerprint.with(ranks.fingerprint());
}

std::string differences(const Settings& recorded, const Settings& after) {
    const Settings before = completeFingerprint(recorded);
    const auto text = [](const Settings& fingerprint, const std::string& key) {
        const Value absent =
            key == "nodes" || key == "gpus" || key == "shards" ? Value(std::int64_t{1}) : Value();
        return valueText(fingerprint.contains(key) ? fingerprint.value(key) : absent);
    };
    std::vector<std::string> parts;
    for (const auto& [key, value] : before.with(after)) {
        // Between the CPU and a GPU, the parts that only a GPU has go without saying.
        const bool implied = before.contains("gpu") != after.contains("gpu") &&
                             (key == "cuda" || key == "cublas_workspace" || key == "gpus");
        const bool replaced = key == "threads" && before.contains("shards") != after.contains("shards");
        if (text(before, key) != text(after, key) && !implied && !replaced) {
            parts.push_back(i18n("%1 was %2 and is now %3", key, text(before, key), text(after, key)));
        }
    }
    return joined(parts, "; ");
}

std::string firstWorkingPath(const Registry& registry, const TrainerType& type, const Settings& settings,
                             const DeviceInfo& device, const std::vector<std::string>& paths,
                             std::vector<std::string>& notices) {
    if (!type.capabilities.inProcess) {
        return paths.front();
    }
    requireUsable(device);
    std::vector<std::pair<std::string, std::string>> obstacles; // By path, as are the faults.
    std::vector<std::pair<std::string, std::string>> faults;
    for (const std::string& path : paths) {
        if (const std::string cause = type.obstacle(settings, device, path); !cause.empty()) {
            obstacles.emplace_back(path, cause);
            continue;
        }
        const std::string fault =
            registry.faultOf(chooseDevice(*registry.devices, splitDevice(device.name).front(), false), path);
        if (const std::string lost = registry.devices->lostTo(device.name); !lost.empty()) {
            throwInvalidField(
                "device",
                "An error on the GPU has left CUDA unusable in this process: %1. Start Espalier "
                "again. If it recurs, set compute.path to eager.",
                lost);
        }
        if (!fault.empty()) {
            faults.emplace_back(path, fault);
            continue;
        }
        for (const auto& [faster, cause] : obstacles) {
            notices.push_back(i18n("It takes the slower path '%1', because %2 cannot take '%3': %4", path,
                                   device.name, faster, cause));
        }
        for (const auto& [faster, cause] : faults) {
            notices.push_back(i18n("It takes the slower path '%1', because '%2' failed its test on %3: %4",
                                   path, faster, device.name, cause));
        }
        return path;
    }
    throwInvalidField("device", "%1 failed its test: %2 espalier-cli devices --check tells more.",
                      device.name, faults.back().second);
}

std::vector<std::string> alternativesTo(const Registry& registry, const DeviceInfo& device,
                                        const LaunchOptions& options) {
    std::vector<std::string> names;
    const std::vector<std::string> own = splitDevice(device.name);
    for (const DeviceInfo& other : registry.devices->list()) {
        if (isAutomatic(options.device) && std::ranges::count(own, other.name) == 0 &&
            registry.devices->fingerprint(other) == registry.devices->fingerprint(device)) {
            names.push_back(other.name);
        }
    }
    return names;
}

} // namespace espalier::run
