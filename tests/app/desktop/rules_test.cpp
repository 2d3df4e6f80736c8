// The rules of service::Session, as the window shows them. tests/python/session_rules_test.py has
// the command line.

#include "engine/sweep/sweeper.h"
#include "tests/support/desk.h"
#include "tests/support/mock_slurm.h"
#include "tests/support/testing.h"

#include <QComboBox>
#include <QFileDialog>
#include <QSettings>

#include <QSignalSpy>

using namespace espalier;
using namespace espalier::test;

namespace {

/// Trains a sweep named s up to its first selection, which ends one of its two members.
void stopAfterOneSelection(Lab& lab) {
    const sweep::SweepDefinition definition{
        lab.recipe, changes("method=pbt runs=2 every_steps=500"), {{.key = "toy.rate", .min = 1, .max = 2}}};
    sweep::openSweep(lab.workspace, sweep::planSweep(lab.registry, definition, {}), "s");
    run::Queue queue(lab.workspace, lab.registry);
    bool selected = false;
    sweep::runSweep(
        lab.workspace, lab.registry, queue, "s",
        {[&] { return selected; }, [&](const sweep::Sweep& now) { selected = now.generation > 0; }});
}

void goToStep(const Desk& desk, std::int64_t step) {
    desk.chooseFromMenu("goToStep");
    desk.type("step", QString::number(step));
    desk.click("submit");
    desk.await("the selection",
               [&] { return desk.window.view()->target().value_or(history::Checkpoint()).step() == step; });
}

void awaitBanner(const Desk& desk, const char* words) {
    desk.await(words, [&] { return desk.text("banner").contains(words); });
}

} // namespace

class RulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aJobDeliversItsResultOrItsProblemUnlessItIsStale() {
        Lab lab;
        EngineClient engine(lab.workspace.root(), lab.registry);
        QSignalSpy views(&engine, &EngineClient::viewChanged);
        QVERIFY(views.wait());
        QStringList delivered;
        const auto ask = [&](const QString& word, QObject* receiver) {
            engine.perform(
                EngineClient::Pace::Quick,
                [word](const service::Session& /*session*/) {
                    return word == "bad" ? throw Error(Fault::Request, "refused", "seed") : word;
                },
                [&](const QString& result) { delivered << result; },
                [&](const Problem& problem) {
                    delivered << problem.text + " " + QString::fromStdString(problem.field);
                },
                receiver);
        };
        QObject form;
        ask("overtaken", &form);
        ask("newest", &form);
        ask("orphaned", std::make_unique<QObject>().get());
        ask("bad", nullptr);
        ask("last", nullptr);
        QTRY_VERIFY(delivered.contains("last"));
        QCOMPARE(delivered, QStringList({"newest", "refused seed", "last"}));
    }

    void noMemberOfAnUnfinishedSweepIsResumedAlone() {
        Lab lab;
        stopAfterOneSelection(lab);
        QCOMPARE(lab.catalog().integer("SELECT count(*) FROM members WHERE ended"), 1);
        const Desk desk(lab.workspace.root(), lab.registry);
        for (const std::string name : {"s-1", "s-2"}) {
            desk.clickRun(name);
            desk.click("resume");
            awaitBanner(desk, ("'" + name + "' is in the sweep 's'").c_str());
        }
    }

    void aSweepThatResumesInexactlySaysSo() {
        Lab lab;
        stopAfterOneSelection(lab);
        lab.registry.trainers[0].capabilities.probesSettings = true;
        lab.registry.trainers[0].probe = [type = lab.registry.trainers[0]](const run::ProbeRequest& request) {
            return run::ProbeResult{.type = type,
                                    .base = request.settings,
                                    .changes = request.changes,
                                    .inexact = "the code was edited"};
        };
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("s-1");
        desk.chooseFromMenu("sweeps");
        desk.click("toggleSweep");
        desk.await("the end", [&] { return desk.text("sweepStatus").startsWith("finished"); });
        awaitBanner(desk, "'s' finished");
        VERIFY_CONTAINS(desk.text("banner").toStdString(), "not exact: the code was edited");
    }

    void aFileThatCannotBeReadStartsNoOtherRecipe() {
        Lab lab;
        Desk desk(lab.workspace.root(), lab.registry);
        writeFile(lab.folder / "mine.toml", "trainer = ");
        desk.drop(lab.folder / "mine.toml");
        desk.await("the error", [&] { return desk.text("error").contains("not valid TOML"); });
        QCOMPARE(desk.find<QComboBox>("recipe")->currentText(), "");
        writeFile(lab.folder / "mine.toml", "trainer = 'toy'\nsteps = 70");
        desk.click("submit");
        desk.await("the mended file",
                   [&] { return desk.find<QComboBox>("recipe")->currentText() == "mine.toml"; });
    }

    void forksThatGoOnAreCountedWhenALaterOneIsRefused() {
        QSettings().remove("slurm");
        Lab lab;
        const MockSlurm slurm;
        writeFile(slurm.programs / "limited", "");
        lab.start("a", "", 300);
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("a");
        desk.chooseFromMenu("forkMany");
        QTest::keyClick(desk.find<QComboBox>("device"), Qt::Key_End);
        QTest::keyClick(desk.find<QComboBox>("device"), Qt::Key_Up);
        desk.type("slurm.shared", slurm.shared.c_str());
        desk.click("submit");
        awaitBanner(desk, "Of the 3 forks, the first 1 are submitted");
        QCOMPARE(history::listRuns(lab.workspace).size(), 2U);
    }

    void aReproducedCheckpointGoesWhenTheWindowCloses() {
        Lab lab;
        lab.start("a", "checkpoint.keep_last=2 checkpoint.keep_best=0");
        {
            Desk desk(lab.workspace.root(), lab.registry);
            desk.clickRun("a");
            goToStep(desk, 330);
            QCOMPARE(lab.steps("a"), Steps({330, 900, 1000}));
            desk.quit();
        }
        QCOMPARE(lab.steps("a"), Steps({900, 1000}));
    }

    void onlyTheFormatsThatApplyAreOffered() {
        Lab lab;
        lab.start("a", "", 100);
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("a");
        desk.click("export");
        desk.await("the dialog", [&] { return desk.window.findChild<QFileDialog*>() != nullptr; });
        const QString offered = desk.window.findChild<QFileDialog*>()->nameFilters().join('\n');
        QVERIFY(offered.contains("safetensors") && offered.contains("CSV"));
        QVERIFY(!offered.contains("ONNX") && !offered.contains("pictures") && !offered.contains("source"));
    }
};

ESPALIER_SUITE(RulesTest)
#include "rules_test.moc"
