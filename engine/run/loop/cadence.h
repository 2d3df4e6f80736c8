#pragma once

#include "engine/core/settings.h"

#include <algorithm>

namespace espalier::run {

/// An interval in steps, where 0 means never. It has no state, so a stop cannot shift it.
struct Interval {
    std::int64_t steps = 0;

    /// It is due at the first iteration boundary at or after each of its multiples.
    [[nodiscard]] bool due(std::int64_t before, std::int64_t after) const {
        return steps > 0 && after / steps > before / steps;
    }

    /// The first multiple after `step`, or `limit` if that comes sooner.
    [[nodiscard]] std::int64_t next(std::int64_t step, std::int64_t limit) const {
        return steps > 0 ? std::min(limit, (step / steps + 1) * steps) : limit;
    }
};

/// The steps at which a segment records, evaluates, saves and ends. Training and reproducing both follow it.
struct Cadence {
    explicit Cadence(const Settings& settings)
        : steps(settings.integer("steps")), window{settings.integer("metrics.every_steps")},
          evaluation{settings.integer("eval.every_steps")}, save{settings.integer("checkpoint.every_steps")},
          milestone{settings.integer("checkpoint.keep_every_steps")} {}

    /// A run that evaluates at all also does so as it finishes.
    [[nodiscard]] bool evaluates(std::int64_t before, std::int64_t after, bool finishes) const {
        return evaluation.due(before, after) || (finishes && evaluation.steps > 0);
    }

    [[nodiscard]] bool saves(std::int64_t before, std::int64_t after) const {
        return save.due(before, after) || milestone.due(before, after);
    }

    std::int64_t steps;
    Interval window;
    Interval evaluation;
    Interval save;
    Interval milestone;
};

} // namespace espalier::run
