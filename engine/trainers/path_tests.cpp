#include "engine/trainers/path_tests.h"

#include "engine/core/error.h"
#include "engine/core/recipe.h"
#include "engine/devices/accelerator.h"
#include "engine/envs/environments.h"
#include "engine/nn/graphs/device_clock.h"
#include "engine/nn/network.h"
#include "engine/nn/shuffle.h"
#include "engine/run/loop/learner.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/from_blob.h>

#include <mutex>
#include <set>

namespace espalier::trainers {
namespace {

/// Builds a priority tree from more changes than a block has threads, most slots more than once.
at::Tensor priorityTree(const RandomStream& random, at::Device device) {
    constexpr std::int64_t leaves = 128;
    const at::Tensor priorities = nn::uniformNoise(random, {}, {300}, device);
    const at::Tensor slots = priorities.mul(1e4).to(at::kLong).remainder(leaves);
    at::Tensor tree = priorities.new_zeros({2 * leaves});
    // The tree leaves its first place free, and the largest priority is kept there.
    devices::launch(device, devices::SetPriorities{1, slots.numel(), slots.const_data_ptr<std::int64_t>(), 0,
                                                   priorities.const_data_ptr<float>(), tree.data_ptr<float>(),
                                                   leaves, tree.data_ptr<float>()});
    return tree;
}

nn::NamedTensors kernelResults(at::Device device) {
    constexpr std::int64_t count = 300;
    constexpr std::int64_t steps = 20;
    const RandomStream random(1, "check");
    nn::DeviceClock clock(3, device);
    clock.set({1000, 7}, 1e-3);
    nn::NamedTensors results = {
        {"Adam", clock.factors()},
        {i18n("shuffling"), nn::shuffledIndices(random, clock.updates(), 10'001, device)},
        {i18n("priorities"), priorityTree(random, device)}};
    for (const auto draw : {nn::uniformNoise, nn::normalNoise, nn::gumbelNoise}) {
        results.emplace_back(i18n("random numbers"), draw(random, clock.step(), {2, count}, device));
    }
    for (const envs::EnvironmentSpec& spec : envs::environmentSpecs()) {
        envs::Environments environments(spec, count, random, 0, device);
        const envs::Trajectory seen = environments.emptyTrajectory(steps);
        const at::Tensor actions =
            at::arange(count).remainder(std::max<std::int64_t>(spec.actionCount, 2)).to(device);
        for (std::int64_t t = 0; t < steps; ++t) {
            environments.step(actions, clock.step() + t, seen, t);
        }
        for (const at::Tensor& part : {seen.reached, seen.reward, seen.ended, seen.lengthSoFar}) {
            results.emplace_back(spec.id, part);
        }
    }
    return results;
}

/// A save copies on a second stream, which has to wait for the run's own.
void testCopyOrder(at::Device device) {
    const at::Tensor drawn = nn::uniformNoise({1, "order"}, {}, {1 << 16}, device);
    const std::function<Bytes()> arrival = devices::acceleratorOf(device)->download(
        drawn.const_data_ptr(), drawn.nbytes(), devices::Accelerator::Lane::Side);
    const Bytes copied = arrival();
    if (std::memcmp(copied.data(), drawn.cpu().const_data_ptr(), copied.size()) != 0) {
        fail(Fault::Work, "A copy on a second stream does not wait for the work before it.");
    }
}

/// A short run of a recipe.
struct Trial {
    const char* recipe;
    Settings changes;
};

std::vector<Trial> trialsOf(const std::string& path) {
    // One trial has discrete actions and the other has continuous ones.
    std::vector<Trial> trials = {{"ppo-cartpole", smallPpoRun()}, {"ppo-pendulum", smallPpoRun()}};
    if (path == "fused") {
        // On a GPU this trial has several blocks, and the others have one.
        trials.push_back({"ppo-cartpole", smallPpoRun().with({{"env.count", std::int64_t{37}},
                                                              {"ppo.rollout_steps", std::int64_t{8}}})});
    } else {
        trials.push_back({"dqn-cartpole",
                          {{"model.hidden", Integers{24}},
                           {"train.every_steps", std::int64_t{16}},
                           {"train.updates", std::int64_t{2}},
                           {"replay.capacity", std::int64_t{80}},
                           {"replay.warmup_steps", std::int64_t{32}},
                           {"dqn.target_every", std::int64_t{3}},
                           {"steps", std::int64_t{96}}}});
    }
    return trials;
}

struct Result {
    std::map<std::string, std::string> state;
    std::set<std::string> realArrays; ///< Names the state's arrays that hold floats.
    run::Sums sums;
};

Result train(const run::Registry& registry, const Trial& trial, const std::string& device,
             const std::string& path) {
    const Recipe recipe = loadRecipe(trial.recipe);
    const run::TrainerType& type = registry.trainer(recipe.trainer);
    const Settings settings = recipe.resolve(type.schema).with(trial.changes);
    run::Learner learner(registry, type, settings, device, path);
    while (learner.progress.step < settings.integer("steps")) {
        learner.trainer->advance(learner.progress);
    }
    learner.trainer->catchUp();
    Result result{.sums = learner.trainer->closeWindow().sums()};
    store::Snapshot snapshot;
    learner.state.capture(snapshot);
    for (const store::Snapshot::Array& array : snapshot.arrays) {
        std::ranges::for_each(array.blocks,
                              [&](Bytes block) { result.state[array.info.name] += textOf(block); });
        if (array.info.type == store::ElementType::F32) {
            result.realArrays.insert(array.info.name);
        }
    }
    return result;
}

void requireLike(const Trial& trial, Result found, Result expected) {
    for (const auto& [key, sum] : expected.sums) {
        const double total = found.sums[key].total;
        // Rounding can move a sample across the clip range.
        const double slack = key == "policy/clipped" ? 0.1 : 1e-3;
        if (!(std::abs(total - sum.total) <= slack + 1e-2 * std::abs(sum.total))) {
            fail(Fault::Work, "In %1, %2 adds up to %3, but to %4 with LibTorch on the CPU.", trial.recipe,
                 key, total, sum.total);
        }
    }
    for (const std::string& name : expected.realArrays) {
        const auto floats = [&](Result& result) {
            std::string& bytes = result.state[name];
            return at::from_blob(bytes.data(), {static_cast<std::int64_t>(bytes.size() / sizeof(float))});
        };
        // Adam's moments are tiny, so each array is judged on its own scale.
        if (!(floats(found).sub(floats(expected)).norm().item<double>() <=
              0.05 * floats(expected).norm().item<double>())) {
            fail(Fault::Work, "In %1, %2 differs by more than rounding from LibTorch's on the CPU.",
                 trial.recipe, name);
        }
    }
}

} // namespace

const Settings& smallPpoRun() {
    static const Settings changes = {{"env.count", std::int64_t{5}},
                                     {"ppo.rollout_steps", std::int64_t{26}},
                                     {"ppo.epochs", std::int64_t{2}},
                                     {"ppo.minibatches", std::int64_t{2}},
                                     {"model.hidden", Integers{38, 33}},
                                     {"steps", std::int64_t{390}},
                                     {"metrics.every_steps", std::int64_t{100}}};
    return changes;
}

void testKernels(const run::Registry& registry, const std::string& device) {
    const std::shared_ptr<void> presence = registry.devices->enter(device, 1);
    const nn::NamedTensors theirs = kernelResults(at::Device(device));
    const nn::NamedTensors ours = kernelResults(at::kCPU);
    for (std::size_t i = 0; i < ours.size(); ++i) {
        const auto wide = [](const at::Tensor& tensor) { return tensor.cpu().to(at::kDouble); };
        if (!wide(theirs[i].second).allclose(wide(ours[i].second), 1e-5, 1e-5)) {
            fail(Fault::Work, "The kernel for %1 gives other numbers than the host.", ours[i].first);
        }
    }
    testCopyOrder(at::Device(device));
}

void testPath(const run::Registry& registry, const std::string& device, const std::string& path) {
    for (const Trial& trial : trialsOf(path)) {
        const Result found = train(registry, trial, device, path);
        if (path == "graphs" && found.state != train(registry, trial, device, "eager").state) {
            fail(Fault::Work, "The two paths end %1 in different states.", trial.recipe);
        }
        if (path == "fused" && found.state != train(registry, trial, device, path).state) {
            fail(Fault::Work, "Two equal runs of %1 end in different states.", trial.recipe);
        }
        requireLike(trial, found, train(registry, trial, "cpu", "libtorch"));
    }
}

std::function<std::string(const run::DeviceInfo&, const std::string& path)>
firstUseCheck(run::Registry registry) {
    struct Memory {
        std::mutex mutex;
        std::set<std::pair<std::string, std::string>> passed;
    };
    return [registry = std::move(registry),
            memory = std::make_shared<Memory>()](const run::DeviceInfo& device, const std::string& path) {
        if (device.isCpu()) {
            return std::string();
        }
        const std::scoped_lock lock(memory->mutex);
        // A failed test is tried again at the next launch: the GPU may only have been full.
        const auto once = [&](const std::string& name, const std::function<void()>& test) {
            if (!memory->passed.contains({device.model, name})) {
                test();
                memory->passed.emplace(device.model, name);
            }
        };
        try {
            once("kernels", [&] { testKernels(registry, device.name); });
            if (path != "eager") {
                once(path, [&] { testPath(registry, device.name, path); });
            }
        } catch (...) {
            return run::explainFailure();
        }
        return std::string();
    };
}

} // namespace espalier::trainers
