#include "app/cli/commands/training.h"
#include "app/cli/commands.h"
#include "app/cli/commands/reproduce.h"
#include "app/cli/terminal.h"
#include "engine/core/error.h"
#include "engine/executors/jobs/jobs.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/runs/runs.h"
#include "engine/history/series/metrics.h"
#include "engine/history/series/output.h"
#include "engine/process/command.h"
#include "engine/process/signals.h"
#include "engine/run/plan/fork_many.h"
#include "engine/run/plan/settings_change.h"
#include "engine/run/queue/order.h"
#include "engine/run/queue/queue.h"
#include "engine/service/registry.h"

#include <set>

namespace espalier::cli {
namespace {

constexpr std::chrono::milliseconds tick{50};

run::LaunchOptions launchOptions(const Arguments& arguments) {
    run::LaunchOptions options{arguments.name, arguments.place(), arguments.changes()};
    options.agrees = [&](const std::string& question) { return arguments.agrees(question); };
    options.project = arguments.project;
    if (!arguments.until.empty()) {
        options.until = stepIn("--until", arguments.until);
    }
    return options;
}

/// Says what is wrong, and how to go on from before it.
std::string alertText(history::Catalog& catalog, const history::Run& run) {
    if (!run.alert) {
        return {};
    }
    const std::optional<history::Checkpoint> healthy =
        history::newestValidUpTo(catalog, run, run.alert->healthyStep);
    const std::string reference =
        run.name + "@" + std::to_string(healthy ? healthy->step() : run.alert->healthyStep);
    return i18n("'%1': %2", run.name, run.alert->message) +
           (run.alert->kind == history::Alert::Kind::Diverged && service::isResumable(run)
                ? " " +
                      i18n("To go on from before that: espalier-cli fork %1", process::joinWords({reference}))
                : "");
}

std::string standingOf(const history::Run& run, std::optional<std::int64_t> position) {
    return position
               ? i18n("'%1' waits at position %2 in the queue.", run.name, *position)
               : i18n("Training '%1' on %2 from step %3.", run.name, run.head.device, run.head.startStep);
}

void watch(history::Workspace& workspace, run::Queue& queue, const history::Run& begun,
           std::optional<std::int64_t> until) {
    ProgressBar bar;
    std::int64_t printed = 0;
    std::optional<history::Alert> alert;
    SegmentId segment = begun.head.id;
    std::optional<std::int64_t> position = run::positionOf(begun);
    printError(standingOf(begun, position));
    for (bool idle = false; !idle;) {
        idle = queue.waitUntilIdle(tick);
        bar.echo(history::readOutput(workspace.catalog(), segment, printed));
        if (process::stopSignalled()) {
            queue.stopAll();
        }
        const history::Run run = history::findRun(workspace, begun.id).value_or(begun);
        if (!idle && run.head.id != segment) {
            bar.echo(history::readOutput(workspace.catalog(), std::exchange(segment, run.head.id), printed));
            printed = 0;
            bar.erase();
            printError(i18n("'%1' is saved at step %2, and has given way to another run.", run.name,
                            run.head.startStep));
        }
        const std::optional<std::int64_t> now =
            run.state == history::RunState::Queued ? run::positionOf(run) : std::nullopt;
        // A run leaves the queue a moment before its record says so, and has its final device only then.
        if ((now || run.state == history::RunState::Running) && std::exchange(position, now) != now) {
            bar.erase();
            printError(standingOf(run, now));
        }
        if (std::exchange(alert, run.alert) != run.alert && run.alert) {
            bar.erase();
            printError(alertText(workspace.catalog(), run));
        }
        if (const std::int64_t steps = run.settings.integer("steps"); bar.visible()) {
            bar.draw(run, std::min(until.value_or(steps), steps), latestScore(workspace, run));
        }
    }
}

int trainInForeground(history::Workspace& workspace, run::Launch launch) {
    process::catchStopSignals();
    run::Outcome outcome;
    run::Queue queue(workspace, service::builtinRegistry(),
                     [&](const history::Run& /*run*/, const run::Outcome& ended) { outcome = ended; });
    const history::Run begun =
        service::Session(workspace, service::builtinRegistry(), &queue).submit({&launch, 1}).runs.front();
    printPlan(launch);
    watch(workspace, queue, begun, launch.until);

    if (outcome.state == history::RunState::Failed) {
        printError(i18n("'%1' failed. %2", begun.name, outcome.note));
    }
    history::Run run = history::findRun(workspace, begun.id).value_or(begun);
    run.state = outcome.state;
    printError(history::planPruning(workspace, run).warning);
    if (outcome.state == history::RunState::Failed) {
        if (const auto newest = history::newestValid(workspace.catalog(), run)) {
            printError(i18n("Its last healthy checkpoint is at step %1.", newest->step()));
        }
        printError(outcome.needsNewProcess ? i18n("To go on: espalier-cli resume %1", run.id) : "");
        return exitFailed;
    }
    printError(summaryOf(workspace, run));
    printError(outcome.note);
    return exitDone;
}

std::int64_t seedsOf(const Arguments& arguments) {
    const std::optional<std::int64_t> seeds = arguments.seeds.empty() ? 1 : parseInteger(arguments.seeds);
    if (!seeds) {
        throwInvalid("--seeds must be a count, not '%1'.", arguments.seeds);
    }
    return *seeds;
}

run::Variation variationOf(const Arguments& arguments) {
    const std::size_t equals = std::min(arguments.vary.find('='), arguments.vary.size());
    return {arguments.vary.substr(0, equals),
            arguments.vary.substr(std::min(equals + 1, arguments.vary.size())), seedsOf(arguments)};
}

int trainAll(history::Workspace& workspace, std::vector<run::Launch> launches) {
    process::catchStopSignals();
    std::mutex mutex;
    std::vector<std::pair<history::Run, run::Outcome>> ended;
    run::Queue queue(workspace, service::builtinRegistry(),
                     [&](const history::Run& run, const run::Outcome& outcome) {
                         const std::scoped_lock lock(mutex);
                         ended.emplace_back(run, outcome);
                     });
    const auto [runs, refusal] =
        service::Session(workspace, service::builtinRegistry(), &queue).submit(launches);
    std::set<std::string> devices;
    for (const history::Run& run : runs) {
        devices.insert(run.head.device);
    }
    printError(refusal);
    printError(joined(launches.front().notices, "\n"));
    const history::Segment& first = launches.front().segment;
    printError(first.start.empty()
                   ? i18n("Training %1 runs on %2.", runs.size(), joined({devices.begin(), devices.end()}))
                   : i18n("Training %1 forks from step %2.", runs.size(), first.startStep));
    int status = refusal.empty() ? exitDone : exitFailed;
    for (bool idle = false; !idle;) {
        idle = queue.waitUntilIdle(tick);
        if (process::stopSignalled()) {
            queue.stopAll();
        }
        std::unique_lock lock(mutex);
        const auto news = std::exchange(ended, {});
        lock.unlock();
        for (const auto& [begun, outcome] : news) {
            const history::Run run = history::findRun(workspace, begun.id).value_or(begun);
            printError(summaryOf(workspace, run) + (outcome.note.empty() ? "" : " " + outcome.note));
            printError(alertText(workspace.catalog(), run));
            status = outcome.state == history::RunState::Failed ? exitFailed : status;
        }
    }
    return status;
}

int train(history::Workspace& workspace, const Arguments& arguments, std::vector<run::Launch> launches) {
    // A script that has already failed is reported at once.
    const bool detach = arguments.trainInBackground && launches.front().failure.empty();
    switch (service::destinationOf(launches.front(), detach)) {
    case service::Destination::Job:
        return trainOnCluster(workspace, arguments, std::move(launches));
    case service::Destination::Background:
        std::ignore =
            service::Session(workspace, service::builtinRegistry()).submit(launches, inBackground());
        return exitDone;
    case service::Destination::Local:
        break;
    }
    const bool lone = launches.size() == 1 && launches.front().segment.start.empty();
    return !lone && (!arguments.vary.empty() || !arguments.seeds.empty())
               ? trainAll(workspace, std::move(launches))
               : trainInForeground(workspace, std::move(launches.front()));
}

int train(history::Workspace& workspace, const Arguments& arguments, run::Launch launch) {
    std::vector<run::Launch> launches;
    launches.push_back(std::move(launch));
    return train(workspace, arguments, std::move(launches));
}

} // namespace

std::string latestScore(history::Workspace& workspace, const history::Run& run) {
    const std::string metric = history::Ranking::of(run.settings).metric;
    const auto point = history::newestPoint(workspace.catalog(), run, metric);
    return point ? i18n("%1 %2", metric, point->mean) : "";
}

std::string summaryOf(history::Workspace& workspace, const history::Run& run) {
    const std::string score = latestScore(workspace, run);
    return i18n("'%1' %2 at step %3%4.", run.name, history::stateName(run.state), run.progress.step,
                score.empty() ? "" : ", with " + score);
}

void printPlan(const run::Launch& launch) {
    printError(joined(launch.notices, "\n"));
    printError(launch.diff);
    printError(joined(launch.scheduleChanges, "\n"));
}

std::int64_t stepIn(const std::string& option, const std::string& text) {
    const std::optional<std::int64_t> step = parseInteger(text);
    if (!step || *step < 0) {
        throwInvalid("%1 must be a step, such as 50000 or 50k, not '%2'.", option, text);
    }
    return *step;
}

int start(const Arguments& arguments) {
    // Plan first, so that a wrong request does not even create the workspace.
    run::LaunchOptions options = launchOptions(arguments);
    options.workspace = arguments.opener();
    const Recipe recipe = loadRecipe(arguments.target);
    std::vector<run::Launch> launches =
        arguments.seeds.empty()
            ? std::vector{run::planStart(service::builtinRegistry(), recipe, options)}
            : run::planStarts(service::builtinRegistry(), recipe, options, seedsOf(arguments));
    const run::Launch& launch = launches.front();
    if (std::error_code ignored;
        !std::filesystem::exists(history::Workspace::locate(arguments.workspace), ignored)) {
        executors::requireAcceptable(launch.segment.device, launch.segment.settings);
    }
    history::Workspace workspace = arguments.open(history::Workspace::Access::Create);
    return train(workspace, arguments, std::move(launches));
}

int resume(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Write);
    if (arguments.interrupted) {
        return resumeInterrupted(workspace, arguments);
    }
    if (arguments.target.empty()) {
        throwInvalid("Name a run, or give --interrupted. See --help.");
    }
    if (const std::optional<int> status = resumeIfSweep(workspace, arguments)) {
        return *status;
    }
    const Target target(workspace, arguments);
    const history::Reference& from = target.reference;

