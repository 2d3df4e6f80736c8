#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/run/plan/settings_change.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

using namespace espalier;
using namespace espalier::test;

namespace {

constexpr const char* endless = "steps=1e9 toy.delay_ms=1 checkpoint.every_steps=0";

Steps stepsOf(const std::vector<history::Point>& points) {
    Steps steps(points.size());
    std::ranges::transform(points, steps.begin(), [](const history::Point& point) { return point.at.step; });
    return steps;
}

} // namespace

class LoopTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void windowsAlignToAbsoluteStepsAndOnlyTheEndClosesOne() {
        Lab lab;
        lab.start("run", "steps=105 metrics.every_steps=25 eval.every_steps=50", 35);
        QCOMPARE(lab.run("run").progress.step, 40);
        QCOMPARE(stepsOf(lab.points("run", "train/value")), Steps({30}));
        lab.resume("run");
        const std::vector<history::Point> points = lab.points("run", "train/value");
        QCOMPARE(stepsOf(points), Steps({30, 50, 80, 100, 110}));
        QCOMPARE(points[1].count, 2);
        QCOMPARE(points[1].mean, (points[1].min + points[1].max) / 2);
        QCOMPARE(points[1].at.updates, 10);
        QCOMPARE(stepsOf(lab.points("run", "eval/score")), Steps({50, 100, 110}));
    }

    void stoppingAtEveryIterationChangesNothing() {
        Lab lab;
        const std::string settings =
            "steps=200 eval.every_steps=70 toy.log_bytes=100000 toy.overwrite_at=120";
        lab.start("straight", settings);
        lab.start("halting", settings, 0);
        for (int step = 10; step <= 200; step += 10) {
            lab.resume("halting", "", step);
        }
        QCOMPARE(lab.digest("halting"), lab.digest("straight"));
        QCOMPARE(lab.metrics("halting"), lab.metrics("straight"));
    }

    void watchingChangesNothing() {
        Lab lab;
        lab.start(
            "calm",
            "checkpoint.every_steps=0 metrics.every_steps=1000 toy.log_bytes=10000 toy.overwrite_at=900");
        lab.start("busy", "checkpoint.every_steps=30 metrics.every_steps=1 eval.every_steps=20 "
                          "toy.log_bytes=10000 toy.overwrite_at=900");
        QCOMPARE(lab.digest("busy"), lab.digest("calm"));
    }

    void checkpointsComeByStepsByTheTrainerOnStopAndAtTheEnd() {
        Lab lab;
        lab.start("run", "checkpoint.every_steps=395 toy.ask_at=70", 550);
        lab.resume("run");
        QCOMPARE(lab.steps("run"), Steps({70, 400, 550, 790, 1000}));
    }

    void checkpointsComeByTime() {
        Lab lab;
        lab.start("run", "steps=50 checkpoint.every_steps=0 toy.delay_ms=20 checkpoint.every_seconds=0.01");
        QCOMPARE(lab.steps("run"), Steps({10, 20, 30, 40, 50}));
    }

    void anotherProcessCanSaveChangeAndStop() {
        Lab lab;
        run::Queue queue(lab.workspace, lab.registry);
        run::Launch launch = lab.plan("run", endless);
        const RunId id = queue.submit(launch).id;
        history::Workspace other(lab.workspace.root(), history::Workspace::Access::Write);
        QTRY_VERIFY(lab.run("run").progress.step > 0);
        history::requestCheckpoint(other, id);
        QTRY_COMPARE(lab.steps("run").size(), 1U);

        VERIFY_REFUSED("affects training",
                       run::changeWatchSettings(other, lab.registry, id, changes("toy.rate=2")));
        run::changeWatchSettings(other, lab.registry, id,
                                 changes("checkpoint.every_steps=50 eval.every_steps=50"));
        QTRY_VERIFY(lab.steps("run").size() > 3 && !lab.points("run", "eval/score").empty());

        history::requestStop(other, id);
        QVERIFY(queue.waitUntilIdle(std::chrono::minutes(1)));
        const history::Run run = lab.run("run");
        QVERIFY(run.state == history::RunState::Stopped);
        QCOMPARE(lab.steps("run").back(), run.progress.step);
        QCOMPARE(lab.resume("run", "", run.progress.step + 10).head.settings.integer("eval.every_steps"), 50);
        VERIFY_REFUSED("not training: it is stopped", history::requestStop(other, id));
    }

    void aRunFinishesAtItsTarget() {
        Lab lab;
        lab.start("whole", "eval.every_steps=20");
        const std::vector<history::Point> scores = lab.points("whole", "eval/score");
        const history::Point best = std::ranges::max(scores, {}, &history::Point::mean);
        const history::Run run = lab.start("early", "eval.every_steps=20 stop.at=" + exactNumber(best.mean));
        QVERIFY(run.state == history::RunState::Finished && best.at.step < 1000);
        QCOMPARE(run.progress.step, best.at.step);
        VERIFY_REFUSED("finished early: eval/score reached", lab.resume("early"));
        QCOMPARE(lab.resume("early", "stop.at=none").progress.step, 1000);
        VERIFY_REFUSED("needs evaluations", lab.plan("blind", "stop.at=1"));
    }

    void patienceIsRememberedAcrossAStop() {
        Lab lab;
        const std::string flat = "toy.rate=0 eval.every_steps=50 stop.patience=3";
        QCOMPARE(lab.start("straight", flat).progress.step, 200);
        lab.start("halting", flat, 160);
        QCOMPARE(lab.resume("halting").progress.step, 200);
    }

    void aRunFailsAloneAndKeepsItsLastHealthyCheckpoint_data() {
        QTest::addColumn<QString>("cue");
        QTest::addColumn<QString>("cause");
        QTest::newRow("exception") << "toy.throw_at" << "the toy broke";
        QTest::newRow("memory") << "toy.exhaust_at" << "Out of memory";
        QTest::newRow("nan") << "toy.nan_at" << "non-finite by step 360: model/weights";
    }

    void aRunFailsAloneAndKeepsItsLastHealthyCheckpoint() {
        QFETCH(const QString, cue);
        QFETCH(const QString, cause);
        Lab lab;
        run::Queue queue(lab.workspace, lab.registry);
        run::Launch valid = lab.plan("sound", "toy.delay_ms=2");
        run::Launch broken = lab.plan("broken", "checkpoint.keep_last=1 " + cue.toStdString() + "=350");
        queue.submit(valid);
        queue.submit(broken);
        QVERIFY(queue.waitUntilIdle(std::chrono::minutes(1)));

        const history::Run run = lab.run("broken");
        QVERIFY(run.state == history::RunState::Failed &&
                lab.run("sound").state == history::RunState::Finished);
        VERIFY_CONTAINS(run.note, cause.toStdString());
        QVERIFY(run.note.find('\n') == std::string::npos);
        QCOMPARE(lab.steps("broken"), Steps({300}));
        lab.resume("broken", cue.toStdString() + "=0");
        QCOMPARE(lab.digest("broken"), lab.digest("sound"));
        QCOMPARE(lab.metrics("broken"), lab.metrics("sound"));
    }

    void theApproachToANanStaysVisible() {
        Lab lab;
        lab.start("run", "toy.nan_at=350");
        const history::Point last = lab.points("run", "train/value").back();
        QVERIFY(last.at.step == 360 && std::isnan(last.mean) && std::isnan(last.max));
    }

    void anInfiniteMetricAloneIsNoFailure() {
        Lab lab;
        QVERIFY(lab.start("run", "toy.spike_at=50").state == history::RunState::Finished);
        QVERIFY(std::isinf(lab.points("run", "train/value")[1].max));
    }

    void aRunThatCannotFitFailsBeforeItAllocates() {
        Lab lab;
        lab.devices->present[0].freeBytes = 1'000'000;
        VERIFY_CONTAINS(lab.start("run", "toy.weights=1e12").note, "need about 8 TB, and cpu has 1 MB free");
    }

    void loadingFailsOnAMissingUnknownOrMisshapenPart() {
        Lab lab;
        lab.start("run", "steps=10");
        history::CheckpointReader reader(lab.workspace, lab.checkpoint("run").id);
        const auto load = [&](const char* settings, const char* extra) {
            run::Learner learner(lab.registry, lab.registry.trainers[0],
                                 lab.plan("x", settings).segment.settings, "cpu", "toy");
            std::int64_t counter = 0;
            learner.state.add(extra, counter);
            learner.state.restore(reader);
        };
        VERIFY_FAULT(Fault::Work, "lacks 'momentum'", load("", "momentum"));
        VERIFY_FAULT(Fault::Work, "registers the state 'log' twice", load("", "log"));
        VERIFY_FAULT(Fault::Work, "holds 'clock/step', which this trainer does not know",
                     run::StateRegistry().restore(reader));

        run::StateRegistry scalars;
        std::int64_t counter = 0;
        for (const store::StoredArray& array : reader.manifest().arrays) {
            scalars.add(array.info.name, counter);
        }
        VERIFY_FAULT(Fault::Work, "'frozen' is I64[0] in the checkpoint, but I64[]", scalars.restore(reader));
    }
};

ESPALIER_SUITE(LoopTest)
#include "loop_test.moc"
