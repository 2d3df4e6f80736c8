#include "engine/devices/cuda_module.h"
#include "engine/history/metrics.h"
#include "engine/run/evaluation.h"
#include "engine/run/learner.h"
#include "tests/support/stand_in_device.h"
#include "tests/support/testing.h"
#include "tests/support/trainer_lab.h"

using namespace espalier;
using namespace espalier::test;

namespace {

void addCases() {
    QTest::addColumn<QString>("recipe");
    QTest::addColumn<QString>("settings");
    const auto add = [](const char* recipe, const char* settings) {
        QTest::addRow("%s %s", recipe, settings)
            << recipe << QString("eval.every_steps=300 ") + settings + " ";
    };
    for (const Recipe& recipe : builtinRecipes()) {
        if (recipe.trainer != "ppo" && recipe.trainer != "selfplay") {
            add(recipe.name.c_str(), "");
        }
    }
    add("dqn-cartpole", "dqn.double=no dqn.dueling=yes dqn.n_step=1 replay.prioritized=yes");
    add("dqn-cartpole", "act.lag=3 train.batch_size=131 optimizer.freeze=q.0");
    add("c51-cartpole", "dqn.dueling=yes replay.prioritized=yes c51.atoms=7");
    add("sac-pendulum", "act.lag=1 replay.prioritized=yes train.batch_size=131");
    add("table-mlp", "data.target=area model.dropout=0 optimizer.kind=sgd optimizer.max_grad_norm=1");
    add("fashion-cnn", "model.dropout=0");
}

/// To within rounding it has the CPU's numbers, and it resumes exactly.
void compareWithCpu(TrainerLab& lab, const std::string& device, const std::string& settings) {
    lab.startSmall("cpu", "cpu", settings + "compute.path=libtorch");
    QCOMPARE(lab.startSmall("straight", device, settings).note, "");
    QCOMPARE(lab.difference("straight", "cpu", 5e-3), "");
    lab.startSmall("halting", device, settings, 288);
    QCOMPARE(lab.resume("halting").head.inexact, "");
    QCOMPARE(lab.digest("halting"), lab.digest("straight"));
    QCOMPARE(lab.metrics("halting"), lab.metrics("straight"));
}

/// Over three iterations, after the warm-up.
StandInCounts trafficOf(TrainerLab& lab, const Run& run) {
    const TrainerType& type = lab.platform.trainer(run.trainer);
    Learner learner(lab.platform, type, run.settings, standIn, "eager");
    Host host{lab.workspace, type, run, true};
    learner.trainer->begin(host, nullptr);
    learner.progress.step = 64;
    const StandInCounts before = standInCounts();
    for (int i = 0; i < 3; ++i) {
        learner.trainer->advance(learner.progress);
        std::ignore = learner.trainer->closeWindow();
    }
    return {standInCounts().readBacks - before.readBacks, standInCounts().uploads - before.uploads,
            learner.progress.updates};
}

} // namespace

