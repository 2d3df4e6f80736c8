#include "engine/trainers/ppo/ppo_paths.h"

#include "engine/core/text.h"
#include "engine/envs/environment_spec.h"
#include "engine/run/api/code_path.h"
#include "engine/run/api/shards.h"
#include "engine/trainers/ppo/actor_critic.h"
#include "engine/trainers/ppo/ppo.h"
#include "engine/trainers/ppo/tiling.h"

#include <algorithm>

namespace espalier::trainers {
namespace {

struct NetworkSize {
    double weights = 0;
    double units = 0;
};

NetworkSize networkSize(const Settings& settings) {
    if (!hasPlainNetworks(settings)) {
        const nn::NetworkShape actor = ActorCritic::shapes(settings).front();
        return {2 * actor.weightCount(), actor.activationCount()};
    }
    NetworkSize size;
    auto inputs = static_cast<double>(envs::environmentSpec(settings).observationSize);
    for (const std::int64_t width : settings.integers("model.hidden")) {
        size.weights += 2 * inputs * static_cast<double>(width);
        inputs = static_cast<double>(width);
        size.units += inputs;
    }
    return size;
}

double updatesInIteration(const Settings& settings) {
    return static_cast<double>(settings.integer("ppo.epochs") * settings.integer("ppo.minibatches"));
}

/// Estimates how many LibTorch operators one iteration calls.
double operatorCount(const Settings& settings) {
    return 20 * static_cast<double>(settings.integer("ppo.rollout_steps")) +
           (200 + 100 * static_cast<double>(sequenceLength(settings) - 1)) * updatesInIteration(settings);
}

/// A graph holds each kernel of an iteration, at a few kilobytes apiece.
bool fitsGraphs(const Settings& settings) {
    return operatorCount(settings) < 250'000 &&
           envs::environmentSpec(settings).kind != dynamics::EnvironmentKind::Gymnasium;
}

std::vector<std::string> paths(const Settings& settings, bool onCpu) {
    if (!onCpu) {
        std::vector<std::string> onGpu;
        if (Tiling::applies(settings)) {
            onGpu.emplace_back("fused");
        }
        if (fitsGraphs(settings)) {
            onGpu.emplace_back("graphs");
        }
        onGpu.emplace_back("eager");
        return onGpu;
    }
    if (settings.text("compute.precision") != "fp32") {
        return {"libtorch"};
    }
    // The fused path has one thread. LibTorch gains from more only where the layers are wide.
    if (run::threadsInOperation(settings) > 1 && networkSize(settings).weights > 250'000) {
        return {"libtorch", "fused"};
    }
    return {"fused", "libtorch"};
}

int runsInSlot(const Settings& settings, const std::string& path) {
    return path == "fused" && Tiling(settings).shape.oneBlock ? devices::PpoShape::mostRunsInLaunch : 1;
}

run::Cost costOf(const Settings& settings) {
    constexpr std::int64_t usualSharedBytes = 99 << 10;
    constexpr double secondsInStep = 2e-6; // One rollout step in the fused kernel; the steps run in turn.
    const auto samples = static_cast<double>(rolloutSize(settings));
    const double iterations = std::ceil(static_cast<double>(settings.integer("steps")) / samples);
    const double multiplications = samples * networkSize(settings).weights *
                                   (1 + 3 * static_cast<double>(settings.integer("ppo.epochs")));
    run::Cost cost{iterations * multiplications / run::costs::ofCore};
    if (!Tiling::applies(settings) || !Tiling::obstacle(settings, usualSharedBytes).empty()) {
        const double each = fitsGraphs(settings) ? run::costs::inGraph : run::costs::launched;
        cost.gpuSeconds = iterations * (operatorCount(settings) * each + multiplications / run::costs::ofGpu);
        return cost;
    }
    const devices::PpoShape shape = Tiling(settings).shape;
    const double rate =
        std::min(run::costs::ofGpu, (shape.oneBlock ? 1 : 2 * shape.parts) * run::costs::ofMultiprocessor);
    const double launches = shape.oneBlock ? 0 : 2 * shape.updates();
    cost.gpuSeconds = iterations * (multiplications / rate + shape.length * secondsInStep +
                                    launches * run::costs::launched);
    cost.runsInSlot = runsInSlot(settings, "fused");
    return cost;
}

/// The bytes that a run needs, split by what they grow with.
struct Memory {
    double weights;   ///< With two moments, the gradient and temporaries, and a snapshot.
    double rollout;   ///< With its activations.
    double minibatch; ///< Activations and their gradients, and the gradients of further shards.
};

Memory memoryOf(const Settings& settings) {
    const NetworkSize size = networkSize(settings);
    const auto steps = static_cast<double>(rolloutSize(settings));
    const auto opponents = static_cast<double>(
        settings.contains("selfplay.pool_size") ? settings.integer("selfplay.pool_size") : 0);
    return {(40 + 4 * opponents) * size.weights,
            steps * (8 * size.units + 200 +
                     24 * static_cast<double>(envs::environmentSpec(settings).observationSize)) +
                8 * updatesInIteration(settings) + Tiling::shuffleBytes(settings),
            steps * 32 * size.units / static_cast<double>(settings.integer("ppo.minibatches")) +
                8 * static_cast<double>(run::shardCount(settings) - 1) * size.weights};
}

double memoryNeeded(const Settings& settings) {
    const Memory memory = memoryOf(settings);
    return memory.weights + memory.rollout + memory.minibatch;
}

std::string shrinkAdvice(const Settings& settings) {
    const Memory memory = memoryOf(settings);
    if (memory.weights > memory.rollout + memory.minibatch) {
        return i18n("Most of it is for the weights: make model.hidden narrower, or stop other runs.");
    }
    return memory.minibatch > 2 * memory.rollout
               ? i18n("Most of it is for one minibatch: raise ppo.minibatches, or stop other runs.")
               : i18n("Most of it is for the rollout: lower ppo.rollout_steps or env.count, or stop other "
                      "runs.");
}

} // namespace

std::vector<Setting> ppoComputeSettings() {
    return {run::pathSetting(
                {"fused", "libtorch", "graphs", "eager"},
                "The CPU has fused, and the slower reference libtorch; a GPU has fused, and the slower "
                "graphs and eager. auto goes on as the checkpoint did, or else takes the fastest. "
                "Another path gives slightly different numbers."),
            run::precisionSetting(), run::shardsSetting()};
}

void addPpoPaths(run::TrainerType& type) {
    type.paths = paths;
    type.obstacle = [](const Settings& settings, const run::DeviceInfo& device, const std::string& path) {
        return path == "fused" && !device.isCpu() ? Tiling::obstacle(settings, device.sharedBytes) : "";
    };
    type.runsInSlot = runsInSlot;
    type.cost = costOf;
    type.memoryNeeded = memoryNeeded;
    type.memoryInShards = [](const Settings& settings) { return memoryOf(settings).minibatch; };
    type.shrinkAdvice = shrinkAdvice;
    type.make = [](const run::TrainerInit& init) {
        return init.path != "fused" || !isPlain(init.settings) ? makeTensorPpo(init)
               : init.device == "cpu"                          ? makeFusedPpo(init)
                                                               : makeGpuFusedPpo(init);
    };
}

} // namespace espalier::trainers
