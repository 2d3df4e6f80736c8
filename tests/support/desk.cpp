#include "tests/support/desk.h"

#include "app/desktop/runs/run_list.h"
#include "app/desktop/table/run_table_view.h"
#include "tests/support/testing.h"
#include "widgets/plot/plot_grid.h"
#include "widgets/style/format.h"
#include "widgets/views/run_delegate.h"

#include <QAbstractItemModelTester>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QPushButton>
#include <QWindow>

#include <ranges>

namespace espalier::test {

Desk::Desk(const Path& workspace, const run::Registry& registry) : window(workspace, registry) {
    new QAbstractItemModelTester(window.findChild<RunList*>()->model(), &window);
    new QAbstractItemModelTester(window.findChild<CompareTable*>()->model(), &window);
    new QAbstractItemModelTester(window.findChild<RunTableView*>()->model(), &window);
    window.setWindowState({});
    window.resize(1366, 768);
    window.show();
    await("the first view", [&] { return window.view() != nullptr || visible("banner") != nullptr; });
}

void Desk::settle() const {
    await("the window to settle", [&] {
        return window.settled() &&
               std::ranges::all_of(window.findChildren<MetricPlot*>(), [](const MetricPlot* plot) {
                   return !plot->isVisible() || plot->sharp();
               });
    });
}

void Desk::await(const std::string& what, const std::function<bool()>& condition) const {
    if (!QTest::qWaitFor(condition, 60'000)) {
        fail(Fault::Work, "Waited in vain for %1. The banner says: %2", what, text("banner").toStdString());
    }
}

QWidget* Desk::visible(const QString& name) const {
    const QList<QWidget*> widgets = window.findChildren<QWidget*>(name);
    const auto newestFirst = std::views::reverse(widgets);
    const auto found = std::ranges::find_if(newestFirst, &QWidget::isVisible);
    return found != newestFirst.end() ? *found : nullptr;
}

QString Desk::text(const QString& label) const {
    const auto* found = qobject_cast<QLabel*>(visible(label));
    return found != nullptr ? found->text() : QString();
}

void Desk::click(const QString& button) const {
    QWidget* found = find(button);
    await(button.toStdString() + " to be enabled", [&] { return found->isEnabled(); });
    QTest::mouseClick(found, Qt::LeftButton);
}

void Desk::type(const QString& field, const QString& text) const {
    QWidget* editor = find(field);
    QTest::mouseClick(editor, Qt::LeftButton);
    QTest::keyClick(editor, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(editor, text);
}

void Desk::enter(const QString& field, const QString& text) const {
    type(field, text);
    QTest::keyClick(find(field), Qt::Key_Return);
}

void Desk::clickRun(const std::string& name, bool onItsDot, Qt::KeyboardModifiers modifiers) const {
    await("the run " + name, [&] { return !run(name).id.empty(); });
    const auto* list = window.findChild<RunList*>();
    const QModelIndex index = qobject_cast<RunListModel*>(list->model())->indexOf(run(name).id);
    const QRect rect = list->visualRect(index);
    QTest::mouseClick(
        list->viewport(), Qt::LeftButton, modifiers,
        onItsDot ? RunDelegate::dotCentre(rect, index.data(RunDelegate::rowRole).value<RunRow>()).toPoint()
                 : rect.center());
    await("the click on " + name, [&] { return window.settled(); });
}

void Desk::clickCheckpoint(const std::string& run, std::int64_t step) const {
    const auto at = static_cast<double>(step);
    await("a checkpoint of " + run, [&] {
        return window.settled() &&
               std::ranges::count(*lane(run).marks, at, [](const Mark& mark) { return mark.at.step(); }) > 0;
    });
    const auto* timeline = window.findChild<Timeline*>();
    const auto index = std::ranges::find(timeline->lanes(), qs(run), &Lane::name) - timeline->lanes().begin();
    QTest::mouseClick(timeline->viewport(), Qt::LeftButton, {},
                      timeline->position(static_cast<int>(index), at).toPoint());
    await("the inspector", [&] { return text("inspectorTitle") == "Checkpoint at " + groupedText(step); });
}

void Desk::chooseFile(const Path& file, const QString& filter) const {
    auto* name = find<QLineEdit>("fileNameEdit");
    if (!filter.isEmpty()) {
        QTest::keyClicks(find("fileTypeCombo"), filter);
    }
    name->setText(qs(file.string()));
    QTest::keyClick(name, Qt::Key_Return);
}

void Desk::chooseFromMenu(const QString& action) const {
    auto* wanted = window.findChild<QAction*>(action);
    await(action.toStdString() + " to be enabled", [&] { return wanted->isEnabled(); });
    for (QMenu* menu : window.menuBar()->findChildren<QMenu*>()) {
        if (menu->actions().contains(wanted)) {
            QTest::mouseClick(window.menuBar(), Qt::LeftButton, {},
                              window.menuBar()->actionGeometry(menu->menuAction()).center());
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(wanted).center());
            return;
        }
    }
}

void Desk::choose(const QString& button, const QStringList& texts) const {
    QMenu* menu = find<QPushButton>(button)->menu();
    // A click would wait in the menu's own event loop.
    menu->popup(window.geometry().center());
    for (const QString& text : texts) {
        const QList<QAction*> actions = menu->actions();
        const auto found = std::ranges::find_if(
            actions, [&](const QAction* action) { return action->text().startsWith(text); });
        if (found == actions.end()) {
            fail(Fault::Work, "The menu has no '%1'.", text.toStdString());
        }
        menu->setActiveAction(*found);
        QTest::keyClick(std::exchange(menu, (*found)->menu()), Qt::Key_Return);
    }
    settle();
}

void Desk::press(const QKeySequence& keys) {
    if (QApplication::activeModalWidget() == nullptr) {
        window.activateWindow();
        await("the keyboard", [&] { return window.isActiveWindow(); });
    }
    QTest::keySequence(QApplication::focusWidget() != nullptr ? QApplication::focusWidget() : &window, keys);
    settle();
}

void Desk::drop(const Path& file) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(qs(file.string()))});
    QDragEnterEvent enter(QPoint(300, 300), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &enter);
    QApplication::sendEvent(window.windowHandle(), &release);
}

void Desk::quit() {
    window.close();
    if (visible("other") != nullptr) {
        click("other");
    }
    await("the window to close", [&] { return !window.isVisible(); });
}

history::Run Desk::run(const std::string& name) const {
    const std::vector<ListEntry>& runs = window.view()->list;
    const auto found =
        std::ranges::find_if(runs, [&](const ListEntry& entry) { return entry.info->run.name == name; });
    return found != runs.end() ? found->info->run : history::Run();
}

QStringList Desk::listed() const {
    QStringList names;
    for (const ListEntry& entry : window.view()->list) {
        names << QString(entry.depth, '>') + qs(entry.info->run.name);
    }
    return names;
}

Lane Desk::lane(const std::string& name) const {
    const std::vector<Lane>& lanes = window.findChild<Timeline*>()->lanes();
    const auto found = std::ranges::find(lanes, qs(name), &Lane::name);
    return found != lanes.end() ? *found : Lane();
}

std::vector<Curve> Desk::curves(const QString& metric) const {
    if (visible("search") != nullptr && visible(metric) == nullptr) {
        type("search", metric);
    }
    settle();
    const auto* plot = qobject_cast<MetricPlot*>(visible(metric));
    return plot != nullptr ? plot->data().curves : std::vector<Curve>();
}

} // namespace espalier::test
