#include "engine/run/loop/learner.h"
#include "tests/support/emulated_gpu.h"
#include "tests/support/testing.h"
#include "tests/support/trainer_cases.h"
#include "tests/support/trainer_lab.h"

using namespace espalier;
using namespace espalier::test;

namespace {

/// To within rounding it has the CPU's numbers, and it resumes exactly.
void compareWithCpu(TrainerLab& lab, const std::string& settings) {
    lab.startSmall("cpu", "cpu", settings + "compute.path=libtorch");
    QCOMPARE(lab.startSmall("straight", gpu, settings).note, "");
    QVERIFY(joined(lab.notices).find("slower") == std::string::npos);
    QCOMPARE(lab.difference("straight", "cpu", 5e-3), "");
    lab.startSmall("halting", gpu, settings, 288);
    QCOMPARE(lab.resume("halting").head.inexact, "");
    QCOMPARE(lab.digest("halting"), lab.digest("straight"));
    QCOMPARE(lab.metrics("halting"), lab.metrics("straight"));
}

struct Traffic {
    std::int64_t launches;
    std::int64_t replays;
    std::int64_t readBacks;
    std::int64_t uploads;
    std::int64_t updates;
};

/// Over three iterations, after the warm-up and the capture.
Traffic trafficOf(TrainerLab& lab, const history::Run& run, const std::string& path) {
    const run::TrainerType& type = lab.registry.trainer(run.trainer);
    run::Learner learner(lab.registry, type, run.settings, gpu, path);
    run::TrainerContext context{lab.workspace, type, run, true};
    learner.trainer->begin(context, nullptr);
    learner.progress.step = 64;
    const auto advance = [&](int iterations) {
        for (int i = 0; i < iterations; ++i) {
            learner.trainer->advance(learner.progress);
        }
        const emulator::Counts counts = gpuCounts();
        return Traffic{counts.launches, counts.replays, counts.readBacks, counts.uploads,
                       learner.progress.updates};
    };
    const Traffic before = advance(2);
    const Traffic after = advance(3);
    return {after.launches - before.launches, after.replays - before.replays,
            after.readBacks - before.readBacks, after.uploads - before.uploads,
            after.updates - before.updates};
}

} // namespace

