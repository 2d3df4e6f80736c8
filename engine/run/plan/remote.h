#pragma once

#include "engine/core/text.h"

#include <algorithm>
#include <array>

namespace espalier::run {

inline constexpr std::string_view slurmDevice = "slurm";
inline constexpr std::string_view sshDevice = "ssh";

/// Run::host begins with this while a Slurm job has the run. The job's number and its node follow.
inline constexpr std::string_view jobHostPrefix = "Slurm ";

/// The kinds of device that an executor takes. Planning knows only their names.
inline constexpr std::array remoteDevices = {slurmDevice, sshDevice};

inline bool isOverSsh(std::string_view device) {
    return lowered(trimmed(device)).starts_with("ssh:");
}

/// The first word of a device, or its URL's scheme. The executor's options follow it.
inline std::string kindOfDevice(std::string_view device) {
    return isOverSsh(device) ? std::string(sshDevice)
                             : lowered(trimmed(device)).substr(0, trimmed(device).find(' '));
}

/// The host and the folder of a device that is reached over SSH, without the options.
inline std::string machineOf(std::string_view device) {
    return std::string(trimmed(device.substr(0, device.find('?'))));
}

/// A launch on a remote device has no fingerprint yet: the job plans it again on its machine.
inline bool isRemote(std::string_view device) {
    return std::ranges::count(remoteDevices, kindOfDevice(device)) > 0;
}

} // namespace espalier::run
