#include "app/desktop/backend/side_by_side.h"

#include "engine/core/text.h"
#include "engine/run/loop/system_metrics.h"
#include "widgets/style/format.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace espalier {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(Comparison)
};

Value settingOf(const history::Run& run, const std::string& key) {
    return run.settings.contains(key) ? run.settings.value(key) : Value();
}

bool soundsLikeRate(const std::string& key) {
    const std::string last = lowered(key.substr(key.rfind('/') + 1));
    return last == "lr" || last == "learning_rate";
}

/// For each run, its group's number and name; no name for a run that is in none.
std::vector<std::pair<qint64, QString>> groupsOf(ShownRuns runs, const run::Registry& registry,
                                                 const WorkspaceView& view) {
    const std::string& by = view.focus.scope.groupBy;
    std::map<Settings, std::vector<std::size_t>> members;
    for (std::size_t i = 0; i < runs.size() && !by.empty(); ++i) {
        const history::Run& run = runs[i]->run;
        Settings traits;
        for (const std::string& key : by == Scope::seeds ? view.differing : std::set{by}) {
            const Setting* setting = registry.trainer(run.trainer).schema.find(key);
            if (key == by || (key != "seed" && run.settings.contains(key) &&
                              (setting == nullptr || setting->change != Change::Anytime))) {
                traits[key] = settingOf(run, key);
            }
        }
        // A side branch repeats its run, and is no further sample.
        if (!run.sideBranch) {
            members[traits].push_back(i);
        }
    }
    std::vector<std::pair<qint64, QString>> groups(runs.size());
    for (qint64 number = 0; const auto& [traits, indices] : members) {
        std::vector<std::string> parts;
        for (const auto& [key, value] : traits) {
            parts.push_back(key.substr(key.rfind('.') + 1) + " " + valueText(value));
        }
        for (const std::size_t i : indices) {
            groups[i] = {number, qs(parts.empty() ? runs[indices.front()]->run.recipe : joined(parts))};
        }
        ++number;
    }
    return groups;
}

/// Returns whether lower is better, or nothing for a metric that has no better and worse.
std::optional<bool> directionOf(const std::string& key, ShownRuns runs) {
    for (const ShownRun* shown : runs) {
        if (const history::Ranking ranking = history::Ranking::of(shown->run.settings);
            ranking.metric == key) {
            return ranking.lowerIsBetter;
        }
    }
    // A policy's loss and divergence say nothing about how good it is.
    if (key.find("policy") != std::string::npos) {
        return std::nullopt;
    }
    const bool gains =
        std::ranges::any_of(std::array{"return", "reward", "acc", "score"},
                            [&](const char* word) { return lowered(key).find(word) != std::string::npos; });
    return run::soundsLikeLoss(key)              ? std::optional(true)
           : gains || history::isEvaluation(key) ? std::optional(false)
                                                 : std::nullopt;
}

Comparison::Row numberRow(const std::string& key, const std::vector<history::Score>& values,
                          std::optional<bool> lowerIsBetter) {
    const history::Ranking ranking{key, lowerIsBetter.value_or(false)};
    const std::vector<std::size_t> order = ranking.order(values);
    const bool contested = lowerIsBetter && !order.empty() && values[order.front()] != values[order.back()];
    Comparison::Row row{qs(key)};
    for (const history::Score& value : values) {
        row.cells.push_back(value ? Comparison::Cell{shortText(*value, 4), qs(exactNumber(*value)),
                                                     contested && value == values[order.front()]}
                                  : Comparison::Cell());
    }
    return row;
}

void addMetrics(Comparison& table, ShownRuns runs) {
    std::set<std::string> keys;
    for (const ShownRun* shown : runs) {
        keys.insert(shown->keys.begin(), shown->keys.end());
    }
    for (const bool best : {true, false}) {
        table.rows.push_back({best ? Words::tr("Best") : Words::tr("Last")});
        for (const std::string& key : keys) {
            const std::optional<bool> lower = directionOf(key, runs);
            std::vector<history::Score> values;
            for (ShownRun* shown : runs) {
                const auto found = shown->standings().find(key);
                values.push_back(found == shown->standings().end() ? std::nullopt
                                 : !best                           ? history::Score(found->second.last)
                                 : lower == true                   ? found->second.lowest
                                                                   : found->second.highest);
            }
            if (!best || lower) {
                table.rows.push_back(numberRow(key, values, lower));
            }
        }
    }
}

} // namespace

std::vector<Lane> inDrawingOrder(std::vector<Lane> lanes) {
    std::map<int, std::vector<int>> children;
    for (int i = static_cast<int>(lanes.size()) - 1; i >= 0; --i) {
        children[lanes[i].parent].push_back(i);
    }
    std::vector<std::pair<int, int>> stack; // A lane, and its parent's new index.
    for (const int root : children[-1]) {
        stack.emplace_back(root, -1);
    }
    std::vector<Lane> ordered;
    while (!stack.empty()) {
        const auto [index, parent] = stack.back();
        stack.pop_back();
        std::ranges::stable_sort(children[index], {}, [&](int child) { return lanes[child].from.step(); });
        for (const int child : children[index]) {
            stack.emplace_back(child, ordered.size());
        }
        ordered.emplace_back(std::move(lanes[index])).parent = parent;
    }
    return ordered;
}