/// What must hold for each trainer beside PPO, in each of its variants.
class TrainersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stopsAndUnchangedForksLeaveNoTrace_data() { addCases(); }

    void stopsAndUnchangedForksLeaveNoTrace() {
        QFETCH(const QString, recipe);
        QFETCH(const QString, settings);
        TrainerLab lab(recipe.toStdString());
        const Run straight = lab.startSmall(
            "straight", "cpu", settings.toStdString() + "checkpoint.every_steps=96 checkpoint.keep_last=9");
        QVERIFY2(straight.state == RunState::Finished && straight.progress.updates > 0,
                 straight.note.c_str());
        lab.startSmall("halting", "cpu", settings.toStdString(), 0);
        for (const std::int64_t step : {32, 160, 224, 416, 512}) {
            lab.resume("halting", "", step);
        }
        lab.fork("straight@384", "fork");
        for (const char* run : {"halting", "fork"}) {
            QCOMPARE(lab.digest(run), lab.digest("straight"));
            QCOMPARE(lab.metrics(run), lab.metrics("straight"));
        }
        for (const auto& [key, spread] :
             evaluateCheckpoint(lab.workspace, lab.platform, straight, lab.checkpoint("straight"), {})) {
            QCOMPARE(spread.mean, lab.points("straight", key).back().mean);
        }
        const Episode shown =
            playCheckpoint(lab.workspace, lab.platform, straight.id, lab.checkpoint("straight").id, {});
        QVERIFY(shown.frames.size() + shown.predictions.size() > 3);
    }

    void theFusedPathFollowsTheReference_data() { addCases(); }

    void theFusedPathFollowsTheReference() {
        QFETCH(const QString, recipe);
        QFETCH(const QString, settings);
        TrainerLab lab(recipe.toStdString());
        QCOMPARE(lab.startSmall("fused", "cpu", settings.toStdString() + "steps=160")
                     .head.fingerprint.text("path"),
                 "fused");
        lab.startSmall("reference", "cpu", settings.toStdString() + "steps=160 compute.path=libtorch");
        QCOMPARE(lab.difference("fused", "reference", 5e-3), "");
    }

    void eachRunsOnTheStandIn_data() { addCases(); }

    void eachRunsOnTheStandIn() {
        QFETCH(const QString, recipe);
        QFETCH(const QString, settings);
        TrainerLab lab(recipe.toStdString(), standInPlatform());
        compareWithCpu(lab, standIn, settings.toStdString() + "steps=352 ");
        const StandInCounts traffic = trafficOf(lab, lab.run("straight"));
        QCOMPARE(traffic.readBacks, 0);
        // Examples are on the host: their inputs and their targets go up once in an iteration.
        QCOMPARE(traffic.uploads, lab.recipe.trainer == "supervised" ? 6 : 0);
    }

    void eachRunsOnAGpu_data() { addCases(); }

    void eachRunsOnAGpu() {
        if (cuda().module == nullptr) {
            QSKIP(cuda().whyNot.c_str());
        }
        QFETCH(const QString, recipe);
        QFETCH(const QString, settings);
        TrainerLab lab(recipe.toStdString());
        compareWithCpu(lab, "cuda:0", settings.toStdString() + "steps=352 ");
    }

    void actingOnTheCpuWhileAGpuLearnsIsExact() {
        for (const char* recipe : {"dqn-cartpole", "sac-pendulum"}) {
            for (const std::string lag : {"0", "2"}) {
                TrainerLab lab(recipe, standInPlatform());
                compareWithCpu(lab, standIn, "act.device=cpu act.lag=" + lag + " ");
                // All that comes back is the weights, once in each of the six rounds.
                QCOMPARE(trafficOf(lab, lab.run("straight")).readBacks, 6);
            }
        }
    }

    void aGymnasiumEnvironmentTrainsOnTheStandIn() {
        for (const char* recipe : {"ppo-pendulum", "sac-pendulum"}) {
            TrainerLab lab(recipe, standInPlatform());
            compareWithCpu(lab, standIn,
                           "env.id=gymnasium:Pendulum-v1 env.python=" +
                               inSource(".deps/venv/bin/python").toStdString() + " ");
        }
    }

    void eachMetricIsDeclaredAndEachWeightIsNamed() {
        for (const Recipe& recipe : builtinRecipes()) {
            TrainerLab lab(recipe.name);
            const Run run = lab.startSmall("run", "cpu", "eval.every_steps=500");
            const TrainerType& type = lab.platform.trainer(run.trainer);
            for (const std::string& key : metricKeys(lab.catalog(), lineOf(lab.catalog(), run))) {
                QVERIFY2(key.starts_with("system/") ||
                             (type.metric(key) != nullptr && !type.metric(key)->help.empty()),
                         key.c_str());
            }
            std::vector<ArrayInfo> saved =
                Learner(lab.platform, type, run.settings, "cpu", "fused").state.arraysUnder("model/");
            std::erase_if(saved, [](const ArrayInfo& array) { return array.type > ElementType::F64; });
            QVERIFY2(std::ranges::is_permutation(saved, type.weights(run.settings)), recipe.name.c_str());
        }
    }

    void settingsThatCannotWorkAreRefused() {
        TrainerLab lab("dqn-cartpole");
        VERIFY_REFUSED("needs discrete actions, and those of Pendulum-v1 are continuous",
                       lab.plan("x", "env.id=Pendulum-v1"));
        VERIFY_REFUSED("A replay memory of 2,000,000,000 transitions takes 1.63 TB",
                       lab.plan("x", "env.id=Breakout-v1 replay.capacity=2e9"));
        VERIFY_REFUSED("must hold a round, which has 256 steps", lab.plan("x", "replay.capacity=100"));
        VERIFY_REFUSED("needs continuous actions",
                       TrainerLab("sac-pendulum").plan("x", "env.id=CartPole-v1"));
        VERIFY_REFUSED("must be above c51.min_value",
                       TrainerLab("c51-cartpole").plan("x", "c51.max_value=0"));
        VERIFY_REFUSED("Only CartPole-v1 has a scripted player",
                       TrainerLab("bcq-cartpole").plan("x", "env.id=Acrobot-v1"));
        VERIFY_REFUSED("Set data.path to a table", TrainerLab("table-mlp").plan("x"));
        VERIFY_REFUSED(
            "which this data does not give",
            TrainerLab("table-mlp").planSmall("x", "cpu", "data.target=area stop.metric=eval/accuracy"));
    }

    void divergenceFailsTheRunWithItsCause() {
        for (const char* recipe :
             {"dqn-cartpole", "c51-cartpole", "sac-pendulum", "bcq-cartpole", "table-mlp"}) {
            TrainerLab lab(recipe);
            const std::string priorities =
                lab.platform.trainer(lab.recipe.trainer).schema.find("replay.prioritized") != nullptr
                    ? "replay.prioritized=yes"
                    : "";
            lab.startSmall("run", "cpu", priorities, 128);
            VERIFY_CONTAINS(lab.resume("run", "optimizer.lr=1e30 optimizer.max_grad_norm=0").note,
                            "non-finite");
            QCOMPARE(lab.steps("run"), Steps({128}));
        }
    }
};

ESPALIER_SUITE(TrainersTest)
#include "trainers_test.moc"
