#include "engine/trainers/device_check.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints.h"
#include "engine/history/runs.h"
#include "engine/nn/device_clock.h"
#include "engine/nn/shuffle.h"
#include "engine/run/queue.h"
#include "engine/tasks/environments.h"
#include "engine/trainers/ppo/actor_critic.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/tensor.h>

namespace espalier {
namespace {

using Clock = std::chrono::steady_clock;

/// Odd sizes, and more than one update, so that tails and counters matter.
const Settings smallRun = {{"env.count", std::int64_t{5}},
                           {"ppo.rollout_steps", std::int64_t{13}},
                           {"ppo.epochs", std::int64_t{2}},
                           {"ppo.minibatches", std::int64_t{2}},
                           {"model.hidden", Integers{24, 17}},
                           {"steps", std::int64_t{390}},
                           {"metrics.every_steps", std::int64_t{100}}};

/// One with discrete actions and one with continuous ones.
constexpr std::array recipes = {"ppo-cartpole", "ppo-pendulum"};

/// A test throws what it finds.
Finding attempt(const std::string& test, const std::function<void(Finding&)>& body) {
    Finding finding{test};
    try {
        body(finding);
    } catch (...) {
        finding = {test, false, explainFailure()};
    }
    return finding;
}

struct ScratchFolder {
    Path path = std::filesystem::temp_directory_path() / ("espalier-check-" + newId());

    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
};

class Examiner {
public:
    Examiner(const Platform& platform, const DeviceInfo& device)
        : platform_{platform.trainers, platform.devices}, type_(platform_.trainer("ppo")),
          device_(device.name), paths_(type_.paths(settingsOf(recipes[0], smallRun), device.isCpu())) {}

    [[nodiscard]] Finding kernels() const {
        return attempt(say("kernels against the host"), [this](Finding& /*finding*/) {
            const std::shared_ptr<void> presence = platform_.devices->enter(device_, 1);
            const NamedTensors theirs = kernelResults(at::Device(device_));
            const NamedTensors ours = kernelResults(at::kCPU);
            for (std::size_t i = 0; i < ours.size(); ++i) {
                const auto wide = [](const at::Tensor& tensor) { return tensor.cpu().to(at::kDouble); };
                if (!wide(theirs[i].second).allclose(wide(ours[i].second), 1e-5, 1e-5)) {
                    fail(Fault::Work, "The kernel for %1 gives other numbers than the host.", ours[i].first);
                }
            }
        });
    }

    /// On a GPU the two paths must give the same bits. Rounding apart, both must give what LibTorch does on
    /// the CPU.
    [[nodiscard]] Finding agreement() const {
        return attempt(say("%1 against %2", paths_.front(), paths_.back()), [this](Finding& /*finding*/) {
            for (const char* recipe : recipes) {
                const Result fast = train(recipe, device_, paths_.front());
                if (device_ != "cpu" && fast.state != train(recipe, device_, paths_.back()).state) {
                    fail(Fault::Work, "The two paths end %1 in different states.", recipe);
                }
                for (const auto& [key, sum] : train(recipe, "cpu", "libtorch").sums) {
                    const double total = fast.sums.contains(key) ? fast.sums.at(key).total : 0;
                    // Rounding can move a sample across the clip range.
                    const double slack = key == "policy/clipped" ? 0.1 : 1e-3;
                    if (!(std::abs(total - sum.total) <= slack + 1e-2 * std::abs(sum.total))) {
                        fail(Fault::Work, "In %1, %2 adds up to %3, but to %4 with LibTorch on the CPU.",
                             recipe, key, total, sum.total);
                    }
                }
            }
        });
    }

    [[nodiscard]] Finding resume() const {
        return attempt(say("exact resume"), [this](Finding& /*finding*/) {
            const ScratchFolder folder;
            Workspace workspace(folder.path, Workspace::Access::Create);
            Queue queue(workspace, platform_);
            const auto digestAfter = [&](Launch launch) {
                const Id id = queue.submit(launch).id;
                queue.waitUntilIdle(std::chrono::minutes(1));
                const Run run = readRun(workspace, id);
                const std::optional<Checkpoint> newest =
                    newestSound(workspace.catalog(), lineOf(workspace.catalog(), run));
                if (run.state == RunState::Failed || !newest) {
                    fail(Fault::Work, "The run failed. %1", run.note);
                }
                return newest->digest;
            };
            const Recipe recipe = loadRecipe(recipes[0]);
            const Hash straight = digestAfter(planStart(platform_, recipe, {"straight", device_, smallRun}));
            digestAfter(planStart(platform_, recipe, {"stopped", device_, smallRun, 195}));
            if (straight !=
                digestAfter(planResume(workspace, platform_, resolveReference(workspace, "stopped"),
                                       {.device = device_}))) {
                fail(Fault::Work,
                     "A run that was stopped and resumed ends in another state than a straight one.");
            }
        });
    }

