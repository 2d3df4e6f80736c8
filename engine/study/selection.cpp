#include "engine/study/selection.h"

#include "engine/core/error.h"
#include "engine/history/runs/runs.h"
#include "engine/history/series/metrics.h"

namespace espalier::study {

std::vector<history::Run> selectRuns(history::Workspace& workspace, history::RunFilter filter,
                                     Archived archived) {
    history::Catalog& catalog = workspace.catalog();
    std::vector<history::Run> runs = history::listRuns(workspace);
    std::set<std::string> settings;
    std::set<std::string> metrics;
    if (filter.readsSettings()) {
        history::addMetricKeys(catalog, 0, metrics);
        for (const history::Run& run : runs) {
            for (const auto& [key, value] : run.settings) {
                settings.insert(key);
            }
        }
    }
    const std::vector<std::string> needed = filter.requireKnown(settings, metrics);
    const bool withArchived = archived == Archived::Always || filter.asksForArchived();
    std::erase_if(runs, [&](const history::Run& run) {
        const std::optional<history::Point> score =
            history::currentPoint(catalog, run, history::Ranking::of(run.settings).metric);
        return (run.annotation.archived && !withArchived) ||
               !filter.matches(run, score ? history::Score(score->mean) : std::nullopt,
                               currentValues(catalog, run, needed));
    });
    return runs;
}

std::vector<const history::Run*> withMetric(history::Catalog& catalog, Runs runs, const std::string& metric) {
    if (runs.empty()) {
        throwInvalid("No run matches.");
    }
    std::set<std::string> recipes;
    for (const history::Run* run : runs) {
        if (!recipes.contains(run->recipe) && history::newestPoint(catalog, *run, metric)) {
            recipes.insert(run->recipe);
        }
    }
    std::vector<const history::Run*> kept;
    std::ranges::copy_if(runs, std::back_inserter(kept),
                         [&](const history::Run* run) { return recipes.contains(run->recipe); });
    if (kept.empty()) {
        const std::vector<std::string> keys =
            history::metricKeys(catalog, history::lineageOf(catalog, *runs.back()));
        throwInvalid("None of these runs has the metric '%1'.%2", metric, suggestion(metric, keys));
    }
    return kept;
}

history::MetricValues currentValues(history::Catalog& catalog, const history::Run& run,
                                    const std::vector<std::string>& keys) {
    history::MetricValues values;
    for (const std::string& key : keys) {
        if (const std::optional<history::Point> point = history::currentPoint(catalog, run, key)) {
            values[key] = point->mean;
        }
    }
    return values;
}

} // namespace espalier::study
