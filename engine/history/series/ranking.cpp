#include "engine/history/series/ranking.h"

#include "engine/history/series/metrics.h"

#include <algorithm>
#include <cmath>

namespace espalier::history {

Ranking Ranking::of(const Settings& settings) {
    // A run that a newer version has made may have values of another type here, and must still be listed.
    return {valueText(settings.value("checkpoint.best_metric")),
            valueText(settings.value("checkpoint.best_mode")) == "min"};
}

std::vector<std::size_t> Ranking::order(std::span<const Score> scores, std::size_t most) const {
    const auto value = [&](std::size_t i) { return scores[i].value_or(std::nan("")); };
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < scores.size(); ++i) {
        if (std::isfinite(value(i))) {
            indices.push_back(i);
        }
    }
    most = std::min(most, indices.size());
    std::ranges::partial_sort(indices, indices.begin() + static_cast<std::ptrdiff_t>(most),
                              [&](std::size_t a, std::size_t b) {
                                  return value(a) == value(b) ? a > b : better(value(a), value(b));
                              });
    indices.resize(most);
    return indices;
}

Score Ranking::scoreAt(Catalog& catalog, const Lineage& lineage, std::int64_t step) const {
    const std::optional<Point> point = lastPoint(catalog, lineage, metric, step);
    return point && (point->at.step == step || !isEvaluation(metric)) ? Score(point->mean) : std::nullopt;
}

Score Ranking::scoreOf(Catalog& catalog, const Checkpoint& checkpoint) const {
    const std::int64_t since = isEvaluation(metric) ? checkpoint.step() : 0;
    const std::optional<Point> point =
        lastPoint(catalog, checkpoint.segment, metric, checkpoint.step(), since);
    return point && point->at.step >= since ? Score(point->mean) : std::nullopt;
}

std::vector<Score> Ranking::scores(Catalog& catalog, const Lineage& lineage,
                                   std::span<const Checkpoint> checkpoints) const {
    std::vector<Score> result;
    for (const Checkpoint& checkpoint : checkpoints) {
        result.push_back(scoreAt(catalog, lineage, checkpoint.step()));
    }
    return result;
}

} // namespace espalier::history
