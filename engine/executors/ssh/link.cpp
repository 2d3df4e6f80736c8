#include "engine/executors/ssh/link.h"

#include "engine/core/encoding.h"
#include "engine/core/version.h"
#include "engine/history/series/output.h"

#include <algorithm>

namespace espalier::ssh {
namespace {

constexpr std::size_t keptComplaints = 4000;
constexpr std::size_t longestLine = 1 << 16;

/// The agent sends a heartbeat every two seconds while it works.
constexpr std::chrono::seconds readPatience{25};
constexpr std::chrono::seconds writePatience{120};

process::Command sshCommand(const Address& address) {
    const Path program = process::findProgram("ssh");
    if (program.empty()) {
        throwInvalidField("device", "ssh is not on the PATH. Install OpenSSH's client.");
    }
    std::vector<std::string> words = {program, "-T", "-x"};
    for (const char* option :
         {"BatchMode=yes", "ConnectTimeout=10", "ClearAllForwardings=yes", "RemoteCommand=none"}) {
        words.insert(words.end(), {"-o", option});
    }
    for (const auto& [option, value] : {std::pair{"-l", address.user}, {"-p", address.port}}) {
        if (!value.empty()) {
            words.insert(words.end(), {option, value});
        }
    }
    // The user's login shell may be any, so it gets no more to read than this one word.
    const std::string& host = address.host;
    words.insert(words.end(), {host.starts_with('[') ? host.substr(1, host.size() - 2) : host, "sh"});
    return {.words = words, .folder = "/", .talksOnStdio = true};
}

/// A path as a word of a shell's script. One that begins with "~/" or "/~/" is in the home folder.
std::string shellPath(const std::string& path) {
    const bool atHome = path.starts_with("/~/") || path.starts_with("~/");
    return atHome ? "\"$HOME\"/" + process::joinWords({path.substr(path.find('~') + 2)})
                  : process::joinWords({path});
}

std::unique_ptr<Link> startAgent(const Address& address) {
    // The variables that differ with each login would give each a background process of its own.
    const std::string named = address.option("program");
    const std::string programs =
        named.empty() ? R"("$app/espalier/espalier-cli" espalier-cli "$HOME/.local/bin/espalier-cli")"
                      : shellPath(named);
    auto link = std::make_unique<Link>(address, R"sh(
unset SSH_CLIENT SSH_CONNECTION XDG_SESSION_ID
other=
for program in )sh" + programs + R"sh(; do
    [ "$("$program" agent </dev/null 2>/dev/null)" != "$identity" ] || exec "$program" agent "$folder"
    [ -n "$other" ] || other=$("$program" --version </dev/null 2>/dev/null)
done
printf '\nESPALIER-MISSING%s\n' "$other")sh");
    const auto [word, other] = link->awaitLine({agentGreeting, "ESPALIER-MISSING"});
    if (word != agentGreeting && !named.empty()) {
        throwInvalidField("device", "On %1, %2 is not the command-line program of Espalier %3.", address.host,
                          named, version());
    }
    if (word != agentGreeting) {
        throw Error(Fault::Request,
                    i18n(other.empty() ? "%1 has no Espalier. Version %3 can be copied from here into %4."
                                       : "%1 has another Espalier (%2) than this one. Version %3 can be "
                                         "copied from here into %4.",
                         address.host, other.substr(0, 40), version(), address.machine()),
                    "device", ErrorCode::NeedsInstall);
    }
    return link;
}

} // namespace

Link::Link(const Address& address, const std::string& script)
    : address_(address), child_(sshCommand(address), [this](std::string_view bytes) {
          complaints_ += bytes;
          complaints_.erase(0, complaints_.size() - std::min(complaints_.size(), keptComplaints));
      }) {
    Link::write(bytesOf("{\nidentity=" + identity() + "\nfolder=" + shellPath(address.folder) +
                        "\napp=$folder/app-$identity\n" + script + "\nexit\n}\n"));
}

std::pair<std::string_view, std::string> Link::awaitLine(std::initializer_list<std::string_view> words) {
    std::string line;
    for (std::size_t count = 0; count < longestLine; ++count) {
        char next = 0;
        read(std::as_writable_bytes(std::span(&next, 1)));
        if (next != '\n') {
            line += next;
            continue;
        }
        for (const std::string_view word : words) {
            if (line.starts_with(word)) {
                loggedIn_ = true;
                return {word, decodeText(line.substr(word.size()))};
            }
        }
        line.clear();
    }
    throw Error(Fault::Work, attribute(i18n("It has sent something that Espalier does not understand.")));
}

std::string Link::call(Call what, const ByteWriter& arguments) {
    send(ByteWriter().put(what).putRaw(arguments.data()));
    return receive();
}

std::string Link::attribute(const std::string& message) const {
    return i18n("On %1: %2", address_.host, message);
}

void Link::await(process::Child::For what) {
    // Time is added up in small steps, so that the time for which this process was suspended does not count.
    using Clock = std::chrono::steady_clock;
    Clock::duration waited{};
    const std::chrono::seconds patience = what == process::Child::For::Reading ? readPatience : writePatience;
    for (Clock::time_point before = Clock::now(); !child_.wait(what);) {
        const Clock::time_point now = Clock::now();
        waited += std::min<Clock::duration>(now - std::exchange(before, now), std::chrono::seconds(1));
        if (waited > patience) {
            throw Error(Fault::Work,
                        i18n("%1 has not answered in %2.", address_.host,
                             duration(static_cast<double>(patience.count()))),
                        ErrorCode::Unreachable);
        }
    }
}

void Link::write(Bytes bytes) {
    while (!bytes.empty()) {
        await(process::Child::For::Writing);
        const std::optional<std::size_t> count = process::writeSome(child_.channel(), bytes);
        if (!count) {
            failAsLost();
        }
        bytes = bytes.subspan(*count);
    }
}

void Link::read(WritableBytes out) {
    while (!out.empty()) {
        await(process::Child::For::Reading);
        const std::optional<std::size_t> count = process::readSome(child_.channel(), out);
        if (!count) {
            failAsLost();
        }
        out = out.subspan(*count);
    }
}

void Link::failAsLost() {
    for (int slices = 0; slices < 100 && !child_.wait(process::Child::For::Exit); ++slices) {
    }
    const std::string said(trimmed(decodeText(history::plainOutput(complaints_))));
    const std::string last = said.substr(said.rfind('\n') + 1);
    const auto has = [&](std::string_view words) { return said.find(words) != std::string::npos; };
    const std::string login = "ssh " + (address_.port.empty() ? "" : "-p " + address_.port + " ") +
                              (address_.user.empty() ? "" : address_.user + "@") + address_.host;
    // ssh exits with 255 for its own errors, and else with the status of what it ran.
    const int status = child_.exit().value_or(process::Child::Exit{255}).status;
    if (status != 255 && status != 0) {
        throw Error(has("No space left") || has("quota exceeded") ? Fault::DiskFull : Fault::Work,
                    attribute(said.empty() ? i18n("The login ended with status %1.", status)
                                           : said + (said.ends_with('.') ? "" : ".")));
    }
    if (!loggedIn_ && has("HOST IDENTIFICATION HAS CHANGED")) {
        throwInvalidField("device",
                          "The host key of %1 has changed, so ssh refuses to connect. '%2' tells more.",
                          address_.host, login);
    }
    if (!loggedIn_ && has("Host key verification failed")) {
        throwInvalidField(
            "device",
            "The host key of %1 is unknown. Run '%2' once in a terminal, and check the key that it shows.",
            address_.host, login);
    }
    if (!loggedIn_ && (has("Permission denied (") || has("Too many authentication failures"))) {
        throwInvalidField(
            "device",
            "%1 has refused the login: %2\nEspalier asks for no password. Make '%3' work without "
            "one: with a key in ssh-agent, or through a ControlMaster connection that is open.",
            address_.host, last, login);
    }
    throw Error(
        Fault::Work,
        std::string(trimmed(i18n(loggedIn_ ? "The connection to %1 was lost. %2" : "%1 cannot be reached. %2",
                                 address_.host, last))),
        "device", ErrorCode::Unreachable);
}

void withAgent(const Address& address, const std::function<void(Link&)>& work) {
    static std::mutex mutex;
    static std::multimap<std::string, std::unique_ptr<Link>> idle;
    const std::string key = address.machine();
    std::unique_lock lock(mutex);
    auto kept = idle.extract(key);
    lock.unlock();
    std::unique_ptr<Link> link = kept ? std::move(kept.mapped()) : startAgent(address);
    const auto keep = [&] {
        lock.lock();
        idle.emplace(key, std::move(link));
    };
    try {
        work(*link);
    } catch (const RemoteError&) {
        keep();
        throw;
    } catch (const Error& error) {
        if (!kept || error.code() != ErrorCode::Unreachable) {
            throw;
        }
        link = startAgent(address);
        work(*link);
    }
    keep();
}

} // namespace espalier::ssh
