#include "engine/script/connection.h"

#include "engine/core/error.h"
#include "engine/history/series/output.h"

#include <algorithm>
#include <csignal>
#include <cstring>

namespace espalier::script {
namespace {

constexpr std::size_t keptOutput = 16 << 10;
constexpr std::size_t shownOutput = 3000;
constexpr std::int64_t largestPiece = std::int64_t{1} << 31;
constexpr std::uint32_t largestMessage = 256 << 20;

constexpr std::string_view tracebackTitle = "Traceback (most recent call last):";

/// The line of a Python traceback that names the exception.
std::string exceptionIn(std::string_view output) {
    for (std::size_t at = output.rfind("  File \""); at != std::string_view::npos;) {
        at = output.find('\n', at);
        at += at != std::string_view::npos ? 1 : 0;
        if (at < output.size() && output[at] != ' ') {
            return std::string(output.substr(at, std::min<std::size_t>(output.find('\n', at) - at, 500)));
        }
    }
    return {};
}

std::string endOf(std::string_view output) {
    const std::size_t title = std::min(output.rfind(tracebackTitle), output.rfind("Fatal Python error"));
    output = output.substr(title != std::string_view::npos ? title : 0);
    output = output.substr(0, output.rfind("\nExtension modules:"));
    if (output.size() > shownOutput) {
        output = output.substr(output.size() - shownOutput);
        output = output.substr(output.find('\n') + 1);
    }
    return std::string(output.substr(0, output.find_last_not_of(" \n") + 1));
}

} // namespace

Connection::Role Connection::script() {
    return {i18n("The script"), "script.python"};
}

Connection::Connection(const process::Command& command, process::Child::Printer print,
                       std::function<void()> checkPatience, Role role)
    : role_(std::move(role)), print_(std::move(print)), checkPatience_(std::move(checkPatience)),
      child_(command, [this](std::string_view bytes) {
          lastOutput_ += bytes.substr(bytes.size() - std::min(bytes.size(), keptOutput));
          lastOutput_.erase(0, lastOutput_.size() - std::min(lastOutput_.size(), keptOutput));
          print_(bytes);
      }) {}

void Connection::handOver(process::Child::Printer print, std::function<void()> checkPatience) {
    print_ = std::move(print);
    checkPatience_ = std::move(checkPatience);
}

void Connection::await(process::Child::For what) {
    while (true) {
        // Checking for the exit before waiting ensures that all the child sent before it ended is still read.
        const bool ended = child_.exit().has_value();
        if (child_.wait(what)) {
            return;
        }
        if (ended && what != process::Child::For::Exit) {
            failWithExit({});
        }
        checkPatience_();
    }
}

void Connection::send(const Json& message) {
    write(bytesOf(ByteWriter().putText(message.dump(-1, ' ', false, Json::error_handler_t::replace)).data()));
}

void Connection::write(Bytes bytes) {
    while (!bytes.empty()) {
        await(process::Child::For::Writing);
        const std::optional<std::size_t> count = child_.write(bytes);
        if (!count) {
            failWithExit({});
        }
        bytes = bytes.subspan(*count);
    }
}

void Connection::read(WritableBytes out) {
    while (!out.empty()) {
        await(process::Child::For::Reading);
        const std::optional<std::size_t> count = child_.read(out);
        if (!count) {
            failWithExit({});
        }
        out = out.subspan(*count);
    }
}

std::string Connection::read(std::int64_t size) {
    if (size < 0 || size > largestPiece) {
        fail(Fault::Work, "The script logged more than %1 at once.", byteSize(largestPiece));
    }
    std::string bytes(size, '\0');
    read(writableBytesOf(bytes));
    return bytes;
}

Connection::Json Connection::receive(std::initializer_list<std::string_view> kinds) {
    const auto length = ByteReader(read(sizeof(std::uint32_t))).take<std::uint32_t>();
    Json message = length <= largestMessage ? Json::parse(read(length), nullptr, false) : Json();
    const std::string kind = message.is_object() ? message.value("is", "") : "";
    if (std::ranges::find(kinds, kind) != kinds.end()) {
        greeted_ = true;
        return message;
    }
    if (kind != "end") {
        failWithOutput(
            i18n("%1 wrote something else to Espalier's channel, which is file descriptor 3.", role_.name));
    }
    // Drain the rest of the script's last message, so that a blocked write cannot keep it from ending.
    for (std::string rest(1 << 16, '\0'); !child_.exit(); checkPatience_()) {
        if (child_.wait(process::Child::For::Reading) && !child_.read(writableBytesOf(rest))) {
            break;
        }
    }
    failWithExit(std::ranges::find(kinds, "ready") != kinds.end()
                     ? i18n("The script ended without a loop over run.steps().")
                     : "");
}

void Connection::interrupt() const {
    child_.signal(SIGINT);
}

void Connection::awaitSuccess() {
    await(process::Child::For::Exit);
    if (const process::Child::Exit exit = child_.exit().value_or(process::Child::Exit());
        exit.status != 0 || exit.signal != 0) {
        failWithExit({});
    }
}

void Connection::failWithExit(std::string_view ifSuccessful) {
    await(process::Child::For::Exit);
    const auto [status, signal] = child_.exit().value_or(process::Child::Exit());
    if (signal == SIGKILL) {
        failWithOutput(i18n("%1 was killed (SIGKILL). Linux does that when memory runs out.", role_.name));
    }
    if (signal != 0) {
        failWithOutput(i18n("%1 was ended by signal %2 (%3).", role_.name, signal, strsignal(signal)));
    }
    if (status != 0) {
        const std::string exception = exceptionIn(history::plainOutput(lastOutput_));
        failWithOutput(exception.empty() || status != 1
                           ? i18n("%1 exited with status %2.", role_.name, status)
                       : exception.starts_with("ModuleNotFoundError")
                           ? i18n("%1. Install it, or set %2 to an interpreter that has it.", exception,
                                  role_.interpreterKey)
                           : exception);
    }
    if (!role_.ifItQuits.empty()) {
        failWithOutput(role_.ifItQuits);
    }
    if (!greeted_) {
        throwInvalid("The script ended without calling espalier.connect(), or while it read its options.");
    }
    failWithOutput(ifSuccessful.empty() ? i18n("The script ended before its state could be saved.")
                                        : std::string(ifSuccessful));
}

void Connection::failAsStuck(const std::string& cause) {
    lastOutput_.clear();
    child_.signal(SIGUSR2);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(300);
    while (!child_.wait(process::Child::For::Exit) && std::chrono::steady_clock::now() < deadline) {
    }
    failWithOutput(cause);
}

void Connection::failWithOutput(const std::string& cause) const {
    const std::string end = endOf(history::plainOutput(lastOutput_));
    throw Error(Fault::Work, end.empty() ? cause : cause + "\n\n" + end);
}

} // namespace espalier::script
