#include "engine/core/error.h"
#include "engine/executors/jobs/jobs.h"
#include "engine/history/runs/runs.h"
#include "engine/run/plan/settings_change.h"
#include "engine/sweep/sweeper.h"

#include <algorithm>
#include <set>

namespace espalier::sweep {
namespace {

Settings firstPoint(const SweepDefinition& sweep, std::int64_t number) {
    return sweep.method() == "grid"
               ? gridPoint(sweep.space, number)
               : randomPoint(sweep.space, {sweep.plan.integer("seed"), "points"}, number);
}

void fitSpace(SweepDefinition& sweep, const Schema& schema) {
    if (sweep.space.empty()) {
        throwInvalid("The sweep has no setting to vary. Give it some under [space].");
    }
    std::ranges::sort(sweep.space, {}, &Dimension::key);
    for (Dimension& dimension : sweep.space) {
        const std::string& key = dimension.key;
        const Setting& setting = schema.at(key);
        if (std::ranges::count(sweep.space, key, &Dimension::key) > 1) {
            throwInvalidField(key, "%1 is in the space twice.", key);
        }
        if (setting.change == Change::Anytime || setting.refers == Refers::ToFinding ||
            (key == "steps" && sweep.selects())) {
            throwInvalidField(key, "This sweep cannot vary %1. Set it under [set].", key);
        }
        if (setting.change == Change::FreshWeights && sweep.method() == "pbt") {
            throwInvalidField(
                key, "%1 cannot change in a fork, so pbt cannot vary it. Use halving, random or grid.", key);
        }
        dimension.fitTo(setting);
        if (dimension.choices.empty() && sweep.method() == "grid") {
            throwInvalidField(key, "A grid needs a list of choices for %1, not a range.", key);
        }
    }
    if (sweep.method() == "grid") {
        const double combinations = sweep.runCount();
        if (combinations > SweepDefinition::mostRuns) {
            throwInvalid(
                "The grid has %1 combinations, and the limit is %2. Use fewer choices, or the method random.",
                combinations, SweepDefinition::mostRuns);
        }
        sweep.plan["runs"] = static_cast<std::int64_t>(combinations);
    }
}

/// Makes each run score itself by the sweep's metric, at each selection.
void fitMetric(SweepDefinition& sweep, const run::TrainerType& type) {
    Settings& settings = sweep.recipe.settings;
    Settings& plan = sweep.plan;
    const std::string metric = plan.text("metric").empty() ? settings.text("checkpoint.best_metric")
                                                           : lowered(trimmed(plan.text("metric")));
    const run::MetricInfo* known = type.metric(metric);
    if (!type.metrics.empty() && (known == nullptr || !type.reports(settings, metric))) {
        std::vector<std::string> keys(type.metrics.size());
        std::ranges::transform(type.metrics, keys.begin(), &run::MetricInfo::key);
        std::erase_if(keys, [&](const std::string& key) { return !type.reports(settings, key); });
        throwInvalidField("metric", "These runs never report '%1'. They report %2.", metric, joined(keys));
    }
    // A script's keys keep their letter case.
    plan["metric"] = known != nullptr || plan.text("metric").empty() ? metric : plan.text("metric");
    if (metric == history::unknownMetric && !plan.text("mode").empty()) {
        throwInvalidField("metric", "A sweep that has a mode also needs a metric.");
    }
    if (plan.text("mode").empty()) {
        const bool lower = known != nullptr ? known->lowerIsBetter : run::soundsLikeLoss(metric);
        plan["mode"] = metric == settings.text("checkpoint.best_metric")
                           ? settings.text("checkpoint.best_mode")
                       : lower ? "min"
                               : "max";
    }
    settings = settings.with(
        {{"checkpoint.best_metric", plan.value("metric")}, {"checkpoint.best_mode", plan.value("mode")}});

    const std::int64_t steps = settings.integer("steps");
    if (const std::string cause = history::whyUnresumable(settings); sweep.selects() && !cause.empty()) {
        throwInvalidField("method", "The method %1 has to resume its runs. %2", sweep.method(), cause);
    }
    if (sweep.selects() && steps == history::unknownLength) {
        throwInvalidField("steps", "The method %1 has to know how long a run is. Give steps under [set].",
                          sweep.method());
    }
    const std::int64_t asked = plan.integer("every_steps");
    const std::int64_t every = !sweep.selects() ? steps : asked > 0 ? asked : (steps + 9) / 10;
    if (sweep.selects() && (every >= steps || plan.integer("runs") < 2)) {
        throwInvalidField(
            "every_steps",
            "There is nothing to select: that takes 2 runs or more, and every_steps below the %1 "
            "steps of a run.",
            steps);
    }
    plan["every_steps"] = every;
    const std::string clock = history::isEvaluation(metric) ? "eval.every_steps" : "metrics.every_steps";
    if (const std::int64_t own = settings.integer(clock); own == 0 || (sweep.selects() && every % own != 0)) {
        settings[clock] = every;
    }
}

} // namespace

SweepDefinition planSweep(const run::Registry& registry, SweepDefinition definition,
                          const run::LaunchOptions& options) {
    const bool saysHalving = definition.plan.contains("halving");
    definition.plan = sweepSchema().resolve(definition.plan);
    definition.device = options.device;
    definition.project = options.project.value_or(definition.project);
    history::requireOneLine(definition.project, "project");
    if (definition.method() == "bayes") {
        definition.plan["halving"] =
            saysHalving ? definition.plan.flag("halving") : definition.plan.integer("every_steps") > 0;
    } else if (definition.plan.flag("halving") && definition.method() != "halving") {
        throwInvalidField(
            "halving",
            "halving is an option of the method bayes. To halve random runs, use the method halving.");
    }
    const run::ProbeResult description = run::probeStart(registry, definition.recipe, options);
    if (!description.failure.empty()) {
        throw Error(Fault::Work, description.failure);
    }
    const run::TrainerType& type = description.type;
    definition.recipe.settings = type.schema.resolve(description.base.with(description.changes));
    fitSpace(definition, type.schema);
    if (description.objection &&
        std::ranges::count(definition.space, description.objection->field(), &Dimension::key) == 0) {
        throw Error(*description.objection);
    }
    fitMetric(definition, type);
    for (std::int64_t number = 0; number < definition.plan.integer("runs"); ++number) {
        run::settingsForSegment(type, definition.recipe.settings, firstPoint(definition, number),
                                std::nullopt);
    }
    executors::requireAcceptable(definition.device, definition.recipe.settings);
    return definition;
}

std::string prepareToResume(history::Workspace& workspace, const run::Registry& registry, const Sweep& sweep,
                            run::LaunchOptions options) {
    requireResumable(sweep);
    std::set<std::string> agreed;
    bool asked = false;
    options.device = sweep.definition.device;
    options.agrees = [&, agrees = options.agrees](const std::string& question) {
        asked = true;
        return agreed.contains(question) || (agrees && agrees(question) && agreed.insert(question).second);
    };
    for (const Member& member : membersOf(workspace.catalog(), sweep.id)) {
        const std::optional<history::Run> run = history::findRun(workspace, member.run);
        if (member.ended || !run || run->deleted || run->active() ||
            run->state == history::RunState::Failed || run->state == history::RunState::Finished) {
            continue;
        }
        asked = false;
        const std::optional<history::ValidCheckpoint> start = history::findValid(workspace, {*run, {}});
        const run::ProbeResult description = run::probeContinuation(
            workspace, registry, *run, start ? std::optional(start->checkpoint) : std::nullopt,
            run::Continuation::Resume, options);
        // Probing a script takes seconds, so one member stands for all that need no consent.
        if (!asked) {
            return description.failure.empty() ? description.inexact : description.failure;
        }
    }
    return {};
}

Sweep openSweep(history::Workspace& workspace, const SweepDefinition& planned, const std::string& name) {
    history::Catalog& catalog = workspace.catalog();
    Sweep sweep{newId(), name, planned};
    catalog.write(history::Catalog::Durable::Yes, [&] {
        sweep.name =
            name.empty() ? history::freeName(catalog, planned.recipe.name + "-" + planned.method()) : name;
        history::requireFreeName(catalog, sweep.name);
        catalog.run("INSERT INTO sweeps VALUES (?, ?, ?, 0, 'stopped', '', 0, '')", sweep.id, sweep.name,
                    planned.encode());
        // Each later member of a Bayesian search is chosen from the results of those before it.
        const std::int64_t first = planned.method() == "bayes" ? 1 : planned.plan.integer("runs");
        for (std::int64_t number = 0; number < first; ++number) {
            insertMember(catalog, sweep.id, {number, firstPoint(planned, number)});
        }
    });
    return sweep;
}

} // namespace espalier::sweep
