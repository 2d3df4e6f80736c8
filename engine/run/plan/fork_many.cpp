#include "engine/run/plan/fork_many.h"

#include "engine/core/error.h"

#include <sstream>

namespace espalier::run {
namespace {

constexpr std::int64_t most = 1000;

/// Adds `first`, and a launch from `plan` for each further seed.
void addSeeds(std::vector<Launch>& launches, const Launch& first, std::int64_t seeds, const std::string& name,
              LaunchOptions options, const std::function<Launch(const LaunchOptions&)>& plan) {
    for (std::int64_t i = 0; i < seeds; ++i) {
        const std::int64_t seed = first.segment.settings.integer("seed") + i;
        options.changes["seed"] = seed;
        Launch& launch = launches.emplace_back(i == 0 ? first : plan(options));
        launch.run.name = seeds > 1 ? name + "-s" + std::to_string(seed) : name;
        launch.renameIfTaken = true;
    }
}

} // namespace

std::vector<std::string> splitValues(std::string_view text) {
    std::vector<std::string> values;
    std::istringstream list{std::string(text)};
    for (std::string value; std::getline(list, value, text.find(';') != std::string::npos ? ';' : ',');) {
        if (!trimmed(value).empty()) {
            values.emplace_back(trimmed(value));
        }
    }
    return values;
}

std::vector<Launch> planForks(history::Workspace& workspace, const Registry& registry,
                              const history::Reference& from, const LaunchOptions& options,
                              const Variation& variation) {
    std::vector<std::string> values = splitValues(variation.values);
    if (values.empty() != variation.key.empty()) {
        throwInvalidField("values",
                          "Give a setting together with its values, as in optimizer.lr=1e-4,3e-4,1e-3.");
    }
    values.resize(std::max<std::size_t>(values.size(), 1));
    if (variation.seeds < 1 || variation.seeds > most / std::ssize(values)) {
        throwInvalidField("seeds",
                          "There can be from 1 to %1 forks at once, and these are %2 values × %3 seeds.",
                          most, values.size(), variation.seeds);
    }
    if (variation.key == "seed" && variation.seeds > 1) {
        throwInvalidField("seeds", "Give either a count of seeds or their values.");
    }
    // All forks start from one checkpoint, even if the parent is training.
    const history::ValidCheckpoint start = history::requireValid(workspace, from);
    std::vector<Launch> launches;
    const auto probes = std::make_shared<ProbeCache>();
    for (const std::string& value : values) {
        LaunchOptions each = options;
        each.probes = probes;
        std::string name = options.name.empty() ? from.run.name : options.name;
        if (!variation.key.empty()) {
            each.changes[variation.key] = value;
            name += "-" + variation.key.substr(variation.key.rfind('.') + 1) + "=" + value;
        }
        const auto plan = [&](const LaunchOptions& own) {
            return planFork(workspace, registry, {from.run, start.checkpoint.id}, own);
        };
        addSeeds(launches, plan(each), variation.seeds, name, each, plan);
    }
    return launches;
}

std::vector<Launch> planStarts(const Registry& registry, const Recipe& recipe, const LaunchOptions& options,
                               std::int64_t seeds) {
    if (seeds < 1 || seeds > most) {
        throwInvalidField("seeds", "There can be from 1 to %1 runs at once, and these are %2.", most, seeds);
    }
    LaunchOptions leading = options;
    leading.apart = seeds > 1;
    leading.together.resize(seeds);
    leading.probes = std::make_shared<ProbeCache>();
    const Launch first = planStart(registry, recipe, leading);
    LaunchOptions following = options;
    following.apart = true;
    following.probes = leading.probes;
    following.like = first.segment.fingerprint;
    std::vector<Launch> launches;
    // A script that has failed would fail for each seed.
    addSeeds(launches, first, first.failure.empty() ? seeds : 1, first.run.name, following,
             [&](const LaunchOptions& own) { return planStart(registry, recipe, own); });
    return launches;
}

} // namespace espalier::run
