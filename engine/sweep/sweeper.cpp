#include "engine/sweep/sweeper.h"

#include "engine/core/error.h"
#include "engine/executors/jobs/jobs.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/process/signals.h"
#include "engine/run/plan/opening.h"
#include "engine/run/plan/remote.h"
#include "engine/run/plan/settings_change.h"
#include "engine/sweep/selection.h"

#include <algorithm>
#include <set>

namespace espalier::sweep {
namespace {

/// Takes a sweep from one generation to the next. All that it knows is in the catalog, and each of its steps
/// can be done again, so a kill costs only the training since the last checkpoints.
class Sweeper {
public:
    Sweeper(history::Workspace& workspace, const run::Registry& registry, run::Queue& queue, Sweep sweep,
            const SweepWatcher& watcher)
        : workspace_(workspace), catalog_(workspace.catalog()), registry_(registry), queue_(queue),
          sweep_(std::move(sweep)), watcher_(watcher),
          jobMonitor_(run::isRemote(sweep_.definition.device)
                          ? std::make_unique<executors::JobMonitor>(workspace)
                          : nullptr) {}

    history::RunState run() {
        for (;; ++sweep_.generation) {
            watcher_.generationBegins(sweep_);
            const std::optional<std::vector<Standing>> standings = trainGeneration();
            if (!standings) {
                return history::RunState::Stopped;
            }
            if (!std::isfinite(standings->front().score.value_or(HUGE_VAL))) {
                fail(Fault::Work, "No run has a finite value of %1. %2", sweep_.definition.ranking().metric,
                     standings->front().run.note);
            }
            releaseWhatIsPast();
            if (sweep_.target() >= sweep_.definition.recipe.settings.integer("steps")) {
                return history::RunState::Finished;
            }
            select(*standings);
        }
    }

    /// Stops whatever is still training, and waits for that.
    void halt() {
        // On a shutdown or a detach, Slurm jobs go on, and keep their places in the cluster's queue.
        if (process::shutdownSignalled() ||
            catalog_.integer("SELECT stop_requested FROM sweeps WHERE id = ?", sweep_.id) == stopToDetach) {
            std::erase_if(members_, [this](const Member& member) {
                return executors::jobOf(catalog_, member.run).has_value();
            });
        }
        for (const Member& member : members_) {
            workspace_.writeEvenIfFull([&] {
                if (isActive(member)) {
                    history::requestStop(workspace_, member.run);
                }
            });
        }
        // An unreachable job is not waited for. The stop request stays, and any process can pass it on.
        while (std::ranges::any_of(members_, [this](const Member& member) {
            return isActive(member) && !executors::isUnreachable(catalog_, member.run);
        })) {
            pause();
        }
    }

private:
    bool isActive(const Member& member) {
        const std::optional<history::Run> run = history::findRun(workspace_, member.run);
        return run && run->active();
    }

    void pause() {
        constexpr std::chrono::milliseconds tick(20);
        if (queue_.waitUntilIdle(tick)) {
            // Another process may be training the run that is waited for.
            std::this_thread::sleep_for(jobMonitor_ ? 10 * tick : tick / 20);
        }
    }

    bool stopping() {
        return watcher_.stopping() ||
               catalog_.integer("SELECT stop_requested FROM sweeps WHERE id = ?", sweep_.id) != 0;
    }

    bool oneWasStopped() {
        return catalog_.integer("SELECT 1 FROM members JOIN runs ON id = run WHERE sweep = ? AND NOT ended "
                                "AND NOT deleted AND state = 'stopped' AND step < ?",
                                sweep_.id, sweep_.target()) != 0;
    }

    [[nodiscard]] bool hasWorkLeft(const history::Run& run) const {
        // A run that was killed just after its last save has only to be marked as stopped.
        return !run.deleted && run.state != history::RunState::Failed &&
               run.state != history::RunState::Finished &&
               (run.progress.step < sweep_.target() || run.state == history::RunState::Interrupted ||
                (run.progress.step >= run.settings.integer("steps") &&
                 run::epiloguePending(registry_.trainer(run.trainer), run, run.progress.step)));
    }

    /// Trains one generation. Returns its members, the best first, or nothing if the sweep was stopped.
    std::optional<std::vector<Standing>> trainGeneration() {
        members_ = membersOf(catalog_, sweep_.id, Members::Going);
        std::shared_ptr<void> gathering = queue_.gather();
        for (Member& member : members_) {
            if (stopping()) {
                return std::nullopt;
            }
            launchPatiently(member);
        }
        gathering.reset();
        for (const Member& member : members_) {
            if (member.run.empty()) {
                return std::nullopt;
            }
            for (; isActive(member); pause()) {
                if (stopping() || oneWasStopped()) {
                    return std::nullopt;
                }
            }
            Standing standing = standingOf(workspace_, sweep_.definition.ranking(), member);
            if (hasWorkLeft(standing.run)) {
                return std::nullopt;
            }
            if (sweep_.definition.ranking().metric == history::unknownMetric) {
                adoptMetricOf(standing.run);
                standing = standingOf(workspace_, sweep_.definition.ranking(), member);
            }
            if (!standing.score && !standing.run.deleted && standing.run.state != history::RunState::Failed) {
                fail(Fault::Work, "'%1' has not reported %2 by step %3.", standing.run.name,
                     sweep_.definition.ranking().metric, standing.run.progress.step);
            }
        }
        std::vector<Standing> standings;
        for (const Member& member : members_) {
            standings.push_back(standingOf(workspace_, sweep_.definition.ranking(), member));
        }
        return ranked(sweep_.definition.ranking(), standings);
    }

