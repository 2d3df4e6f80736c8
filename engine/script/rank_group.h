#pragma once

#include "engine/core/id.h"
#include "engine/process/child.h"
#include "engine/run/api/ranks.h"

#include <list>

namespace espalier::script {

/// The ranks that torchrun starts for one script.
///
/// torchrun passes no descriptor on, so each rank connects to a listening socket, twice, and proves itself
/// with a secret from its environment. One connection is its channel. On the other, a thread of the rank says
/// how far the rank is, and how it has ended.
class RankGroup {
public:
    explicit RankGroup(const run::Ranks& ranks);

    [[nodiscard]] int size() const { return static_cast<int>(ranks_.size()); }

    /// The command that has torchrun start `script`, on each node.
    [[nodiscard]] process::Command launcher(process::Command script) const;

    /// Null until the rank has connected.
    [[nodiscard]] const store::Descriptor* channel(int rank) const { return ranks_.at(rank).channel.get(); }

    /// Adds what poll() should watch, so that look() is called in time.
    void addTo(std::vector<pollfd>& descriptors) const;

    /// Takes new connections, and what the ranks have said. It does not block.
    void look();

    /// Whether a rank has raised an exception, or has vanished.
    [[nodiscard]] bool hasCasualty() const;

    /// Whether the ranks have stood still for `seconds`, with some ahead of others. Call it often, and call
    /// moved() when they show progress.
    bool hangs(double seconds);
    void moved();

    /// Asks the ranks how far they are. look() takes the answers.
    void inquire();

    struct Culprit {
        enum class Fate : std::uint8_t { Raised, Vanished, Exited, Hangs };

        int rank = 0;
        Fate fate = Fate::Exited;
        std::string summary = {}; ///< The exception's last line.
        std::string trace = {};   ///< Its traceback, or where the rank hangs.
    };

    /// The first rank to end for a cause of its own. When one ends, the others' collectives fail too.
    [[nodiscard]] std::optional<Culprit> firstToEnd() const;

    /// The rank for which the others wait, by the answers to inquire().
    [[nodiscard]] std::optional<Culprit> laggard() const;

    /// The first rank whose collective has failed.
    [[nodiscard]] std::optional<Culprit> firstCutOff() const;

private:
    using Position = std::pair<std::int64_t, std::int64_t>; ///< The collectives and the boundaries so far.

    struct Rank {
        std::unique_ptr<store::Descriptor> channel;
        std::unique_ptr<store::Descriptor> watch;
        std::string unread;
        std::optional<Position> position; ///< Nothing if it has not answered the last inquiry.
        std::string stack;
        bool ended = false;
    };

    void admit(store::Descriptor& socket, bool& settled);
    void listenTo(int number);
    void noteEnd(Culprit end, bool cutOff);

    run::Ranks layout_;
    Id secret_ = newId();
    store::Descriptor listener_;
    std::string address_;
    std::list<store::Descriptor> strangers_;
    std::vector<Rank> ranks_;
    std::vector<std::pair<Culprit, bool>>
        ends_; ///< In the order in which they were heard of. True if cut off.

    std::chrono::steady_clock::time_point askedAt_ = std::chrono::steady_clock::now();
    std::vector<std::optional<Position>> lastPositions_;
    double stillSeconds_ = 0;
};

} // namespace espalier::script
