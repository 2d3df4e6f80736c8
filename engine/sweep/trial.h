#pragma once

#include "engine/history/series/ranking.h"
#include "engine/sweep/space.h"

#include <algorithm>

namespace espalier::sweep {

/// One point of a space, and how well a run did there.
struct Trial {
    static constexpr std::int64_t notDropped = std::numeric_limits<std::int64_t>::max();

    Settings point;
    history::Score score = {}; ///< None for a run that has failed, or has no result yet.
    std::int64_t droppedAt = notDropped;
    bool fruitless = false; ///< The run has failed, or ended with a score that is not finite.

    [[nodiscard]] bool hasResult() const { return std::isfinite(score.value_or(HUGE_VAL)); }
};

/// Scores from different steps cannot be compared, so a trial that was dropped later is the better one. Both
/// trials have a result.
inline bool isBetter(const Trial& one, const Trial& other, const history::Ranking& ranking) {
    return one.droppedAt != other.droppedAt ? one.droppedAt > other.droppedAt
                                            : ranking.better(one.score.value_or(0), other.score.value_or(0));
}

/// The trials that have a result, the best first. Of equals, the earlier comes first.
inline std::vector<const Trial*> bestFirst(std::span<const Trial> trials, const history::Ranking& ranking) {
    std::vector<const Trial*> order;
    for (const Trial& trial : trials) {
        if (trial.hasResult()) {
            order.push_back(&trial);
        }
    }
    std::ranges::stable_sort(order,
                             [&](const Trial* a, const Trial* b) { return isBetter(*a, *b, ranking); });
    return order;
}

} // namespace espalier::sweep