    /// The checkpoint that a clone starts from. The donor's run may have been deleted since the selection.
    history::Reference donorOf(const Member& member) {
        return {history::findRun(workspace_, history::requireData(catalog_, member.donor).run)
                    .value_or(history::Run()),
                member.donor};
    }

    /// Launches a member, and keeps trying while Slurm or the shared folder is unreachable, or Slurm's limit
    /// on jobs is reached.
    void launchPatiently(Member& member) {
        while (!stopping()) {
            try {
                launch(member);
                return;
            } catch (const Error& error) {
                if (error.code() != ErrorCode::Unreachable && error.code() != ErrorCode::JobLimit) {
                    throw;
                }
                setNote(error.what());
                for (int pauses = 0; pauses < 50 && !stopping(); ++pauses) {
                    pause();
                }
                setNote({});
            }
        }
    }

    /// Where a script's metric is auto, the sweep takes the one that its first healthy run has chosen.
    void adoptMetricOf(const history::Run& run) {
        Settings& plan = sweep_.definition.plan;
        if (run.id.empty() || run.deleted || run.state == history::RunState::Failed) {
            return;
        }
        if (run.settings.text("checkpoint.best_metric") == history::unknownMetric) {
            fail(Fault::Work,
                 "'%1' has logged no loss, reward or evaluation by step %2. Give the sweep a metric.",
                 run.name, run.progress.step);
        }
        plan["metric"] = run.settings.value("checkpoint.best_metric");
        plan["mode"] = run.settings.value("checkpoint.best_mode");
        catalog_.write(history::Catalog::Durable::Yes, [&] {
            catalog_.run("UPDATE sweeps SET definition = ? WHERE id = ?", sweep_.definition.encode(),
                         sweep_.id);
        });
    }

    void setNote(const std::string& note) {
        catalog_.write(history::Catalog::Durable::No,
                       [&] { catalog_.run("UPDATE sweeps SET note = ? WHERE id = ?", note, sweep_.id); });
    }

    history::Run submit(run::Launch& launch) {
        for (const std::string& slowdown : launch.slowdowns) {
            if (slowdowns_.insert(slowdown).second) {
                setNote(slowdown);
                watcher_.slowedDown(slowdown);
            }
        }
        const executors::Executor* executor = executors::executorOf(launch.segment.device);
        return executor != nullptr ? executor->submit(workspace_, launch) : queue_.submit(launch);
    }

    /// `auto` chooses the first member's device by what all members cost, and the others follow that choice.
    run::Launch planFirstSegment(run::LaunchOptions options) {
        for (auto member = members_.begin(); member != members_.end() && !options.like; ++member) {
            if (const std::optional<history::Run> run = history::findRun(workspace_, member->run)) {
                options.like = run->head.fingerprint;
            }
        }
        if (!options.like) {
            std::ranges::transform(members_, std::back_inserter(options.together), &Member::point);
        }
        return run::planStart(registry_, sweep_.definition.recipe, options);
    }

    void launch(Member& member) {
        // A member that goes on keeps its kind of device, which auto would choose anew.
        run::LaunchOptions options{
            .device = run::isAutomatic(sweep_.definition.device) ? "" : sweep_.definition.device,
            .until = sweep_.target(),
            .cancelled = watcher_.stopping,
            .workspace = [this]() -> history::Workspace& { return workspace_; },
            .probes = probes_,
            .apart = true};
        if (member.run.empty()) {
            options.changes = member.point;
            // An iteration can be longer than a generation.
            options.until = std::max(
                sweep_.target(),
                history::findCheckpoint(catalog_, member.donor).value_or(history::Checkpoint()).step());
            run::Launch launch = member.donor.empty()
                                     ? planFirstSegment(options)
                                     : run::planFork(workspace_, registry_, donorOf(member), options);
            launch.run.name = sweep_.name + "-" + std::to_string(member.number + 1);
            launch.renameIfTaken = true;
            launch.record = [&, own = launch.record](history::Catalog& catalog, const SegmentId& segment) {
                if (own) {
                    own(catalog, segment);
                }
                catalog.run("UPDATE members SET segment = ? WHERE sweep = ? AND number = ?", segment,
                            sweep_.id, member.number);
            };
            member.run = submit(launch).id;
            note(member);
            return;
        }
        note(member);
        if (const std::optional<history::Run> run = history::findRun(workspace_, member.run);
            run && !run->active() && hasWorkLeft(*run)) {
            options.until = std::max(sweep_.target(), run->progress.step);
            run::Launch launch = run::planResume(workspace_, registry_, {*run, {}}, options);
            submit(launch);
        }
    }

