#include "app/desktop/shell/workbench.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/runs/annotations.h"
#include "tests/support/desk.h"
#include "tests/support/generated.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"
#include "widgets/plot/plot_grid.h"
#include "widgets/style/format.h"

#include <QClipboard>
#include <QPlainTextEdit>
#include <QSettings>

#include <ranges>

using namespace espalier;
using namespace espalier::test;

namespace {

/// Whether the first run's colour is in the plot's upper third, within a few pixels of `x`.
bool inkHighAt(QWidget* plot, double x, int strength) {
    const QImage image = plot->grab().toImage();
    for (int y = MetricPlot::titleHeight + 10; y < image.height() / 3; ++y) {
        for (int column = qRound(x) - 3; column <= qRound(x) + 3; ++column) {
            if (qBlue(image.pixel(column, y)) - qRed(image.pixel(column, y)) > strength) {
                return true;
            }
        }
    }
    return false;
}

void startThree(Lab& lab) {
    lab.start("run-10", "toy.rate=3 seed=2");
    lab.start("run-9", "seed=2");
    lab.start("base");
    lab.fork("base@500", "fork", "toy.rate=3");
}

} // namespace

/// Finding, comparing and tidying runs, and reading their plots.
class BrowsingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { QSettings().clear(); }

    void aOneStepSpikeInAMillionPointsShowsAtEveryZoom() {
        constexpr double spike = 654'321;
        Lab lab;
        generate(lab.workspace, toyType(), {"long", 1'000'000, {"loss"}, [](std::int64_t step) {
                                                return static_cast<double>(step) == spike ? 50
                                                                                          : std::sin(step);
                                            }});
        const Desk desk(lab.workspace.root(), lab.registry);
        QVERIFY(desk.curves("loss").at(0).points->size() < 5000);
        QTest::keyClick(desk.find("smoothing"), Qt::Key_End);
        QWidget* plot = desk.find("loss");
        const PlotViewport& viewport = desk.window.findChild<Workbench*>()->viewport();
        while (viewport.range().span() > 11) {
            desk.settle();
            const double x = viewport.axis(plot->width()).x(spike);
            // While it is thin, the band's shade alone would not do.
            const int strength = viewport.range().span() > 100 ? 50 : 15;
            QVERIFY2(inkHighAt(plot, x, strength) && !inkHighAt(plot, x - 150, strength),
                     qPrintable(QString::number(viewport.range().span())));
            QWheelEvent wheel({x, 100}, {}, {}, {0, 240}, {}, Qt::ControlModifier, Qt::NoScrollPhase, false);
            QApplication::sendEvent(plot, &wheel);
        }
        // By now it has been refined to the very step.
        QCOMPARE(pointAt(*desk.curves("loss").at(0).points, spike)->mean, 50.0);
        desk.click("follow");
        QCOMPARE(viewport.range().span(), 1e6);
    }

    void theListFiltersSortsAndFolds() {
        Lab lab;
        startThree(lab);
        history::editRuns(lab.workspace, std::array{lab.run("fork").id}, {.addTags = {"paper"}});
        Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("base");
        QCOMPARE(desk.listed().join(' '), "base >fork run-9 run-10");
        desk.press(Qt::Key_Left);
        QCOMPARE(desk.listed().join(' '), "base run-9 run-10");
        QVERIFY(desk.lane("base").folded && desk.lane("fork").run.isEmpty());
        desk.press(Qt::Key_Right);
        desk.choose("order", {"Setting, highest", "toy.rate"});
        QCOMPARE(desk.listed().join(' '), "run-10 base >fork run-9");
        desk.choose("order", {"Name"});
        QCOMPARE(desk.listed().join(' '), "base >fork run-9 run-10");
        desk.type("filter", "rate > 2");
        QTRY_COMPARE(desk.listed().join(' '), "fork run-10");
        desk.type("filter", "rate > 2 tag:paper state:finished");
        QTRY_COMPARE(desk.listed().join(' '), "fork");
        // The focused run stays when it stops matching.
        desk.enter("tags", "other");
        QTRY_COMPARE(desk.run("fork").annotation.tags, std::vector<std::string>{"other"});
        desk.type("filter", "rte > 2");
        QTRY_VERIFY(desk.text("filterError").contains("No run has a setting 'rte'"));
    }

    void aLargeWorkspaceIsListedWholeAndACrowdKeepsItsSpike() {
        Lab lab;
        const run::TrainerType type = toyType();
        lab.catalog().write(history::Catalog::Durable::No, [&] {
            for (int i = 0; i < 1600; ++i) {
                generate(lab.workspace, type,
                         {(i < 50 ? "crowd " : "run ") + std::to_string(i),
                          i < 50 ? 300 : 1,
                          {"loss"},
                          [&](std::int64_t step) { return i == 0 && step == 200 ? 50.0 : 1.0; }});
            }
        });
        Desk desk(lab.workspace.root(), lab.registry);
        desk.settle();
        QCOMPARE(desk.listed().size(), 1600);
        desk.type("filter", "crowd");
        QTRY_COMPARE(desk.listed().size(), 50);
        desk.clickRun("crowd 49");
        desk.press(QKeySequence::SelectAll);
        QTest::keyClick(desk.find("smoothing"), Qt::Key_End);
        QCOMPARE(desk.curves("loss").size(), 50U);
        const QImage image = desk.find("loss")->grab().toImage();
        const int x = qRound(StepAxis::across({0, 300}, image.width(), Measure::Steps).x(200));
        const auto darkest = [&](int from) {
            return std::ranges::min(std::views::iota(from, from + 9) | std::views::transform([&](int column) {
                                        return qGray(image.pixel(column, image.height() / 3));
                                    }));
        };
        QVERIFY(darkest(x - 4) < darkest(x - 100) - 20);
    }

    void changesByAnotherProcessShow() {
        Lab lab;
        startThree(lab);
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("fork");
        history::setPinned(lab.workspace, lab.checkpoint("base@100").id, true);
        QTRY_VERIFY(desk.lane("base").marks->front().shape == MarkShape::Pinned);
        lab.resume("base@200", "", 300);
        QTRY_COMPARE(desk.listed().join(' '), "base >base-branch >>fork run-9 run-10");
        history::deleteRun(lab.workspace, lab.run("base-branch").id, false);
        QTRY_COMPARE(desk.listed().join(' '), "fork base run-9 run-10");
    }

    void namesTagsAndNotesStayAsTyped() {
        Lab lab;
        startThree(lab);
        Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("base");
        desk.press(Qt::Key_F2);
        desk.enter("line", "fork");
        QTRY_VERIFY(desk.text("lineError").contains("in use"));
        const QString name = "<b>&学习率 معدل</b>";
        desk.find("line")->setProperty("text", name);
        desk.click("confirm");
        QTRY_COMPARE(desk.text("inspectorTitle"), name);
        desk.enter("tags", "b, <a>");
        desk.type("notes", "<img src=x> %1");
        // Leaving the run at once loses nothing.
        desk.clickRun("run-9");
        QTRY_VERIFY(lab.run(name.toStdString()).annotation ==
                    history::Annotation({{"<a>", "b"}, "<img src=x> %1"}));
        QVERIFY(lab.run("run-9").annotation == history::Annotation());
    }

    void severalRunsAreTaggedArchivedAndDeletedWithUndo() {
        Lab lab;
        startThree(lab);
        const std::string digest = lab.digest("run-9");
        Desk desk(lab.workspace.root(), lab.registry);
        const auto selectTwo = [&] {
            desk.clickRun("run-9");
            desk.clickRun("run-10", false, Qt::ControlModifier);
        };
        selectTwo();
        QCOMPARE(desk.text("inspectorTitle"), "2 runs");
        desk.click("tag");
        desk.enter("line", "old");
        QTRY_COMPARE(lab.run("run-10").annotation.tags, std::vector<std::string>{"old"});
        desk.click("archive");
        QTRY_COMPARE(desk.listed().join(' '), "base >fork");
        desk.click("offer");
        selectTwo();
        QTest::mouseDClick(desk.find("delete"), Qt::LeftButton);
        desk.press(Qt::Key_Delete);
        QTRY_COMPARE(desk.listed().join(' '), "base >fork");
        desk.press(QKeySequence::Undo);
        QTRY_COMPARE(desk.listed().size(), 4);
        QCOMPARE(lab.digest("run-9"), digest);

        // A deleted run's name is free at once, and closing makes a deletion final.
        desk.clickRun("run-9");
        desk.press(Qt::Key_Delete);
        QTRY_COMPARE(desk.listed().size(), 3);
        desk.clickRun("run-10");
        desk.chooseFromMenu("startLike");
        desk.type("name", "run-9");
        desk.click("submit");
        desk.await("the copy", [&] { return desk.run("run-9").state == history::RunState::Finished; });
        QCOMPARE(lab.digest("run-9"), lab.digest("run-10"));
        desk.clickRun("run-10");
        desk.press(Qt::Key_Delete);
        QTRY_COMPARE(desk.listed().size(), 3);
        desk.quit();
        VERIFY_REFUSED("no run", lab.run("run-10"));
    }

    void severalRunsResumeAndStopTogether() {
        Lab lab;
        for (const char* name : {"a", "b"}) {
            lab.start(name, "steps=1e9 toy.delay_ms=2", 10);
        }
        Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("a");
        desk.press(QKeySequence::SelectAll);
        desk.click("resume");
        desk.await("training",
                   [&] { return desk.run("a").progress.step > 10 && desk.run("b").progress.step > 10; });
        desk.click("stop");
        QTRY_VERIFY(desk.run("a").state == history::RunState::Stopped &&
                    desk.run("b").state == history::RunState::Stopped);
    }

    void runsGroupAndCompare() {
        Lab lab;
        startThree(lab);
        Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("base");
        desk.press(QKeySequence::SelectAll);
        desk.choose("group", {"Runs that differ only"});
        desk.type("search", "value");
        QCOMPARE(desk.curves("train/value").size(), 4U);
        QTest::keyClick(desk.find("plots"), Qt::Key_Right);
        const QString readout = desk.find("readout")->accessibleName();
        QVERIFY2(readout.contains(QRegularExpression("rate 1, forked_at 0 [^;]*n = 2")) &&
                     readout.count("rate 3") == 2,
                 qPrintable(readout));

        desk.press(QKeySequence("Ctrl+2"));
        desk.click("copy");
        const QString table = QApplication::clipboard()->text();
        QVERIFY2(table.contains("\tbase\tfork\trun-9\trun-10\n") &&
                     table.contains("\nseed\t1\t1\t2\t2\ntoy.rate\t1\t3\t1\t3\nBest"),
                 qPrintable(table));
        const std::vector<history::Point> values = lab.points("base", "train/value");
        QVERIFY(table.section("\nLast", 1).contains("train/value\t" + qs(exactNumber(values.back().mean))));
    }

    void theAxisChangesItsMeasureEverywhere() {
        Lab lab;
        generate(lab.workspace, toyType(),
                 {"run", 3000, {"loss"}, [](std::int64_t /*step*/) { return 1.0; }, 3});
        const Desk desk(lab.workspace.root(), lab.registry);
        const PlotViewport& viewport = desk.window.findChild<Workbench*>()->viewport();
        for (const auto& [measure, span] :
             {std::pair{"updates", 1500.0}, {"training time", 30.0}, {"wall clock", 30.0}}) {
            desk.choose("measure", {measure});
            QVERIFY(std::abs(viewport.range().span() - span) < 1e-3);
            QCOMPARE(desk.lane("run").marks->back().at[viewport.measure()], viewport.range().to);
            QCOMPARE(desk.curves("loss").at(0).points->back().at[viewport.measure()], viewport.range().to);
        }
    }

    void aPlotIsSavedInEachFormat() {
        Lab lab;
        lab.start("=run");
        const Desk desk(lab.workspace.root(), lab.registry);
        QCOMPARE(desk.curves("train/value").size(), 1U);
        desk.type("search", "value");
        desk.chooseFromMenu("saveCsv");
        desk.chooseFile(lab.folder / "plot");
        desk.await("the data", [&] { return desk.text("banner").contains("plot.csv"); });
        desk.chooseFromMenu("figure");
        desk.type("ymin", "5");
        desk.type("ymax", "2");
        desk.click("saveFigure");
        QCOMPARE(desk.text("ymax:error"), "An axis must end above its start.");
        desk.type("ymin", "-2");
        desk.type("width", "127");
        for (const char* name : {"plot.png", "plot.pdf", "plot.svg"}) {
            desk.click("saveFigure");
            desk.chooseFile(lab.folder / name);
            desk.await("the file", [&] { return desk.text("banner").contains(name); });
        }
        QCOMPARE(QImage(qs((lab.folder / "plot.png").string())).width(), 1500);
        QVERIFY(readFile(lab.folder / "plot.pdf").starts_with("%PDF"));
        const QString csv = qs(readFile(lab.folder / "plot.csv"));
        QCOMPARE(csv.count("\n'=run,"), std::ssize(lab.points("=run", "train/value")));
    }

    void theLogAndTheLaneKeepAnEarlierFailure() {
        Lab lab;
        lab.start("run", "toy.nan_at=250");
        lab.resume("run", "toy.nan_at=5000");
        Desk desk(lab.workspace.root(), lab.registry);
        desk.press(QKeySequence("Ctrl+4"));
        const QString log = desk.find<QPlainTextEdit>("log")->toPlainText();
        for (const char* words : {"== failed at step", "turned non-finite", "resumed at step 200",
                                  "nan_at 250 → 5k", "Device: cpu", "parameters: "}) {
            VERIFY_CONTAINS(log.toStdString(), words);
        }
        QCOMPARE(std::ranges::count(*desk.lane("run").marks, MarkShape::Failure, &Mark::shape), 1);
    }
};

ESPALIER_SUITE(BrowsingTest)
#include "browsing_test.moc"
