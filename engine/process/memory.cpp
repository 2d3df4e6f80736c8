#include "engine/process/memory.h"

#include <sched.h>
#include <sys/uio.h>

#include <algorithm>
#include <atomic>
#include <future>

namespace espalier::process {

bool readMemory(pid_t process, const std::vector<RemoteBytes>& wanted) {
    constexpr std::size_t pieceSize = 4 << 20;
    constexpr std::size_t mostThreads = 4;
    std::vector<RemoteBytes> pieces;
    std::size_t total = 0;
    for (const auto& [address, out] : wanted) {
        for (std::size_t at = 0; at < out.size(); at += pieceSize) {
            pieces.push_back({address + at, out.subspan(at, std::min(pieceSize, out.size() - at))});
        }
        total += out.size();
    }
    std::atomic<std::size_t> next = 0;
    const auto copy = [&] {
        for (std::size_t i = next++; i < pieces.size(); i = next++) {
            const iovec ours{pieces[i].out.data(), pieces[i].out.size()};
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the address is only handed to the kernel.
            const iovec theirs{reinterpret_cast<void*>(pieces[i].address), ours.iov_len};
            if (process_vm_readv(process, &ours, 1, &theirs, 1, 0) != std::ssize(pieces[i].out)) {
                return false;
            }
        }
        return true;
    };
    cpu_set_t cores;
    const std::size_t usable = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    std::vector<std::future<bool>> helpers;
    while (helpers.size() + 1 < std::min({mostThreads, usable, total / pieceSize})) {
        helpers.push_back(std::async(std::launch::async, copy));
    }
    bool copied = copy();
    for (std::future<bool>& helper : helpers) {
        copied &= helper.get();
    }
    return copied;
}

} // namespace espalier::process
