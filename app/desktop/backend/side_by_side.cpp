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

bool soundsLikeRate(const std::string& key) {
    const std::string last = lowered(key.substr(key.rfind('/') + 1));
    return last == "lr" || last == "learning_rate";
}

Comparison::Row numberRow(const std::string& key, const std::vector<history::Score>& values,
                          std::optional<bool> lowerIsBetter) {
    const history::Ranking ranking{key, lowerIsBetter.value_or(false)};
    const std::vector<std::size_t> order = ranking.order(values);
    const bool contested = lowerIsBetter && !order.empty() && values[order.front()] != values[order.back()];
    Comparison::Row row{qs(key)};
    for (const history::Score& value : values) {
        row.cells.push_back(value ? Comparison::Cell{metricText(*value), qs(exactNumber(*value)),
                                                     contested && value == values[order.front()]}
                                  : Comparison::Cell());
    }
    return row;
}

void addMetrics(Comparison& table, ShownRuns runs, study::Runs records) {
    std::set<std::string> keys;
    for (const ShownRun* shown : runs) {
        keys.insert(shown->keys.begin(), shown->keys.end());
    }
    for (const bool best : {true, false}) {
        table.rows.push_back({best ? Words::tr("Best") : Words::tr("Last")});
        for (const std::string& key : keys) {
            const std::optional<bool> lower = study::lowerIsBetter(key, records);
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
        const double ahead = std::max((reached - first) * 1.05, least);
        const double leap = roundUp(ahead / 6);
        const double room = first + leap * std::ceil(ahead / leap);
        const bool goesOn = run.active() || shown->waiting;
        last = std::max({last, reached,
                         !goesOn ? last
                         : measure == Measure::Steps
                             ? std::min(room, static_cast<double>(run.settings.integer("steps")))
                             : room});
    }
    return {first, last};
}

PlotData emptyPlot(const std::string& key, const run::TrainerType& type) {
    const run::MetricInfo* declared = type.metric(key);
    const bool schedule = declared != nullptr
                              ? std::ranges::count(type.schedules, key, &run::Schedule::metric) > 0
                              : soundsLikeRate(key);
    return {qs(key), engineText(declared != nullptr ? declared->help : run::systemMetricHelp(key)),
            !schedule && !history::isEvaluation(key), schedule};
}

std::optional<Curve> curveOf(const ShownRun& shown, const CurvePoints& points, const WorkspaceView& view,
                             bool parentShown) {
    const history::Run& run = shown.run;
    const Colouring& colouring = *view.colouring;
    const auto entry = colouring.runs.find(run.id);
    const QString group = entry != colouring.runs.end() ? entry->second.group : QString();
    // A run from TensorBoard has no count of updates.
    if (!points || group.isEmpty() != view.focus.study.groupBy.empty() ||
        (view.focus.scope.measure == Measure::Updates && run.progress.updates == 0)) {
        return std::nullopt;
    }
    return Curve{.name = shown.lane.name,
                 .colour = colouring.tintOf(run),
                 .points = points,
                 .ownFrom = shown.lane.from,
                 .drawsInherited = !run.origin.empty() && !parentShown,
                 .pale = run.sideBranch && run.id != view.focus.run,
                 .group = group,
                 .run = shown.lane.run,
                 .parent = qs(run.parent),
                 .emphasized = run.id == view.focus.run && view.shown.size() > 4};
}

std::vector<PlotData> plotsOf(ShownRuns runs, const run::Registry& registry, const WorkspaceView& view) {
    std::vector<PlotData> plots;
    std::map<std::string_view, std::size_t> places;
    const auto add = [&](const std::string& key, const run::TrainerType& type) {
        if (places.try_emplace(key, plots.size()).second) {
            plots.emplace_back(emptyPlot(key, type)).loaded =
                view.complete && view.focus.scope.metrics.contains(key);
        }
    };
    // Declared metrics get their plots before their first points, so that the layout holds still.
    for (const ShownRun* shown : runs) {
        const run::TrainerType& type = registry.trainer(shown->run.trainer);
        for (const run::MetricInfo& metric : type.metrics) {
            if (!places.contains(metric.key) && type.reports(shown->run.settings, metric.key)) {
                add(metric.key, type);
            }
        }
    }
    const std::set<RunId> onShow(view.shown.begin(), view.shown.end());
    for (const ShownRun* shown : runs) {
        const run::TrainerType& type = registry.trainer(shown->run.trainer);
        for (const std::string& key : shown->keys) {
            add(key, type);
        }
        for (const auto& [key, reader] : shown->curves) {
            if (std::optional<Curve> curve =
                    curveOf(*shown, reader.points(), view, onShow.contains(shown->run.parent));
                curve && places.contains(key)) {
                plots[places.at(key)].curves.push_back(std::move(*curve));
            }
        }
    }
    return plots;
}

Comparison compare(ShownRuns runs, const run::Registry& registry, const WorkspaceView& view) {
    std::vector<const history::Run*> records;
    Comparison table;
    Comparison::Row states{Words::tr("State")};
    Comparison::Row steps{Words::tr("Step")};
    Comparison::Row times{Words::tr("Trained for")};
    for (const ShownRun* shown : runs) {
        const history::Run& run = shown->run;
        records.push_back(&run);
        table.columns.push_back({qs(run.name), view.colouring->tintOf(run)});
        states.cells.push_back({engineText(history::stateName(run.state))});
        steps.cells.push_back({groupedText(run.progress.step), QString::number(run.progress.step)});
        times.cells.push_back(
            {qs(duration(run.progress.seconds)), QString::number(run.progress.seconds, 'f', 3)});
    }
    const study::Variation variation = study::variationOf(records, registry);
    const bool all = view.focus.scope.allSettings || runs.size() == 1;
    table.rows = {states,
                  steps,
                  times,
                  {all                           ? Words::tr("Settings")
                   : variation.differing.empty() ? Words::tr("No setting differs")
                                                 : Words::tr("Settings that differ")}};
    for (const std::string& key : variation.keys) {
        if (all || variation.differing.contains(key)) {
            Comparison::Row& row = table.rows.emplace_back(Comparison::Row{qs(key)});
            for (const ShownRun* shown : runs) {
                const Value& value = study::settingOf(shown->run, key);
                const auto* whole = std::get_if<std::int64_t>(&value);
                row.cells.push_back({shown->run.settings.contains(key) ? qs(valueText(value)) : QString(),
                                     whole != nullptr ? QString::number(*whole) : QString()});
            }
        }
    }
    addMetrics(table, runs, records);
    return table;
}

} // namespace espalier
