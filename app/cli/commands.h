#pragma once

#include "engine/core/settings.h"
#include "engine/history/db/workspace.h"
#include "engine/history/runs/annotations.h"

// The commands of espalier-cli. Each returns the exit status, or throws.
namespace espalier::cli {

inline constexpr int exitDone = 0;
inline constexpr int exitFailed = 1;
inline constexpr int exitRefused = 2;

struct Arguments {
    std::string workspace;
    std::string target; ///< The recipe, run, reference or file that the command is about.
    std::string name;
    std::string device;
    std::string until;
    std::string from;
    std::string vary;
    std::string seeds;
    std::string key;
    std::string episodes;
    std::string format;
    std::string out;
    std::string filter;
    std::string at;
    std::string position;
    std::string nproc;
    std::string nodes;
    std::string statistic = "ci";
    std::vector<std::string> groupBy;
    std::optional<std::string> project;
    std::optional<std::string> load;
    history::Edit edit;
    Settings slurm; ///< The options for --device slurm, by the keys of SlurmPlace::fields().
    std::vector<std::string> assignments;
    std::vector<std::string> scriptArguments; ///< What follows "--".
    bool json = false;
    bool all = false;
    bool force = false;
    bool dryRun = false;
    bool damaged = false;
    bool trust = false;
    bool install = false;
    bool check = false;
    bool trainInBackground = false;
    bool interrupted = false;
    bool resultsOnly = false;
    bool undelete = false;
    bool importance = false;
    bool off = false;

    /// Opens the workspace, and collects what its jobs have published.
    [[nodiscard]] history::Workspace open(history::Workspace::Access access) const;

    /// The device text that --device and the options for Slurm make together. It reaches a machine that
    /// --device names.
    [[nodiscard]] std::string place() const;

    /// Connects to the machine. If it lacks Espalier, --install or an answer at the terminal installs it
    /// there.
    void reach(const std::string& address) const;

    /// Returns a function that opens the workspace at its first call, and keeps it open.
    [[nodiscard]] std::function<history::Workspace&()> opener() const {
        return [this,
                opened = std::make_shared<std::unique_ptr<history::Workspace>>()]() -> history::Workspace& {
            if (!*opened) {
                *opened = std::make_unique<history::Workspace>(history::Workspace::locate(workspace),
                                                               history::Workspace::Access::Write);
            }
            return **opened;
        };
    }

    /// The KEY=VALUE assignments, with the values still as text.
    [[nodiscard]] Settings changes() const;

    /// Shows the question, and takes --trust, or else an answer at the terminal, as the reply.
    [[nodiscard]] bool agrees(const std::string& question) const;
};

/// The value of an option that is a step.
std::int64_t stepIn(const std::string& option, const std::string& text);

// commands/reference.cpp
int recipes(const Arguments& arguments);
int settings(const Arguments& arguments);
int devices(const Arguments& arguments);

// commands/training.cpp
int start(const Arguments& arguments);
int resume(const Arguments& arguments);
int fork(const Arguments& arguments);
int stop(const Arguments& arguments);
int save(const Arguments& arguments);
int set(const Arguments& arguments);

// commands/background.cpp
int work(const Arguments& arguments);

// commands/cluster.cpp
int syncTo(const Arguments& arguments);
int job(const Arguments& arguments);
int agent(const Arguments& arguments);

// commands/queue.cpp
int showQueue(const Arguments& arguments);
int moveInQueue(const Arguments& arguments);
int runNow(const Arguments& arguments);

// commands/runs.cpp
int runs(const Arguments& arguments);
int show(const Arguments& arguments);
int metrics(const Arguments& arguments);
int log(const Arguments& arguments);
int edit(const Arguments& arguments);

// commands/table.cpp
int table(const Arguments& arguments);

// commands/notify.cpp
int notify(const Arguments& arguments);

// commands/checkpoints.cpp
int checkpoints(const Arguments& arguments);
int eval(const Arguments& arguments);
int exportFile(const Arguments& arguments);
int serve(const Arguments& arguments);

// commands/reproduce.cpp
int doctor(const Arguments& arguments);
int verify(const Arguments& arguments);
int closeup(const Arguments& arguments);

// commands/sweeps.cpp
int sweep(const Arguments& arguments);
int sweeps(const Arguments& arguments);
int rerunLineage(const Arguments& arguments);

// These three do nothing unless the target is a sweep's name.
std::optional<int> resumeIfSweep(history::Workspace& workspace, const Arguments& arguments);
std::optional<int> stopIfSweep(history::Workspace& workspace, const Arguments& arguments);
std::optional<int> removeIfSweep(history::Workspace& workspace, const Arguments& arguments);

// commands/upkeep.cpp
int pin(const Arguments& arguments);
int unpin(const Arguments& arguments);
int release(const Arguments& arguments);
int pruneRuns(const Arguments& arguments);
int remove(const Arguments& arguments);
int importFile(const Arguments& arguments);
int check(const Arguments& arguments);
int recover(const Arguments& arguments);

} // namespace espalier::cli
