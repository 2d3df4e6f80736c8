#include "engine/service/session.h"

#include "engine/executors/background/detach.h"
#include "engine/executors/background/interrupted.h"
#include "engine/executors/jobs/jobs.h"
#include "engine/executors/ssh/remote_sync.h"
#include "engine/formats/logs/log_import.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/history/runs/runs.h"
#include "engine/run/plan/remote.h"
#include "engine/run/plan/settings_change.h"
#include "engine/sweep/sweeper.h"

namespace espalier::service {

Destination destinationOf(const run::Launch& launch, bool detach) {
    if (run::isRemote(launch.segment.device)) {
        return Destination::Job;
    }
    return detach ? Destination::Background : Destination::Local;
}

run::Queue& Session::queue() const {
    if (queue_ == nullptr) {
        throwInvalid("The workspace %1 is read-only.", workspace_.root());
    }
    return *queue_;
}

run::Launch Session::planResume(const history::Reference& from, const run::LaunchOptions& options) const {
    sweep::requireOutsideSweep(workspace_.catalog(), from.run);
    return run::planResume(workspace_, registry_, from, options);
}

Submitted Session::submit(std::span<run::Launch> launches, const SubmitOptions& options) const {
    Submitted submitted;
    if (destinationOf(launches.front(), options.detach) == Destination::Background) {
        // One transaction opens all of these runs, or none.
        background::DetachedWork work{{launches.begin(), launches.end()}};
        submitted.runs = background::detach(workspace_, work);
        for (std::size_t i = 0; i < launches.size(); ++i) {
            options.opened(work.launches[i], submitted.runs[i]);
        }
        return submitted;
    }
    const executors::Executor* executor = executors::executorOf(launches.front().segment.device);
    const std::shared_ptr<void> gathering = executor == nullptr ? queue().gather() : nullptr;
    for (auto launch = launches.begin(); launch != launches.end() && !options.cancelled(); ++launch) {
        try {
            submitted.runs.push_back(executor != nullptr ? executor->submit(workspace_, *launch)
                                                         : queue().submit(*launch));
        } catch (const Error& error) {
            if (submitted.runs.empty()) {
                throw;
            }
            submitted.refusal = i18n("%1\nOf the %2 forks, the first %3 are submitted, and go on.",
                                     error.what(), launches.size(), submitted.runs.size());
            break;
        }
        options.opened(*launch, submitted.runs.back());
    }
    return submitted;
}

Resumed Session::submitEach(const std::vector<history::Run>& runs, const Planner& plan,
                            const SubmitOptions& options) const {
    Resumed resumed;
    for (const history::Run& run : runs) {
        try {
            run::Launch launch = plan(run);
            std::ignore = submit({&launch, 1}, options);
        } catch (const Error& error) {
            resumed.refusals.emplace_back(run.name, error);
        }
    }
    return resumed;
}

Resumed Session::resumeEach(const std::vector<RunId>& runs, const run::LaunchOptions& options,
                            const SubmitOptions& submitting) const {
    std::vector<history::Run> named;
    for (const RunId& id : runs) {
        named.push_back(history::findRun(workspace_, id).value_or(history::Run{.id = id, .name = id}));
    }
    return submitEach(
        named,
        [&](const history::Run& run) {
            return planResume(
                history::referenceTo(workspace_, history::resolveRun(workspace_, run.id).id, {}), options);
        },
        submitting);
}

Resumed Session::resumeInterrupted(const run::LaunchOptions& options, const SubmitOptions& submitting) const {
    background::Interrupted found = background::findInterrupted(workspace_);
    Resumed resumed = submitEach(
        found.runs,
        [&](const history::Run& run) {
            return background::planRecovery(workspace_, registry_, run, options);
        },
        submitting);
    resumed.sweeps = std::move(found.sweeps);
    return resumed;
}

std::string Session::prepareSweep(const sweep::Sweep& sweep, const run::LaunchOptions& options) const {
    const std::string reason = sweep::prepareToResume(workspace_, registry_, sweep, options);
    return reason.empty() ? "" : i18n("This continuation is not exact: %1.", reason);
}

Pruned Session::prune(const PruneRequest& request) const {
    history::Catalog& catalog = workspace_.catalog();
    Pruned pruned;
    const auto work = [&] {
        pruned = {}; // A write is tried again when the disk was full.
        std::vector<CheckpointId> expired;
        for (const RunId& id : request.runs.empty() ? history::runsWithData(catalog) : request.runs) {
            history::Run run = history::findRun(workspace_, id).value_or(history::Run());
            if (!request.changes.empty()) {
                run.settings =
                    run::settingsWhileTraining(registry_.trainer(history::readRun(workspace_, id).trainer),
                                               run.settings, request.changes);
                if (!request.dryRun) {
                    history::storeWatchSettings(workspace_, id, run.settings);
                }
            }
            const history::PrunePlan plan = history::planPruning(workspace_, run);
            if (!plan.warning.empty()) {
                pruned.warnings.push_back(plan.warning);
            }
            for (const history::PrunePlan::Entry& entry : plan.entries) {
                if (entry.expired() || (request.damaged && !entry.checkpoint.stored())) {
                    expired.push_back(entry.checkpoint.id);
                    pruned.checkpoints.emplace_back(run.name, entry.checkpoint);
                }
            }
        }
        pruned.freedBytes = history::bytesFreedBy(catalog, expired);
        if (!request.dryRun) {
            history::forgetCheckpoints(catalog, expired);
        }
    };
    if (request.dryRun) {
        catalog.read(work);
    } else {
        workspace_.writeEvenIfFull(work);
        history::reclaimSpace(workspace_, history::Reclaim::Thorough);
    }
    return pruned;
}

void pin(history::Workspace& workspace, const CheckpointId& checkpoint) {
    // A job on another machine prunes without knowing of pins.
    history::bringHere(workspace, checkpoint);
    workspace.writeEvenIfFull([&] {
        const history::Checkpoint record = history::requireData(workspace.catalog(), checkpoint);
        const std::optional<history::Run> owner = history::findRun(workspace, record.run);
        if (owner && owner->deleted && history::forksHolding(workspace.catalog(), checkpoint) == 0) {
            throwInvalid("The run that trained step %1 has been deleted, so no run would list the pin. Fork "
                         "there instead.",
                         record.step());
        }
        history::setPinned(workspace, checkpoint, true);
    });
}

sync::SyncReport syncTo(history::Workspace& source, const std::string& target,
                        const sync::SyncOptions& options) {
    if (run::isOverSsh(target)) {
        return ssh::syncTo(source, ssh::Address::parse(target), options);
    }
    history::Workspace opened = sync::openSyncTarget(source, target);
    return sync::sync(source, opened, options);
}

formats::Imported importPath(const Path& path, const run::Registry& registry,
                             const std::function<history::Workspace&()>& workspace) {
    if (formats::meansLogs(path)) {
        const std::vector<formats::LogSource> sources = formats::findLogs(path);
        return formats::importLogs(workspace(), path, sources);
    }
    formats::BundleReader bundle(store::Files::real(), path);
    return formats::importBundle(workspace(), registry, bundle);
}

} // namespace espalier::service
