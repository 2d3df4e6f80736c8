#include "engine/study/groups.h"

#include "engine/core/error.h"
#include "engine/history/runs/runs.h"
#include "engine/run/reproduce/closeup.h"

#include <algorithm>
#include <numeric>

namespace espalier::study {
namespace {

constexpr std::size_t mostTraits = 6;
constexpr std::size_t mostTraitsInName = 3;

// These traits are no settings.
constexpr const char* earlier = "earlier";
constexpr const char* forkedAt = "forked_at";
constexpr const char* recipe = "recipe";

bool repeatsAnother(const history::Run* run) {
    return run->sideBranch || run->trainer == run::closeupTrainer;
}

Value traitOf(const history::Run& run, const std::string& key) {
    // A length that the script has only reported is a result, and no choice.
    if (key == "steps" && run.head.settings.value(key) == Value(history::unknownLength)) {
        return {};
    }
    return run.settings.contains(key) ? run.settings.value(key)
           : key == forkedAt          ? Value(run.originStep)
           : key == recipe            ? Value(run.recipe)
                                      : Value();
}

/// A fork has its parent's seed in its state, whatever its settings say.
std::string seedsOf(const history::Run& run) {
    std::string seeds = run.origin;
    for (const auto& [key, value] : run.settings) {
        seeds += isSeed(key) ? " " + valueText(value) : "";
    }
    return seeds;
}

/// The traits, other than seeds, that make the runs different experiments.
std::vector<std::string> treatmentsOf(Runs runs, const run::Registry& registry) {
    const Variation variation = variationOf(runs, registry);
    std::vector<std::string> keys = variation.chosen;
    std::ranges::copy_if(variation.differing, std::back_inserter(keys), [&](const std::string& key) {
        return std::ranges::count(variation.chosen, key) == 0;
    });
    std::erase_if(keys, [&](const std::string& key) {
        const auto owner =
            std::ranges::find_if(runs, [&](const history::Run* run) { return run->settings.contains(key); });
        return isSeed(key) || onlyWatches(registry, **owner, key) ||
               std::ranges::all_of(runs,
                                   [&](const history::Run* run) { return traitOf(*run, key) == Value(); });
    });
    if (keys.size() > mostTraitsInName && std::ranges::any_of(runs, [&](const history::Run* run) {
            return run->recipe != runs.front()->recipe;
        })) {
        keys.insert(keys.begin(), recipe);
    }
    if (std::ranges::any_of(
            runs, [&](const history::Run* run) { return run->originStep != runs.front()->originStep; })) {
        keys.emplace_back(forkedAt);
    }
    return keys;
}

std::string settingNamed(const std::string& name, const std::vector<std::string>& keys) {
    if (std::ranges::count(keys, name) > 0) {
        return name;
    }
    std::vector<std::string> found;
    std::ranges::copy_if(keys, std::back_inserter(found), [&](const std::string& key) {
        return lowered("." + key).ends_with(lowered("." + name));
    });
    if (found.empty()) {
        throwInvalid("None of these runs has a setting '%1'.%2", name, suggestion(name, keys));
    }
    if (found.size() > 1) {
        throwInvalid("'%1' could be any of %2. Give the whole key.", name, joined(found));
    }
    return found.front();
}

using Traits = std::vector<Value>;

bool traitsBefore(const Traits& one, const Traits& other) {
    return std::ranges::lexicographical_compare(one, other, valueBefore);
}

/// Leaves out each trait that tells no further groups apart, such as the many that follow from a recipe.
std::vector<std::size_t> tellingTraits(const std::vector<Traits>& groups) {
    std::vector<std::size_t> telling;
    std::vector<Traits> names(groups.size());
    for (std::size_t trait = 0, distinct = 1; distinct < groups.size(); ++trait) {
        std::vector<Traits> longer = names;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            longer[i].push_back(groups[i][trait]);
        }
        if (const std::set<Traits, decltype(&traitsBefore)> unique(longer.begin(), longer.end(),
                                                                   traitsBefore);
            unique.size() > distinct) {
            distinct = unique.size();
            names = std::move(longer);
            telling.push_back(trait);
        }
    }
    return telling;
}

} // namespace