StepRange wholeRange(ShownRuns runs, Measure measure) {
    double first = measure == Measure::Clock && !runs.empty() ? HUGE_VAL : 0;
    for (const ShownRun* shown : runs) {
        first = std::min(first, shown->lineage.front().segment.created);
    }
    double last = first + 1;
    for (const ShownRun* shown : runs) {
        const history::Run& run = shown->run;
        const double reached = shown->lane.to[measure];
        // The room grows in leaps, so that checkpoints hold still long enough to be clicked.
        const double least = measure == Measure::Steps
                                 ? 50 * static_cast<double>(run.settings.integer("metrics.every_steps"))
                                 : 10;
        const double room = first + roundUp(std::max((reached - first) * 1.1, least));
        const bool goesOn = measure == Measure::Steps
                                ? run.state != history::RunState::Finished && !run.sideBranch
                                : run.active();
        last = std::max({last, reached,
                         !goesOn ? last
                         : measure == Measure::Steps
                             ? std::min(room, static_cast<double>(run.settings.integer("steps")))
                             : room});
    }
    return {first, last};
}

void findSettings(ShownRuns runs, WorkspaceView& view) {
    std::map<std::string_view, std::pair<const Value*, std::size_t>>
        seen; // A value, and how many runs have it.
    for (const ShownRun* shown : runs) {
        for (const auto& [key, value] : shown->run.settings) {
            auto& [first, count] = seen.try_emplace(key, &value, 0).first->second;
            count += *first == value ? 1 : 0;
        }
    }
    for (const auto& [key, entry] : seen) {
        view.settingKeys.emplace_back(key);
        if (entry.second < runs.size()) {
            view.differing.emplace(key);
        }
    }
}

std::vector<PlotData> plotsOf(ShownRuns runs, const run::Registry& registry, const WorkspaceView& view) {
    const Scope& scope = view.focus.scope;
    std::vector<PlotData> plots;
    std::map<std::string_view, std::size_t> places;
    const auto add = [&](const std::string& key, const std::string& help, bool schedule) {
        if (places.try_emplace(key, plots.size()).second) {
            plots.push_back({qs(key),
                             engineText(help),
                             !schedule && !history::isEvaluation(key),
                             schedule,
                             {},
                             view.complete && scope.metrics.contains(key)});
        }
    };
    // Declared metrics get their plots before their first points, so that the layout holds still.
    for (const ShownRun* shown : runs) {
        const run::TrainerType& type = registry.trainer(shown->run.trainer);
        for (const run::MetricInfo& metric : type.metrics) {
            if (type.reports(shown->run.settings, metric.key)) {
                add(metric.key, metric.help,
                    std::ranges::count(type.schedules, metric.key, &run::Schedule::metric) > 0);
            }
        }
    }
    const std::set<RunId> onShow(view.shown.begin(), view.shown.end());
    const auto groups = groupsOf(runs, registry, view);
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const history::Run& run = runs[i]->run;
        for (const std::string& key : runs[i]->keys) {
            add(key, run::systemMetricHelp(key), soundsLikeRate(key));
        }
        const auto& [number, group] = groups[i];
        for (const auto& [key, reader] : runs[i]->curves) {
            // A run from TensorBoard has no count of updates.
            if (reader.points() && places.contains(key) && group.isEmpty() == scope.groupBy.empty() &&
                (scope.measure != Measure::Updates || run.progress.updates > 0)) {
                plots[places.at(key)].curves.push_back(
                    {.name = runs[i]->lane.name,
                     .colour = group.isEmpty() ? run.colour : number,
                     .points = reader.points(),
                     .ownFrom = runs[i]->lane.from,
                     .drawsInherited = !run.origin.empty() && !onShow.contains(run.parent),
                     .pale = run.sideBranch && run.id != view.focus.run,
                     .group = group});
            }
        }
    }
    return plots;
}

Comparison compare(ShownRuns runs, const WorkspaceView& view) {
    Comparison table;
    Comparison::Row states{Words::tr("State")};
    Comparison::Row steps{Words::tr("Step")};
    Comparison::Row times{Words::tr("Trained for")};
    for (const ShownRun* shown : runs) {
        const history::Run& run = shown->run;
        table.columns.push_back({qs(run.name), run.colour});
        states.cells.push_back({engineText(history::stateName(run.state))});
        steps.cells.push_back({groupedText(run.progress.step), QString::number(run.progress.step)});
        times.cells.push_back(
            {qs(duration(run.progress.seconds)), QString::number(run.progress.seconds, 'f', 3)});
    }
    const bool all = view.focus.scope.allSettings || runs.size() == 1;
    table.rows = {states,
                  steps,
                  times,
                  {all                      ? Words::tr("Settings")
                   : view.differing.empty() ? Words::tr("No setting differs")
                                            : Words::tr("Settings that differ")}};
    for (const std::string& key : view.settingKeys) {
        if (all || view.differing.contains(key)) {
            Comparison::Row& row = table.rows.emplace_back(Comparison::Row{qs(key)});
            for (const ShownRun* shown : runs) {
                const Value value = settingOf(shown->run, key);
                const auto* whole = std::get_if<std::int64_t>(&value);
                row.cells.push_back({shown->run.settings.contains(key) ? qs(valueText(value)) : QString(),
                                     whole != nullptr ? QString::number(*whole) : QString()});
            }
        }
    }
    addMetrics(table, runs);
    return table;
}

} // namespace espalier
