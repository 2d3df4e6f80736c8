#include "engine/script/connection.h"

#include "engine/core/error.h"
#include "engine/history/series/output.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <numeric>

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

std::string explained(const std::string& exception, const Connection::Role& role) {
    return exception.starts_with("ModuleNotFoundError")
               ? i18n("%1. Install it, or set %2 to an interpreter that has it.", exception,
                      role.interpreterKey)
               : exception;
}

} // namespace

Connection::Role Connection::script() {
    return {i18n("The script"), "script.python"};
}

Connection::Connection(const process::Command& command, process::Child::Printer print,
                       std::function<void()> checkPatience, Role role, const run::Ranks& ranks)
    : role_(std::move(role)), print_(std::move(print)), checkPatience_(std::move(checkPatience)),
      group_(ranks.count() > 0 ? std::make_unique<RankGroup>(ranks) : nullptr),
      child_(group_ ? group_->launcher(command) : command, [this](std::string_view bytes) {
          lastOutput_ += bytes.substr(bytes.size() - std::min(bytes.size(), keptOutput));
          lastOutput_.erase(0, lastOutput_.size() - std::min(lastOutput_.size(), keptOutput));
          print_(bytes);
      }) {}

void Connection::handOver(process::Child::Printer print, std::function<void()> checkPatience) {
    print_ = std::move(print);
    checkPatience_ = std::move(checkPatience);
}

const store::Descriptor* Connection::channel(int rank) const {
    return group_ ? group_->channel(rank) : &child_.channel();
}

/// Returns the first of these ranks whose channel is ready.
int Connection::await(short event, std::span<const int> ranks) {
    for (std::vector<pollfd> watched;; watched.clear()) {
        // Checking for the exit before waiting ensures that all the child sent before it ended is still read.
        const bool ended = child_.exit().has_value();
        for (const int rank : ranks) {
            watched.push_back({channel(rank) != nullptr ? channel(rank)->get() : -1, event, 0});
        }
        if (group_) {
            group_->addTo(watched);
        }
        child_.wait(watched);
        for (std::size_t i = 0; i < ranks.size(); ++i) {
            if (watched[i].revents != 0) {
                return ranks[i];
            }
        }
        if (group_) {
            group_->look();
        }
        if (ended || (group_ && group_->hasCasualty())) {
            failWithExit({});
        }
        if (group_ && group_->hangs(hangSeconds_)) {
            failAsHanging(i18n("The others have waited for %1. script.hang_seconds sets that limit.",
                               duration(hangSeconds_)),
                          group_->laggard().value_or(RankGroup::Culprit()));
        }
        checkPatience_();
    }
}

void Connection::awaitExit() {
    while (!child_.wait(process::Child::For::Exit)) {
        if (group_) {
            group_->look();
        }
        checkPatience_();
    }
}

void Connection::send(const Json& message, int rank) {
    write(bytesOf(ByteWriter().putText(message.dump(-1, ' ', false, Json::error_handler_t::replace)).data()),
          rank);
}

void Connection::broadcast(const Json& message) {
    for (int rank = 0; rank < ranks(); ++rank) {
        send(message, rank);
    }
}

void Connection::write(Bytes bytes, int rank) {
    while (!bytes.empty()) {
        const std::optional<std::size_t> count =
            process::writeSome(*channel(await(POLLOUT, {&rank, 1})), bytes);
        if (!count) {
            failWithExit({});
        }
        bytes = bytes.subspan(*count);
    }
}

void Connection::read(WritableBytes out, int rank) {
    while (!out.empty()) {
        const std::optional<std::size_t> count = process::readSome(*channel(await(POLLIN, {&rank, 1})), out);
        if (!count) {
            failWithExit({});
        }
        out = out.subspan(*count);
    }
}

std::string Connection::read(std::int64_t size, int rank) {
    if (size < 0 || size > largestPiece) {
        fail(Fault::Work, "The script logged more than %1 at once.", byteSize(largestPiece));
    }
    std::string bytes(size, '\0');
    read(writableBytesOf(bytes), rank);
    return bytes;
}

Connection::Json Connection::receive(const Kinds& kinds, int rank) {
    const auto length = ByteReader(read(sizeof(std::uint32_t), rank)).take<std::uint32_t>();
    Json message = length <= largestMessage ? Json::parse(read(length, rank), nullptr, false) : Json();
    const std::string kind = message.is_object() ? message.value("is", "") : "";
    if (std::ranges::find(kinds, kind) != kinds.end()) {
        greeted_ = true;
        if (group_) {
            group_->moved();
        }
        return message;
    }
    if (kind != "end") {
        failWithOutput(
            i18n("%1 wrote something else to Espalier's channel, which is file descriptor 3.", role_.name));
    }
    // Drain the rest of the script's last message, so that a blocked write cannot keep it from ending.
    for (std::string rest(1 << 16, '\0'); !group_ && !child_.exit(); checkPatience_()) {
        if (child_.wait(process::Child::For::Reading) &&
            !process::readSome(child_.channel(), writableBytesOf(rest))) {
            break;
        }
    }
    failWithExit(std::ranges::find(kinds, "ready") != kinds.end()
                     ? i18n("The script ended without a loop over run.steps().")
                     : "");
}

