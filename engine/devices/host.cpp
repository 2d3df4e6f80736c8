#include "engine/devices/host.h"

#include "engine/core/text.h"

#include <malloc.h>
#include <sched.h>

#include <algorithm>
#include <fstream>
#include <mutex>

namespace espalier::devices {
namespace {

/// The rest of the first line that starts with `name`, after any colon.
std::string field(const std::string& file, std::string_view name) {
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        if (line.starts_with(name)) {
            const std::string_view rest = trimmed(std::string_view(line).substr(name.size()));
            return std::string(trimmed(rest.substr(rest.starts_with(':') ? 1 : 0)));
        }
    }
    return {};
}

std::optional<std::int64_t> number(const std::string& file, std::string_view name) {
    const std::string text = field(file, name);
    return parseInteger(text.substr(0, text.find(' ')));
}

} // namespace

run::DeviceInfo hostDevice() {
    static const std::string model = field("/proc/cpuinfo", "model name");
    constexpr std::int64_t unknownKibibytes = std::int64_t{1} << 40;
    cpu_set_t cores;
    const int coreCount = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    // The CPU has two slots even on one core, so that a fork can be watched beside its parent.
    run::DeviceInfo cpu{.name = "cpu",
                        .model = model,
                        .freeBytes =
                            number("/proc/meminfo", "MemAvailable").value_or(unknownKibibytes) * 1024,
                        .totalBytes = number("/proc/meminfo", "MemTotal").value_or(unknownKibibytes) * 1024,
                        .slots = std::max(coreCount, 2)};

    // A container or a cluster job may allow less than the machine has.
    const std::string group = "/sys/fs/cgroup" + field("/proc/self/cgroup", "0::");
    if (const auto limit = number(group + "/memory.max", "")) {
        cpu.totalBytes = std::min(cpu.totalBytes, *limit);
        cpu.freeBytes = std::min(cpu.freeBytes, *limit - number(group + "/memory.stat", "anon ").value_or(0));
    }
    return cpu;
}

std::shared_ptr<void> keepFreedMemory() {
    static std::mutex mutex;
    static int users = 0;
    // A thread's heap grows in pieces of 64 MB, and keeps an empty one only if the padding is as large.
    constexpr int keptBytes = 64 << 20;
    constexpr int usualBytes = 128 << 10;
    const std::scoped_lock lock(mutex);
    ++users;
    mallopt(M_TOP_PAD, keptBytes);
    // Any setting ends glibc's own tuning for good, so these two get the values at which that tuning ends.
    mallopt(M_MMAP_THRESHOLD, keptBytes / 2);
    mallopt(M_TRIM_THRESHOLD, keptBytes);
    return {nullptr, [](void* /*nothing*/) {
                const std::scoped_lock again(mutex);
                if (--users == 0) {
                    mallopt(M_TOP_PAD, usualBytes);
                    malloc_trim(0);
                }
            }};
}

std::string cpuVendor() {
    static const std::string vendor = field("/proc/cpuinfo", "vendor_id");
    return vendor;
}

} // namespace espalier::devices
