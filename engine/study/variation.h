#pragma once

#include "engine/history/series/ranking.h"
#include "engine/run/api/trainer.h"
#include "engine/sweep/space.h"

#include <set>

// How a set of runs varies.
namespace espalier::study {

using Runs = std::span<const history::Run* const>;

/// The result is valid for as long as `runs` is.
std::vector<const history::Run*> pointersTo(const std::vector<history::Run>& runs);

struct Variation {
    std::vector<std::string> keys;   ///< Of all settings that any run has, sorted.
    std::set<std::string> differing; ///< Those whose values differ, or that only some of the runs have.

    /// Those that the user has given different values, and that affect training. The ones that most runs have
    /// come first.
    std::vector<std::string> chosen;
};

Variation variationOf(Runs runs, const run::Registry& registry);

/// Whether the setting changes only what is recorded, saved or shown of this run.
bool onlyWatches(const run::Registry& registry, const history::Run& run, const std::string& key);

/// Whether the user gives the setting its value, and it affects training.
bool isChoice(const run::Registry& registry, const history::Run& run, const std::string& key);

bool isSeed(std::string_view key);

/// Returns none for a setting that the run lacks.
const Value& settingOf(const history::Run& run, const std::string& key);

/// The values that the runs have: their choices, or a range if they are many numbers. A range that spans
/// orders of magnitude is logarithmic.
sweep::Dimension dimensionOf(Runs runs, const std::string& key);

/// The ranking that most of the runs have.
history::Ranking usualRanking(Runs runs);
history::Ranking usualRanking(std::span<const history::Ranking> rankings);

/// Returns nothing for a metric that has no better and worse.
std::optional<bool> lowerIsBetter(const std::string& metric, Runs runs);

} // namespace espalier::study