void Connection::gather(const Kinds& kinds, const std::function<Next(int rank, Json& message)>& take) {
    std::vector<int> pending(ranks());
    std::iota(pending.begin(), pending.end(), 0);
    while (!pending.empty()) {
        const int rank = await(POLLIN, pending);
        Json message = receive(kinds, rank);
        const Next next = take(rank, message);
        std::erase_if(pending, [&](int each) { return next == Next::Nothing || each == rank; });
        if (next == Next::MoreOfRank) {
            pending.push_back(rank);
        }
    }
}

void Connection::interrupt() const {
    child_.signal(SIGINT);
}

void Connection::awaitSuccess() {
    awaitExit();
    if (const process::Child::Exit exit = child_.exit().value_or(process::Child::Exit());
        exit.status != 0 || exit.signal != 0) {
        failWithExit({});
    }
}

void Connection::listenFor(std::chrono::milliseconds time) {
    for (const auto deadline = std::chrono::steady_clock::now() + time;
         !child_.wait(process::Child::For::Exit) && std::chrono::steady_clock::now() < deadline;) {
        if (group_) {
            group_->look();
        }
    }
    if (group_) {
        group_->look();
    }
}

void Connection::failAsHanging(const std::string& cause, const RankGroup::Culprit& culprit) const {
    throw Error(Fault::Work, i18n("Rank %1 hangs. %2", culprit.rank, cause) + "\n\n" +
                                 (culprit.trace.empty()
                                      ? i18n("It does not answer, so it is stopped or stuck in native code.")
                                      : endOf(culprit.trace)));
}

/// Fails with the rank that has caused the end, if the ranks themselves have told.
void Connection::blameRank(std::string_view ifSuccessful) {
    using Fate = RankGroup::Culprit::Fate;
    group_->inquire();
    listenFor(std::chrono::milliseconds(700));
    const std::optional<RankGroup::Culprit> cutOff = group_->firstCutOff();
    const std::optional<RankGroup::Culprit> first = group_->firstToEnd();
    if (const std::optional<RankGroup::Culprit> laggard = group_->laggard(); !first && cutOff && laggard) {
        failAsHanging(i18n("Rank %1 has given up: %2", cutOff->rank, cutOff->summary), *laggard);
    }
    const std::optional<RankGroup::Culprit> culprit = first ? first : cutOff;
    if (!culprit) {
        return;
    }
    if (culprit->fate == Fate::Raised) {
        throw Error(Fault::Work,
                    i18n("Rank %1 failed: %2", culprit->rank, explained(culprit->summary, role_)) + "\n\n" +
                        endOf(culprit->trace));
    }
    failWithOutput(
        culprit->fate == Fate::Vanished
            ? i18n("Rank %1 was killed or has crashed. Linux kills a process when memory runs out.",
                   culprit->rank)
        : !ifSuccessful.empty()
            ? i18n("Rank %1 failed: %2", culprit->rank, ifSuccessful)
            : i18n(
                  "Rank %1 exited too early, or with an error. Ranks can end their loop early only together, "
                  "with break.",
                  culprit->rank));
}

void Connection::failWithExit(std::string_view ifSuccessful) {
    if (group_) {
        blameRank(ifSuccessful);
    }
    awaitExit();
    const auto [status, signal] = child_.exit().value_or(process::Child::Exit());
    if (signal == SIGKILL) {
        failWithOutput(i18n("%1 was killed (SIGKILL). Linux does that when memory runs out.", role_.name));
    }
    if (signal != 0) {
        failWithOutput(i18n("%1 was ended by signal %2 (%3).", role_.name, signal, strsignal(signal)));
    }
    if (status != 0) {
        const std::string exception = exceptionIn(ownOutput());
        failWithOutput(exception.empty() || status != 1
                           ? i18n("%1 exited with status %2.", role_.name, status)
                           : explained(exception, role_));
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
    group_ ? group_->inquire() : child_.signal(SIGUSR2);
    listenFor(std::chrono::milliseconds(300));
    if (const std::optional<RankGroup::Culprit> laggard = group_ ? group_->laggard() : std::nullopt) {
        failAsHanging(cause, *laggard);
    }
    failWithOutput(cause);
}

/// When a rank fails, torchrun logs that and raises an exception of its own, which would hide the script's.
std::string Connection::ownOutput() const {
    const std::string output = history::plainOutput(lastOutput_);
    const std::size_t logged = group_ ? output.find("/elastic/multiprocessing/api.py:") : std::string::npos;
    return logged == std::string::npos ? output : output.substr(0, output.rfind('\n', logged) + 1);
}

void Connection::failWithOutput(const std::string& cause) const {
    const std::string end = endOf(ownOutput());
    throw Error(Fault::Work, end.empty() ? cause : cause + "\n\n" + end);
}

} // namespace espalier::script
