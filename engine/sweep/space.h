#pragma once

#include "engine/core/random.h"
#include "engine/core/schema.h"

namespace espalier::sweep {

/// The values that a sweep tries for one setting: a list of choices, or else a range.
struct Dimension {
    std::string key;
    std::vector<Value> choices = {};
    double min = 0;
    double max = 0;
    bool log = false;
    bool whole = false; ///< Set by fitTo().

    /// Parses the text of a form's field: "0.1, 0.2", "1e-5..1e-2" or "1e-5..1e-2 log".
    static Dimension parse(const std::string& key, std::string_view text);

    /// Converts the values to the setting's type. Refuses what is empty, inverted or beyond its bounds.
    void fitTo(const Setting& setting);

    /// The value that `draw`, a uniform random number between 0 and 1, selects.
    [[nodiscard]] Value sample(double draw) const;

    /// The draw for which sample() gives `value`. For a choice, it is the middle of that choice's draws.
    [[nodiscard]] double share(const Value& value) const;

    /// The value's index among the choices.
    [[nodiscard]] std::size_t place(const Value& value) const;

    /// Moves `value` down or up: by a fifth (at least 1 for a whole number), or by one place among the
    /// choices.
    [[nodiscard]] Value nudged(const Value& value, bool up) const;
};

using Space = std::vector<Dimension>;

/// The `number`-th combination of the choices. The last setting changes fastest.
Settings gridPoint(const Space& space, std::int64_t number);
Settings randomPoint(const Space& space, const RandomStream& random, std::int64_t counter);

/// Mutates `point`: each setting is drawn anew with a chance of a quarter, and is otherwise nudged.
Settings mutated(const Space& space, const Settings& point, const RandomStream& random, std::int64_t counter);

} // namespace espalier::sweep
