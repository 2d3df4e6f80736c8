#pragma once

#include "engine/core/recipe.h"
#include "engine/history/series/ranking.h"
#include "engine/sweep/space.h"

namespace espalier::sweep {

/// What a sweep is asked to do. docs/sweeps.md describes its file.
struct SweepDefinition {
    static constexpr std::int64_t mostRuns = 10'000;

    Recipe recipe; ///< The recipe, with the sweep's own changes applied.
    Settings plan; ///< The values of the settings in sweepSchema().
    Space space;
    std::string device = {};
    std::string project = {};

    [[nodiscard]] const std::string& method() const { return plan.text("method"); }
    [[nodiscard]] bool hasGenerations() const { return method() == "pbt" || method() == "halving"; }
    [[nodiscard]] bool selects() const {
        return hasGenerations() || (method() == "bayes" && plan.flag("halving"));
    }
    [[nodiscard]] history::Ranking ranking() const {
        return {plan.text("metric"), plan.text("mode") == "min"};
    }

    /// How many runs begin. A grid has one for each combination.
    [[nodiscard]] double runCount() const;

    [[nodiscard]] std::string encode() const;
    static SweepDefinition decode(std::string_view json);
};

/// The schema of the top-level keys in a sweep's file, except `recipe` and `project`.
Schema sweepSchema();

/// Reads a sweep's file. The settings and the space are not yet checked against the trainer.
SweepDefinition loadSweep(const std::string& path);

} // namespace espalier::sweep
