#pragma once

#include "engine/history/series/ranking.h"
#include "engine/run/api/trainer.h"

namespace espalier::run {

struct StopRule {
    history::Ranking ranking;
    std::optional<double> target;
    std::int64_t patience = 0;

    static StopRule of(const TrainerType& type, const Settings& settings);

    [[nodiscard]] bool enabled() const { return target || patience > 0; }
};

/// What the metric windows and the stop rule have to remember across a stop. It is saved beside the state,
/// outside the digest.
struct Observer {
    history::Progress windowStart;
    std::int64_t evaluations = 0;

    std::string watched; ///< The metric, and the direction, that `best` belongs to.
    std::optional<double> best;
    std::int64_t sinceGain = 0;

    std::string notes = {}; ///< What the trainer keeps outside the digest.

    /// Takes a new value of the rule's metric. Returns why the run should finish, or nothing.
    std::string judge(const StopRule& rule, double value);

    [[nodiscard]] std::string encode(const Sums& openWindow) const;
    static std::pair<Observer, Sums> decode(std::string_view bytes);
};

history::Point pointOf(const Sum& sum, const history::Progress& at);

} // namespace espalier::run