std::vector<std::string> groupingNamed(const std::vector<std::string>& names, Runs runs) {
    const std::vector<std::string> keys = variationOf(runs, {}).keys;
    std::vector<std::string> by;
    for (const std::string& name : names) {
        if (const std::string key = settingNamed(name, keys); std::ranges::count(by, key) == 0) {
            by.push_back(key);
        }
    }
    return by.empty() ? std::vector{overSeeds} : by;
}

std::string shortKey(const std::string& key, const std::vector<std::string>& keys) {
    const auto lastPart = [](const std::string& whole) { return whole.substr(whole.rfind('.') + 1); };
    return std::ranges::count(keys, lastPart(key), lastPart) > 1 ? key : lastPart(key);
}

const std::string& Grouper::pastOf(const history::Run& run) {
    std::vector<history::Segment> unread;
    for (SegmentId id = run.head.parent.empty() ? SegmentId() : run.head.id;
         !id.empty() && !pasts_.contains(run.head.id);) {
        const history::Segment& segment =
            unread.emplace_back(history::findSegment(catalog_, id).value_or(history::Segment()));
        id = pasts_.contains(id) ? SegmentId() : segment.parent;
    }
    for (std::size_t child = std::max<std::size_t>(unread.size(), 1) - 1; child-- > 0;) {
        const history::Segment& before = unread[child + 1];
        std::string past = pasts_[before.id];
        for (const auto& [key, value] : before.settings.changedSince(unread[child].settings)) {
            if (unread[child].settings.contains(key) && value != Value(history::unknownLength) &&
                !isSeed(key) && isChoice(registry_, run, key)) {
                past += (past.empty() ? "" : "; ") + key + " " + valueText(value) + " @ " +
                        valueText(unread[child].startStep);
            }
        }
        pasts_[unread[child].id] = std::move(past);
    }
    return pasts_[run.head.id];
}

std::vector<Group> Grouper::operator()(Runs runs, const std::vector<std::string>& by) {
    std::vector<const history::Run*> samples;
    std::ranges::remove_copy_if(runs, std::back_inserter(samples), repeatsAnother);
    const bool bySeeds = std::ranges::count(by, overSeeds) > 0;
    std::vector<std::string> keys = bySeeds ? treatmentsOf(samples, registry_) : by;
    const auto partition = [&](bool withPast) {
        std::map<Traits, std::vector<std::size_t>, decltype(&traitsBefore)> parts(traitsBefore);
        for (std::size_t i = 0; i < runs.size(); ++i) {
            Traits traits(keys.size());
            std::ranges::transform(keys, traits.begin(),
                                   [&](const std::string& key) { return traitOf(*runs[i], key); });
            if (withPast) {
                traits.push_back(pastOf(*runs[i]).empty() ? Value() : Value(pastOf(*runs[i])));
            }
            if (!repeatsAnother(runs[i])) {
                parts[traits].push_back(i);
            }
        }
        return parts;
    };
    auto members = partition(false);
    if (bySeeds &&
        std::ranges::any_of(samples, [&](const history::Run* run) { return !pastOf(*run).empty(); })) {
        if (auto finer = partition(true); finer.size() > members.size()) {
            members = std::move(finer);
            keys.emplace_back(earlier);
        }
    }
    std::vector<Traits> all;
    for (const auto& [traits, indices] : members) {
        all.push_back(traits);
    }
    const auto atMost = [&](std::size_t most) {
        std::vector<std::size_t> every(keys.size());
        std::iota(every.begin(), every.end(), 0);
        return bySeeds && keys.size() > most ? tellingTraits(all) : every;
    };
    const std::vector<std::size_t> listed = atMost(mostTraits);
    const std::vector<std::size_t> named = atMost(mostTraitsInName);

    std::vector<Group> groups;
    for (auto& [traits, indices] : members) {
        Group& group = groups.emplace_back(Group{.members = std::move(indices)});
        std::set<std::string> seeds;
        for (const std::size_t member : bySeeds ? std::span(group.members) : std::span<std::size_t>()) {
            group.repeatsSeed |= !seeds.insert(seedsOf(*runs[member])).second;
        }
        for (const std::size_t trait : listed) {
            group.traits[keys[trait]] = traits[trait];
        }
        std::vector<std::string> words;
        for (const std::size_t trait : named) {
            words.push_back(shortKey(keys[trait], keys) + " " + valueText(traits[trait]));
        }
        group.name = words.empty() ? runs[group.members.front()]->recipe : joined(words);
    }
    return groups;
}

} // namespace espalier::study
