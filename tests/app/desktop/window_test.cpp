#include "engine/history/checkpoints/pruning.h"
#include "tests/support/desk.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"
#include "widgets/study/scatter.h"

#include <QSignalSpy>
#include <QTableWidget>

using namespace espalier;
using namespace espalier::test;

namespace {

auto marksOf(const Desk& desk, const std::string& run, MarkShape shape) {
    return std::ranges::count(*desk.lane(run).marks, shape, &Mark::shape);
}

} // namespace

/// Each part of the window, over the toy trainer.
class WindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDisabledActionSaysWhy() {
        Lab lab;
        lab.start("run", "", 100);
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("run");
        QVERIFY(!desk.find("stop")->isEnabled());
        QVERIFY(desk.find("stop")->toolTip().contains("This run is not training."));
    }

    void resumeHereLeavesASideBranch() {
        Lab lab;
        lab.start("<i>run</i>");
        const std::string digest = lab.digest("<i>run</i>");
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickCheckpoint("<i>run</i>", 300);
        desk.click("resumeHere");
        desk.await("the end", [&] {
            return desk.lane("<i>run</i>-branch").pale &&
                   desk.run("<i>run</i>").state == history::RunState::Finished;
        });
        QVERIFY(desk.text("banner").contains("side branch '<i>run</i>-branch'"));
        QCOMPARE(desk.find("banner")->property("textFormat").toInt(), Qt::PlainText);
        QCOMPARE(lab.digest("<i>run</i>"), digest);
    }

    void anyStepCanBeSelectedAndGoesAgainUnlessItIsUsed() {
        Lab lab;
        lab.start("run", "checkpoint.keep_last=2");
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("run");
        const auto goTo = [&](std::int64_t step) {
            desk.chooseFromMenu("goToStep");
            desk.type("step", QString::number(step));
            desk.await("the estimate",
                       [&] { return desk.text("estimate").contains(QString("to %1,").arg(step)); });
            desk.click("submit");
            desk.await("the selection", [&] {
                return desk.window.view()->target().value_or(history::Checkpoint()).step() == step;
            });
        };
        goTo(330);
        goTo(570);
        desk.await("the first to go", [&] { return lab.steps("run") == Steps({570, 900, 1000}); });
        desk.click("forkHere");
        desk.click("submit");
        desk.await("the fork", [&] { return desk.run("run-fork").state == history::RunState::Finished; });
        QCOMPARE(lab.digest("run-fork"), lab.digest("run"));

        desk.clickRun("run");
        desk.chooseFromMenu("verify");
        desk.click("submit");
        desk.await("the verdict", [&] { return desk.text("banner").startsWith("run: identical"); });
        QCOMPARE(lab.steps("run"), Steps({570, 900, 1000}));
    }

    void manyForksAreSelectedAndGroupedOverTheirSeeds() {
        Lab lab;
        lab.start("run", "", 300);
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("run");
        desk.chooseFromMenu("forkMany");
        desk.click("submit");
        desk.await("the forks", [&] {
            return desk.run("run-s3").state == history::RunState::Finished &&
                   desk.window.view()->selection.size() == 3;
        });
        QCOMPARE(desk.window.view()->focus.study.groupBy, std::vector{study::overSeeds});
    }

    void aSweepStartsFromItsFormAndStopsAndResumesInItsTab() {
        Lab lab;
        lab.start("run", "toy.delay_ms=10 steps=600", 10);
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("run");
        desk.click("sweep");
        desk.click("submit");
        desk.await("the refusal", [&] { return desk.text("error").contains("no setting 'optimizer.lr'"); });
        desk.type("vary1", "toy.rate = 1..5");
        desk.type("name", "s");
        desk.type("runs", "4");
        QTest::keyClicks(desk.find("method"), "p");
        desk.type("every_steps", "200");
        desk.click("submit");
        const auto awaitState = [&](const char* state) {
            desk.await(state, [&] { return desk.text("sweepStatus").startsWith(state); });
        };
        awaitState("running · pbt");
        desk.click("toggleSweep");
        awaitState("stopped");
        desk.click("toggleSweep");
        awaitState("finished");
        const QAbstractItemModel* table = desk.find<QTableView>("runTable")->model();
        QCOMPARE(table->rowCount(), 6);
        QCOMPARE(desk.window.view()->lanes.size(), 6U);
        QVERIFY(table->index(5, 1).data().toString().startsWith("Dropped at"));
        desk.choose("scatterChoice", {"toy.rate over the steps"});
        QCOMPARE(std::ranges::max(desk.find<Scatter>("scatter")->strokes(), {},
                                  [](const auto& each) { return each.line.x2(); })
                     .line.x2(),
                 600.0);
        desk.click("rerunBest");
        desk.await("the rerun", [&] { return desk.text("banner").contains("has the same digest"); });
    }

    void resumingAFinishedRunAsksForMoreSteps() {
        Lab lab;
        lab.start("run");
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.click("resume");
        QCOMPARE(desk.find("steps")->property("text").toString(), "2,000 steps");
        desk.type("steps", "900");
        QVERIFY(desk.text("steps:error").contains("nothing left to train"));
        desk.type("steps", "1.5k");
        desk.type("toy.rate", "3");
        QVERIFY(desk.text("effects").contains("toy/rate jumps from 1 to 3 at step 1,000"));
        desk.click("submit");
        desk.await("the new end", [&] { return desk.run("run").progress.step == 1500; });
        QCOMPARE(desk.lane("run").changes.at(0).second, "steps 1k → 1,500, rate 1 → 3");
    }

    void theForkFormKeepsErrorsBesideTheirFieldsAndHoldsItsCheckpoint() {
        Lab lab;
        const RunId id = lab.start("run").id;
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickCheckpoint("run", 200);
        desk.click("forkHere");
        QVERIFY(!desk.find("toy.weights")->isEnabled());
        desk.type("name", "run");
        desk.click("submit");
        desk.await("the refusal", [&] { return desk.text("name:error").contains("is in use"); });

        desk.clickCheckpoint("run", 1000);
        history::storeWatchSettings(lab.workspace, id, {{"checkpoint.keep_last", std::int64_t{1}}});
        history::prune(lab.workspace, id, history::Reclaim::Quick);
        QCOMPARE(lab.steps("run"), Steps({200, 1000}));
        desk.type("name", "fork");
        desk.click("submit");
        desk.await("the fork", [&] { return desk.run("fork").state == history::RunState::Finished; });
        QCOMPARE(desk.lane("fork").label, "unchanged");
    }

    void aForkShownAloneDrawsWhatItInherited() {
        Lab lab;
        lab.start("parent");
        lab.fork("parent@500", "fork", "toy.rate=2");
        lab.start("stranger");
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("fork");
        QCOMPARE(desk.curves("train/value").size(), 2U);
        QVERIFY(!desk.curves("train/value").at(1).drawsInherited);
        desk.clickRun("parent", true);
        QTRY_COMPARE(desk.curves("train/value").size(), 1U);
        QVERIFY(desk.curves("train/value").at(0).drawsInherited);
    }

    void settingsChangeWhileARunTrains() {
        Lab lab;
        lab.start("run", "steps=1e9 toy.delay_ms=2 checkpoint.every_steps=0", 10);
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.click("resume");
        desk.await("training", [&] { return desk.run("run").progress.step > 10; });
        desk.enter("checkpoint.every_steps", "-5");
        QVERIFY(desk.text("checkpoint.every_steps:error").contains("whole number from 0"));
        desk.enter("checkpoint.every_steps", "0.5k");
        desk.await("checkpoints", [&] { return desk.lane("run").marks->size() >= 3; });
        QCOMPARE(lab.steps("run").at(2) % 500, 0);
    }

    void aStricterPolicyShowsWhatWouldGoBeforeItGoes() {
        Lab lab;
        lab.start("run");
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickCheckpoint("run", 100);
        desk.click("pin");
        desk.await("the pin", [&] { return marksOf(desk, "run", MarkShape::Pinned) == 1; });

        desk.enter("checkpoint.keep_last", "2");
        desk.await("the preview", [&] { return marksOf(desk, "run", MarkShape::ToDelete) == 7; });
        QVERIFY(desk.text("retentionQuestion")
                    .contains(QRegularExpression("deletes 7 of its 10 .* frees 6\\d.* kB")));
        desk.click("cancelRetention");
        desk.await("the preview's end", [&] { return marksOf(desk, "run", MarkShape::ToDelete) == 0; });
        QCOMPARE(lab.run("run").settings.integer("checkpoint.keep_last"), 1000);
        QCOMPARE(desk.find("checkpoint.keep_last")->property("text").toString(), "1,000");

        desk.enter("checkpoint.keep_last", "4");
        desk.await("the preview", [&] { return marksOf(desk, "run", MarkShape::ToDelete) == 5; });
        desk.click("applyRetention");
        desk.await("the pruning", [&] { return marksOf(desk, "run", MarkShape::Pruned) == 5; });
        QCOMPARE(lab.steps("run"), Steps({100, 700, 800, 900, 1000}));
    }

    void aFailureShowsItsCauseAndTheNextStep() {
        Lab lab;
        lab.start("run", "toy.nan_at=250", 200);
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.click("resume");
        desk.await("the failure", [&] { return desk.text("inspectorNote").contains("non-finite"); });
        QVERIFY(desk.text("inspectorNote").contains("from its checkpoint at 200"));
        QCOMPARE(marksOf(desk, "run", MarkShape::Broken), 1);
    }

    void exportsDeletesAndImports() {
        Lab lab;
        lab.start("run");
        const std::string digest = lab.digest("run@400");
        Desk desk(lab.workspace.root(), lab.registry);
        desk.clickCheckpoint("run", 400);
        desk.click("export");
        writeFile(lab.folder / "weights.safetensors", "precious");
        desk.chooseFile(lab.folder / "weights");
        desk.find("confirm");
        QCOMPARE(readFile(lab.folder / "weights.safetensors"), "precious");
        desk.click("confirm");
        desk.await("the weights", [&] { return desk.text("banner").contains("weights.safetensors"); });
        VERIFY_CONTAINS(readFile(lab.folder / "weights.safetensors"), digest);
        desk.click("export");
        desk.chooseFile(lab.folder / "all", "B");
        desk.await("the bundle", [&] { return desk.text("banner").contains("all.espalier"); });

        desk.chooseFromMenu("delete");
        desk.await("the empty workspace", [&] { return desk.visible("startPicked") != nullptr; });

        desk.quit();
        QCOMPARE(folderBytes(lab.workspace.packFolder()), 0);

        const Desk again(lab.workspace.root(), lab.registry);
        again.chooseFromMenu("import");
        again.chooseFile(lab.folder / "all.espalier");
        again.await("the import", [&] { return again.run("run").progress.step == 400; });
        QCOMPARE(lab.digest("run"), digest);
    }

    void aRunOfAnUnknownTrainerIsOnlyListed() {
        Lab lab;
        lab.start("known");
        lab.start("future");
        lab.catalog().run("UPDATE runs SET trainer = 'dreamer' WHERE name = 'future'");
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("future");
        QVERIFY(desk.find("fork")->toolTip().contains("newer version"));
        desk.clickRun("known");
        QCOMPARE(desk.curves("train/value").size(), 1U);
    }

    void aWorkspaceThatCannotBeOpenedSaysWhy() {
        Lab lab;
        lab.catalog().script("PRAGMA user_version = 99");
        Desk desk(lab.workspace.root(), lab.registry);
        QVERIFY(desk.text("banner").contains("newer version"));
        QVERIFY(!desk.find("start")->isEnabled());
        desk.quit();
    }
};

ESPALIER_SUITE(WindowTest)
#include "window_test.moc"
