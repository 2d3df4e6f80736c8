#pragma once

#include "engine/run/api/devices.h"

namespace espalier::devices {

/// The CPU, with the cores and the memory that this process may use.
run::DeviceInfo hostDevice();

/// Returns the CPU's vendor, such as AuthenticAMD. Math libraries choose their code by the vendor.
std::string cpuVendor();

/// While any result lives, the C library keeps the memory that tensors free. Otherwise an update with large
/// activations gives them back to Linux and faults them in again, which also makes its threads wait for each
/// other.
[[nodiscard]] std::shared_ptr<void> keepFreedMemory();

} // namespace espalier::devices
