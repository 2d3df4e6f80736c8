#pragma once

#include "engine/formats/bundle/import.h"
#include "engine/run/queue/queue.h"
#include "engine/sweep/records.h"
#include "engine/sync/sync.h"

namespace espalier::service {

/// Where a launch is carried out.
enum class Destination : std::uint8_t {
    Local,      ///< In this process's queue.
    Background, ///< In a process that outlives this one.
    Job,        ///< In an executor's job, on another machine.
};

/// A plan's device decides first, and then the user's wish to detach.
Destination destinationOf(const run::Launch& launch, bool detach);

struct SubmitOptions {
    bool detach = false;

    /// Once this returns true, no further launch is submitted.
    std::function<bool()> cancelled = [] { return false; };

    /// Called for each launch as soon as its run is open. By then the launch has all of its notices.
    std::function<void(const run::Launch&, const history::Run&)> opened = [](const run::Launch&,
                                                                             const history::Run&) {};
};

struct Submitted {
    std::vector<history::Run> runs; ///< The submitted runs. They go on even if later ones are refused.
    std::string refusal = {};       ///< Why the rest were not submitted, and how many were.
};

/// What became of runs that were resumed together.
struct Resumed {
    std::vector<std::pair<std::string, Error>> refusals; ///< By the run's name.
    std::vector<sweep::Sweep> sweeps = {}; ///< Interrupted sweeps, which are left for the caller to resume.
};

struct PruneRequest {
    std::vector<RunId> runs = {}; ///< If there are none, every run is pruned.
    Settings changes = {};        ///< The runs' new retention settings.
    bool damaged = false;         ///< Whether damaged checkpoints go too.
    bool dryRun = false;
};

struct Pruned {
    std::vector<std::pair<std::string, history::Checkpoint>> checkpoints; ///< By the run's name.
    std::vector<std::string> warnings = {};
    std::int64_t freedBytes = 0;
};

/// The operations that the window and the command line share, so that each of their rules has one home.
///
/// A session is a cheap handle on one connection to a workspace, and like the connection it serves one thread
/// at a time. Many sessions can share a queue. A refusal is thrown as Error unless a result has a place for
/// it.
class Session {
public:
    /// Without a queue, nothing can train in this process.
    Session(history::Workspace& workspace, const run::Registry& registry, run::Queue* queue = nullptr)
        : workspace_(workspace), registry_(registry), queue_(queue) {}

    [[nodiscard]] history::Workspace& workspace() const { return workspace_; }
    [[nodiscard]] const run::Registry& registry() const { return registry_; }
    [[nodiscard]] bool canTrain() const { return queue_ != nullptr; }

    /// Refuses if there is no queue, as in a read-only workspace.
    [[nodiscard]] run::Queue& queue() const;

    /// As run::planResume(), but refuses a member of a sweep that has not finished.
    [[nodiscard]] run::Launch planResume(const history::Reference& from,
                                         const run::LaunchOptions& options) const;

    /// Carries out plans that were made together, in order. If the first one is refused, nothing has changed
    /// and the refusal is thrown.
    [[nodiscard]] Submitted submit(std::span<run::Launch> launches, const SubmitOptions& options = {}) const;

    /// Resumes each run from its newest checkpoint. A run that is refused stops no other.
    [[nodiscard]] Resumed resumeEach(const std::vector<RunId>& runs, const run::LaunchOptions& options,
                                     const SubmitOptions& submitting) const;

    /// Resumes in the same way the runs that a crash or a shutdown interrupted, each up to the step it was to
    /// reach.
    [[nodiscard]] Resumed resumeInterrupted(const run::LaunchOptions& options,
                                            const SubmitOptions& submitting) const;

    /// Checks that a sweep can go on. Returns the warning to show if it would not go on exactly.
    [[nodiscard]] std::string prepareSweep(const sweep::Sweep& sweep,
                                           const run::LaunchOptions& options) const;

    /// Stores the new policy and deletes what it does not keep, in one transaction.
    [[nodiscard]] Pruned prune(const PruneRequest& request) const;

private:
    using Planner = std::function<run::Launch(const history::Run&)>;

    [[nodiscard]] Resumed submitEach(const std::vector<history::Run>& runs, const Planner& plan,
                                     const SubmitOptions& options) const;

    history::Workspace& workspace_;
    const run::Registry& registry_;
    run::Queue* queue_;
};

/// Refuses a checkpoint whose pin no run would list.
void pin(history::Workspace& workspace, const CheckpointId& checkpoint);

/// Syncs to the workspace in a folder, or at an ssh:// address.
sync::SyncReport syncTo(history::Workspace& source, const std::string& target,
                        const sync::SyncOptions& options);

/// Imports a bundle, or another tool's logs. `workspace` is called only once the input has proved
/// readable, so that a wrong path creates no workspace.
[[nodiscard]] formats::Imported importPath(const Path& path, const run::Registry& registry,
                                           const std::function<history::Workspace&()>& workspace);

} // namespace espalier::service
