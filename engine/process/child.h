#pragma once

#include "engine/process/command.h"

#include <poll.h>
#include <sys/types.h>

#include <chrono>
#include <functional>

namespace espalier::process {

/// These transfer what a socket allows without blocking, and return the number of bytes. They return nothing
/// if the other end is closed.
std::optional<std::size_t> readSome(const store::Descriptor& socket, WritableBytes out);
std::optional<std::size_t> writeSome(const store::Descriptor& socket, Bytes bytes);

/// A child process in a process group of its own, with a private socket to it. The whole group is killed when
/// this object is destroyed, or by the kernel if the parent process dies first.
class Child {
public:
    using Printer = std::function<void(std::string_view)>;

    /// `print` gets the child's standard output and error. It is called from within wait().
    Child(const Command& command, Printer print);
    Child(Child&&) = delete;
    ~Child();

    enum class For : std::uint8_t { Reading, Writing, Exit };

    /// Waits a short while, passing on output meanwhile. True if the socket is ready or, for Exit,
    /// the child has ended.
    bool wait(For what);

    /// Waits in the same way for any of these descriptors, and fills in their `revents`.
    void wait(std::span<pollfd> descriptors);

    [[nodiscard]] const store::Descriptor& channel() const { return channel_; }

    /// Sends a signal to the child alone, not to its group.
    void signal(int number) const;

    struct Exit {
        int status = 0;
        int signal = 0; ///< The signal that killed the child, if any.
    };

    /// Returns how the child ended, or nothing while it still runs.
    [[nodiscard]] std::optional<Exit> exit() const;

private:
    struct Pair {
        store::Descriptor ours;
        store::Descriptor theirs;
    };

    static Pair pipe();
    static Pair socket();
    Child(const Command& command, Printer print, Pair output, Pair channel);
    bool passOnOutput();

    Printer print_;
    store::Descriptor output_;
    store::Descriptor channel_;
    Pair lifeline_;
    bool outputOpen_ = true;
    pid_t process_ = 0;
};

} // namespace espalier::process
