#include "engine/core/random.h"
#include "engine/history/runs/alerts.h"
#include "engine/history/runs/transitions.h"
#include "engine/process/command.h"
#include "engine/run/alerts/divergence.h"
#include "engine/run/alerts/notifier.h"
#include "engine/run/alerts/watchdog.h"
#include "tests/support/generated.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

using namespace espalier;
using namespace espalier::test;

namespace {

constexpr std::int64_t plenty = std::int64_t{1} << 40;

/// The index of the last healthy value, or -1 if the values have not diverged.
int healthyUntil(const std::vector<double>& values, bool lowerIsBetter) {
    const std::optional<run::Divergence> found = run::findDivergence(values, lowerIsBetter);
    return found ? static_cast<int>(found->lastHealthy) : -1;
}

/// A run that seems to be training, and a watchdog whose clock and disk are the test's.
struct Watched : Lab {
    Watched() {
        start("a", {}, 200);
        history::assignOwner(catalog(), run("a").id, workspace.owner(), "here");
        history::recordRemoteState(catalog(), run("a").id, workspace.owner(), history::RunState::Running, {},
                                   "here");
    }

    std::string after(double seconds, std::int64_t steps, std::int64_t freeBytes = plenty) {
        history::recordProgress(catalog(), run("a").id, {run("a").progress.step + steps}, 0.1);
        watchdog.look(workspace, run("a"), seconds, freeBytes);
        return run("a").alert.value_or(history::Alert()).message;
    }

    run::Watchdog watchdog;
};

} // namespace

class AlertsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { run::setNotifyCommand(""); }

    void aLastingLossOfTheGainIsADivergence() {
        QCOMPARE(healthyUntil({2.3, 1.2, 0.7, 0.5, 0.4, 0.4, 1.9, 2.3, 2.3}, true), 5);
        QCOMPARE(healthyUntil({1, 2, 10, 1e3, 1e6, 1e12, 1e30, 1e200}, true), 1);
        QCOMPARE(healthyUntil({20, 100, 300, 500, 500, 500, 9, 9, 9}, false), 5);
        QCOMPARE(healthyUntil({-1200, -700, -300, -150, -160, -150, -1300, -1400, -1350}, false), 5);
        // A spike, a recovery and overfitting are none.
        QCOMPARE(healthyUntil({2.3, 1.2, 0.7, 0.5, 0.4, 0.4, 0.4, 0.4, 90}, true), -1);
        QCOMPARE(healthyUntil({20, 100, 300, 500, 500, 9, 9, 9, 480}, false), -1);
        QCOMPARE(healthyUntil({0.7, 0.4, 0.3, 0.28, 0.3, 0.34, 0.38, 0.42, 0.45}, true), -1);
    }

    void noiseAloneIsHardlyEverADivergence() {
        const RandomStream random(1, "test");
        int alarms = 0;
        for (int round = 0; round < 400; ++round) {
            std::vector<double> values;
            for (int i = 0; i < 60; ++i) {
                values.push_back(round % 4 * std::exp(-i / 10.0) + random.normal(round, i));
                if (healthyUntil(values, round % 2 == 0) >= 0) {
                    ++alarms;
                    break;
                }
            }
        }
        QVERIFY2(alarms <= 8, qPrintable(QString::number(alarms)));
    }

    void aDivergedRunNamesItsLastHealthyStepAndTellsTheCommandOnce() {
        Lab lab;
        run::setNotifyCommand("cat >> " + process::joinWords({lab.folder / "events"}));
        const history::Run made = generate(
            lab.workspace, toyType(),
            {"$(touch x) \"q\"",
             100,
             {"loss"},
             [](std::int64_t step) { return step <= 70 ? 1 + 10.0 / static_cast<double>(step) : 30; },
             10});
        run::checkDivergence(lab.workspace, made);
        run::checkDivergence(lab.workspace, made);
        QCOMPARE(lab.run(made.name).alert.value_or(history::Alert()).healthyStep, 70);
        const Settings facts = settingsFromJson(readFile(lab.folder / "events"));
        QCOMPARE(facts.text("event") + " " + facts.text("alert") + " " + facts.text("name"),
                 "alert diverged " + made.name);
        QCOMPARE(facts.integer("checkpoint_step"), 60);
    }

    void neitherASpikeNorAnAgentsGrowingLossIsADivergence() {
        Lab lab;
        const auto alerts = [&](const std::string& name, std::int64_t healthy, const std::string& score) {
            history::Run made = generate(
                lab.workspace, toyType(),
                {name, 4100, {"loss"}, [=](std::int64_t step) { return step <= healthy ? 1.0 : 50; }});
            made.settings["checkpoint.best_metric"] = score;
            return run::divergenceAlert(lab.catalog(), made).has_value();
        };
        const history::Run broken = generate(
            lab.workspace, toyType(),
            {"nan", 50, {"loss"}, [](std::int64_t step) { return step <= 40 ? 1.0 : std::nan(""); }});
        QCOMPARE(run::divergenceAlert(lab.catalog(), broken).value_or(history::Alert()).healthyStep, 40);
        QVERIFY(alerts("lasting", 3000, "accuracy"));
        QVERIFY(!alerts("spike", 4096, "accuracy"));
        QVERIFY(!alerts("agent", 3000, "rollout/ep_rew_mean"));
    }

    void goingOnFromADivergenceIsNoNewsButAForkFromBeforeItCanBe() {
        Lab lab;
        const auto isNews = [&](const history::Run& run) {
            return history::noteAlert(lab.workspace, run, history::Alert::Kind::Diverged,
                                      history::Alert{history::Alert::Kind::Diverged, 100, "gone"});
        };
        QVERIFY(isNews(lab.start("a", {}, 300)));
        QVERIFY(!isNews(lab.resume("a", {}, 400)));
        QVERIFY(isNews(lab.fork("a@100", "b", {}, 400)));
    }

    void theCommandHearsOfEndsAndFailuresButNotOfStops() {
        Lab lab;
        run::setNotifyCommand("cat >> " + process::joinWords({lab.folder / "events"}));
        lab.start("a", {}, 100);
        QVERIFY(!std::filesystem::exists(lab.folder / "events"));
        lab.resume("a");
        lab.start("b", "toy.throw_at=50");
        const QStringList lines =
            QString::fromStdString(readFile(lab.folder / "events")).trimmed().split('\n');
        QCOMPARE(lines.size(), 2);
        QCOMPARE(settingsFromJson(lines[0].toStdString()).text("event"), "finished");
        VERIFY_CONTAINS(settingsFromJson(lines[1].toStdString()).text("text"), "'b' failed. the toy broke");

        run::setNotifyCommand("echo no such service; exit 3");
        QCOMPARE(lab.start("c").state, history::RunState::Finished);
        VERIFY_FAULT(Fault::Work, "status 3. no such service", run::testNotifyCommand());
    }

    void aStallIsMeasuredByTheRunsOwnPaceAndEndsWithTheNextStep() {
        Watched lab;
        QCOMPARE(lab.after(2, 10), "");
        QCOMPARE(lab.after(200, 10), "");
        QCOMPARE(lab.after(900, 0), "");
        VERIFY_CONTAINS(lab.after(200, 0), "stalled: it has been at step 220");
        QCOMPARE(lab.after(2, 10), "");
    }

    void aFillingDiskIsForeseenButOneLargeFileIsNoTrend() {
        Watched lab;
        constexpr std::int64_t gigabyte = 1'000'000'000;
        for (const std::int64_t free : {90, 90, 90, 90, 90, 20, 20, 20}) {
            QCOMPARE(lab.after(60, 1, free * gigabyte), "");
        }
        std::string message;
        for (std::int64_t free = 20; message.empty() && free > 5; --free) {
            message = lab.after(60, 1, free * gigabyte);
        }
        QVERIFY2(message.starts_with("The disk is filling"), message.c_str());
        Watched full;
        VERIFY_CONTAINS(full.after(2, 1, 1'000'000), "nearly full: 1 MB");
        history::endTraining(full.workspace, full.run("a"), history::RunState::Stopped, {});
        QVERIFY(!full.run("a").alert);
    }
};

ESPALIER_SUITE(AlertsTest)
#include "alerts_test.moc"
