#pragma once

#include "engine/core/bytes.h"

#include <sys/types.h>

#include <vector>

namespace espalier::process {

/// Bytes at an address in another process, and where they are to go.
struct RemoteBytes {
    std::uint64_t address;
    WritableBytes out;
};

/// Copies from another process's memory, on several threads if there is much. False if Linux forbids that, as
/// some containers do, or if the process or the memory is gone.
[[nodiscard]] bool readMemory(pid_t process, const std::vector<RemoteBytes>& wanted);

} // namespace espalier::process
