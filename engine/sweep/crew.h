#pragma once

#include "engine/sweep/standings.h"
#include "engine/sweep/sweeper.h"

#include <set>

namespace espalier::executors {
class JobMonitor;
} // namespace espalier::executors

namespace espalier::sweep {

/// Launches, watches and stops a sweep's members, for whichever method decides what they train. All that it
/// knows is in the catalog, and each of its steps can be done again, so a kill costs only the training since
/// the last checkpoints.
class Crew {
public:
    Crew(history::Workspace& workspace, const run::Registry& registry, run::Queue& queue, Sweep sweep,
         const SweepWatcher& watcher);
    Crew(Crew&&) = delete;
    ~Crew();

    [[nodiscard]] Sweep& sweep() { return sweep_; }
    [[nodiscard]] history::Workspace& workspace() { return workspace_; }

    /// Has the member train up to `target`, if it has not. That is tried again while Slurm or the shared
    /// folder is unreachable, or Slurm's limit on jobs is reached. `peers` are the members that train with
    /// it.
    void launch(Member& member, std::int64_t target, std::span<const Member> peers);

    [[nodiscard]] bool isActive(const Member& member);
    [[nodiscard]] bool hasWorkLeft(const history::Run& run, std::int64_t target) const;

    /// The standing of a member that has reached its target. Fails if it has not reported the metric.
    Standing scored(const Member& member);

    /// Whether a run can have these values of the varied settings.
    [[nodiscard]] bool fits(const Settings& point) const;

    /// Fails unless the best member has a finite score.
    void requireHealthy(const Standing& best) const;

    [[nodiscard]] bool stopping();
    void pause();

    /// Stops whatever is still training, and waits for that.
    void halt();

private:
    void tryToLaunch(Member& member, std::int64_t target, std::span<const Member> peers);
    run::Launch planFirstSegment(run::LaunchOptions options, std::span<const Member> peers);
    history::Reference donorOf(const Member& member);
    history::Run submit(run::Launch& launch);
    void adoptMetricOf(const history::Run& run);
    void note(const Member& member);
    void setNote(const std::string& note);

    history::Workspace& workspace_;
    history::Catalog& catalog_;
    const run::Registry& registry_;
    run::Queue& queue_;
    Sweep sweep_;
    const SweepWatcher& watcher_;
    std::unique_ptr<executors::JobMonitor> jobMonitor_;
    std::set<std::string> slowdowns_;
    std::shared_ptr<run::ProbeCache> probes_ = std::make_shared<run::ProbeCache>();
};

} // namespace espalier::sweep
