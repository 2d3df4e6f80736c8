#pragma once

#include "engine/run/api/trainer.h"

// The rules of compute.shards, which splits each batch of a built-in trainer into fixed parts.
namespace espalier::run {

Setting shardsSetting();

/// The value of compute.shards, or 1 for a trainer without that setting.
std::int64_t shardCount(const Settings& settings);

/// The threads that share one tensor operation. With several shards, the threads share the parts instead.
std::int64_t threadsInOperation(const Settings& settings);

/// Refuses a number of shards that does not divide `batch`. `source` names the settings that give the batch.
void requireEqualShards(const Settings& settings, std::int64_t batch, const std::string& source);

/// The threads of the CPU that a run keeps busy.
std::int64_t threadsInUse(const Settings& settings);

/// Roughly how many bytes a run needs on the fullest of the GPUs that `device` names, or on the CPU.
double memoryOnEach(const TrainerType& type, const Settings& settings, const std::string& device);

/// Adds an entry for all usable GPUs of each model together.
std::vector<DeviceInfo> withGpuGroups(std::vector<DeviceInfo> devices);

/// The devices to offer for a trainer: the single ones and, if it has shards, all GPUs of each model
/// together.
std::vector<DeviceInfo> devicesToOffer(const TrainerType& type, const std::vector<DeviceInfo>& devices);

/// Refuses several GPUs that a built-in trainer with these settings cannot use together.
void requireShardsFor(const Devices& devices, const TrainerType& type, const Settings& settings,
                      const DeviceInfo& device);

} // namespace espalier::run
