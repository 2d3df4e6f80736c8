#include "engine/nn/crew.h"
#include "engine/run/api/shards.h"
#include "tests/support/testing.h"
#include "tests/support/trainer_lab.h"

using namespace espalier;
using namespace espalier::test;

/// compute.shards on the CPU's threads. gpu_commands_test.py spreads them over emulated GPUs.
class ShardsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void threadsOnlyDecideWhereThePartsRun_data() {
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<QString>("settings");
        for (const auto& [recipe, settings] : {std::pair{"ppo-pendulum", ""},
                                               {"ppo-memory", "ppo.sequence_steps=8"},
                                               {"ppo-breakout", "compute.path=libtorch"},
                                               {"selfplay-connect4", ""},
                                               {"dreamer-pendulum", ""},
                                               {"dreamer-breakout", "compute.path=libtorch"},
                                               {"table-mlp", "model.dropout=0.3"},
                                               {"fashion-cnn", "model.dropout=0"}}) {
            QTest::newRow(recipe) << recipe << settings;
        }
    }

    void threadsOnlyDecideWhereThePartsRun() {
        QFETCH(const QString, recipe);
        QFETCH(const QString, settings);
        TrainerLab lab(recipe.toStdString());
        const std::string whole = settings.toStdString() + " steps=384 eval.every_steps=300 ";
        const std::string sharded = whole + "compute.shards=4 ";
        const Settings fingerprint = lab.startSmall("one", "cpu", sharded).head.fingerprint;
        QVERIFY(fingerprint.integer("shards") == 4 && !fingerprint.contains("threads"));

        lab.startSmall("moving", "cpu", sharded + "threads=2", 128);
        QCOMPARE(lab.resume("moving", "threads=3", 256).head.inexact, "");
        QCOMPARE(lab.resume("moving", "threads=1").head.inexact, "");
        QCOMPARE(lab.digest("moving"), lab.digest("one"));
        QCOMPARE(lab.metrics("moving"), lab.metrics("one"));

        // Statistics and random draws span the whole batch, so shards only change the rounding.
        lab.startSmall("whole", "cpu", whole);
        QCOMPARE(lab.difference("one", "whole", 5e-3), "");
        QCOMPARE(lab.fork("whole", "split", "compute.shards=2 steps=512").head.inexact,
                 "shards was 1 and is now 2");
    }

    void aBatchThatTheShardsDoNotDivideIsRefused() {
        for (const auto& [recipe, settings, cause] :
             {std::tuple{"ppo-cartpole", "compute.shards=3",
                         "a batch of 64 (env.count × ppo.rollout_steps / ppo.minibatches)"},
              {"ppo-cartpole", "compute.shards=2 ppo.minibatches=3",
               "ppo.minibatches, 3, does not divide 128"},
              {"ppo-memory", "compute.shards=4", "compute.shards is 4, which does not divide a batch of 2"},
              {"dreamer-pendulum", "compute.shards=3", "a batch of 4 (train.batch_size)"},
              {"table-mlp", "compute.shards=8", "a batch of 4 (train.batch_size)"}}) {
            VERIFY_REFUSED(cause, TrainerLab(recipe).planSmall("x", "cpu", settings));
        }
    }

    void gpusOfOneModelAreOfferedTogether() {
        const std::vector<run::DeviceInfo> devices = {
            {"cpu", "x"}, {"cuda:0", "A"}, {"cuda:1", "B"}, {"cuda:2", "A"}};
        const run::Registry& registry = service::builtinRegistry();
        QCOMPARE(run::devicesToOffer(registry.trainer("dreamer"), devices).back().name, "cuda:0,2");
        QCOMPARE(run::devicesToOffer(registry.trainer("dqn"), devices).size(), devices.size());
    }

    void eachGpuNeedsRoomOnlyForItsOwnShards() {
        const run::TrainerType& type = service::builtinRegistry().trainer("dreamer");
        const Settings settings = type.schema.resolve(
            type.schema.accept(changes("model.size=50M train.batch_size=256 compute.shards=4")));
        const double share =
            run::memoryOnEach(type, settings, "cuda:0,1,2,3") / run::memoryOnEach(type, settings, "cuda:0");
        QVERIFY(share > 0.25 && share < 0.35);
    }

    void aHelpersFailureReachesTheCallerAndTheCrewGoesOn() {
        nn::Crew crew(3);
        VERIFY_FAULT(Fault::Work, "part 4", crew.forEach(6, [](std::int64_t part) {
            if (part == 4) {
                fail(Fault::Work, "part %1", part);
            }
        }));
        std::vector<std::thread::id> threads(6);
        crew.forEach(6, [&](std::int64_t part) { threads[part] = std::this_thread::get_id(); });
        QVERIFY(threads[0] == std::this_thread::get_id() && threads[1] != threads[0] &&
                threads[1] == threads[4]);
    }
};

ESPALIER_SUITE(ShardsTest)
#include "shards_test.moc"
