#include "engine/run/api/shards.h"

#include "engine/core/declare.h"

#include <cmath>

namespace espalier::run {
namespace {

const std::string key = "compute.shards";

} // namespace

Setting shardsSetting() {
    return declare::whole(key, "Shards", 1, 1, 256,
                          "Splits each batch into this many parts, which several GPUs or threads can share. "
                          "Above 1, the numbers no longer depend on how many GPUs or threads there are.");
}

std::int64_t shardCount(const Settings& settings) {
    // A script may have an option of this name, which means nothing to Espalier.
    return settings.contains(key) && !settings.contains("script.python") ? settings.integer(key) : 1;
}

std::int64_t threadsInOperation(const Settings& settings) {
    return shardCount(settings) > 1 ? 1 : settings.integer("threads");
}

void requireEqualShards(const Settings& settings, std::int64_t batch, const std::string& source) {
    if (batch % shardCount(settings) != 0) {
        throwInvalidField(
            key, "compute.shards is %1, which does not divide a batch of %2 (%3). Change one of them.",
            shardCount(settings), batch, source);
    }
}

std::int64_t threadsInUse(const Settings& settings) {
    return shardCount(settings) > 1 ? std::min(shardCount(settings), settings.integer("threads"))
                                    : settings.integer("threads");
}

double memoryOnEach(const TrainerType& type, const Settings& settings, const std::string& device) {
    const auto shards = static_cast<double>(shardCount(settings));
    const double onFirst = std::ceil(shards / static_cast<double>(splitDevice(device).size()));
    return type.memoryNeeded(settings) - type.memoryInShards(settings) * (1 - onFirst / shards);
}

std::vector<DeviceInfo> withGpuGroups(std::vector<DeviceInfo> devices) {
    std::map<std::string, std::vector<DeviceInfo>> byModel;
    for (const DeviceInfo& device : devices) {
        if (!device.isCpu() && device.unusable.empty()) {
            byModel[device.model].push_back(device);
        }
    }
    for (const auto& [model, gpus] : byModel) {
        if (gpus.size() > 1) {
            devices.push_back(together(gpus));
        }
    }
    return devices;
}

std::vector<DeviceInfo> devicesToOffer(const TrainerType& type, const std::vector<DeviceInfo>& devices) {
    return type.capabilities.inProcess && type.schema.find(key) != nullptr ? withGpuGroups(devices) : devices;
}

void requireShardsFor(const Devices& devices, const TrainerType& type, const Settings& settings,
                      const DeviceInfo& device) {
    const std::vector<std::string> gpus = splitDevice(device.name);
    if (!type.capabilities.inProcess || gpus.size() == 1) {
        return;
    }
    if (!settings.contains(key)) {
        throwInvalidField("device", "The trainer '%1' uses one GPU, and %2 names %3.", type.name, device.name,
                          gpus.size());
    }
    if (shardCount(settings) < std::ssize(gpus)) {
        throwInvalidField(key,
                          "%1 names %2 GPUs, but compute.shards is %3. Each GPU needs a shard of its own.",
                          device.name, gpus.size(), shardCount(settings));
    }
    for (const std::string& name : gpus) {
        if (chooseDevice(devices, name, false).model != device.model) {
            throwInvalidField("device", "The shards need GPUs of one model, and %1 are %2.", device.name,
                              device.model);
        }
    }
}

} // namespace espalier::run