/// The paths that go through LibTorch's operators, on an emulated GPU.
class GpuTrainersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_EMULATOR(); }
    void cleanup() { QCOMPARE(gpuCounts().violations, 0); }

    void ppoReplaysGraphs_data() {
        QTest::addColumn<QString>("recipe");
        for (const Recipe& recipe : ppoRecipes()) {
            QTest::newRow(recipe.name.c_str()) << recipe.name.c_str();
        }
    }

    void ppoReplaysGraphs() {
        QFETCH(const QString, recipe);
        TrainerLab lab(recipe.toStdString());
        const std::string more = "steps=768 eval.every_steps=500 eval.episodes=2 compute.path=graphs ";
        compareWithCpu(lab, more);
        lab.startSmall("eager", gpu, more + "compute.path=eager");
        QCOMPARE(lab.digest("eager"), lab.digest("straight"));
        QCOMPARE(lab.metrics("eager"), lab.metrics("straight"));

        for (const std::string path : {"graphs", "eager"}) {
            const Traffic traffic = trafficOf(lab, lab.run("cpu"), path);
            QCOMPARE(traffic.readBacks + traffic.uploads, 0);
            QCOMPARE(traffic.replays, path == "graphs" ? 6 : 0);
        }
    }

    void eachOtherTrainerReplaysItsUpdates_data() { addTrainerCases(); }

    void eachOtherTrainerReplaysItsUpdates() {
        QFETCH(const QString, recipe);
        QFETCH(const QString, settings);
        TrainerLab lab(recipe.toStdString());
        const std::string more = settings.toStdString() + "steps=352 ";
        compareWithCpu(lab, more);
        QCOMPARE(lab.run("straight").head.fingerprint.text("path"), "graphs");

        // A line that began on the eager path stays on it, and so stays exact.
        lab.startSmall("eager", gpu, more + "compute.path=eager", 288);
        const history::Run resumed = lab.resume("eager", "compute.path=auto");
        QCOMPARE(resumed.head.fingerprint.text("path") + resumed.head.inexact, "eager");
        QCOMPARE(lab.difference("eager", "straight"), "");

        const Traffic traffic = trafficOf(lab, lab.run("straight"), "graphs");
        QCOMPARE(traffic.replays, traffic.updates);
        QCOMPARE(traffic.readBacks, 0);
        // Examples are on the host: their inputs and their targets go up once in an iteration.
        QCOMPARE(traffic.uploads, lab.recipe.trainer == "supervised" ? 6 : 0);
        QVERIFY(trafficOf(lab, lab.run("straight"), "eager").launches - traffic.launches >
                25 * traffic.updates);
    }

    void actingOnTheCpuWhileAGpuLearnsIsExact() {
        for (const char* recipe : {"dqn-cartpole", "sac-pendulum", "dreamer-pendulum"}) {
            for (const std::string lag : {"0", "2"}) {
                TrainerLab lab(recipe);
                compareWithCpu(lab, "act.device=cpu act.lag=" + lag + " ");
                // All that comes back is the weights, once in each round.
                QCOMPARE(trafficOf(lab, lab.run("straight"), "graphs").readBacks,
                         lab.recipe.trainer == "dreamer" ? 3 : 6);
            }
        }
    }

    void opponentsWithMemoryReplayAsGraphs() {
        TrainerLab lab("selfplay-connect4");
        compareWithCpu(lab, "model.memory=gru model.memory_units=6 ppo.sequence_steps=8 ");
    }

    void dreamerLearnsInHalfPrecision() {
        TrainerLab lab("dreamer-breakout");
        const std::string settings = "compute.precision=bf16 steps=192 ";
        QCOMPARE(lab.startSmall("straight", gpu, settings).note, "");
        lab.startSmall("halting", gpu, settings, 128);
        lab.resume("halting");
        QCOMPARE(lab.digest("halting"), lab.digest("straight"));
        lab.startSmall("full", "cpu", "steps=192");
        const auto loss = [&](const char* run) { return lab.points(run, "loss/observation").back().mean; };
        QVERIFY(std::abs(loss("straight") / loss("full") - 1) < 0.05);
    }

    void aGymnasiumEnvironmentTrains() {
        for (const char* recipe : {"ppo-pendulum", "sac-pendulum"}) {
            TrainerLab lab(recipe);
            compareWithCpu(lab, "env.id=gymnasium:Pendulum-v1 env.python=" +
                                    inSource(".deps/venv/bin/python").toStdString() + " ");
        }
    }

    void halfPrecisionAndALargeEvaluationRunOnTheDevice() {
        TrainerLab lab("ppo-cartpole");
        compareWithCpu(
            lab,
            "compute.precision=bf16 model.hidden=300,300 eval.every_steps=1e6 eval.episodes=30 steps=512 ");
        QCOMPARE(lab.run("straight").head.fingerprint.text("path"), "graphs");
        for (const char* recipe : {"dqn-breakout", "fashion-cnn"}) {
            TrainerLab other(recipe);
            compareWithCpu(other, "compute.precision=bf16 steps=352 ");
        }
    }

    /// The emulator refuses a wait for the whole device during another thread's capture.
    void runsStandStillWhileAnotherCaptures() {
        TrainerLab lab("ppo-cartpole");
        lab.startSmall("lone", gpu, "steps=2560 compute.path=graphs");
        run::Queue queue(lab.workspace, lab.registry);
        for (const auto& [name, settings] : {std::pair{"beside", "steps=2560 compute.path=graphs"},
                                             {"a", "seed=2 compute.path=graphs"},
                                             {"fused", "steps=2560"},
                                             {"c", "seed=2 compute.path=graphs"}}) {
            run::Launch launch = lab.planSmall(name, gpu, settings);
            queue.submit(launch);
        }
        QVERIFY(queue.waitUntilIdle(std::chrono::minutes(2)));
        QCOMPARE(lab.digest("beside"), lab.digest("lone"));
        QCOMPARE(lab.digest("a"), lab.digest("c"));
        QCOMPARE(lab.difference("fused", "lone", 5e-3), "");
    }
};

ESPALIER_SUITE(GpuTrainersTest)
#include "gpu_trainers_test.moc"
