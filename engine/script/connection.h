#pragma once

#include "engine/script/rank_group.h"

#include <nlohmann/json.hpp>

namespace espalier::script {

/// Messages to and from a script's client. docs/architecture.md lists them. Whatever goes wrong with the
/// script is thrown as an Error that gives the cause and the end of what it printed.
///
/// A script without ranks counts as the one rank 0.
class Connection {
public:
    using Json = nlohmann::ordered_json;

    using Kinds = std::vector<std::string_view>;

    /// How messages speak of the child.
    struct Role {
        std::string name;           ///< Capitalized, to begin a sentence.
        std::string interpreterKey; ///< The setting that chooses the child's Python.
        std::string ifItQuits;      ///< The error if the child exits early with status 0. Empty for a script.
    };
    static Role script();

    /// `checkPatience` is called often during every wait, and throws to give up.
    Connection(const process::Command& command, process::Child::Printer print,
               std::function<void()> checkPatience, Role role = script(), const run::Ranks& ranks = {});

    [[nodiscard]] int ranks() const { return group_ ? group_->size() : 1; }

    /// From now on, a wait fails once one rank has kept the others waiting for this long. 0 never does.
    void setHangSeconds(double seconds) { hangSeconds_ = seconds; }

    /// Replaces the two functions, for whoever takes the running child over.
    void handOver(process::Child::Printer print, std::function<void()> checkPatience);

    void send(const Json& message, int rank = 0);
    void broadcast(const Json& message);
    void write(Bytes bytes, int rank = 0);

    /// The next message, which must be one of `kinds`.
    Json receive(const Kinds& kinds, int rank = 0);
    void read(WritableBytes out, int rank = 0);
    std::string read(std::int64_t size, int rank = 0);

    enum class Next : std::uint8_t { MoreOfRank, OtherRanks, Nothing };

    /// Gives `take` the ranks' messages as they come, since one rank may wait for another in a collective. It
    /// says what it still expects.
    void gather(const Kinds& kinds, const std::function<Next(int rank, Json& message)>& take);

    /// Does what Ctrl-C does to a script in a terminal.
    void interrupt() const;

    /// Waits for the script to end, and fails unless its status is 0.
    void awaitSuccess();

    /// Waits for the script to end, and fails with the cause. If its status is 0, the cause is
    /// `ifSuccessful`.
    [[noreturn]] void failWithExit(std::string_view ifSuccessful);

    /// Fails with `cause`, and with where the script is stuck.
    [[noreturn]] void failAsStuck(const std::string& cause);

private:
    [[nodiscard]] const store::Descriptor* channel(int rank) const;
    int await(short event, std::span<const int> ranks);
    void awaitExit();
    void listenFor(std::chrono::milliseconds time);
    void blameRank(std::string_view ifSuccessful);
    [[noreturn]] void failAsHanging(const std::string& cause, const RankGroup::Culprit& culprit) const;
    [[nodiscard]] std::string ownOutput() const;
    [[noreturn]] void failWithOutput(const std::string& cause) const;

    Role role_;
    process::Child::Printer print_;
    std::function<void()> checkPatience_;
    std::string lastOutput_;
    bool greeted_ = false;
    double hangSeconds_ = 0;
    std::unique_ptr<RankGroup> group_;
    process::Child child_;
};

} // namespace espalier::script
