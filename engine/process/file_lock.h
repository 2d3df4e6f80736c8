#pragma once

#include "engine/process/suspension.h"
#include "engine/store/files.h"

#include <chrono>

namespace espalier::process {

/// How long any wait for another process's lock may take.
inline constexpr std::chrono::seconds lockPatience{120};

/// Fails after such a wait, and names the process that holds a write lock on `lockFile`. `what` is what the
/// lock guards.
[[noreturn]] void failAsLocked(const Path& what, const Path& lockFile);

/// An exclusive lock on a file or a folder, which Ctrl-Z does not interrupt.
class FileLock {
public:
    /// Waits for the lock for at most `patience`. A path that cannot be opened or locked at all needs no
    /// lock.
    explicit FileLock(const Path& path, std::chrono::milliseconds patience = lockPatience);

private:
    std::unique_ptr<SuspensionHold> hold_;
    store::Descriptor file_;
};

} // namespace espalier::process
