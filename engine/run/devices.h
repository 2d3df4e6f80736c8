#pragma once

#include "engine/core/settings.h"

namespace espalier {

struct DeviceInfo {
    std::string name; ///< cpu or cuda:N
    std::string model;
    std::int64_t freeBytes = 0;
    std::int64_t totalBytes = 0;
    int slots = 1; ///< Runs, or on the CPU threads, that may train at once.

    [[nodiscard]] bool isCpu() const { return name == "cpu"; }
};

/// The machine's devices, as far as the run loop needs them. Safe to use from any thread.
class Devices {
public:
    virtual ~Devices() = default;

    /// The CPU first.
    [[nodiscard]] virtual std::vector<DeviceInfo> list() const = 0;

    /// Why list() has no GPU.
    [[nodiscard]] virtual std::string whyNoGpu() const = 0;

    /// What decides the bits on this device, apart from the trainer's own code.
    [[nodiscard]] virtual Settings fingerprint(const DeviceInfo& device) const = 0;

    /// Prepares the calling thread for tensor work.
    virtual void enter(const std::string& device, int threads) const = 0;
};

/// `request` is auto, cpu or cuda:N; an absent device is refused. Auto takes the GPU with the most
/// free memory, unless there is none or the work is small enough to prefer the CPU.
DeviceInfo chooseDevice(const Devices& devices, std::string_view request, bool prefersCpu);

/// The device most like the one with this fingerprint: the same model, else the same kind, else the CPU.
DeviceInfo deviceLike(const Devices& devices, const Settings& fingerprint);

} // namespace espalier
