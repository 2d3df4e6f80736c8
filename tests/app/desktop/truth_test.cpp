// What the window shows must be so, and what it offers must hold still.

#include "app/desktop/shell/language.h"
#include "app/desktop/shell/workbench.h"
#include "engine/history/series/metrics.h"
#include "engine/run/alerts/watchdog.h"
#include "engine/service/registry.h"
#include "engine/sweep/sweeper.h"
#include "tests/support/desk.h"
#include "tests/support/lab.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"
#include "widgets/plot/legend.h"
#include "widgets/plot/metric_plot.h"
#include "widgets/style/format.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>

using namespace espalier;
using namespace espalier::test;

namespace {

/// The texts that do not fit their widgets, or whose widgets reach beyond their panels.
QStringList clipped(const QWidget& window) {
    QStringList texts;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        const auto* label = qobject_cast<const QLabel*>(widget);
        const auto* button = qobject_cast<const QAbstractButton*>(widget);
        const auto* scroller = qobject_cast<const QScrollArea*>(widget);
        const QString text = label != nullptr && !label->wordWrap() ? label->text()
                             : button != nullptr                    ? button->text()
                                                                    : QString();
        if (widget->isVisible() && widget->fontMetrics().horizontalAdvance(text) > widget->width()) {
            texts << text;
        } else if (scroller != nullptr && scroller->isVisible() &&
                   scroller->widget()->width() > scroller->viewport()->width()) {
            texts << scroller->parent()->metaObject()->className();
        }
    }
    return texts;
}

} // namespace

class TruthTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void noTwoRunsOfAFamilyShareAColourAndACrowdGoesByScore() {
        Lab lab;
        lab.start("base", {}, 200);
        for (int i = 0; i < 9; ++i) {
            lab.start("other-" + std::to_string(i), {}, 10);
        }
        for (int i = 1; i <= 9; ++i) {
            lab.fork("base@100", "fork-" + std::to_string(i),
                     "eval.every_steps=100 toy.rate=" + std::to_string(i), 200);
        }
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.settle();
        std::set<Tint> tints;
        for (const Legend::Entry& entry : desk.find<LegendStrip>("legend")->legend().entries) {
            QVERIFY(desk.lane(entry.name.toStdString()).colour == entry.colour);
            tints.insert(entry.colour);
        }
        QCOMPARE(tints.size(), 10U);
        // A stopped run's axis ends with its data, and its one-lane timeline is one lane high.
        QCOMPARE(desk.window.view()->whole.to, 200.0);
        lab.fork("base@100", "fork-10", "eval.every_steps=100 toy.rate=10", 200);
        QTRY_COMPARE(desk.find<LegendStrip>("legend")->legend().ramp, "eval/score");
        QVERIFY(desk.lane("fork-10").colour == Tint::ramp(1) && desk.lane("fork-1").colour == Tint::ramp(0));
        desk.type("filter", "other-0");
        QTRY_COMPARE(desk.find("timeline")->height(), Timeline::heightFor(1));
    }

    void aPointOfACurveForksThatRunAtTheStepThatItNames() {
        Lab lab;
        lab.start("base", "checkpoint.every_steps=0");
        lab.fork("base", "further", "steps=2000");
        const Desk desk(lab.workspace.root(), lab.registry);
        std::ignore = desk.curves("train/value");
        auto* plot = desk.find<MetricPlot>("train/value");
        const Drawing& drawing = plot->drawing();
        const double value =
            std::ranges::find(drawing.strokes, "base", &Stroke::name)->trace.valueAt(457).value_or(0);
        const double height =
            plot->height() - MetricPlot::titleHeight - Chart::margins.top() - Chart::margins.bottom();
        const QPointF point(desk.window.findChild<Workbench*>()->viewport().axis(plot->width()).x(457),
                            plot->height() - Chart::margins.bottom() - drawing.values.share(value) * height);
        QMouseEvent move(QEvent::MouseMove, point, point, Qt::NoButton, {}, {});
        QContextMenuEvent click(QContextMenuEvent::Mouse, point.toPoint(), point.toPoint());
        QApplication::sendEvent(plot, &move);
        QApplication::sendEvent(plot, &click);
        auto* menu = desk.find<QMenu>("contextMenu");
        QTest::mouseClick(menu, Qt::LeftButton, {},
                          menu->actionGeometry(desk.window.findChild<QAction*>("forkAtPoint")).center());
        QCOMPARE(desk.find<QLineEdit>("step")->text(), "450");
        desk.click("submit");
        desk.type("name", "here");
        desk.click("submit");
        QTRY_COMPARE(desk.run("here").originStep, 450);
        QCOMPARE(desk.run("here").parent, lab.run("base").id);
    }

    void theReadoutOfAnEvaluationIsOfTheNearestAndSaysWhere() {
        Lab lab;
        lab.start("run", "eval.every_steps=200");
        const Desk desk(lab.workspace.root(), lab.registry);
        const CurvePoint second = desk.curves("eval/score").at(0).points->at(1);
        desk.window.findChild<Workbench*>()->viewport().setCursor(430);
        const Reading reading = desk.find<MetricPlot>("eval/score")->readings().at(0);
        QCOMPARE(reading.rank, second.mean);
        QCOMPARE(reading.spread, "at 400");
    }

    void aFilesExtensionDecidesItsFormat() {
        Lab lab;
        lab.start("run");
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("run");
        desk.click("export");
        desk.chooseFile(lab.folder / "policy.onnx");
        QTRY_VERIFY(desk.text("banner").contains("no policy to export as ONNX"));
        QVERIFY(!std::filesystem::exists(lab.folder / "policy.onnx"));
        desk.click("export");
        desk.chooseFile(lab.folder / "weights.PT");
        QTRY_VERIFY(desk.text("banner").startsWith("Wrote"));
        QVERIFY(readFile(lab.folder / "weights.PT").starts_with("PK"));
    }

    void aSweepsMembersSayWhereTheyStand() {
        Lab lab;
        lab.recipe.settings = lab.recipe.settings.with(changes("steps=1e6"));
        const sweep::SweepDefinition definition{
            lab.recipe, changes("method=grid"), {sweep::Dimension::parse("toy.delay_ms", "1")}};
        std::ignore = sweep::openSweep(lab.workspace, sweep::planSweep(lab.registry, definition, {}), "s");
        lab.catalog().run("UPDATE members SET run = ?", lab.start("member", {}, 100).id);
        Desk desk(lab.workspace.root(), lab.registry);
        const auto status = [&] {
            return desk.find<QAbstractItemView>("runs")
                ->model()
                ->index(0, 0)
                .data(Qt::AccessibleDescriptionRole)
                .toString();
        };
        QTRY_COMPARE(status(), "Stopped at 100");
        lab.catalog().run("UPDATE sweeps SET state = 'running', owner = ?", lab.workspace.owner());
        QTRY_COMPARE(status(), "Waiting at 100");
        desk.chooseFromMenu("delete");
        desk.find("confirmText");
        QVERIFY(desk.text("confirmText").startsWith("The sweep s has not finished."));
        desk.click("decline");
        lab.catalog().run("UPDATE members SET ended = 1");
        QTRY_COMPARE(status(), "Dropped at 100");
    }

    void aLiveSettingHoldsStillAndWaitsToBeApplied() {
        Lab lab;
        lab.start("run", "steps=1e9 toy.delay_ms=2", 0);
        Desk desk(lab.workspace.root(), lab.registry);
        const auto top = [&] {
            return desk.find("checkpoint.every_steps")->mapTo(&desk.window, QPoint()).y();
        };
        desk.settle();
        const int before = top();
        desk.click("resume");
        desk.await("checkpoints", [&] { return desk.lane("run").marks->size() > 2; });
        QCOMPARE(top(), before);
        desk.type("checkpoint.every_steps", "5");
        desk.press(Qt::Key_Tab);
        QCOMPARE(desk.text("retentionQuestion"), "This change has not been applied yet.");
        QCOMPARE(lab.run("run").settings.integer("checkpoint.every_steps"), 100);
        desk.type("checkpoint.every_steps", "5000");
        desk.click("applyRetention");
        QTRY_COMPARE(lab.run("run").settings.integer("checkpoint.every_steps"), 5000);
    }

    void aSlowResumeHappensOnceAndTakesNoSelection() {
        Lab lab;
        lab.start("other");
        lab.start("slow", {}, 100);
        std::atomic<bool> held = true;
        std::atomic<int> probes = 0;
        lab.registry.trainers[0].capabilities.probesSettings = true;
        lab.registry.trainers[0].probe = [&,
                                          type = lab.registry.trainers[0]](const run::ProbeRequest& request) {
            for (++probes; held;) {
                std::this_thread::yield();
            }
            return run::ProbeResult{.type = type, .base = request.settings, .changes = request.changes};
        };
        const Desk desk(lab.workspace.root(), lab.registry);
        const auto release = qScopeGuard([&] { held = false; });
        desk.clickRun("slow");
        QWidget* resume = desk.find("resume");
        QTest::mouseClick(resume, Qt::LeftButton);
        QTest::mouseClick(resume, Qt::LeftButton);
        desk.settle();
        QVERIFY(!resume->isEnabled());
        desk.clickRun("other");
        held = false;
        QTRY_COMPARE(desk.run("slow").state, history::RunState::Finished);
        QTRY_VERIFY(desk.text("banner").contains("is listed now"));
        QCOMPARE(probes, 1);
        QCOMPARE(desk.window.view()->focused()->run.name, "other");
    }

    void whatClosingStoppedCanBeResumedAtOnce() {
        Lab lab;
        lab.start("run", "steps=1e9 toy.delay_ms=2", 10);
        {
            Desk desk(lab.workspace.root(), lab.registry);
            desk.click("resume");
            QTRY_COMPARE(desk.window.view()->running, 1);
            desk.quit();
        }
        const Desk desk(lab.workspace.root(), lab.registry);
        QTRY_COMPARE(desk.text("banner"), "Stopped when the window closed: run.");
        desk.click("offer");
        QTRY_COMPARE(desk.window.view()->running, 1);
    }

    void anAlertOffersAForkFromBeforeTheTrouble() {
        Lab lab;
        const history::Run run = lab.start("run");
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.settle();
        std::vector<history::KeyedPoint> points;
        for (std::int64_t step = 50; step <= 1000; step += 50) {
            const double loss = step <= 650 ? 1 : 40;
            points.push_back({"loss", {{step}, 0, loss, loss, loss, 1}});
        }
        lab.catalog().write(history::Catalog::Durable::No,
                            [&] { history::insertPoints(lab.catalog(), run.head.id, points); });
        run::checkDivergence(lab.workspace, run);
        QTRY_COMPARE(desk.text("banner"),
                     "run: It has diverged: since step 650, loss has gone from 1 to 40.");
        desk.click("offer");
        desk.type("name", "again");
        desk.click("submit");
        QTRY_COMPARE(desk.run("again").originStep, 600);
    }

    void theFormsKeepWhatWasTypedAndShowWhatApplies() {
        const Cli cli;
        const Desk desk(cli.workspace, service::builtinRegistry());
        desk.click("start");
        desk.type("optimizer.lr", "7e-4");
        QVERIFY(desk.visible("env.options") == nullptr);
        QTest::keyClicks(desk.find("recipe"), "dqn");
        desk.find("replay.capacity");
        QCOMPARE(desk.find<QLineEdit>("optimizer.lr")->text(), "7e-4");
        desk.find<QComboBox>("env.id")->lineEdit()->selectAll();
        QTest::keyClicks(desk.find<QComboBox>("env.id")->lineEdit(), "gymnasium:");
        QVERIFY(desk.visible("env.options") != nullptr);
        desk.click("cancel");
        desk.click("sweep");
        QTest::keyClicks(desk.find("method"), "g");
        desk.type("vary1", "seed = 1, 2, 3");
        desk.type("vary2", "ppo.clip = 0.1, 0.2, 0.3");
        QVERIFY(desk.visible("runs") == nullptr);
        QCOMPARE(desk.text("estimate"), "The grid has 9 runs.");
    }

    void noLanguageIsClippedOnALaptop_data() {
        QTest::addColumn<QString>("language");
        QTest::newRow("de") << "de";
        QTest::newRow("zh") << "zh_CN";
        QTest::newRow("en") << "en";
    }

    void noLanguageIsClippedOnALaptop() {
        QFETCH(QString, language);
        useLanguage(language);
        const Cli cli;
        cli.must("start ppo-cartpole --name a --until 1 --seeds 2");
        Desk desk(cli.workspace, service::builtinRegistry());
        for (const char* keys : {"Ctrl+1", "End", "Ctrl+8", "Ctrl+A", "Ctrl+7", "F9", "Ctrl+8", "Ctrl+1"}) {
            if (QString(keys) == "End" || QString(keys) == "Ctrl+A") {
                desk.press(QKeySequence(QString(keys) == "End" ? "Ctrl+5" : "Ctrl+F"));
                desk.press(QString(keys) == "End" ? Qt::Key_End : Qt::Key_Return);
            }
            desk.press(QKeySequence(keys));
            QCOMPARE(desk.window.size(), QSize(1366, 768));
            QTRY_COMPARE(keys + clipped(desk.window).join("; "), keys);
        }
    }
};

ESPALIER_SUITE(TruthTest)
#include "truth_test.moc"
