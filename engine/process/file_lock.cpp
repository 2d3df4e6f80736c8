#include "engine/process/file_lock.h"

#include "engine/core/error.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <thread>

namespace espalier::process {
namespace {

std::string firstLineOf(const Path& path) {
    std::string line;
    std::getline(std::ifstream(path), line);
    return line;
}

/// The kernel's list is read, because opening the file to ask would drop this process's own locks on it.
std::string holderOf(const Path& lockFile) {
    struct stat status{};
    std::ifstream locks(stat(lockFile.c_str(), &status) == 0 ? "/proc/locks" : "");
    for (std::string line; std::getline(locks, line);) {
        std::string skipped;
        std::string access;
        std::string process;
        std::string file;
        std::istringstream(line) >> skipped >> skipped >> skipped >> access >> process >> file;
        if (access == "WRITE" && file.ends_with(":" + std::to_string(status.st_ino)) && process != "0" &&
            process != "-1") {
            return process;
        }
    }
    return {};
}

/// On NFS, an exclusive lock needs a file that is open for writing.
int openToLock(const Path& path) {
    const int file = open(path.c_str(), O_RDWR | O_CLOEXEC);
    return file >= 0 ? file : open(path.c_str(), O_RDONLY | O_CLOEXEC);
}

} // namespace

void failAsLocked(const Path& what, const Path& lockFile) {
    const std::string holder = holderOf(lockFile);
    if (holder.empty()) {
        fail(Fault::Work,
             "Another program, perhaps on another machine, keeps %1 locked. Close it and try again.", what);
    }
    std::string command = firstLineOf("/proc/" + holder + "/cmdline").substr(0, 200);
    std::ranges::replace(command, '\0', ' ');
    const std::string status = firstLineOf("/proc/" + holder + "/stat");
    const bool suspended = lowered(status.substr(status.rfind(')') + 1)).starts_with(" t");
    fail(
        Fault::Work,
        suspended
            ? "Process %2 (%3) keeps %1 locked, and is suspended. Let it go on with kill -CONT %2, or end it."
            : "Process %2 (%3) keeps %1 locked. Wait for it or end it, and try again.",
        what, holder, trimmed(command));
}

FileLock::FileLock(const Path& path, std::chrono::milliseconds patience) : file_(openToLock(path)) {
    if (!file_ && store::meansTooManyFiles(errno)) {
        store::failOnFile(errno, {}, path);
    }
    for (const auto deadline = std::chrono::steady_clock::now() + patience;;
         std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        hold_ = std::make_unique<SuspensionHold>();
        if (flock(file_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            return;
        }
        hold_.reset();
        if (std::chrono::steady_clock::now() > deadline) {
            failAsLocked(path, path);
        }
    }
}

} // namespace espalier::process