    void note(const Member& member) {
        catalog_.write(history::Catalog::Durable::No, [&] {
            catalog_.run("UPDATE members SET run = ? WHERE sweep = ? AND number = ? AND run = ''", member.run,
                         sweep_.id, member.number);
        });
    }

    void select(const std::vector<Standing>& standings) {
        const Recipe& recipe = sweep_.definition.recipe;
        const Selection selection = selectAmong(sweep_, standings, [&](const Settings& point) {
            try {
                return !run::settingsForSegment(registry_.trainer(recipe.trainer), recipe.settings, point,
                                                std::nullopt)
                            .empty();
            } catch (const Error&) {
                return false;
            }
        });
        catalog_.write(history::Catalog::Durable::Yes, [&] {
            for (const std::int64_t number : selection.ended) {
                catalog_.run("UPDATE members SET ended = 1 WHERE sweep = ? AND number = ?", sweep_.id,
                             number);
            }
            std::int64_t number = catalog_.integer("SELECT count(*) FROM members WHERE sweep = ?", sweep_.id);
            for (const auto& [donor, point] : selection.clones) {
                const history::Checkpoint start =
                    history::newestValid(catalog_, history::readRun(workspace_, donor))
                        .value_or(history::Checkpoint());
                insertMember(catalog_, sweep_.id, {number++, point, start.id});
            }
            catalog_.run("UPDATE sweeps SET generation = generation + 1 WHERE id = ?", sweep_.id);
        });
    }

    /// Frees the checkpoints that pbt is done with. Each clone has a checkpoint of its own by now, and a
    /// member that has ended can be reproduced.
    void releaseWhatIsPast() {
        if (sweep_.definition.method() != "pbt") {
            return;
        }
        workspace_.writeEvenIfFull([&] {
            for (const RunId& clone : history::firstColumn<RunId>(catalog_.query(
                     "SELECT id FROM runs JOIN members ON run = id WHERE sweep = ? AND holds_origin",
                     sweep_.id))) {
                history::releaseOrigin(catalog_, clone);
            }
            for (const RunId& ended : history::firstColumn<RunId>(
                     catalog_.query("SELECT run FROM members m WHERE sweep = ? AND ended AND EXISTS"
                                    " (SELECT 1 FROM checkpoints WHERE run = m.run AND status = 0)",
                                    sweep_.id))) {
                const history::Run run = history::findRun(workspace_, ended).value_or(history::Run());
                for (const history::PrunePlan::Entry& entry :
                     run.active() ? history::PrunePlan().entries
                                  : history::planPruning(workspace_, run).entries) {
                    if (std::ranges::all_of(entry.keptFor, [](history::KeptFor reason) {
                            return reason < history::KeptFor::Pin;
                        })) {
                        history::forgetCheckpoints(catalog_, {&entry.checkpoint.id, 1});
                    }
                }
            }
        });
        history::reclaimSpace(workspace_, history::Reclaim::Quick);
    }

    history::Workspace& workspace_;
    history::Catalog& catalog_;
    const run::Registry& registry_;
    run::Queue& queue_;
    Sweep sweep_;
    const SweepWatcher& watcher_;
    std::unique_ptr<executors::JobMonitor> jobMonitor_;
    std::vector<Member> members_; ///< The members of this generation.
    std::set<std::string> slowdowns_;
    std::shared_ptr<run::ProbeCache> probes_ = std::make_shared<run::ProbeCache>();
};

} // namespace

Sweep runSweep(history::Workspace& workspace, const run::Registry& registry, run::Queue& queue,
               const std::string& name, const SweepWatcher& watcher) {
    history::Catalog& catalog = workspace.catalog();
    Sweep sweep;
    catalog.write(history::Catalog::Durable::Yes, [&] {
        sweep = requireSweep(workspace, name);
        requireResumable(sweep);
        catalog.run("DELETE FROM cut_short WHERE id = ?", sweep.id);
        catalog.run(
            "UPDATE sweeps SET state = 'running', note = '', stop_requested = 0, owner = ? WHERE id = ?",
            workspace.owner(), sweep.id);
    });
    // Whatever is thrown from here on, the sweep must not be left marked as running.
    std::optional<Sweeper> sweeper;
    try {
        sweep.state = sweeper.emplace(workspace, registry, queue, sweep, watcher).run();
        sweep.note.clear();
    } catch (...) {
        sweep.state = watcher.stopping() ? history::RunState::Stopped : history::RunState::Failed;
        sweep.note = watcher.stopping() ? "" : run::explainFailure();
    }
    try {
        if (sweeper && sweep.state != history::RunState::Finished) {
            sweeper->halt();
            run::noteIfCutShort(workspace, sweep.id);
        }
    } catch (...) {
        sweep.state = history::RunState::Failed;
        sweep.note = sweep.note.empty() ? run::explainFailure() : sweep.note;
    }
    workspace.writeEvenIfFull([&] {
        catalog.run("UPDATE sweeps SET state = ?, note = ?, stop_requested = 0, owner = '' WHERE id = ?",
                    history::stateName(sweep.state), sweep.note, sweep.id);
    });
    return requireSweep(workspace, name);
}

} // namespace espalier::sweep
