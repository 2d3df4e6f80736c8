#include "engine/trainers/device_check.h"
#include "tests/support/stand_in_device.h"
#include "tests/support/testing.h"
#include "tests/support/trainer_lab.h"

using namespace espalier;
using namespace espalier::test;

namespace {

struct LateAndInfinite final : Trainer {
    void advance(Progress& progress) override {
        if (progress.step == 2400) {
            throw std::bad_alloc();
        }
        progress.step += 100;
    }
    [[nodiscard]] Sums windowSums() const override {
        return {{"loss/value", {INFINITY, INFINITY, INFINITY, 1}}};
    }
    void setWindowSums(const Sums& /*sums*/) override {}
    ClosedWindow closeWindow() override { return {Trainer::closeWindow().sums, true}; }
    [[nodiscard]] Samples evaluate(std::int64_t /*step*/, std::int64_t /*episodes*/) const override {
        return {};
    }
};

} // namespace

/// What a user is told when a GPU misbehaves.
class GpuFaultsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theFirstUseFallsBackWhenGraphsFail() {
        for (const auto& [fault, cause] :
             {std::pair{&standInFaults().cannotCapture, "operation not permitted"},
              {&standInFaults().replaysHalf, "in different states"}}) {
            TrainerLab lab("ppo-cartpole", standInPlatform());
            *fault = true;
            const Run run = lab.startSmall("run", standIn);
            QVERIFY(run.state == RunState::Finished);
            QCOMPARE(run.head.fingerprint.text("path"), "eager");
            VERIFY_CONTAINS(joined(lab.notices), "the slower path 'eager', because 'graphs' failed its test");
            VERIFY_CONTAINS(joined(lab.notices), cause);
            VERIFY_REFUSED(cause, lab.planSmall("insists", standIn, "compute.path=graphs"));
        }
    }

    void onlyTheFirstUseIsTested() {
        const TrainerLab lab("ppo-cartpole", standInPlatform());
        const auto replaysOfPlanning = [&] {
            const std::int64_t before = standInCounts().replays;
            std::ignore = lab.planSmall("run", standIn);
            return standInCounts().replays - before;
        };
        QVERIFY(replaysOfPlanning() > 0);
        QCOMPARE(replaysOfPlanning(), 0);
    }

    void aGpuThatComputesWronglyIsRefusedAndFailsItsCheck() {
        const TrainerLab lab("ppo-cartpole", standInPlatform());
        standInFaults().skipsShuffles = true;
        VERIFY_REFUSED("The kernel for shuffling gives other numbers", lab.planSmall("run", standIn));
        std::string verdicts;
        checkDevice(lab.platform, lab.platform.devices->list().back(), {}, {},
                    [&](const Finding& finding) { verdicts += finding.passed ? '+' : '-'; });
        QCOMPARE(verdicts, "--+");
    }

    void runningOutOfMemoryFailsOneRunAndSaysWhatToShrink() {
        TrainerLab lab("ppo-cartpole", standInPlatform());
        lab.platform.faultOf = Platform().faultOf;
        standInFaults().largestAllocation = 500'000;
        Queue queue(lab.workspace, lab.platform);
        for (const auto& [name, settings] :
             {std::pair{"beside", "steps=2048"},
              {"wide", "model.hidden=600,600"},
              {"long", "env.count=2000 ppo.minibatches=8"},
              {"whole", "env.count=16 model.hidden=64,64,64 ppo.rollout_steps=200 ppo.minibatches=1"}}) {
            Launch launch = lab.planSmall(name, standIn, settings);
            queue.submit(launch);
        }
        QVERIFY(queue.waitUntilIdle(std::chrono::minutes(2)));
        QVERIFY(lab.run("beside").state == RunState::Finished);
        VERIFY_CONTAINS(lab.run("wide").note,
                        "Out of memory. Most of it is for the weights: make model.hidden narrower");
        VERIFY_CONTAINS(lab.run("long").note, "lower ppo.rollout_steps or env.count");
        VERIFY_CONTAINS(lab.run("whole").note, "raise ppo.minibatches");
    }

    void aLateMetricThatStaysInfiniteIsExaminedOnce() {
        TrainerLab lab("ppo-cartpole", standInPlatform());
        TrainerType& type = lab.platform.trainers.front();
        type.make = [](const Setup& /*setup*/) { return std::make_unique<LateAndInfinite>(); };
        lab.platform.faultOf = Platform().faultOf;
        lab.startSmall("run", standIn, "steps=2000 checkpoint.keep_last=100");
        QCOMPARE(lab.steps("run"), Steps({300, 2000}));

        // Nor is the last window lost when the iteration after it fails.
        lab.startSmall("failing", standIn, "steps=3000");
        QCOMPARE(lab.points("failing", "loss/value").back().at.step, 2400);
    }

    void aLostGpuFailsItsRunsWhichANewProcessResumesExactly() {
        TrainerLab lab("ppo-cartpole", standInPlatform());
        const std::string endless = "steps=1e9 checkpoint.every_steps=256 metrics.every_steps=1000";
        std::atomic<int> stranded = 0;
        {
            Queue queue(lab.workspace, lab.platform, [&](const Run& /*run*/, const Outcome& outcome) {
                stranded += outcome.needsNewProcess ? 1 : 0;
            });
            for (const auto& [name, device] :
                 {std::pair{"a", standIn}, {"b", standIn}, {"waiting", standIn}, {"cpu", "cpu"}}) {
                Launch launch = lab.planSmall(name, device, endless);
                queue.submit(launch);
            }
            QTRY_VERIFY_WITH_TIMEOUT(!lab.steps("a").empty() && !lab.steps("b").empty(), 60'000);
            standInFaults().lost = true;
            QTRY_COMPARE_WITH_TIMEOUT(stranded.load(), 3, 60'000);
            QVERIFY(lab.run("cpu").state == RunState::Running);
        }
        VERIFY_CONTAINS(lab.run("a").note,
                        "CUDA unusable in this process, for every run in it: an illegal memory access");
        VERIFY_REFUSED("Start Espalier again", lab.resume("a"));

        lab.platform = standInPlatform();
        const std::int64_t until = lab.steps("a").back() + 256;
        QCOMPARE(lab.resume("a", "", until).head.inexact, "");
        lab.startSmall("straight", standIn, endless, until);
        QCOMPARE(lab.digest("a"), lab.digest("straight"));
        QCOMPARE(lab.metrics("a"), lab.metrics("straight"));
    }
};

ESPALIER_SUITE(GpuFaultsTest)
#include "gpu_faults_test.moc"