    return train(
        workspace, arguments,
        service::Session(workspace, service::builtinRegistry()).planResume(from, launchOptions(arguments)));
}

int fork(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Write);
    const Target target(workspace, arguments);
    const history::Reference& from = target.reference;
    if (!arguments.vary.empty() || !arguments.seeds.empty()) {
        return train(workspace, arguments,
                     run::planForks(workspace, service::builtinRegistry(), from, launchOptions(arguments),
                                    variationOf(arguments)));
    }
    return train(workspace, arguments,
                 arguments.load
                     ? run::planLoadingFork(workspace, service::builtinRegistry(), from, *arguments.load,
                                            launchOptions(arguments))
                     : run::planFork(workspace, service::builtinRegistry(), from, launchOptions(arguments)));
}

int reportStop(const history::Run& run) {
    printError(i18n("'%1' is %2, at step %3.", run.name, history::stateName(run.state), run.progress.step));
    printError(run.note);
    return run.state == history::RunState::Failed || run.state == history::RunState::Interrupted ? exitFailed
                                                                                                 : exitDone;
}

int stop(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Write);
    if (const std::optional<int> status = stopIfSweep(workspace, arguments)) {
        return *status;
    }
    history::Run run = history::resolveRun(workspace, arguments.target);
    if (executors::jobOf(workspace.catalog(), run.id)) {
        return stopJob(workspace, run, arguments.force);
    }
    history::requestStop(workspace, run.id);
    for (const SegmentId segment = run.head.id; run.active() && run.head.id == segment;
         run = history::readRun(workspace, run.id)) {
        std::this_thread::sleep_for(tick);
    }
    return reportStop(run);
}

int save(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Write);
    const RunId run = history::resolveRun(workspace, arguments.target).id;
    history::requestCheckpoint(workspace, run);
    executors::collectJobs(workspace);
    if (const auto job = executors::jobOf(workspace.catalog(), run); job && job->unreachable) {
        printError(i18n("%1\nThe request stands, and any later command passes it on.",
                        history::readRun(workspace, run).note));
    }
    return exitDone;
}

int set(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Write);
    const history::Run run = history::resolveRun(workspace, arguments.target);
    const Settings settings = run::settingsWhileTraining(service::builtinRegistry().trainer(run.trainer),
                                                         run.settings, arguments.changes());
    if (const history::PolicyLoss loss = history::lossUnder(workspace, run, settings);
        !loss.expired.empty()) {
        printError(loss.sentence());
    }
    run::changeWatchSettings(workspace, service::builtinRegistry(), run.id, arguments.changes());
    executors::collectJobs(workspace);
    printError(history::planPruning(workspace, history::readRun(workspace, run.id)).warning);
    return exitDone;
}

} // namespace espalier::cli
