#include "engine/study/variation.h"

#include "engine/core/error.h"

#include <algorithm>

namespace espalier::study {
namespace {

const Setting* declarationOf(const run::Registry& registry, const history::Run& run, const std::string& key) {
    const run::TrainerType* type = registry.find(run.trainer);
    return type != nullptr ? type->schema.find(key) : nullptr;
}

} // namespace

std::vector<const history::Run*> pointersTo(const std::vector<history::Run>& runs) {
    std::vector<const history::Run*> pointers(runs.size());
    std::ranges::transform(runs, pointers.begin(), [](const history::Run& run) { return &run; });
    return pointers;
}

Variation variationOf(Runs runs, const run::Registry& registry) {
    struct Tally {
        const history::Run* first;
        const Value* value;
        std::size_t count = 0;
        bool varies = false;
    };
    std::map<std::string_view, Tally> tallies;
    for (const history::Run* run : runs) {
        // Both maps are sorted, and most runs have the same keys, so the next tally is usually the right one.
        for (auto next = tallies.begin(); const auto& [key, value] : run->settings) {
            if (next == tallies.end() || next->first != key) {
                next = tallies.try_emplace(key, Tally{run, &value}).first;
            }
            Tally& tally = (next++)->second;
            ++tally.count;
            tally.varies = tally.varies || !sameValue(*tally.value, value);
        }
    }
    Variation variation;
    for (const auto& [name, tally] : tallies) {
        const std::string& key = variation.keys.emplace_back(name);
        if (tally.varies || tally.count < runs.size()) {
            variation.differing.insert(key);
        }
        if (tally.varies && isChoice(registry, *tally.first, key)) {
            variation.chosen.push_back(key);
        }
    }
    std::ranges::stable_sort(variation.chosen, std::greater(),
                             [&](const std::string& key) { return tallies.at(key).count; });
    return variation;
}

bool onlyWatches(const run::Registry& registry, const history::Run& run, const std::string& key) {
    const Setting* setting = declarationOf(registry, run, key);
    return setting != nullptr && setting->change == Change::Anytime && !key.starts_with("stop.");
}

bool isChoice(const run::Registry& registry, const history::Run& run, const std::string& key) {
    const Setting* setting = declarationOf(registry, run, key);
    return !onlyWatches(registry, run, key) && (setting == nullptr || setting->refers != Refers::ToFinding);
}

bool isSeed(std::string_view key) {
    return key == "seed" || key.ends_with(".seed") || key.ends_with("_seed");
}

const Value& settingOf(const history::Run& run, const std::string& key) {
    static const Value none;
    const auto found = run.settings.find(key);
    return found != run.settings.end() ? found->second : none;
}

sweep::Dimension dimensionOf(Runs runs, const std::string& key) {
    constexpr std::size_t fewValues = 6;
    std::set<Value, decltype(&valueBefore)> values(valueBefore);
    for (const history::Run* run : runs) {
        values.insert(settingOf(*run, key));
    }
    if (values.size() <= fewValues || !std::ranges::all_of(values, [](const Value& value) {
            return std::isfinite(numberIn(value).value_or(HUGE_VAL));
        })) {
        return {key, {values.begin(), values.end()}};
    }
    const auto numberAt = [&](std::size_t place) {
        return numberIn(*std::next(values.begin(), static_cast<std::ptrdiff_t>(place))).value_or(0);
    };
    const double min = numberAt(0);
    const double max = numberAt(values.size() - 1);
    const bool log = min > 0 && max > 20 * min && numberAt(values.size() / 2) < std::lerp(min, max, 0.3);
    return {.key = key, .min = min, .max = max, .log = log};
}

history::Ranking usualRanking(Runs runs) {
    std::vector<history::Ranking> rankings(runs.size());
    std::ranges::transform(runs, rankings.begin(), &history::Ranking::of, &history::Run::settings);
    return usualRanking(rankings);
}

history::Ranking usualRanking(std::span<const history::Ranking> rankings) {
    std::map<std::pair<std::string, bool>, int> counts;
    for (const history::Ranking& ranking : rankings) {
        ++counts[{ranking.metric, ranking.lowerIsBetter}];
    }
    const auto usual = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return usual != counts.end() ? history::Ranking{usual->first.first, usual->first.second}
                                 : history::Ranking();
}

std::optional<bool> lowerIsBetter(const std::string& metric, Runs runs) {
    for (const history::Run* run : runs) {
        if (const history::Ranking ranking = history::Ranking::of(run->settings); ranking.metric == metric) {
            return ranking.lowerIsBetter;
        }
    }
    // A policy's loss and divergence say nothing about how good it is.
    if (metric.find("policy") != std::string::npos) {
        return std::nullopt;
    }
    const bool gains =
        std::ranges::any_of(std::array{"return", "reward", "acc", "score"}, [&](const char* word) {
            return lowered(metric).find(word) != std::string::npos;
        });
    return run::soundsLikeLoss(metric)              ? std::optional(true)
           : gains || history::isEvaluation(metric) ? std::optional(false)
                                                    : std::nullopt;
}

} // namespace espalier::study
