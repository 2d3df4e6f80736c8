#pragma once

#include "engine/core/text.h"

#include <algorithm>
#include <array>

namespace espalier::run {

inline constexpr std::string_view slurmDevice = "slurm";

/// Run::host begins with this while a Slurm job has the run. The job's number and its node follow.
inline constexpr std::string_view jobHostPrefix = "Slurm ";

/// The kinds of device that an executor takes. Planning knows only their names.
inline constexpr std::array remoteDevices = {slurmDevice};

/// The first word of a device. The executor's options follow it.
inline std::string kindOfDevice(std::string_view device) {
    return lowered(trimmed(device)).substr(0, trimmed(device).find(' '));
}

/// A launch on a remote device has no fingerprint yet: the job plans it again on its machine.
inline bool isRemote(std::string_view device) {
    return std::ranges::count(remoteDevices, kindOfDevice(device)) > 0;
}

} // namespace espalier::run
