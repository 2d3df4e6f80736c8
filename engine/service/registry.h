#pragma once

#include "engine/trainers/device_check.h"

namespace espalier::service {

/// The built-in trainers on this machine's devices. The first call loads LibTorch, which takes about half a
/// second, and must come before any thread is started.
const run::Registry& builtinRegistry();

/// Whether the run saves a state to go on from. This needs no LibTorch.
bool isResumable(const history::Run& run);

/// Tests and times a device with the built-in trainers, and reports each finding as soon as it is known.
void checkDevice(const run::DeviceInfo& device, const std::function<void(const trainers::Finding&)>& report);

} // namespace espalier::service
