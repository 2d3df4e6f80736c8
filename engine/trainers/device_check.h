#pragma once

#include "engine/run/trainer.h"

// Tests of a device itself, for a machine on which the project's own tests have never run.
namespace espalier {

struct Finding {
    std::string test;
    bool passed = true;
    std::string detail = {};

    // Of a test of speed:
    std::int64_t environments = 0;
    double stepsPerSecond = 0;
    double referenceStepsPerSecond = 0;
};

/// Kernels against the host, the fast path against the plain one, an exact resume, then the speed of both
/// paths for each of `batches` environments. Reports each as soon as it is known.
void checkDevice(const Platform& platform, const DeviceInfo& device, const std::vector<std::int64_t>& batches,
                 std::chrono::milliseconds timeEach, const std::function<void(const Finding&)>& report);

/// For Platform::faultOf: the first two of those tests, once for each model of GPU and each path.
std::function<std::string(const DeviceInfo&, const std::string& path)> firstUseCheck(Platform platform);

} // namespace espalier
