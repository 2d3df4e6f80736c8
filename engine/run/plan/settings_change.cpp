#include "engine/run/plan/settings_change.h"

#include "engine/core/error.h"
#include "engine/history/runs/runs.h"
#include "engine/run/loop/observer.h"

namespace espalier::run {
namespace {

Settings checked(const TrainerType& type, const Settings& base, const Settings& changes) {
    Settings settings = type.schema.resolve(base.with(changes));
    const Settings changed = changes.changedSince(base);
    if (type.metrics.empty() && changed.contains("checkpoint.best_metric") &&
        !changes.contains("checkpoint.best_mode")) {
        settings["checkpoint.best_mode"] =
            std::string(soundsLikeLoss(settings.text("checkpoint.best_metric")) ? "min" : "max");
    }
    const StopRule rule = StopRule::of(type, settings);
    if (rule.enabled() && history::isEvaluation(rule.ranking.metric) &&
        settings.integer("eval.every_steps") == 0) {
        throwInvalidField("eval.every_steps",
                          "Finishing early by %1 needs evaluations, but eval.every_steps is 0.",
                          rule.ranking.metric);
    }
    type.check(settings);
    return settings;
}

std::string brief(const Value& value) {
    const auto* whole = std::get_if<std::int64_t>(&value);
    return whole != nullptr && *whole % 1000 == 0 ? shortNumber(static_cast<double>(*whole), 15)
                                                  : valueText(value);
}

} // namespace

Settings settingsForSegment(const TrainerType& type, const Settings& base, const Settings& changes,
                            std::optional<std::int64_t> startStep, bool withEpilogue) {
    if (!startStep) {
        return checked(type, base, changes);
    }
    const Settings before = type.schema.resolve(base);
    const Settings reshaping =
        type.schema.only(Change::FreshWeights, type.schema.accept(changes).changedSince(before));
    if (!reshaping.empty()) {
        const auto& [key, value] = *reshaping.begin();
        throwInvalidField(
            key,
            "%1 cannot change from %2 to %3: it sets the shape of the network or of other saved state, so "
            "the checkpoint would not fit. Start a new run for that.",
            key, valueText(before.value(key)), valueText(value));
    }
    Settings settings = checked(type, base, changes);
    if (settings.integer("steps") <= *startStep && !withEpilogue) {
        throwInvalidField(
            "steps",
            "There is nothing left to train: the checkpoint is at step %1, and steps is %2. Give it "
            "more steps.",
            *startStep, settings.integer("steps"));
    }
    return settings;
}

bool derivesNewSteps(const ProbeResult& description, const Settings& changes) {
    const Schema& schema = description.type.schema;
    const Settings edits = schema.accept(changes).changedSince(schema.resolve(description.base));
    return description.derived.contains("steps") && !edits.contains("steps") &&
           (!schema.only(Change::NewSegment, edits).empty() || !description.diff.empty());
}

Settings settingsWhileTraining(const TrainerType& type, const Settings& current, const Settings& changes) {
    for (const auto& [key, value] : changes) {
        if (type.schema.changeOf(key) != Change::Anytime) {
            throwInvalidField(key, "%1 affects training, so it can change only in a fork or at a resume.",
                              key);
        }
    }
    return checked(type, current, changes);
}

std::vector<std::string> scheduleChanges(const TrainerType& type, const Settings& before,
                                         const Settings& after, std::int64_t step) {
    std::vector<std::string> sentences;
    const std::int64_t end = after.integer("steps");
    const std::int64_t middle = step + (end - step) / 2;
    for (const Schedule& schedule : type.schedules) {
        const auto differs = [&](std::int64_t at) {
            return schedule.value(before, at) != schedule.value(after, at);
        };
        const double from = schedule.value(after, step);
        const double to = schedule.value(after, end);
        if (differs(step)) {
            sentences.push_back(i18n("%1 jumps from %2 to %3 at step %4, and is %5 at step %6.",
                                     schedule.metric, schedule.value(before, step), from, step, to, end));
        } else if (differs(middle) || differs(end)) {
            sentences.push_back(i18n("%1 goes on from %2 on another course, and is %3 at step %4.",
                                     schedule.metric, from, to, end));
        }
    }
    return sentences;
}

std::string changeLabel(const Schema& schema, const Settings& before, const Settings& after) {
    std::vector<std::string> parts;
    for (const auto& [key, value] : schema.only(Change::NewSegment, after.changedSince(before))) {
        const auto old = before.find(key);
        const Setting* setting = schema.find(key);
        const Value was = old != before.end()  ? old->second
                          : setting != nullptr ? setting->fallback
                                               : Value();
        const Refers refers = setting != nullptr ? setting->refers : Refers::ToNothing;
        if (refers == Refers::ToFinding) {
            continue;
        }
        if (was != value &&
            (refers == Refers::ToPath || (key.starts_with("script.") && key != "script.args"))) {
            parts.push_back(i18n("other %1", key.substr(key.rfind('.') + 1)));
        } else if (was != value) {
            parts.push_back(i18n("%1 %2 → %3", key.substr(key.rfind('.') + 1), brief(was), brief(value)));
        }
    }
    return joined(parts);
}

void changeWatchSettings(history::Workspace& workspace, const Registry& registry, const RunId& id,
                         const Settings& changes) {
    workspace.writeEvenIfFull([&] {
        const history::Run run = history::readRun(workspace, id);
        history::storeWatchSettings(
            workspace, id, settingsWhileTraining(registry.trainer(run.trainer), run.settings, changes));
    });
}

} // namespace espalier::run
