#include "engine/process/suspension.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <thread>

namespace espalier::process {
namespace {

constexpr unsigned wanted = 1U << 30;
constexpr unsigned suspending = 1U << 31;

/// The count of holds, with the two flags above.
std::atomic<unsigned> state = 0;

void onSuspendKey(int signal);

void handleSuspendKey(void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART | SA_NODEFER;
    sigaction(SIGTSTP, &action, nullptr);
}

/// It may run within a signal handler, and returns once the process has been continued.
void suspendIfDue() {
    if (unsigned due = wanted; state.compare_exchange_strong(due, suspending)) {
        const int error = errno;
        handleSuspendKey(SIG_DFL);
        std::raise(SIGTSTP);
        handleSuspendKey(onSuspendKey);
        state = 0;
        errno = error;
    }
}

void onSuspendKey(int /*signal*/) {
    state |= wanted;
    suspendIfDue();
}

} // namespace

void deferSuspension() {
    struct sigaction before{};
    if (sigaction(SIGTSTP, nullptr, &before) == 0 && before.sa_handler != SIG_IGN) {
        handleSuspendKey(onSuspendKey);
    }
}

SuspensionHold::SuspensionHold() {
    for (unsigned seen = state; (seen & suspending) != 0 || !state.compare_exchange_weak(seen, seen + 1);
         seen = state) {
        std::this_thread::yield();
    }
}

SuspensionHold::~SuspensionHold() {
    --state;
    suspendIfDue();
}

} // namespace espalier::process
