#pragma once

#include <cstdint>

namespace espalier::test {

/// Registers the LibTorch device "standin:0". It computes on the CPU, but like a GPU it refuses host
/// tensors in its operations. It says nothing about streams or speed.
void registerStandInDevice();

/// How often data has been copied from it to the host.
std::int64_t readBacks();

} // namespace espalier::test
