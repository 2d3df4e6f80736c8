#include "engine/sweep/crew.h"

#include "engine/core/error.h"
#include "engine/executors/jobs/jobs.h"
#include "engine/history/runs/runs.h"
#include "engine/process/signals.h"
#include "engine/run/plan/remote.h"
#include "engine/run/plan/settings_change.h"

#include <algorithm>

namespace espalier::sweep {

Crew::Crew(history::Workspace& workspace, const run::Registry& registry, run::Queue& queue, Sweep sweep,
           const SweepWatcher& watcher)
    : workspace_(workspace), catalog_(workspace.catalog()), registry_(registry), queue_(queue),
      sweep_(std::move(sweep)), watcher_(watcher),
      jobMonitor_(run::isRemote(sweep_.definition.device) ? std::make_unique<executors::JobMonitor>(workspace)
                                                          : nullptr) {}

Crew::~Crew() = default;

void Crew::launch(Member& member, std::int64_t target, std::span<const Member> peers) {
    while (!stopping()) {
        try {
            tryToLaunch(member, target, peers);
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

void Crew::tryToLaunch(Member& member, std::int64_t target, std::span<const Member> peers) {
    // A member that goes on keeps its kind of device, which auto would choose anew.
    run::LaunchOptions options{.device =
                                   run::isAutomatic(sweep_.definition.device) ? "" : sweep_.definition.device,
                               .until = target,
                               .cancelled = watcher_.stopping,
                               .workspace = [this]() -> history::Workspace& { return workspace_; },
                               .probes = probes_,
                               .apart = true};
    if (member.run.empty()) {
        options.changes = member.point;
        // The sweep can be moved to another project while it trains.
        options.project = requireSweep(workspace_, sweep_.name).definition.project;
        // An iteration can be longer than a generation.
        options.until = std::max(
            target, history::findCheckpoint(catalog_, member.donor).value_or(history::Checkpoint()).step());
        run::Launch launch = member.donor.empty()
                                 ? planFirstSegment(options, peers)
                                 : run::planFork(workspace_, registry_, donorOf(member), options);
        launch.run.name = sweep_.name + "-" + std::to_string(member.number + 1);
        launch.renameIfTaken = true;
        launch.record = [&, own = launch.record](history::Catalog& catalog, const SegmentId& segment) {
            if (own) {
                own(catalog, segment);
            }
            catalog.run("UPDATE members SET segment = ? WHERE sweep = ? AND number = ?", segment, sweep_.id,
                        member.number);
        };
        member.run = submit(launch).id;
        note(member);
        return;
    }
    note(member);
    if (const std::optional<history::Run> run = history::findRun(workspace_, member.run);
        run && !run->active() && hasWorkLeft(*run, target)) {
        options.until = std::max(target, run->progress.step);
        run::Launch launch = run::planResume(workspace_, registry_, {*run, {}}, options);
        submit(launch);
    }
}

/// `auto` chooses the first member's device by what all members cost, and the others follow that choice.
run::Launch Crew::planFirstSegment(run::LaunchOptions options, std::span<const Member> peers) {
    for (auto member = peers.begin(); member != peers.end() && !options.like; ++member) {
        if (const std::optional<history::Run> run = history::findRun(workspace_, member->run)) {
            options.like = run->head.fingerprint;
        }
    }
    if (!options.like) {
        std::ranges::transform(peers, std::back_inserter(options.together), &Member::point);
    }
    return run::planStart(registry_, sweep_.definition.recipe, options);
}

/// The checkpoint that a clone starts from. The donor's run may have been deleted since the selection.
history::Reference Crew::donorOf(const Member& member) {
    return {history::findRun(workspace_, history::requireData(catalog_, member.donor).run)
                .value_or(history::Run()),
            member.donor};
}

history::Run Crew::submit(run::Launch& launch) {
    for (const std::string& slowdown : launch.slowdowns) {
        if (slowdowns_.insert(slowdown).second) {
            setNote(slowdown);
            watcher_.slowedDown(slowdown);
        }
    }
    const executors::Executor* executor = executors::executorOf(launch.segment.device);
    return executor != nullptr ? executor->submit(workspace_, launch) : queue_.submit(launch);
}

void Crew::note(const Member& member) {
    catalog_.write(history::Catalog::Durable::No, [&] {
        catalog_.run("UPDATE members SET run = ? WHERE sweep = ? AND number = ? AND run = ''", member.run,
                     sweep_.id, member.number);
    });
}

void Crew::setNote(const std::string& note) {
    catalog_.write(history::Catalog::Durable::No,
                   [&] { catalog_.run("UPDATE sweeps SET note = ? WHERE id = ?", note, sweep_.id); });
}

bool Crew::isActive(const Member& member) {
    const std::optional<history::Run> run = history::findRun(workspace_, member.run);
    return run && run->active();
}

bool Crew::hasWorkLeft(const history::Run& run, std::int64_t target) const {
    // A run that was killed just after its last save has only to be marked as stopped.
    return !run.deleted && run.state != history::RunState::Failed &&
           run.state != history::RunState::Finished &&
           (run.progress.step < target || run.state == history::RunState::Interrupted ||
            (run.progress.step >= run.settings.integer("steps") &&
             run::epiloguePending(registry_.trainer(run.trainer), run, run.progress.step)));
}

Standing Crew::scored(const Member& member) {
    if (sweep_.definition.ranking().metric == history::unknownMetric) {
        adoptMetricOf(history::findRun(workspace_, member.run).value_or(history::Run()));
    }
    Standing standing = standingOf(workspace_, sweep_.definition.ranking(), member);
    if (!standing.score && !standing.run.deleted && standing.run.state != history::RunState::Failed) {
        fail(Fault::Work, "'%1' has not reported %2 by step %3.", standing.run.name,
             sweep_.definition.ranking().metric, standing.run.progress.step);
    }
    return standing;
}

/// Where a script's metric is auto, the sweep takes the one that its first healthy run has chosen.
void Crew::adoptMetricOf(const history::Run& run) {
    Settings& plan = sweep_.definition.plan;
    if (run.id.empty() || run.deleted || run.state == history::RunState::Failed) {
        return;
    }
    if (run.settings.text("checkpoint.best_metric") == history::unknownMetric) {
        fail(Fault::Work,
             "'%1' has logged no loss, reward or evaluation by step %2. Give the sweep a metric.", run.name,
             run.progress.step);
    }
    plan["metric"] = run.settings.value("checkpoint.best_metric");
    plan["mode"] = run.settings.value("checkpoint.best_mode");
    catalog_.write(history::Catalog::Durable::Yes, [&] {
        sweep_.definition.project = requireSweep(workspace_, sweep_.name).definition.project;
        catalog_.run("UPDATE sweeps SET definition = ? WHERE id = ?", sweep_.definition.encode(), sweep_.id);
    });
}

bool Crew::fits(const Settings& point) const {
    const Recipe& recipe = sweep_.definition.recipe;
    try {
        return !run::settingsForSegment(registry_.trainer(recipe.trainer), recipe.settings, point,
                                        std::nullopt)
                    .empty();
    } catch (const Error&) {
        return false;
    }
}

void Crew::requireHealthy(const Standing& best) const {
    if (!std::isfinite(best.score.value_or(HUGE_VAL))) {
        fail(Fault::Work, "No run has a finite value of %1. %2", sweep_.definition.ranking().metric,
             best.run.note);
    }
}

bool Crew::stopping() {
    return watcher_.stopping() ||
           catalog_.integer("SELECT stop_requested FROM sweeps WHERE id = ?", sweep_.id) != 0;
}

void Crew::pause() {
    constexpr std::chrono::milliseconds tick(20);
    if (queue_.waitUntilIdle(tick)) {
        // Another process may be training the run that is waited for.
        std::this_thread::sleep_for(jobMonitor_ ? 10 * tick : tick / 20);
    }
}

void Crew::halt() {
    std::vector<Member> members = membersOf(catalog_, sweep_.id, Members::Going);
    // On a shutdown or a detach, Slurm jobs go on, and keep their places in the cluster's queue.
    if (process::shutdownSignalled() ||
        catalog_.integer("SELECT stop_requested FROM sweeps WHERE id = ?", sweep_.id) == stopToDetach) {
        std::erase_if(members, [this](const Member& member) {
            return executors::jobOf(catalog_, member.run).has_value();
        });
    }
    for (const Member& member : members) {
        workspace_.writeEvenIfFull([&] {
            if (isActive(member)) {
                history::requestStop(workspace_, member.run);
            }
        });
    }
    // An unreachable job is not waited for. The stop request stays, and any process can pass it on.
    while (std::ranges::any_of(members, [this](const Member& member) {
        return isActive(member) && !executors::isUnreachable(catalog_, member.run);
    })) {
        pause();
    }
}

} // namespace espalier::sweep
