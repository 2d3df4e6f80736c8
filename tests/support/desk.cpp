#include "tests/support/desk.h"

#include "app/desktop/run_list.h"
#include "tests/support/testing.h"
#include "widgets/format.h"
#include "widgets/metric_plot.h"

#include <QAbstractItemModelTester>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>

#include <ranges>

namespace espalier::test {

Desk::Desk(const Path& workspace, const Platform& platform) : window(workspace, platform) {
    new QAbstractItemModelTester(window.findChild<RunList*>()->model(), &window);
    window.resize(1366, 768);
    window.show();
    await("the first view", [&] { return window.view() != nullptr || visible("banner") != nullptr; });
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

void Desk::clickRun(const std::string& name, bool onItsDot) const {
    await("the run " + name, [&] { return !run(name).id.empty(); });
    const auto* list = window.findChild<RunList*>();
    const QModelIndex index = qobject_cast<RunListModel*>(list->model())->indexOf(qs(run(name).id));
    const QRect rect = list->visualRect(index);
    QTest::mouseClick(
        list->viewport(), Qt::LeftButton, {},
        onItsDot ? RunDelegate::dotCentre(rect, index.data(RunDelegate::rowRole).value<RunRow>()).toPoint()
                 : rect.center());
    await("the click on " + name, [&] { return onItsDot || window.view()->focus.run == run(name).id; });
}

void Desk::clickCheckpoint(const std::string& run, std::int64_t step) const {
    const auto at = static_cast<double>(step);
    await("a checkpoint of " + run, [&] { return std::ranges::count(lane(run).marks, at, &Mark::step) > 0; });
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

void Desk::quit() {
    window.close();
    await("the window to close", [&] { return !window.isVisible(); });
}

Run Desk::run(const std::string& name) const {
    const std::vector<RunView>& runs = window.view()->runs;
    const auto found =
        std::ranges::find_if(runs, [&](const RunView& entry) { return entry.run.name == name; });
    return found != runs.end() ? found->run : Run();
}

Lane Desk::lane(const std::string& name) const {
    const std::vector<Lane>& lanes = window.findChild<Timeline*>()->lanes();
    const auto found = std::ranges::find(lanes, qs(name), &Lane::name);
    return found != lanes.end() ? *found : Lane();
}

std::vector<Curve> Desk::curves(const QString& metric) const {
    const auto* plot = window.findChild<MetricPlot*>(metric);
    return plot != nullptr ? plot->data().curves : std::vector<Curve>();
}

} // namespace espalier::test
