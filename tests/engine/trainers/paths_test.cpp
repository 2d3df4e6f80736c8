#include "engine/history/runs/runs.h"
#include "engine/run/reproduce/evaluation.h"
#include "tests/support/testing.h"
#include "tests/support/trainer_lab.h"

using namespace espalier;
using namespace espalier::test;

namespace {

std::string pathOf(const history::Run& run) {
    return run.head.fingerprint.text("path");
}

} // namespace

/// The code paths of the CPU.
class PathsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theFusedPathGivesTheReferencesStateAndMetrics_data() {
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<QString>("settings");
        for (const Recipe& recipe : ppoRecipes()) {
            const auto add = [&](const char* name, const char* settings) {
                QTest::addRow("%s, %s", recipe.name.c_str(), name) << recipe.name.c_str() << settings;
            };
            // A minibatch of a policy with memory holds whole sequences.
            add("odd", recipe.name == "ppo-memory"
                           ? "model.memory=gru model.memory_units=21 env.count=3 ppo.rollout_steps=42 "
                             "ppo.sequence_steps=7 ppo.minibatches=5"
                           : "model.hidden=7,19 env.count=3 ppo.rollout_steps=43 ppo.minibatches=5 "
                             "eval.every_steps=300");
            add("several blocks", "env.count=131 ppo.rollout_steps=3 steps=700");
            add("clipping",
                "optimizer.lr=0.01 ppo.clip=0.02 ppo.entropy=0.3 ppo.value_weight=2 ppo.epochs=3 steps=256");
            add("bare", recipe.trainer == "selfplay"
                            ? "model.hidden=[]"
                            : "model.hidden=[] env.normalize_observations=no env.normalize_rewards=no "
                              "optimizer.max_grad_norm=0");
            add("time limits", "env.count=2 ppo.rollout_steps=290 steps=1000");
        }
    }

    void theFusedPathGivesTheReferencesStateAndMetrics() {
        QFETCH(const QString, recipe);
        QFETCH(const QString, settings);
        TrainerLab lab(recipe.toStdString());
        QCOMPARE(pathOf(lab.startSmall("fused", "cpu", settings.toStdString())), "fused");
        QCOMPARE(
            pathOf(lab.startSmall("reference", "cpu", settings.toStdString() + " compute.path=libtorch")),
            "libtorch");
        QCOMPARE(lab.difference("fused", "reference", 2e-3), "");
    }

    void aLineKeepsItsPathUnlessToldAndThenSaysItIsNotExact() {
        TrainerLab lab("ppo-pendulum");
        lab.startSmall("straight", "cpu", "compute.path=libtorch");
        lab.startSmall("run", "cpu", "compute.path=libtorch", 256);

        const history::Run moved = lab.fork("run", "moved", "compute.path=fused");
        QCOMPARE(moved.head.inexact, "path was libtorch and is now fused");
        QCOMPARE(lab.difference("moved", "straight", 2e-3), "");

        QCOMPARE(pathOf(lab.resume("run", "compute.path=auto")), "libtorch");
        QCOMPARE(lab.digest("run"), lab.digest("straight"));
        QCOMPARE(lab.metrics("run"), lab.metrics("straight"));
    }

    void aRunFromBeforeThePathWasASettingResumesExactly() {
        TrainerLab lab("ppo-cartpole");
        const std::string rule = "compute.path=libtorch eval.every_steps=256 stop.at=1";
        lab.startSmall("straight", "cpu", "compute.path=libtorch");
        lab.startSmall("old", "cpu", "compute.path=libtorch", 256);
        lab.startSmall("early", "cpu", rule);
        for (const char* key :
             {"compute.path", "compute.precision", "profile.iterations", "profile.from_step", "env.options",
              "env.python", "env.folder", "env.spaces", "env.software", "init.from", "init.load",
              "init.checkpoint", "optimizer.freeze", "env.keys", "model.channels", "model.memory",
              "model.memory_units", "ppo.sequence_steps", "compute.shards"}) {
            lab.catalog().run("UPDATE segments SET settings = json_remove(settings, ?)",
                              "$.\"" + std::string(key) + "\"");
        }
        QVERIFY(!lab.run("old").settings.contains("compute.path"));
        QCOMPARE(run::inexactHere(lab.registry, lab.registry.trainer("ppo"), lab.run("old").head), "");
        QVERIFY(
            !run::playCheckpoint(lab.workspace, lab.registry, lab.run("old").id, lab.checkpoint("old").id, {})
                 .frames.empty());
        QCOMPARE(lab.resume("old").head.inexact, "");
        QCOMPARE(lab.digest("old"), lab.digest("straight"));
        VERIFY_REFUSED("finished early", lab.resume("early"));
    }

    /// If this fails, old checkpoints no longer go on as they would have: raise numericsVersion.
    void theReferenceComputesWhatItDidInNumericsVersionOne() {
        for (const auto& [recipe, norm] : {std::pair{"ppo-cartpole", 0.536152}, {"ppo-pendulum", 1.014657}}) {
            TrainerLab lab(recipe);
            lab.startSmall("run", "cpu", "compute.path=libtorch");
            QVERIFY(std::abs(lab.points("run", "optimizer/grad_norm").back().mean / norm - 1) < 1e-4);
        }
    }

    void theDefaultIsTheFastestThatApplies() {
        const TrainerLab lab("ppo-cartpole");
        const auto chosen = [&](const char* settings) {
            return lab.planSmall("x", "cpu", settings).segment.fingerprint.text("path");
        };
        QCOMPARE(chosen("threads=4"), "fused");
        QCOMPARE(chosen("model.hidden=512,512"), "fused");
        QCOMPARE(chosen("model.hidden=512,512 threads=4"), "libtorch");
        QCOMPARE(chosen("compute.precision=bf16"), "libtorch");
        VERIFY_REFUSED(
            "graphs, which does not apply to these settings on cpu. Choose from auto, fused, libtorch.",
            chosen("compute.path=graphs"));
        VERIFY_REFUSED("Choose from auto, libtorch.", chosen("compute.path=fused compute.precision=bf16"));
    }

    void halfPrecisionIsNearAndKeepsTheLayout() {
        TrainerLab lab("ppo-pendulum");
        lab.startSmall("full", "cpu", "compute.path=libtorch steps=128");
        lab.startSmall("half", "cpu", "compute.precision=bf16 steps=128");
        QVERIFY(!lab.difference("half", "full").empty());
        QCOMPARE(lab.arrays("half").size(), lab.arrays("full").size());
        QCOMPARE(lab.checkpoint("half").bytes, lab.checkpoint("full").bytes);
        QVERIFY(std::abs(lab.points("half", "loss/value").back().mean /
                             lab.points("full", "loss/value").back().mean -
                         1) < 0.05);
    }
};

ESPALIER_SUITE(PathsTest)
#include "paths_test.moc"
