#include "engine/devices/capture_gate.h"
#include "engine/devices/cuda_module.h"
#include "engine/devices/nvml.h"
#include "engine/nn/tensor_state.h"
#include "engine/trainers/device_check.h"
#include "tests/support/stand_in_device.h"
#include "tests/support/testing.h"
#include "tests/support/trainer_lab.h"

#include <ATen/Parallel.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/ones.h>

using namespace espalier;
using namespace espalier::test;

namespace {

/// Graphs give the eager path's bits and, to within rounding, the CPU's numbers. They resume exactly, and a
/// checkpoint moves to the CPU and back.
void compareWithCpu(TrainerLab& lab, const std::string& device) {
    const std::string more = "steps=768 eval.every_steps=500 eval.episodes=2 ";
    lab.startSmall("cpu", "cpu", more + "compute.path=libtorch");
    const Run straight = lab.startSmall("straight", device, more);
    QCOMPARE(straight.note, "");
    QCOMPARE(straight.head.fingerprint.text("path"), "graphs");
    QCOMPARE(lab.difference("straight", "cpu", 2e-3), "");

    lab.startSmall("eager", device, more + "compute.path=eager");
    lab.startSmall("halting", device, more, 384);
    const Run toCpu = lab.train(planFork(
        lab.workspace, lab.platform, resolveReference(lab.workspace, "halting"), {"moved", "cpu", {}, 512}));
    VERIFY_CONTAINS(toCpu.head.inexact, "path was graphs and is now fused");
    const Run back = lab.train(planResume(lab.workspace, lab.platform,
                                          resolveReference(lab.workspace, "moved"), {.device = device}));
    VERIFY_CONTAINS(back.head.inexact, "gpu was none");
    QCOMPARE(lab.difference("moved", "straight", 2e-3), "");
    lab.resume("halting");
    for (const char* run : {"eager", "halting"}) {
        QCOMPARE(lab.digest(run), lab.digest("straight"));
        QCOMPARE(lab.metrics(run), lab.metrics("straight"));
    }
}

void passesItsCheck(const Platform& platform, const std::string& device) {
    std::vector<Finding> findings;
    checkDevice(platform, chooseDevice(*platform.devices, device, false), {2}, {},
                [&](const Finding& finding) { findings.push_back(finding); });
    QCOMPARE(findings.size(), device == "cpu" ? 3U : 4U);
    for (const Finding& finding : findings) {
        QVERIFY2(finding.passed, finding.detail.c_str());
    }
    QVERIFY(findings.back().stepsPerSecond > 0 && findings.back().referenceStepsPerSecond > 0);
}

void addRecipes() {
    QTest::addColumn<QString>("recipe");
    for (const Recipe& recipe : ppoRecipes()) {
        QTest::newRow(recipe.name.c_str()) << recipe.name.c_str();
    }
}

} // namespace

class DevicesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { QVERIFY(standInPlatform().devices->list().front().isCpu()); }

    void aThreadKeepsItsOwnCountOfThreads() {
        const Devices& devices = *builtinPlatform().devices;
        int count = 0;
        std::thread([&] {
            std::ignore = devices.enter("cpu", 1);
            std::thread([&] { std::ignore = devices.enter("cpu", 2); }).join();
            count = at::get_num_threads();
        }).join();
        QCOMPARE(count, 1);
    }

    void theStandInIsStrict() {
        const at::Tensor there = at::ones({2}, at::Device(standIn));
        QVERIFY_THROWS_EXCEPTION(c10::Error, static_cast<void>(there.add(at::ones({2}))));
        const std::int64_t before = standInCounts().readBacks;
        QCOMPARE(there.add(there).sum().item<int>(), 4);
        QCOMPARE(standInCounts().readBacks, before + 1);

        const Accelerator& device = *acceleratorOf(there.device());
        QVERIFY_THROWS_EXCEPTION(c10::Error, std::ignore = device.capture([&] { there.sum().item<int>(); }));
        QVERIFY_THROWS_EXCEPTION(c10::Error,
                                 std::ignore = device.capture([&] { there.copy_(at::ones({2})); }));
        int amount = 3;
        const auto replay = device.capture([&] { there.add_(there.mul(amount)); });
        QCOMPARE(there.sum().item<int>(), 2);
        amount = 100;
        replay();
        replay();
        QCOMPARE(there.sum().item<int>(), 2 * 4 * 4);
    }

    void eachRecipeRunsOnTheStandIn_data() { addRecipes(); }

    void eachRecipeRunsOnTheStandIn() {
        QFETCH(const QString, recipe);
        TrainerLab lab(recipe.toStdString(), standInPlatform());
        compareWithCpu(lab, standIn);

        for (const std::string path : {"graphs", "eager"}) {
            Learner learner(lab.platform, lab.platform.trainer(lab.recipe.trainer), lab.run("cpu").settings,
                            standIn, path);
            const StandInCounts before = standInCounts();
            ClosedWindow window;
            for (int i = 0; i < 3; ++i) {
                learner.trainer->advance(learner.progress);
                window = learner.trainer->closeWindow();
            }
            QCOMPARE(standInCounts().readBacks, before.readBacks);
            QCOMPARE(standInCounts().uploads, before.uploads);
            QCOMPARE(standInCounts().replays, before.replays + (path == "graphs" ? 4 : 0));
            QVERIFY(window.late);
            QCOMPARE(window.sums().at("loss/value").count, 4);
        }
    }

    void eachRecipeRunsOnAGpu_data() { addRecipes(); }

    void eachRecipeRunsOnAGpu() {
        if (cuda().module == nullptr) {
            QSKIP(cuda().whyNot.c_str());
        }
        QFETCH(const QString, recipe);
        TrainerLab lab(recipe.toStdString());
        compareWithCpu(lab, "cuda:0");
    }

    void theCpuAndTheStandInPassTheirCheck() {
        passesItsCheck(standInPlatform(), "cpu");
        passesItsCheck(standInPlatform(), standIn);
    }

    void aGpuPassesItsCheck() {
        if (cuda().module == nullptr) {
            QSKIP(cuda().whyNot.c_str());
        }
        passesItsCheck(builtinPlatform(), "cuda:0");
    }

    void halfPrecisionAndALargeEvaluationRunOnTheDevice() {
        TrainerLab lab("ppo-cartpole", standInPlatform());
        const std::string more =
            "compute.precision=bf16 model.hidden=300,300 eval.every_steps=1e6 eval.episodes=30 steps=384";
        lab.startSmall("cpu", "cpu", more);
        lab.startSmall("there", standIn, more);
        QCOMPARE(lab.metrics("there"), lab.metrics("cpu"));
    }

    void aRuleOnLateMetricsFinishesAtTheSameStepAsOnTheCpu() {
        TrainerLab lab("ppo-cartpole", standInPlatform());
        const std::string rule = "steps=2000 stop.metric=episode/return stop.at=5";
        QCOMPARE(lab.startSmall("cpu", "cpu", rule).progress.step, 256);
        QCOMPARE(lab.startSmall("there", standIn, rule).progress.step, 256);
    }

    /// The stand-in undoes all that changed in its memory during a capture, so a run that moved meanwhile
    /// would show.
    void runsStandStillWhileAnotherCaptures() {
        TrainerLab lab("ppo-cartpole", standInPlatform());
        lab.startSmall("lone", standIn, "steps=5120");
        Queue queue(lab.workspace, lab.platform);
        for (const char* name : {"beside", "a", "b", "c"}) {
            Launch launch =
                lab.planSmall(name, standIn, std::string(name) == "beside" ? "steps=5120" : "seed=2");
            queue.submit(launch);
        }
        QVERIFY(queue.waitUntilIdle(std::chrono::minutes(2)));
        QCOMPARE(lab.digest("beside"), lab.digest("lone"));
        QCOMPARE(lab.digest("a"), lab.digest("c"));
    }

    void theGateLetsOneThreadAtATimeBeAlone() {
        CaptureGate& gate = CaptureGate::instance();
        std::atomic<int> moving = 0;
        std::atomic<int> crowded = 0;
        std::vector<std::jthread> threads;
        for (int thread = 0; thread < 4; ++thread) {
            threads.emplace_back([&, thread] {
                for (int i = 0; i < 2000; ++i) {
                    const std::shared_ptr<void> inside = gate.enter();
                    const auto move = [&](bool alone) {
                        const int others = moving++;
                        std::this_thread::yield();
                        crowded += --moving + others > 0 && alone ? 1 : 0;
                    };
                    move(false);
                    (i + thread) % 5 == 0 ? gate.alone([&] { move(true); }) : gate.giveWay();
                    move(false);
                }
            });
        }
        threads.clear();
        QCOMPARE(crowded.load(), 0);
    }

    void aLargeTensorIsSavedInChunks() {
        const at::Tensor values = at::arange(2'500'001, at::kInt);
        StateRegistry state;
        trackTensor(state, "values", values.to(at::Device(standIn)));
        const std::int64_t before = standInCounts().readBacks;
        Snapshot snapshot;
        state.capture(snapshot);
        QCOMPARE(standInCounts().readBacks, before + 3);
        QCOMPARE(std::memcmp(snapshot.arrays.at(0).blocks.at(0).data(), values.data_ptr(), values.nbytes()),
                 0);
    }

    void aGpusLoadIsMeasuredAndRecorded() {
        const Nvml nvml(besideThisProgram("libfake-nvml.so").toStdString());
        const auto measured = [](const Nvml& library, const char* uuid) {
            DeviceInfo gpu{.freeBytes = 5};
            library.measure(uuid, gpu);
            return say("%1 %2 %3", gpu.freeBytes, gpu.usedBytes.value_or(0), joined(gpu.load()));
        };
        QCOMPARE(measured(nvml, "GPU-whole"), "70,000,000,000 9,000,000,000 93% busy, 61 °C");
        QCOMPARE(measured(nvml, "GPU-partitioned"), "5 0 61 °C");
        QCOMPARE(measured(nvml, "GPU-absent"), "5 0 ");
        QCOMPARE(measured(Nvml("/nowhere.so"), "GPU-whole"), "5 0 ");

        TrainerLab lab("ppo-cartpole", standInPlatform());
        lab.startSmall("there", standIn);
        lab.startSmall("cpu", "cpu");
        QCOMPARE(lab.points("there", "system/gpu_utilization").at(0).mean, 87.0);
        QCOMPARE(lab.points("there", "system/gpu_memory").at(0).mean, 1e9);
        QCOMPARE(lab.points("there", "system/gpu_temperature").at(0).mean, 61.0);
        QVERIFY(lab.points("cpu", "system/gpu_memory").empty());
    }

    void theCudaModuleLinksAndExplainsAMissingGpu() {
        VERIFY_CONTAINS(loadCudaModule("/nowhere/libespalier-cuda.so").whyNot, "has no CUDA part");
        const Path file = besideThisProgram("libespalier-cuda.so").toStdString();
        if (!std::filesystem::exists(file)) {
            QSKIP("This build has no CUDA module.");
        }
        // Reaching CUDA's own answer means that every symbol was resolved.
        const Cuda loaded = loadCudaModule(file);
        QVERIFY2(loaded.module != nullptr || loaded.whyNot.starts_with("CUDA "), loaded.whyNot.c_str());
    }

    void smallNetworksPreferTheCpu() {
        const TrainerType& ppo = builtinPlatform().trainer("ppo");
        for (const Recipe& recipe : builtinRecipes()) {
            const TrainerType& type = builtinPlatform().trainer(recipe.trainer);
            QVERIFY2(recipe.trainer == "selfplay" || type.prefersCpu(recipe.resolve(type.schema)),
                     recipe.name.c_str());
        }
        QVERIFY(!ppo.prefersCpu(ppo.schema.resolve(changes("env.count=4096"))));
        QVERIFY(!ppo.prefersCpu(ppo.schema.resolve(changes("model.hidden=1024,1024"))));
    }
};

ESPALIER_SUITE(DevicesTest)
#include "devices_test.moc"
