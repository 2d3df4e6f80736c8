#pragma once

#include "engine/history/runs/lineage.h"

namespace espalier::history {

using Score = std::optional<double>;

/// What "best" means. Retention, `@best` and the window all rank through this.
struct Ranking {
    std::string metric;
    bool lowerIsBetter = false;

    static Ranking of(const Settings& settings);

    bool operator==(const Ranking&) const = default;

    [[nodiscard]] bool better(double a, double b) const { return lowerIsBetter ? a < b : a > b; }

    /// Returns indices into `scores`, from the best score down. `scores` are oldest first, and ties go to the
    /// later one. A score that is missing or not finite is left out, and so are all beyond the first `most`.
    [[nodiscard]] std::vector<std::size_t> order(std::span<const Score> scores,
                                                 std::size_t most = SIZE_MAX) const;

    /// Returns the evaluation at exactly `step` or, for a training metric, the last window closed by then.
    [[nodiscard]] Score scoreAt(Catalog& catalog, const Lineage& lineage, std::int64_t step) const;

    [[nodiscard]] Score scoreOf(Catalog& catalog, const Checkpoint& checkpoint) const;

    [[nodiscard]] std::vector<Score> scores(Catalog& catalog, const Lineage& lineage,
                                            std::span<const Checkpoint> checkpoints) const;
};

} // namespace espalier::history