    [[nodiscard]] Finding speed(std::int64_t environments, std::chrono::milliseconds timeEach) const {
        return attempt(say("speed, %1 environments", environments), [&](Finding& finding) {
            const Settings settings =
                settingsOf(recipes[0], {{"env.count", environments}, {"steps", std::int64_t{1} << 40}});
            finding.environments = environments;
            if (type_.memoryNeeded(settings) >
                static_cast<double>(chooseDevice(*platform_.devices, device_, false).freeBytes)) {
                finding.detail = say("left out, for want of free memory");
                return;
            }
            finding.stepsPerSecond = rate(settings, paths_.front(), timeEach);
            finding.referenceStepsPerSecond = rate(settings, paths_.back(), timeEach);
            finding.detail =
                say("%1 steps/s with %2, %3 with %4: %5x", shortNumber(finding.stepsPerSecond, 3),
                    paths_.front(), shortNumber(finding.referenceStepsPerSecond, 3), paths_.back(),
                    shortNumber(finding.stepsPerSecond / finding.referenceStepsPerSecond, 3));
        });
    }

    [[nodiscard]] const std::string& fastPath() const { return paths_.front(); }

private:
    struct Result {
        std::string state;
        Sums sums;
    };

    [[nodiscard]] Settings settingsOf(const char* recipe, const Settings& changes) const {
        return loadRecipe(recipe).resolve(type_.schema).with(changes);
    }

    static NamedTensors kernelResults(at::Device device) {
        constexpr std::int64_t count = 300;
        constexpr std::int64_t steps = 20;
        const RandomStream random(1, "check");
        DeviceClock clock(3, device);
        clock.set({1000, 7}, 1e-3);
        NamedTensors results = {{"Adam", clock.factors()},
                                {say("shuffling"), shuffledIndices(random, clock.updates(), 10'001, device)}};
        for (const EnvironmentSpec& spec : environmentSpecs()) {
            results.emplace_back(
                say("random numbers"),
                ActorCritic(spec, {}, 1, device).noise(random, clock.step(), 2, count).detach());
            Environments environments(spec, count, random, 0, device);
            const Trajectory seen = environments.emptyTrajectory(steps);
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

    [[nodiscard]] Result train(const char* recipe, const std::string& device, const std::string& path) const {
        const Settings settings = settingsOf(recipe, smallRun);
        Learner learner(platform_, type_, settings, device, path);
        while (learner.progress.step < settings.integer("steps")) {
            learner.trainer->advance(learner.progress);
        }
        Result result{.sums = learner.trainer->closeWindow().sums()};
        Snapshot snapshot;
        learner.state.capture(snapshot);
        for (const Snapshot::Array& array : snapshot.arrays) {
            std::ranges::for_each(array.blocks, [&](Bytes block) { result.state += textOf(block); });
        }
        return result;
    }

    [[nodiscard]] double rate(const Settings& settings, const std::string& path,
                              std::chrono::milliseconds time) const {
        Learner learner(platform_, type_, settings, device_, path);
        Trainer& trainer = *learner.trainer;
        // A GPU warms up in the first iteration, and captures in the second.
        for (int i = 0; i < (device_ == "cpu" ? 1 : 3); ++i) {
            trainer.advance(learner.progress);
        }
        trainer.catchUp();
        const std::int64_t first = learner.progress.step;
        const Clock::time_point start = Clock::now();
        do {
            trainer.advance(learner.progress);
        } while (Clock::now() - start < time);
        trainer.catchUp();
        return static_cast<double>(learner.progress.step - first) /
               std::chrono::duration<double>(Clock::now() - start).count();
    }

    Platform platform_; ///< Without faultOf, which would hide a fast path that fails.
    const TrainerType& type_;
    std::string device_;
    std::vector<std::string> paths_;
};

} // namespace

void checkDevice(const Platform& platform, const DeviceInfo& device, const std::vector<std::int64_t>& batches,
                 std::chrono::milliseconds timeEach, const std::function<void(const Finding&)>& report) {
    const Examiner examiner(platform, device);
    if (!device.isCpu()) {
        report(examiner.kernels());
    }
    report(examiner.agreement());
    report(examiner.resume());
    for (const std::int64_t environments : batches) {
        report(examiner.speed(environments, timeEach));
    }
}

std::function<std::string(const DeviceInfo&, const std::string& path)> firstUseCheck(Platform platform) {
    struct Memory {
        std::mutex mutex;
        std::set<std::pair<std::string, std::string>> passed;
    };
    return [platform = std::move(platform), memory = std::make_shared<Memory>()](const DeviceInfo& device,
                                                                                 const std::string& path) {
        if (device.isCpu()) {
            return std::string();
        }
        const std::scoped_lock lock(memory->mutex);
        if (memory->passed.contains({device.model, path})) {
            return std::string();
        }
        const Examiner examiner(platform, device);
        Finding finding = examiner.kernels();
        if (finding.passed && path == examiner.fastPath()) {
            finding = examiner.agreement();
        }
        // A failed test is tried again at the next launch: the GPU may only have been full.
        if (finding.passed) {
            memory->passed.emplace(device.model, path);
        }
        return finding.detail;
    };
}

} // namespace espalier
