#include "engine/history/series/metrics.h"
#include "engine/run/loop/learner.h"
#include "engine/run/reproduce/evaluation.h"
#include "tests/support/testing.h"
#include "tests/support/trainer_cases.h"
#include "tests/support/trainer_lab.h"

using namespace espalier;
using namespace espalier::test;

/// What must hold for each trainer beside PPO, in each of its variants.
class TrainersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stopsAndUnchangedForksLeaveNoTrace_data() { addTrainerCases(); }

    void stopsAndUnchangedForksLeaveNoTrace() {
        QFETCH(const QString, recipe);
        QFETCH(const QString, settings);
        TrainerLab lab(recipe.toStdString());
        const history::Run straight = lab.startSmall(
            "straight", "cpu", settings.toStdString() + "checkpoint.every_steps=96 checkpoint.keep_last=9");
        QVERIFY2(straight.state == history::RunState::Finished && straight.progress.updates > 0,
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
             run::evaluateCheckpoint(lab.workspace, lab.registry, straight, lab.checkpoint("straight"), {})) {
            QCOMPARE(spread.mean, lab.points("straight", key).back().mean);
        }
        const Episode shown =
            run::playCheckpoint(lab.workspace, lab.registry, straight.id, lab.checkpoint("straight").id, {});
        QVERIFY(shown.frames.size() + shown.predictions.size() > 3);
    }

    void theFusedPathFollowsTheReference_data() { addTrainerCases(); }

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

    void halfPrecisionComesNearAndResumesExactly() {
        for (const char* recipe :
             {"dqn-breakout", "sac-pendulum", "bcq-cartpole", "fashion-cnn", "dreamer-breakout"}) {
            TrainerLab lab(recipe);
            const history::Run half = lab.startSmall("half", "cpu", "steps=128 compute.precision=bf16");
            QCOMPARE(half.head.fingerprint.text("path"), "libtorch");
            lab.startSmall("full", "cpu", "steps=128 compute.path=libtorch");
            QVERIFY(lab.digest("half") != lab.digest("full"));
            const char* loss = lab.recipe.trainer == "supervised" ? "train/loss"
                               : lab.recipe.trainer == "dreamer"  ? "loss/observation"
                                                                  : "loss/q";
            const double ratio = lab.points("half", loss).back().mean / lab.points("full", loss).back().mean;
            QVERIFY2(std::abs(ratio - 1) < 0.05, recipe);
            lab.startSmall("halting", "cpu", "steps=128 compute.precision=bf16", 96);
            lab.resume("halting");
            QCOMPARE(lab.digest("halting"), lab.digest("half"));
        }
    }

    void eachMetricIsDeclaredAndEachWeightIsNamed() {
        for (const Recipe& recipe : builtinRecipes()) {
            TrainerLab lab(recipe.name);
            const history::Run run = lab.startSmall("run", "cpu", "eval.every_steps=500");
            const run::TrainerType& type = lab.registry.trainer(run.trainer);
            for (const std::string& key :
                 history::metricKeys(lab.catalog(), history::lineageOf(lab.catalog(), run))) {
                QVERIFY2(key.starts_with("system/") ||
                             (type.metric(key) != nullptr && !type.metric(key)->help.empty()),
                         key.c_str());
            }
            std::vector<store::ArrayInfo> saved =
                run::Learner(lab.registry, type, run.settings, "cpu", "fused").state.arraysUnder("model/");
            std::erase_if(saved,
                          [](const store::ArrayInfo& array) { return array.type > store::ElementType::F64; });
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
        for (const char* recipe : {"dqn-cartpole", "c51-cartpole", "sac-pendulum", "bcq-cartpole",
                                   "table-mlp", "dreamer-pendulum", "dreamer-breakout", "ppo-memory"}) {
            TrainerLab lab(recipe);
            const std::string priorities =
                lab.registry.trainer(lab.recipe.trainer).schema.find("replay.prioritized") != nullptr
                    ? "replay.prioritized=yes"
                    : "";
            lab.startSmall("run", "cpu", priorities, 128);
            const std::string unclipped = lab.recipe.trainer == "dreamer" ? "" : " optimizer.max_grad_norm=0";
            VERIFY_CONTAINS(lab.resume("run", "optimizer.lr=1e30" + unclipped).note, "non-finite");
            QCOMPARE(lab.steps("run"), Steps({128}));
        }
    }
};

ESPALIER_SUITE(TrainersTest)
#include "trainers_test.moc"
