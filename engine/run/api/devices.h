#pragma once

#include "engine/core/settings.h"

#include <filesystem>
#include <memory>

namespace espalier::run {

struct DeviceInfo {
    std::string name; ///< cpu, cuda:N, or several GPUs together, as in cuda:0,1
    std::string model;
    std::int64_t freeBytes = 0;
    std::int64_t totalBytes = 0;
    int slots = 1;                              ///< Runs, or on the CPU threads, that may train at once.
    std::optional<int> utilization = {};        ///< Of a GPU, by all processes, in percent.
    std::optional<std::int64_t> usedBytes = {}; ///< Of a GPU, by all processes.
    std::optional<int> temperature = {};        ///< Of a GPU, in °C.
    int capability = 0;                         ///< A GPU's compute capability, times ten.
    std::int64_t sharedBytes = 0;               ///< Of a GPU: the most shared memory that a block can have.

    /// Why the built-in trainers cannot use the device; empty if they can. A script has its own CUDA, so it
    /// may still use the device.
    std::string unusable = {};

    std::string id = {}; ///< A GPU's UUID, which does not depend on CUDA_VISIBLE_DEVICES.

    [[nodiscard]] bool isCpu() const { return name == "cpu"; }
    [[nodiscard]] const std::string& identity() const { return id.empty() ? name : id; }

    /// The device's utilization and temperature in words, as far as they are known.
    [[nodiscard]] std::vector<std::string> load() const;
};

/// A profiler's recording of one thread, and of what that thread has its device do.
class Profile {
public:
    virtual ~Profile() = default;

    /// Names the time from now until the next call.
    virtual void enter(const char* phase) = 0;

    /// Ends the recording, and writes it in Chrome's trace format.
    virtual void save(const std::filesystem::path& file) = 0;
};

/// The machine's devices, as far as the run loop needs them. Safe to use from any thread.
class Devices {
public:
    virtual ~Devices() = default;

    /// Lists the devices, the CPU first.
    [[nodiscard]] virtual std::vector<DeviceInfo> list() const = 0;

    /// Why list() has no GPU.
    [[nodiscard]] virtual std::string whyNoGpu() const = 0;

    /// What decides the bits on this device, apart from the trainer's own code.
    [[nodiscard]] virtual Settings fingerprint(const DeviceInfo& device) const = 0;

    /// Prepares the calling thread for tensor work, which must end before the result is destroyed.
    [[nodiscard]] virtual std::shared_ptr<void> enter(const std::string& device, int threads) const = 0;

    /// The error that has left this process unable to use the device; empty if there was none.
    [[nodiscard]] virtual std::string lostTo(const std::string& device) const = 0;

    /// Starts to profile the calling thread. Returns null while another thread has the profiler.
    [[nodiscard]] virtual std::unique_ptr<Profile> beginProfile(const std::string& device) const = 0;
};

/// Picks the device for `request`, which is auto, cpu, cuda:N or a list of GPUs. An absent device is refused.
/// Auto takes the GPU with the most free memory, unless there is none or `prefersCpu` is set. It takes an
/// unusable GPU only for a script, and only if there is no other GPU.
DeviceInfo chooseDevice(const Devices& devices, std::string_view request, bool prefersCpu,
                        bool forScript = false);

/// The single devices of a name such as cuda:0,1, and the reverse.
std::vector<std::string> splitDevice(std::string_view name);
std::string joinDevices(const std::vector<std::string>& names);

/// Several GPUs as one device, which has the least of their memory.
DeviceInfo together(const std::vector<DeviceInfo>& gpus);

/// The `count` GPUs of one model that have the most free memory, of the model of `like` if there are enough.
std::optional<DeviceInfo> equalGpus(const Devices& devices, const DeviceInfo& like, std::int64_t count);

/// The device most like the one with this fingerprint: the same model, else the same kind, else the CPU. It
/// is as many GPUs as the fingerprint has, if there are that many.
DeviceInfo deviceLike(const Devices& devices, const Settings& fingerprint, bool forScript);

/// Whether `request` leaves the choice to Espalier.
bool isAutomatic(std::string_view request);

/// Refuses a device that the built-in trainers cannot use.
void requireUsable(const DeviceInfo& device);

/// Fills in the parts that an older segment's fingerprint lacks, with the values that were then in force.
Settings completeFingerprint(const Settings& fingerprint);

} // namespace espalier::run
