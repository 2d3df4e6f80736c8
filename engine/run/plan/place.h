#pragma once

#include "engine/run/plan/launch.h"

// The device of a launch, and the fingerprint that it has there.
namespace espalier::run {

struct Place {
    DeviceInfo device;
    std::string notice = {};
};

/// Chooses a launch's device, with a GPU for each rank. `like` is the fingerprint that it should match, or
/// null. `wantsCpu` counts only if the choice is automatic and `like` is null.
Place placeFor(const Registry& registry, const TrainerType& type, const LaunchOptions& options,
               const Settings* like, const Ranks& ranks, bool wantsCpu);

/// The other devices that would give the same bits, unless the device was asked for by name.
std::vector<std::string> alternativesTo(const Registry& registry, const DeviceInfo& device,
                                        const LaunchOptions& options);

/// The first possible path that the device can take, and that passes its test. Each path that is passed over
/// gets a notice.
std::string firstWorkingPath(const Registry& registry, const TrainerType& type, const Settings& settings,
                             const DeviceInfo& device, const std::vector<std::string>& paths,
                             std::vector<std::string>& notices);

Settings fingerprintOf(const Registry& registry, const TrainerType& type, const DeviceInfo& device,
                       const Settings& settings, const std::string& path, const Ranks& ranks);

/// How two fingerprints differ, in words.
std::string differences(const Settings& recorded, const Settings& after);

} // namespace espalier::run
