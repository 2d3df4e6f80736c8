// The table of runs, and what is built on it: studies, groups, saved views and the disk.

#include "app/desktop/shell/workbench.h"
#include "app/desktop/table/run_table_view.h"
#include "engine/history/runs/annotations.h"
#include "engine/sweep/sweeper.h"
#include "tests/support/desk.h"
#include "tests/support/generated.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"
#include "widgets/plot/metric_plot.h"
#include "widgets/study/parallel_coordinates.h"
#include "widgets/style/format.h"

#include <QApplication>
#include <QClipboard>
#include <QCompleter>
#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QSettings>
#include <QTableWidget>
#include <QTreeWidget>

using namespace espalier;
using namespace espalier::test;

namespace {

/// Makes rate-R-S for four rates and three seeds. Its score is R + S / 10, and its loss is 10 - R.
void fillGrid(Lab& lab) {
    for (const std::int64_t rate : {1, 2, 3, 4}) {
        for (const std::int64_t seed : {1, 2, 3}) {
            const auto score = static_cast<double>(rate) + static_cast<double>(seed) / 10;
            generate(lab.workspace, toyType(),
                     {"rate-" + std::to_string(rate) + "-" + std::to_string(seed),
                      20,
                      {"eval/score", "loss"},
                      [=, calls = 0](std::int64_t /*step*/) mutable {
                          return calls++ < 20 ? score : 10 - std::floor(score);
                      },
                      0,
                      {{"toy.rate", static_cast<double>(rate)}, {"seed", seed}}});
        }
    }
}

struct TableDesk : Desk {
    explicit TableDesk(Lab& lab) : Desk(lab.workspace.root(), lab.registry) {
        if (settle(); visible("runTable") == nullptr) {
            click("openTable");
        }
        settle();
    }

    [[nodiscard]] RunTableView* table() const { return find<RunTableView>("runTable"); }

    [[nodiscard]] QStringList titles() const {
        QStringList all;
        for (int i = 0; i < table()->model()->columnCount(); ++i) {
            all << table()->model()->headerData(i, Qt::Horizontal).toString();
        }
        return all;
    }

    [[nodiscard]] QString column(int index) const {
        QStringList cells;
        for (int row = 0; row < table()->model()->rowCount(); ++row) {
            cells << table()->model()->index(row, index).data().toString();
        }
        return cells.join(", ");
    }

    void clickTitle(const QString& title) const {
        const QHeaderView* header = table()->horizontalHeader();
        const auto section = static_cast<int>(titles().indexOf(QRegularExpression(title + "( .)?")));
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(section) + 20, 8});
        settle();
    }

    void clickRow(int row) const {
        QTest::mouseClick(table()->viewport(), Qt::LeftButton, {},
                          table()->visualRect(table()->model()->index(row, 1)).center());
        settle();
    }

    void open(const QString& collection) const {
        const auto* tree = find<QTreeWidget>("collections");
        await("the collection", [&] { return !tree->findItems(collection, Qt::MatchContains).isEmpty(); });
        QTest::mouseClick(
            tree->viewport(), Qt::LeftButton, {},
            tree->visualItemRect(tree->findItems(collection, Qt::MatchContains).front()).center());
        settle();
    }
};

} // namespace

class StudyingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void theTableChoosesItsColumnsSortsFiltersAndIsRemembered() {
        Lab lab;
        fillGrid(lab);
        {
            TableDesk desk(lab);
            QCOMPARE(desk.titles().join('|'), "Run|State|eval/score|seed|toy.rate|Step|Size|Started ↓");
            QCOMPARE(desk.window.view()->shown.size(), 12U);
            desk.type("filter", "lo");
            QAbstractItemView* popup = desk.find("filter")->findChild<QCompleter*>()->popup();
            QTest::keyClick(popup, Qt::Key_Down);
            QTest::keyClick(popup, Qt::Key_Return);
            QTest::keyClicks(desk.find("filter"), "> x");
            QTRY_COMPARE(desk.text("filterError"), "After loss > must come a number, not 'x'.");
            desk.type("filter", "loss > 7 seed != 2");
            QTRY_COMPARE(desk.text("tableCount"), "4 of 12");
            desk.clickTitle("eval/score");
            QCOMPARE(desk.column(2), "2.3, 2.1, 1.3, 1.1");
            desk.click("columns");
            desk.find<QListWidget>("columnList")
                ->findItems("loss (metric)", Qt::MatchExactly)
                .front()
                ->setCheckState(Qt::Checked);
            desk.click("close");
            desk.clickRow(0);
            desk.press(Qt::Key_S);
            desk.clickTitle("loss");
            desk.quit();
        }
        const TableDesk desk(lab);
        QCOMPARE(desk.titles().at(5), "loss ↓");
        QCOMPARE(desk.column(5), "9, 9, 8, 8");
        QCOMPARE(desk.window.view()->shown.size(), 4U);
    }

    void aBrushFiltersAllAndASavedViewKeepsIt() {
        Lab lab;
        fillGrid(lab);
        TableDesk desk(lab);
        desk.press(QKeySequence("Ctrl+7"));
        VERIFY_CONTAINS(desk.text("sweepStatus").toStdString(), "the best is rate-4-3, with eval/score 4.3");
        QVERIFY(desk.find("importance")->accessibleName().startsWith("toy.rate"));
        auto* axes = desk.find<ParallelCoordinates>("parallel");
        QTest::mousePress(axes, Qt::LeftButton, {}, axes->position(2, 1.7).toPoint());
        QTest::mouseMove(axes, axes->position(2, 3.15).toPoint());
        QTest::mouseRelease(axes, Qt::LeftButton, {}, axes->position(2, 3.15).toPoint());
        desk.settle();
        QCOMPARE(desk.column(0), "rate-3-1, rate-2-3, rate-2-2, rate-2-1");
        QCOMPARE(desk.window.view()->lanes.size(), 4U);
        QCOMPARE(desk.window.view()->focused()->run.name, "rate-3-1");
        // The keys go to the first axis, and pick its lowest choice.
        desk.press(Qt::Key_Right);
        desk.press(Qt::Key_Down);
        QCOMPARE(desk.column(0), "rate-3-1, rate-2-1");
        desk.click("saveView");
        desk.enter("line", "Figure <3>");
        desk.open("Figure <3>");
        desk.open("All runs");
        desk.click("brushes");
        QTRY_COMPARE(desk.text("tableCount"), "12");
        desk.open("Figure <3>");
        QCOMPARE(desk.column(0), "rate-3-1, rate-2-1");
    }

    void groupsHaveOneColourEverywhereAndMakeATable() {
        Lab lab;
        fillGrid(lab);
        TableDesk desk(lab);
        desk.choose("tableGroup", {"Runs that differ only"});
        QVERIFY(desk.column(0).startsWith("rate 4 · 3 runs, rate-4-3, rate-4-2, rate-4-1, rate 3"));
        QVERIFY(desk.column(2).startsWith("4.2, 4.3"));
        std::map<QString, Tint> tints;
        for (const Curve& curve : desk.curves("loss")) {
            QVERIFY(tints.try_emplace(curve.group, curve.colour).first->second == curve.colour);
            QVERIFY(desk.lane(curve.name.toStdString()).colour == curve.colour);
        }
        QVERIFY(tints.size() == 4 && desk.table()->runs().tintAt(1) == tints["rate 4"] &&
                tints["rate 4"] != tints["rate 3"]);

        desk.press(QKeySequence("Ctrl+8"));
        desk.choose("groupsGroup", {"Mean ± standard deviation"});
        desk.choose("copyGroups", {"As LaTeX"});
        VERIFY_CONTAINS(QApplication::clipboard()->text().toStdString(),
                        R"($4$ & $3$ & $\mathbf{4.20 \pm 0.10}$ \\)");
        desk.type("moment", "soon");
        QTRY_VERIFY(desk.text("groupsProblem").endsWith("not 'soon'."));
        desk.type("moment", "30");
        desk.settle();
        QVERIFY(desk.find<QTableWidget>("groupTable")
                    ->item(0, 5)
                    ->text()
                    .contains("no value of their own at step 30"));
        desk.type("moment", "10");
        desk.choose("copyGroups", {"Save to a file"});
        desk.chooseFile(lab.folder / "results.md");
        QTRY_VERIFY(desk.text("banner").startsWith("Wrote"));
        VERIFY_CONTAINS(readFile(lab.folder / "results.md"), "| 1 | 3 | 1.20 ± 0.10 |");
    }

    void aSweepFoldsIntoOneRowAndOpensFromItsProject() {
        Lab lab;
        lab.start("alone");
        sweep::SweepDefinition definition{
            lab.recipe, changes("method=grid"), {sweep::Dimension::parse("toy.rate", "1, 3, 2")}};
        sweep::openSweep(lab.workspace, sweep::planSweep(lab.registry, definition, {.project = "Paper"}),
                         "s");
        run::Queue queue(lab.workspace, lab.registry);
        sweep::runSweep(lab.workspace, lab.registry, queue, "s", {});
        TableDesk desk(lab);
        QCOMPARE(desk.column(0), "s · sweep of 3, alone");
        QCOMPARE(desk.column(3), "3, 1");
        desk.clickRow(0);
        QCOMPARE(desk.window.view()->selection.size(), 3U);
        desk.press(Qt::Key_Space);
        QCOMPARE(desk.column(0), "s · sweep of 3, s-3, s-2, s-1, alone");
        desk.press(Qt::Key_Return);
        QCOMPARE(desk.column(0), "s-2, s-3, s-1");
        QVERIFY(desk.text("sweepStatus").startsWith("finished · grid · 3 of 3 runs done"));
        lab.catalog().run("UPDATE members SET ended = 1 WHERE number = 1");
        QTRY_COMPARE(desk.column(0), "s-3, s-1, s-2");
        desk.type("filter", "rate < 2");
        QTRY_VERIFY(desk.text("sweepStatus").contains("only the runs that match the filter"));
        desk.open("All runs");
        desk.clickRow(4);
        desk.press(QKeySequence("Ctrl+M"));
        desk.enter("line", "Paper");
        desk.open("Paper");
        QTRY_COMPARE(desk.column(0), "s · sweep of 3, alone");
    }

    void manyRunsArePrunedAndExportedAtOnce() {
        Lab lab;
        lab.start("a/b");
        lab.start("large", "toy.weights=5000");
        TableDesk desk(lab);
        desk.clickTitle("Size");
        QCOMPARE(desk.column(0), "large, a/b");
        desk.clickRow(0);
        desk.press(QKeySequence::SelectAll);
        QCOMPARE(desk.window.view()->selectionFrees, lab.catalog().integer("SELECT sum(length) FROM chunks"));
        const QString sizes = desk.column(static_cast<int>(desk.titles().indexOf("Size ↓")));
        desk.chooseFromMenu("prune");
        desk.type("checkpoint.keep_best", "0");
        QTRY_VERIFY(desk.text("estimate").startsWith("This deletes 18 checkpoints"));
        desk.click("submit");
        QTRY_VERIFY(desk.column(static_cast<int>(desk.titles().indexOf("Size ↓"))) != sizes);
        QVERIFY(lab.steps("a/b") == Steps{1000} && lab.steps("large") == Steps{1000});
        desk.click("export");
        QTest::keyClick(desk.find("best"), Qt::Key_Space);
        desk.type("folder", qs((lab.folder / "out").string()));
        desk.click("submit");
        QTRY_COMPARE(desk.text("banner"), "Wrote " + qs((lab.folder / "out").string()) + ".");
        QVERIFY(folderBytes(lab.folder / "out") > 20'000 &&
                std::filesystem::exists(lab.folder / "out/a_b.safetensors"));
    }

    void aCurveIsSingledOutEverywhereAndFillsTheWindow() {
        Lab lab;
        fillGrid(lab);
        TableDesk desk(lab);
        desk.type("search", "score");
        desk.settle();
        auto* plot = desk.find<MetricPlot>("eval/score");
        const double height =
            plot->height() - MetricPlot::titleHeight - Chart::margins.top() - Chart::margins.bottom();
        const QPointF onCurve(plot->width() / 2.0, plot->height() - Chart::margins.bottom() -
                                                       plot->drawing().values.share(4.1) * height);
        const QImage before = desk.table()->grab().toImage();
        QMouseEvent move(QEvent::MouseMove, onCurve, onCurve, Qt::NoButton, {}, {});
        QApplication::sendEvent(plot, &move);
        QCOMPARE(desk.window.findChild<Workbench*>()->viewport().hovered(), QSet{qs(lab.run("rate-4-1").id)});
        QVERIFY(desk.table()->grab().toImage() != before);
        desk.press(Qt::Key_F11);
        QVERIFY(desk.visible("runTable") == nullptr && desk.find("eval/score")->width() > 1300);
        desk.press(Qt::Key_Escape);
        QVERIFY(desk.visible("runTable") != nullptr);
    }
};

ESPALIER_SUITE(StudyingTest)
#include "studying_test.moc"
