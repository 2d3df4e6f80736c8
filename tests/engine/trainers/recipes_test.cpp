#include "engine/run/reproduce/evaluation.h"
#include "tests/support/testing.h"
#include "tests/support/trainer_lab.h"

using namespace espalier;
using namespace espalier::test;

class RecipesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void recipesLearn_data() {
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<QString>("metric");
        QTest::addColumn<double>("target");
        QTest::addColumn<int>("earlyStep");
        QTest::addColumn<double>("early");
        const auto add = [](const char* recipe, double target, int earlyStep, double early,
                            const char* metric = "eval/return") {
            QTest::newRow(recipe) << recipe << metric << target << earlyStep << early;
        };
        add("ppo-cartpole", 475, 40'000, 150);
        if (isLong()) {
            add("ppo-cartpole-wide", 475, 0, 0); // One iteration of it is as long as all of ppo-cartpole.
        }
        add("ppo-acrobot", -100, 40'000, -250);
        add("ppo-pendulum", -200, 40'000, -700);
        add("ppo-drone", 20, 2'000'000, 3);
        add("ppo-memory", 0.99, 40'000, 0.9);
        add("ppo-breakout", 5, 40'000, 1.25);
        add("dreamer-pendulum", -200, 12'000, -700);
        if (isLong()) {
            add("dreamer-breakout", 1.25, 0, 0); // It takes a minute to get ahead of a random player.
        }
        add("dqn-cartpole", 475, 8000, 80);
        add("c51-cartpole", 475, 8000, 80);
        add("dqn-breakout", 5, 30'000, 2); // A random player scores under 1.
        add("sac-pendulum", -170, 4000, -600);
        add("bc-cartpole", 300, 2000, 200); // Their data's player scores under 150.
        add("bcq-cartpole", 300, 3000, 200);
        add("selfplay-connect4", 0.95, 200'000, 0.75, "eval/win_rate");
        if (std::filesystem::exists("/usr/share/datasets/fashion-mnist")) {
            add("fashion-cnn", 0.91, 20'000, 0.75, "eval/test_accuracy");
        }
    }

    /// The whole recipe over several seeds under --long; else a beginning, far above what chance scores.
    void recipesLearn() {
        QFETCH(const QString, recipe);
        QFETCH(const QString, metric);
        QFETCH(const double, target);
        QFETCH(const int, earlyStep);
        QFETCH(const double, early);
        TrainerLab lab(recipe.toStdString());
        const std::string& trainer = lab.recipe.trainer;
        const int seeds = !isLong() || recipe.endsWith("wide") ? 1 : trainer == "ppo" ? 5 : 3;
        const char* episodes = trainer == "supervised" ? ""
                               : trainer == "selfplay" ? "eval.episodes=2000"
                                                       : "eval.episodes=100";
        double mean = 0;
        for (int seed = 1; seed <= seeds; ++seed) {
            const history::Run run =
                lab.start("", "seed=" + std::to_string(seed),
                          isLong() ? std::nullopt : std::optional<std::int64_t>(earlyStep));
            const double score =
                run::evaluateCheckpoint(lab.workspace, lab.registry, run, lab.checkpoint(run.name),
                                        {.changes = changes(episodes)})
                    .at(metric.toStdString())
                    .mean;
            qInfo("seed %d: %.4g after %.1f s", seed, score, run.progress.seconds);
            mean += score / seeds;
            if (trainer.starts_with("bc")) {
                const double player = lab.points(run.name, "data/return").back().mean;
                qInfo("its data's player: %.4g", player);
                QVERIFY(player > 40 && player < 150);
            }
        }
        qInfo("mean: %.4g", mean);
        QVERIFY(mean >= (isLong() ? target : early));
    }
};

ESPALIER_SUITE(RecipesTest)
#include "recipes_test.moc"
