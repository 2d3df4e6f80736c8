#include "engine/run/fork_many.h"

#include "engine/core/error.h"

#include <sstream>

namespace espalier {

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

std::vector<Launch> planForks(Workspace& workspace, const Platform& platform, const Reference& from,
                              const LaunchOptions& options, const Variation& variation) {
    constexpr std::int64_t most = 1000;
    std::vector<std::string> values = splitValues(variation.values);
    if (values.empty() != variation.key.empty()) {
        refuseField("values", "Give a setting together with its values, as in optimizer.lr=1e-4,3e-4,1e-3.");
    }
    values.resize(std::max<std::size_t>(values.size(), 1));
    if (variation.seeds < 1 || variation.seeds > most / std::ssize(values)) {
        refuseField("seeds", "There can be from 1 to %1 forks at once, and these are %2 values × %3 seeds.",
                    most, values.size(), variation.seeds);
    }
    if (variation.key == "seed" && variation.seeds > 1) {
        refuseField("seeds", "Give either a count of seeds or their values.");
    }
    // All from one checkpoint, even if the run is training.
    const SoundCheckpoint start = requireSound(workspace, from);
    std::vector<Launch> launches;
    for (const std::string& value : values) {
        LaunchOptions each = options;
        std::string name = options.name.empty() ? from.run.name : options.name;
        if (!variation.key.empty()) {
            each.changes[variation.key] = value;
            name += "-" + variation.key.substr(variation.key.rfind('.') + 1) + "=" + value;
        }
        const Launch first = planFork(workspace, platform, {from.run, start.checkpoint.id}, each);
        for (std::int64_t i = 0; i < variation.seeds; ++i) {
            const std::int64_t seed = first.segment.settings.integer("seed") + i;
            each.changes["seed"] = seed;
            Launch& launch = launches.emplace_back(
                i == 0 ? first : planFork(workspace, platform, {from.run, start.checkpoint.id}, each));
            launch.run.name = variation.seeds > 1 ? name + "-s" + std::to_string(seed) : name;
            launch.renameIfTaken = true;
        }
    }
    return launches;
}

} // namespace espalier
