#include "app/desktop/shell/language.h"
#include "app/desktop/shell/preferences.h"
#include "engine/formats/export.h"
#include "engine/service/registry.h"
#include "tests/support/desk.h"
#include "tests/support/lab.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"
#include "widgets/plot/plot_grid.h"
#include "widgets/style/format.h"

#include <QAbstractButton>
#include <QJsonDocument>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QSignalSpy>
#include <QSplitter>
#include <QTextDocumentFragment>
#include <QTranslator>

using namespace espalier;
using namespace espalier::test;

namespace {

/// Marks every text that passes through it, and notes those of the engine.
class Marker : public QTranslator {
public:
    Marker() {
        useLanguage("en");
        QCoreApplication::installTranslator(this);
    }

    [[nodiscard]] bool isEmpty() const override { return false; }

    QString translate(const char* context, const char* text, const char* /*comment*/,
                      int /*count*/) const override {
        const std::scoped_lock lock(mutex);
        if (context == std::string_view("Engine")) {
            fromEngine.insert(text);
        }
        return context == std::string_view("QShortcut") || text == std::string_view("QT_LAYOUT_DIRECTION")
                   ? QString()
                   : QString("«%1»").arg(text);
    }

    mutable std::mutex mutex;
    mutable QSet<QString> fromEngine;
};

QStringList textsIn(const QWidget& window) {
    QStringList texts;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        texts << widget->accessibleName() << widget->property("placeholderText").toString()
              << QTextDocumentFragment::fromHtml(widget->toolTip()).toPlainText();
        texts << (qobject_cast<const QLineEdit*>(widget) == nullptr ? widget->property("text").toString()
                                                                    : QString());
    }
    for (const QAction* action : window.findChildren<QAction*>()) {
        texts << action->text();
    }
    return texts;
}

} // namespace

/// What any desktop program is expected to do.
class HabitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { QSettings().clear(); }
    void cleanup() { QSettings().clear(); }

    void theLayoutAndTheWorkspaceAreRemembered() {
        Lab lab;
        lab.start("run");
        {
            Desk desk(lab.workspace.root(), lab.registry);
            desk.settle();
            desk.type("search", "value");
            desk.press(QKeySequence("Ctrl+D"));
            desk.click("logarithmic");
            QWidget* handle = desk.window.findChild<QSplitter*>()->handle(1);
            QTest::mousePress(handle, Qt::LeftButton, {}, {2, 50});
            QTest::mouseMove(handle, {142, 50});
            QTest::mouseRelease(handle, Qt::LeftButton, {}, {2, 50});
            desk.press(Qt::Key_F9);
            desk.quit();
        }
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.settle();
        QVERIFY(desk.find<PlotGrid>("plots")->favourites().contains("train/value"));
        QVERIFY(desk.find<QAbstractButton>("logarithmic")->isChecked());
        QVERIFY(desk.find("runs")->width() > 380 && desk.visible("notes") == nullptr);
        QCOMPARE(recentWorkspaces(), QStringList{qs(lab.workspace.root().string())});
    }

    void aDroppedBundleIsImportedAndADroppedRecipeOpens() {
        Lab source;
        source.start("theirs");
        formats::exportTo(source.workspace, source.registry,
                          {history::resolveReference(source.workspace, "theirs"), "bundle",
                           source.folder / "a b.espalier"});
        writeFile(source.folder / "mine.toml", "trainer = 'toy'\nsteps = 70");
        Lab lab;
        Desk desk(lab.workspace.root(), lab.registry);
        const QSignalSpy ended(&desk.window, &MainWindow::runEnded);
        desk.drop(source.folder / "a b.espalier");
        QTRY_COMPARE(desk.run("theirs").progress.step, 1000);
        desk.drop(source.folder / "mine.toml");
        desk.find("steps");
        desk.click("submit");
        QTRY_COMPARE(ended.size(), 1);
        QCOMPARE(ended.front(), QVariantList({"mine", "Finished · 70 steps"}));
    }

    void theSlotsOfADeviceAreAPreference() {
        Lab lab;
        for (const char* name : {"a", "b"}) {
            lab.start(name, "steps=1e9 toy.delay_ms=2", 10);
        }
        Desk desk(lab.workspace.root(), lab.registry);
        const auto setSlots = [&](const char* count) {
            desk.chooseFromMenu("preferences");
            desk.enter("cpu", count);
            desk.click("close");
        };
        setSlots("1");
        desk.clickRun("a");
        desk.press(QKeySequence::SelectAll);
        desk.click("resume");
        desk.await("training",
                   [&] { return std::max(desk.run("a").progress.step, desk.run("b").progress.step) > 200; });
        QCOMPARE(desk.window.view()->queued, 1);
        setSlots("3");
        QTRY_COMPARE(desk.window.view()->running, 2);
    }

    void theTabKeyReachesEveryPartAndEachHasAName() {
        Lab lab;
        lab.start("run");
        Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("run");
        QSet<QString> reached;
        for (int i = 0; i < 60; ++i) {
            desk.press(Qt::Key_Tab);
            const QWidget* widget = QApplication::focusWidget();
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            QVERIFY2(!widget->accessibleName().isEmpty() || (button != nullptr && !button->text().isEmpty()),
                     widget->metaObject()->className());
            reached << widget->objectName();
        }
        for (const char* name : {"start", "order", "filter", "runs", "tabs", "search", "smoothing", "measure",
                                 "group", "plots", "timeline", "notes", "checkpoint.keep_last"}) {
            QVERIFY2(reached.contains(name), name);
        }
    }

    void everyTextGoesThroughTheTranslators() {
        const Marker marker;
        const Cli cli;
        cli.must("start ppo-cartpole --name 1 --until 1");
        Desk desk(cli.workspace, service::builtinRegistry());
        desk.settle();
        desk.chooseFromMenu("toLog");
        desk.click("fork");
        desk.type("optimizer.lr", "x");
        QVERIFY(desk.text("optimizer.lr:error").startsWith("«optimizer.lr must be «a number"));
        // What is left is names: of runs, recipes, metrics, devices and methods.
        const QRegularExpression name(
            "^([^a-zA-Z]*|[0-9.]+ "
            "[kMG]?B|1-fork|(ppo|dqn|dreamer|c51|sac|bcq?|selfplay|fashion|table)-[a-z0-9-]+"
            "|[a-z]+/[a-z_]+|cpu|PPO|[{].*[}])$");
        for (const QString& text : textsIn(desk.window)) {
            QVERIFY2(text.contains("«") || text.contains(name), qPrintable(text));
        }

        QProcess extraction;
        extraction.start(inSource("translations/engine_texts.py"), {"--json"});
        const QJsonArray extracted =
            QJsonDocument::fromJson(QByteArray::fromStdString(finish(extraction).out)).array();
        const std::scoped_lock lock(marker.mutex);
        QVERIFY(marker.fromEngine.size() > 80);
        for (const QString& text : marker.fromEngine) {
            QVERIFY2(extracted.contains(text) || !text.contains(QRegularExpression("[a-z]")),
                     qPrintable(text));
        }
    }
};

ESPALIER_SUITE(HabitsTest)
#include "habits_test.moc"
