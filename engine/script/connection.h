#pragma once

#include "engine/process/child.h"

#include <nlohmann/json.hpp>

namespace espalier::script {

/// Messages to and from a script's client. docs/architecture.md lists them. Whatever goes wrong with the
/// script is thrown as an Error that gives the cause and the end of what it printed.
class Connection {
public:
    using Json = nlohmann::ordered_json;

    /// How messages speak of the child.
    struct Role {
        std::string name;           ///< Capitalized, to begin a sentence.
        std::string interpreterKey; ///< The setting that chooses the child's Python.
        std::string ifItQuits;      ///< The error if the child exits early with status 0. Empty for a script.
    };
    static Role script();

    /// `checkPatience` is called often during every wait, and throws to give up.
    Connection(const process::Command& command, process::Child::Printer print,
               std::function<void()> checkPatience, Role role = script());

    /// Replaces the two functions, for whoever takes the running child over.
    void handOver(process::Child::Printer print, std::function<void()> checkPatience);

    void send(const Json& message);
    void write(Bytes bytes);

    /// The next message, which must be one of `kinds`.
    Json receive(std::initializer_list<std::string_view> kinds);
    void read(WritableBytes out);
    std::string read(std::int64_t size);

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
    void await(process::Child::For what);
    [[noreturn]] void failWithOutput(const std::string& cause) const;

    Role role_;
    process::Child::Printer print_;
    std::function<void()> checkPatience_;
    std::string lastOutput_;
    bool greeted_ = false;
    process::Child child_;
};

} // namespace espalier::script
