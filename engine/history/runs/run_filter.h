#pragma once

#include "engine/history/series/ranking.h"

#include <set>

namespace espalier::history {

using MetricValues = std::map<std::string, double>;

/// What people type to pick runs: `lr < 1e-3 state:failed tag:paper -old`. All terms must hold.
class RunFilter {
public:
    /// Refuses what it cannot read.
    explicit RunFilter(std::string_view text);

    /// The terms and beginnings of terms that every workspace has, such as state:failed and name:.
    static std::vector<std::string> fixedTerms();

    /// Whether matches() needs all of a run's settings.
    [[nodiscard]] bool readsSettings() const;

    /// Refuses a comparison with something that is not one of `metrics`, nor one of `settings` or the last
    /// part of one. Returns the metrics that matches() needs. From then on, matches() looks only at those
    /// settings, which is much quicker.
    std::vector<std::string> requireKnown(const std::set<std::string>& settings,
                                          const std::set<std::string>& metrics);

    /// `metrics` has the run's current values of those that requireKnown() has returned.
    [[nodiscard]] bool matches(const Run& run, const Score& score, const MetricValues& metrics = {}) const;
    [[nodiscard]] bool asksForArchived() const;

private:
    struct Term {
        bool negated = false;
        std::string key;      ///< Empty for a word to search for.
        std::string relation; ///< ":" after a field's name; else a comparison.
        std::string value;    ///< In lower case.
        std::optional<double> number = {};
        std::optional<std::vector<std::string>> settings = {}; ///< Those that the key can mean, if known.
    };

    static Term takeTerm(std::string_view& text);
    static bool holds(const Term& term, const Run& run, const Score& score, const MetricValues& metrics);
    static bool compares(const Value& value, const Term& term);
    static bool comparisonHolds(const Term& term, const Run& run, const MetricValues& metrics);

    std::vector<Term> terms_;
};

} // namespace espalier::history
