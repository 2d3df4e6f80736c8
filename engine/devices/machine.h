#pragma once

#include "engine/run/api/devices.h"

#include <memory>

namespace espalier::devices {

/// This machine's CPU and GPUs, for LibTorch. Creating the object is free; CUDA is loaded on first use.
std::shared_ptr<const run::Devices> machineDevices();

/// Sets the calling thread up for repeatable tensor work with so many threads. Devices::enter() includes
/// this.
void prepareThread(int threads);

} // namespace espalier::devices
