#include "app/cli/commands.h"
#include "app/cli/commands/training.h"
#include "app/cli/listing.h"
#include "engine/core/error.h"
#include "engine/core/statistics.h"
#include "engine/history/runs/references.h"
#include "engine/history/runs/runs.h"
#include "engine/process/signals.h"
#include "engine/service/registry.h"
#include "engine/sweep/importance.h"
#include "engine/sweep/rerun.h"
#include "engine/sweep/standings.h"
#include "engine/sweep/sweeper.h"

namespace espalier::cli {
namespace {

std::string pointText(const Settings& point) {
    std::vector<std::string> parts;
    for (const auto& [key, value] : point) {
        parts.push_back(key + "=" + valueText(value));
    }
    return joined(parts, " ");
}

int train(history::Workspace& workspace, const Arguments& arguments, const sweep::Sweep& sweep) {
    printError(service::Session(workspace, service::builtinRegistry())
                   .prepareSweep(sweep, {.agrees = [&](const std::string& question) {
                                     return arguments.agrees(question);
                                 }}));
    if (arguments.trainInBackground) {
        return trainInBackground(workspace, sweep);
    }
    process::catchStopSignals();
    run::Queue queue(workspace, service::builtinRegistry());
    const sweep::Sweep ended =
        sweep::runSweep(workspace, service::builtinRegistry(), queue, sweep.name,
                        {process::stopSignalled,
                         [](const sweep::Sweep& now) {
                             printError(now.target() == history::unknownLength
                                            ? i18n("Training '%1'.", now.name)
                                            : i18n("Training '%1' to step %2.", now.name, now.target()));
                         },
                         [](const std::string& reason) { printError(reason); }});
    printError(i18n("'%1' %2. %3", ended.name, history::stateName(ended.state), ended.note));
    if (const sweep::Standing best = sweep::standingsOf(workspace, ended).front(); best.score) {
        printError(i18n("The best is '%1', with %2 %3: %4", best.run.name, ended.definition.ranking().metric,
                        *best.score, pointText(best.member.point)));
    }
    return ended.state == history::RunState::Failed ? exitFailed : exitDone;
}

void listStandings(history::Workspace& workspace, const sweep::Sweep& sweep, bool json) {
    Listing listing({"NAME", "SCORE", "STEP", "STATE", "SETTINGS"});
    for (const auto& [member, run, score] : sweep::standingsOf(workspace, sweep)) {
        if (!run.id.empty() && !run.deleted) {
            listing.add({{"name", run.name},
                         {"score", score ? Json(*score) : Json()},
                         {"step", run.progress.step},
                         {"state", history::stateName(run.state)},
                         {"ended", member.ended},
                         {"settings", jsonOf(member.point)}},
                        {run.name, score ? metricNumber(*score) : "", groupedNumber(run.progress.step),
                         member.ended ? i18n("dropped") : std::string(history::stateName(run.state)),
                         pointText(member.point)});
        }
    }
    listing.print(json);
}

void listImportance(history::Workspace& workspace, const sweep::Sweep& sweep, bool json) {
    const sweep::SweepDefinition& definition = sweep.definition;
    std::vector<sweep::Trial> trials;
    for (const auto& [member, run, score] : sweep::standingsOf(workspace, sweep)) {
        trials.push_back(sweep::trialOf(run, score, member.point, definition.hasGenerations()));
    }
    Listing listing({"SETTING", "IMPORTANCE"});
    for (const auto& [key, share] : sweep::importanceOf(definition.space, trials, definition.ranking())) {
        listing.add({{"key", key}, {"importance", share}},
                    {key, std::to_string(std::lround(100 * share)) + "%"});
    }
    listing.print(json);
}

} // namespace

int sweep(const Arguments& arguments) {
    const sweep::SweepDefinition planned =
        sweep::planSweep(service::builtinRegistry(), sweep::loadSweep(arguments.target),
                         {.device = arguments.place(),
                          .changes = arguments.changes(),
                          .workspace = arguments.opener(),
                          .project = arguments.project});
    history::Workspace workspace = arguments.open(history::Workspace::Access::Create);
    return train(workspace, arguments, sweep::openSweep(workspace, planned, arguments.name));
}

int sweeps(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    if (!arguments.target.empty()) {
        (arguments.importance ? listImportance : listStandings)(
            workspace, sweep::requireSweep(workspace, arguments.target), arguments.json);
        return exitDone;
    }
    Listing listing({"NAME", "METHOD", "STATE", "RUNS", "TO STEP"});
    for (const sweep::Sweep& each : sweep::listSweeps(workspace)) {
        const std::int64_t runs = each.definition.plan.integer("runs");
        listing.add({{"name", each.name},
                     {"method", each.definition.method()},
                     {"state", history::stateName(each.state)},
                     {"runs", runs},
                     {"step", each.target()},
                     {"metric", each.definition.ranking().metric},
                     {"note", textOrNull(each.note)}},
                    {each.name, each.definition.method(), std::string(history::stateName(each.state)),
                     groupedNumber(runs), groupedNumber(each.target())});
    }
    listing.print(arguments.json);
    return exitDone;
}

int rerunLineage(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Write);
    const std::optional<sweep::Sweep> named = sweep::findSweep(workspace, arguments.target);
    const history::Run original = named ? sweep::standingsOf(workspace, *named).front().run
                                        : history::resolveRun(workspace, arguments.target);
    if (original.id.empty()) {
        throwInvalid("'%1' has no checkpoint yet.", arguments.target);
    }
    process::catchStopSignals();
    run::Queue queue(workspace, service::builtinRegistry());
    const sweep::Rerun result =
        sweep::rerun(workspace, service::builtinRegistry(), queue, original,
                     {.name = arguments.name,
                      .agrees = [&](const std::string& question) { return arguments.agrees(question); },
                      .cancelled = process::stopSignalled});
    printError(result.verdict);
    return result.differs ? exitFailed : exitDone;
}

std::optional<int> resumeIfSweep(history::Workspace& workspace, const Arguments& arguments) {
    if (!sweep::findSweep(workspace, arguments.target)) {
        return std::nullopt;
    }
    if (!arguments.assignments.empty() || !arguments.until.empty() || !arguments.place().empty()) {
        throwInvalid("A sweep resumes as it is, without --set, --until or --device.");
    }
    return train(workspace, arguments, sweep::requireSweep(workspace, arguments.target));
}

std::optional<int> stopIfSweep(history::Workspace& workspace, const Arguments& arguments) {
    const std::optional<sweep::Sweep> named = sweep::findSweep(workspace, arguments.target);
    if (!named) {
        return std::nullopt;
    }
    sweep::requestSweepStop(workspace, *named);
    sweep::Sweep now = *named;
    for (; now.state == history::RunState::Running; now = sweep::requireSweep(workspace, now.name)) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    printError(i18n("'%1' %2. %3", now.name, history::stateName(now.state), now.note));
    return now.state == history::RunState::Failed ? exitFailed : exitDone;
}

std::optional<int> removeIfSweep(history::Workspace& workspace, const Arguments& arguments) {
    const std::optional<sweep::Sweep> named = sweep::findSweep(workspace, arguments.target);
    if (!named) {
        return std::nullopt;
    }
    sweep::deleteSweep(workspace, *named, arguments.force);
    printError(i18n("Deleted the sweep '%1' with its runs.", named->name));
    return exitDone;
}

} // namespace espalier::cli
