#include "engine/process/child.h"

#include "engine/core/error.h"
#include "engine/process/spawn.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

namespace espalier::process {
namespace {

constexpr int sliceMs = 20;

void require(bool succeeded) {
    if (!succeeded && store::meansTooManyFiles(errno)) {
        store::failOnFile(errno, {}, {});
    }
    if (!succeeded) {
        fail(Fault::Work, "A process cannot be started: %1.", std::generic_category().message(errno));
    }
}

/// Tells the child which descriptor is its socket, and how to know that socket from any other.
Command withChannel(Command command, const store::Descriptor& channel) {
    struct stat status{};
    require(fstat(channel.get(), &status) == 0);
    command.variables["ESPALIER_CHANNEL"] =
        std::to_string(channelNumber) + ":" + std::to_string(status.st_ino);
    return command;
}

std::optional<std::size_t> moved(ssize_t count) {
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) {
        return 0;
    }
    return count > 0 ? std::optional<std::size_t>(count) : std::nullopt;
}

} // namespace

std::optional<std::size_t> readSome(const store::Descriptor& socket, WritableBytes out) {
    return moved(recv(socket.get(), out.data(), out.size(), MSG_DONTWAIT));
}

std::optional<std::size_t> writeSome(const store::Descriptor& socket, Bytes bytes) {
    return moved(send(socket.get(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL));
}

Child::Pair Child::pipe() {
    std::array<int, 2> ends{};
    require(pipe2(ends.data(), O_CLOEXEC) == 0);
    return {store::Descriptor(ends[0]), store::Descriptor(ends[1])};
}

Child::Pair Child::socket() {
    std::array<int, 2> ends{};
    require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
    return {store::Descriptor(ends[0]), store::Descriptor(ends[1])};
}

Child::Child(const Command& command, Printer print) : Child(command, std::move(print), pipe(), socket()) {}

Child::Child(const Command& command, Printer print, Pair output, Pair channel)
    : print_(std::move(print)), output_(std::move(output.ours)), channel_(std::move(channel.ours)),
      lifeline_(pipe()),
      process_(spawn(withChannel(command, channel.theirs), output.theirs, &channel.theirs)) {
    fcntl(output_.get(), F_SETFL, O_NONBLOCK);
    // Only this process holds the lifeline. When it dies, the kernel closes one end and signals the
    // owner of the other. Unlike PR_SET_PDEATHSIG, that reaches the script's own children too.
    for (const store::Descriptor* end : {&lifeline_.ours, &lifeline_.theirs}) {
        fcntl(end->get(), F_SETOWN, -process_);
        fcntl(end->get(), F_SETSIG, SIGKILL);
        fcntl(end->get(), F_SETFL, O_ASYNC);
    }
}

Child::~Child() {
    // The child is reaped only here, so until now its process id cannot have been reused.
    kill(-process_, SIGKILL);
    while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

bool Child::passOnOutput() {
    std::array<char, 65536> buffer;
    const std::optional<std::size_t> count = moved(::read(output_.get(), buffer.data(), buffer.size()));
    outputOpen_ = count.has_value();
    if (count > 0) {
        print_({buffer.data(), count.value_or(0)});
    }
    return count > 0;
}

bool Child::wait(For what) {
    if (what == For::Exit && exit()) {
        // The child's last output is still in the pipe. The reads are bounded, because a grandchild might go
        // on printing for ever.
        for (int reads = 0; reads < 32 && passOnOutput(); ++reads) {
        }
        return true;
    }
    pollfd own{what == For::Exit ? -1 : channel_.get(), what == For::Reading ? short{POLLIN} : short{POLLOUT},
               0};
    wait({&own, 1});
    return own.revents != 0;
}

void Child::wait(std::span<pollfd> descriptors) {
    std::vector<pollfd> watched(descriptors.begin(), descriptors.end());
    watched.push_back({outputOpen_ ? output_.get() : -1, POLLIN, 0});
    poll(watched.data(), watched.size(), outputOpen_ ? sliceMs : 2);
    if (watched.back().revents != 0) {
        passOnOutput();
    }
    std::ranges::copy(std::span(watched).first(descriptors.size()), descriptors.begin());
}

void Child::signal(int number) const {
    kill(process_, number);
}

std::optional<Child::Exit> Child::exit() const {
    siginfo_t info{};
    if (waitid(P_PID, process_, &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
        return Exit{}; // This process inherited an ignored SIGCHLD, so the status is lost.
    }
    if (info.si_pid == 0) {
        return std::nullopt;
    }
    return info.si_code == CLD_EXITED ? Exit{.status = info.si_status} : Exit{.signal = info.si_status};
}

} // namespace espalier::process
