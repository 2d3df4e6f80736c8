#include "engine/process/startup.h"

#include "engine/process/suspension.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace espalier::process {

void prepareProgram() {
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(standard, F_GETFD) < 0) {
            // Opened for reading only, a result that is printed is still reported as lost.
            open("/dev/null", O_RDONLY);
        }
    }
    // Children inherit the limit, and some close every possible descriptor as they start.
    constexpr rlim_t enough = 16'384;
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = std::max(limit.rlim_cur, std::min(limit.rlim_max, enough));
        setrlimit(RLIMIT_NOFILE, &limit);
    }
    // Beyond a limit on file sizes, a write should fail with its cause instead of killing the process.
    std::signal(SIGXFSZ, SIG_IGN);
    deferSuspension();
}

} // namespace espalier::process
