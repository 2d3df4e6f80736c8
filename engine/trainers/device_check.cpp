#include "engine/trainers/device_check.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoints.h"
#include "engine/history/runs/runs.h"
#include "engine/run/queue/queue.h"
#include "engine/store/scratch_folder.h"
#include "engine/trainers/path_tests.h"

namespace espalier::trainers {
namespace {

/// Runs one test. A test reports a fault by throwing.
Finding attempt(const std::string& test, const std::function<void(Finding&)>& body) {
    Finding finding{test};
    try {
        body(finding);
    } catch (...) {
        finding = {test, false, run::explainFailure()};
    }
    return finding;
}

/// Trains ppo-cartpole as a user would, in a workspace that is thrown away.
class Examiner {
public:
    Examiner(const run::Registry& registry, const run::DeviceInfo& device)
        : registry_{registry.trainers, registry.devices}, device_(device.name),
          workspace_(folder_.path, history::Workspace::Access::Create),
          queue_(workspace_, registry_, {}, run::Queue::Scope::Private) {}

    void resume() {
        const auto digestAfter = [&](run::Launch launch) {
            const RunId id = queue_.submit(launch).id;
            queue_.waitUntilIdle(std::chrono::minutes(1));
            return history::newestValid(workspace_.catalog(), healthy(id))
                .value_or(history::Checkpoint())
                .digest;
        };
        const Hash straight =
            digestAfter(run::planStart(registry_, recipe_, {"straight", device_, smallPpoRun()}));
        digestAfter(run::planStart(registry_, recipe_, {"stopped", device_, smallPpoRun(), 1}));
        if (straight == Hash() ||
            straight != digestAfter(run::planResume(workspace_, registry_,
                                                    history::resolveReference(workspace_, "stopped"),
                                                    {.device = device_}))) {
            fail(Fault::Work,
                 "A run that was stopped and resumed ends in another state than a straight one.");
        }
    }

    void time(Finding& finding, const std::vector<std::string>& paths, std::chrono::milliseconds timeEach) {
        const Settings changes = {{"env.count", finding.environments}, {"steps", std::int64_t{1} << 40}};
        const run::TrainerType& type = registry_.trainer(recipe_.trainer);
        const Settings settings = recipe_.resolve(type.schema).with(changes);
        const std::int64_t rollout = finding.environments * settings.integer("ppo.rollout_steps");
        if (type.memoryNeeded(settings) >
            static_cast<double>(run::chooseDevice(*registry_.devices, device_, false).freeBytes)) {
            finding.detail = i18n("left out, for want of free memory");
            return;
        }
        if (bestSpeed_ > 0 && static_cast<double>(rollout) / bestSpeed_ > 1.5) {
            finding.detail = i18n("left out, because it would take too long");
            return;
        }
        std::vector<std::string> figures;
        for (const std::string& path : paths) {
            const double speed = speedOf(changes.with({{"compute.path", path}}), rollout, timeEach);
            bestSpeed_ = std::max(bestSpeed_, speed);
            finding.speeds.emplace_back(path, speed);
            figures.push_back(i18n("%1 steps/s with %2", shortNumber(speed, 3), path));
        }
        finding.detail = joined(figures);
    }

private:
    history::Run healthy(const RunId& id) {
        history::Run run = history::readRun(workspace_, id);
        if (run.state == history::RunState::Failed) {
            fail(Fault::Work, "The run failed. %1", run.note);
        }
        return run;
    }

    double speedOf(const Settings& changes, std::int64_t rollout, std::chrono::milliseconds time) {
        run::Launch launch = run::planStart(registry_, recipe_, {{}, device_, changes});
        const RunId id = queue_.submit(launch).id;
        const auto progressOnce = [&](std::int64_t step, double seconds) {
            for (;; queue_.waitUntilIdle(std::chrono::milliseconds(20))) {
                if (const history::Progress at = healthy(id).progress;
                    at.step >= step && at.seconds >= seconds) {
                    return at;
                }
            }
        };
        // A GPU warms up in the first iteration, and captures in the second.
        const history::Progress first = progressOnce((device_ == "cpu" ? 1 : 3) * rollout, 0);
        const history::Progress last =
            progressOnce(first.step + 1, first.seconds + std::chrono::duration<double>(time).count());
        queue_.stopAll();
        queue_.waitUntilIdle(std::chrono::minutes(1));
        return static_cast<double>(last.step - first.step) / (last.seconds - first.seconds);
    }

    const run::Registry registry_; ///< Leaves out faultOf, which would hide a fast path that fails.
    const Recipe recipe_ = loadRecipe("ppo-cartpole");
    const std::string device_;
    const store::ScratchFolder folder_;
    history::Workspace workspace_;
    run::Queue queue_;
    double bestSpeed_ = 0;
};

} // namespace

void checkDevice(const run::Registry& registry, const run::DeviceInfo& device,
                 const std::vector<std::int64_t>& batches, std::chrono::milliseconds timeEach,
                 const std::function<void(const Finding&)>& report) {
    const run::TrainerType& ppo = registry.trainer("ppo");
    const std::vector<std::string> paths = ppo.paths(ppo.schema.resolve({}), device.isCpu());
    if (!device.isCpu()) {
        report(
            attempt(i18n("kernels against the host"), [&](Finding&) { testKernels(registry, device.name); }));
    }
    for (const std::string& path : std::span(paths).first(paths.size() - 1)) {
        report(attempt(i18n("%1 against %2", path, path == "fused" ? "libtorch" : "eager"),
                       [&](Finding&) { testPath(registry, device.name, path); }));
    }
    Examiner examiner(registry, device);
    report(attempt(i18n("exact resume"), [&](Finding&) { examiner.resume(); }));
    for (const std::int64_t environments : batches) {
        report(attempt(i18n("speed, %1 environments", environments), [&](Finding& finding) {
            finding.environments = environments;
            examiner.time(finding, paths, timeEach);
        }));
    }
}

} // namespace espalier::trainers
