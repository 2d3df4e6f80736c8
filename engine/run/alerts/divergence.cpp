#include "engine/run/alerts/divergence.h"

#include "engine/core/statistics.h"
#include "engine/core/text.h"
#include "engine/history/series/ranking.h"
#include "engine/history/series/summaries.h"

#include <algorithm>
#include <cmath>

namespace espalier::run {
namespace {

constexpr std::size_t fewestValues = 6;
constexpr std::ptrdiff_t lastingNonFinite = 3;
constexpr std::int64_t mostValues = 256;

double medianOf(std::span<const double> values) {
    std::vector<double> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    return quantile(sorted, 0.5);
}

/// Estimates the standard deviation from second differences, which neither a trend nor one jump disturbs.
double noiseOf(std::span<const double> values) {
    std::vector<double> bends;
    for (std::size_t i = 2; i < values.size(); ++i) {
        bends.push_back(std::abs(values[i] - 2 * values[i - 1] + values[i - 2]));
    }
    return 0.605 * medianOf(bends);
}

/// The summaries end in finer ones, which would make a short spike look lasting. Each of the returned rows
/// stands for about as many points.
std::vector<history::Summary> evenRows(std::vector<history::Summary> rows) {
    std::erase_if(rows, [](const history::Summary& row) { return row.finite == 0; });
    const std::int64_t size = rows.empty() ? 0 : std::ranges::max(rows, {}, &history::Summary::points).points;
    std::vector<history::Summary> even;
    for (const history::Summary& row : rows) {
        if (even.empty() || even.back().points >= size) {
            even.push_back(row);
            continue;
        }
        history::Summary& last = even.back();
        last.points += row.points;
        last.mean = std::lerp(last.mean, row.mean,
                              static_cast<double>(row.points) / static_cast<double>(last.points));
        last.at = row.at;
    }
    return even;
}

} // namespace

std::optional<Divergence> findDivergence(std::span<const double> values, bool lowerIsBetter) {
    if (values.size() < fewestValues) {
        return std::nullopt;
    }
    const double sign = lowerIsBetter ? 1 : -1;
    std::vector<double> costs;
    for (const double value : values) {
        costs.push_back(sign * std::clamp(value, -1e300, 1e300));
    }
    const std::span<const double> all(costs);
    const std::size_t window = std::max<std::size_t>(3, all.size() / 20);
    double best = HUGE_VAL;
    for (std::size_t first = 0; first + 2 * window <= all.size(); ++first) {
        best = std::min(best, medianOf(all.subspan(first, window)));
    }
    const double gain = std::max(0.0, all.front() - best);
    // A score has a floor, at which it stays once it has collapsed. A loss has no ceiling.
    const double lost =
        lowerIsBetter ? std::max(gain / 2, std::abs(best)) : std::max(0.75 * gain, std::abs(best) / 4);
    const double noise = noiseOf(all);
    // A loss that explodes from the start is all noise by that measure.
    const double explosion =
        lowerIsBetter && std::ranges::min(all) > 0 ? 10 * std::max(best, all.front()) : HUGE_VAL;
    const double limit = std::min(explosion, best + std::max(lost, 4 * noise));
    const bool learned = lowerIsBetter || gain > std::max(4 * noise, std::abs(all.front()) / 4);
    if (!learned || std::ranges::min(all.last(window)) <= limit) {
        return std::nullopt;
    }
    std::size_t healthy = all.size() - 1;
    while (all[healthy] > best + std::min(lost / 10 + noise, lost / 2)) {
        --healthy;
    }
    return Divergence{healthy, sign * best, values.back()};
}

std::optional<history::Alert> divergenceAlert(history::Catalog& catalog, const history::Run& run) {
    const history::Lineage lineage = history::lineageOf(catalog, run);
    std::vector<history::Ranking> metrics = {history::Ranking::of(run.settings)};
    // In reinforcement learning, the loss often grows as the agent improves.
    if (const std::string score = lowered(metrics.front().metric);
        score.find("return") == std::string::npos && score.find("rew") == std::string::npos) {
        for (const history::Ranking& loss : {history::Ranking{"loss", true}, {"train/loss", true}}) {
            if (loss != metrics.front()) {
                metrics.push_back(loss);
            }
        }
    }
    for (const history::Ranking& watched : metrics) {
        const std::vector<history::Summary> all =
            history::readSummaries(catalog, lineage, watched.metric, -1, run.progress.step, mostValues);
        // An overflow under loss scaling is brief, and a mean return can be NaN until the first episode ends.
        const auto finite = std::ranges::find_if(all.rbegin(), all.rend(),
                                                 [](const history::Summary& row) { return row.finite > 0; });
        if (finite - all.rbegin() >= lastingNonFinite && (finite != all.rend() || watched.lowerIsBetter)) {
            const auto whole = std::ranges::find_if(
                finite, all.rend(), [](const history::Summary& row) { return row.finite == row.points; });
            const std::int64_t step = whole != all.rend() ? whole->at.step : 0;
            return history::Alert{
                history::Alert::Kind::Diverged, step,
                i18n("It has diverged: since step %1, %2 has not been finite.", step, watched.metric)};
        }
        const std::vector<history::Summary> rows = evenRows(all);
        std::vector<double> values(rows.size());
        std::ranges::transform(rows, values.begin(), &history::Summary::mean);
        if (const std::optional<Divergence> found = findDivergence(values, watched.lowerIsBetter)) {
            const std::int64_t step = rows[found->lastHealthy].at.step;
            return history::Alert{history::Alert::Kind::Diverged, step,
                                  i18n("It has diverged: since step %1, %2 has gone from %3 to %4.", step,
                                       watched.metric, found->best, found->now)};
        }
    }
    return std::nullopt;
}

} // namespace espalier::run
