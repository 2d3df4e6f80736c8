#pragma once

#include "engine/run/devices.h"

namespace espalier {

/// The driver's management library. Unlike CUDA, it takes no memory on a GPU to answer, and it cannot
/// disturb the capture of a graph.
class Nvml {
public:
    explicit Nvml(const std::filesystem::path& library = "libnvidia-ml.so.1");

    /// Fills in what it knows of the GPU's memory, utilization and temperature. NVML and CUDA number GPUs
    /// differently, so they are matched by UUID ("GPU-...").
    void measure(const std::string& uuid, DeviceInfo& gpu) const;

private:
    template <class... Args>
    bool call(const char* name, Args... args) const;

    void* library_;
    bool ready_;
};

} // namespace espalier
