#include "engine/script/rank_group.h"

#include "engine/core/error.h"
#include "engine/history/db/workspace.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <nlohmann/json.hpp>
#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>

namespace espalier::script {
namespace {

constexpr std::size_t mostStrangers = 4096;

/// What a rank sends first.
struct Greeting {
    std::array<char, 32> secret;
    std::uint32_t rank;
    std::uint32_t isWatch;
};

void require(bool succeeded) {
    if (!succeeded) {
        fail(Fault::Work, "No socket can be opened for the ranks: %1.",
             std::generic_category().message(errno));
    }
}

store::Descriptor openSocket(int family) {
    store::Descriptor made(socket(family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    require(made.get() >= 0);
    return made;
}

/// Binds the socket to an address that the kernel chooses, and returns that.
template <class Address>
std::pair<Address, socklen_t> bindAnywhere(const store::Descriptor& socket, Address address,
                                           socklen_t length) {
    auto* general = reinterpret_cast<sockaddr*>(&address);
    socklen_t found = sizeof address;
    require(bind(socket.get(), general, length) == 0 && getsockname(socket.get(), general, &found) == 0);
    return {address, found};
}

std::string portOf(const store::Descriptor& socket) {
    return std::to_string(
        ntohs(bindAnywhere(socket, sockaddr_in{.sin_family = AF_INET}, sizeof(sockaddr_in)).first.sin_port));
}

std::string abstractNameOf(const store::Descriptor& socket) {
    const auto [address, length] =
        bindAnywhere(socket, sockaddr_un{.sun_family = AF_UNIX}, sizeof(sa_family_t));
    return {&address.sun_path[1], length - sizeof(sa_family_t) - 1};
}

} // namespace

RankGroup::RankGroup(const run::Ranks& ranks)
    : layout_(ranks), listener_(openSocket(ranks.nodes > 1 ? AF_INET : AF_UNIX)),
      address_(ranks.nodes > 1 ? history::hostName() + ":" + portOf(listener_)
                               : "@" + abstractNameOf(listener_)),
      ranks_(ranks.count()) {
    require(listen(listener_.get(), SOMAXCONN) == 0);
}

process::Command RankGroup::launcher(process::Command script) const {
    script.variables["ESPALIER_RANKS"] = secret_ + " " + address_;
    std::vector<std::string> words = {script.words.front(), "-m", "torch.distributed.run",
                                      "--nproc_per_node=" + std::to_string(layout_.perNode)};
    if (layout_.nodes == 1) {
        words.insert(words.end(), {"--standalone", "--local_addr=127.0.0.1"});
    } else {
        const std::string nodes = std::to_string(layout_.nodes);
        words.insert(words.end(), {"--nnodes=" + nodes, "--master_addr=" + history::hostName(),
                                   "--master_port=" + portOf(openSocket(AF_INET))});
        words.insert(words.begin(), {"srun", "--nodes=" + nodes, "--ntasks=" + nodes, "--ntasks-per-node=1",
                                     "--kill-on-bad-exit", "--export=ALL", "--unbuffered", "/bin/sh", "-c",
                                     R"(PET_NODE_RANK=$SLURM_NODEID exec "$@")", "sh"});
        // Since Slurm 22.05, a step does not inherit this from its job.
        if (const std::string cpus = process::variable("SLURM_CPUS_PER_TASK"); !cpus.empty()) {
            script.variables["SRUN_CPUS_PER_TASK"] = cpus;
        }
        script.interpreterKey.clear();
    }
    // torchrun would take a script's option for an abbreviation of one of its own.
    words.emplace_back("--");
    script.words.erase(script.words.begin());
    script.words.insert(script.words.begin(), words.begin(), words.end());
    return script;
}

void RankGroup::addTo(std::vector<pollfd>& descriptors) const {
    descriptors.push_back({listener_.get(), POLLIN, 0});
    for (const Rank& rank : ranks_) {
        descriptors.push_back({rank.watch ? rank.watch->get() : -1, POLLIN, 0});
    }
}

/// Gives the socket to its rank once its greeting is whole. `settled` says that it is taken or unwanted.
void RankGroup::admit(store::Descriptor& socket, bool& settled) {
    Greeting greeting{};
    const ssize_t count = recv(socket.get(), &greeting, sizeof greeting, MSG_PEEK | MSG_DONTWAIT);
    settled = count == 0 || count == sizeof greeting;
    if (count != sizeof greeting || !std::ranges::equal(greeting.secret, secret_) ||
        greeting.rank >= ranks_.size()) {
        return;
    }
    recv(socket.get(), &greeting, sizeof greeting, MSG_DONTWAIT);
    const int on = 1;
    setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    Rank& rank = ranks_[greeting.rank];
    if (auto& own = greeting.isWatch != 0 ? rank.watch : rank.channel; !own) {
        own = std::make_unique<store::Descriptor>(std::move(socket));
    }
}

void RankGroup::look() {
    for (int socket = 0; (socket = accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
        strangers_.emplace_back(socket);
        if (strangers_.size() > mostStrangers) {
            strangers_.pop_front();
        }
    }
    for (auto socket = strangers_.begin(); socket != strangers_.end();) {
        bool settled = false;
        admit(*socket, settled);
        socket = settled ? strangers_.erase(socket) : std::next(socket);
    }
    for (int number = 0; number < size(); ++number) {
        listenTo(number);
    }
}

/// A rank's watch sends lines of JSON.
void RankGroup::listenTo(int number) {
    Rank& rank = ranks_[number];
    std::optional<std::size_t> count = 0;
    for (std::array<char, 4096> buffer;
         rank.watch &&
         (count = process::readSome(*rank.watch, std::as_writable_bytes(std::span(buffer)))) > 0;) {
        rank.unread.append(buffer.data(), count.value_or(0));
    }
    for (std::size_t end = 0; (end = rank.unread.find('\n')) != std::string::npos;
         rank.unread.erase(0, end + 1)) {
        const nlohmann::json line = nlohmann::json::parse(rank.unread.substr(0, end));
        if (line.at("is") == "position") {
            rank.position = line.at("position").get<Position>();
            rank.stack = line.at("stack");
        } else if (line.at("is") == "raised") {
            noteEnd({number, Culprit::Fate::Raised, line.at("summary"), line.at("trace")},
                    line.at("cut_off"));
        } else {
            noteEnd({number, Culprit::Fate::Exited}, false);
        }
    }
    if (!count) {
        rank.watch.reset();
        noteEnd({number, Culprit::Fate::Vanished}, false);
    }
}

void RankGroup::noteEnd(Culprit end, bool cutOff) {
    if (!std::exchange(ranks_[end.rank].ended, true)) {
        ends_.emplace_back(std::move(end), cutOff);
    }
}

bool RankGroup::hasCasualty() const {
    return std::ranges::any_of(ends_,
                               [](const auto& end) { return end.first.fate != Culprit::Fate::Exited; });
}

void RankGroup::inquire() {
    askedAt_ = std::chrono::steady_clock::now();
    for (Rank& rank : ranks_) {
        rank.position.reset();
        if (rank.watch) {
            process::writeSome(*rank.watch, bytesOf("?"));
        }
    }
}

void RankGroup::moved() {
    askedAt_ = std::chrono::steady_clock::now();
    lastPositions_.clear();
    stillSeconds_ = 0;
}

bool RankGroup::hangs(double seconds) {
    // Time is counted in these pauses, so that a suspended process or a sleeping machine is no hang.
    const double pause = std::clamp(seconds / 4, 0.25, 5.0);
    if (seconds <= 0 || std::chrono::steady_clock::now() - askedAt_ < std::chrono::duration<double>(pause)) {
        return false;
    }
    std::vector<std::optional<Position>> positions;
    std::ranges::transform(ranks_, std::back_inserter(positions), &Rank::position);
    stillSeconds_ = std::exchange(lastPositions_, positions) == positions ? stillSeconds_ + pause : 0;
    if (stillSeconds_ >= seconds && laggard()) {
        return true;
    }
    inquire();
    return false;
}

std::optional<RankGroup::Culprit> RankGroup::laggard() const {
    // A rank that does not answer is stopped, or stuck in native code, and counts as the furthest behind.
    const auto behind = std::ranges::min_element(
        ranks_, {}, [](const Rank& rank) { return std::pair(rank.ended, rank.position); });
    const bool waitedFor = std::ranges::any_of(ranks_, [&](const Rank& rank) {
        return rank.ended ? hasCasualty() : rank.position > behind->position;
    });
    if (behind->ended || !waitedFor) {
        return std::nullopt;
    }
    return Culprit{static_cast<int>(behind - ranks_.begin()),
                   Culprit::Fate::Hangs,
                   {},
                   behind->position ? behind->stack : ""};
}

std::optional<RankGroup::Culprit> RankGroup::firstToEnd() const {
    // A rank that was cut off may be heard of first. Those that torchrun ends afterwards vanish later.
    std::optional<Culprit> first;
    for (const auto& [end, cutOff] : ends_) {
        if (!cutOff &&
            (!first || (first->fate == Culprit::Fate::Exited && end.fate == Culprit::Fate::Raised))) {
            first = end;
        }
    }
    return first;
}

std::optional<RankGroup::Culprit> RankGroup::firstCutOff() const {
    const auto found = std::ranges::find(ends_, true, &std::pair<Culprit, bool>::second);
    return found != ends_.end() ? std::optional(found->first) : std::nullopt;
}

} // namespace espalier::script
