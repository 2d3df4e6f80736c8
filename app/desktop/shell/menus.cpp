#include "app/desktop/shell/menus.h"

#include "widgets/forms/controls.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

namespace espalier {
namespace {

using Groups = std::initializer_list<QList<QAction*>>;

QMenu* fill(QMenu* menu, Groups groups) {
    menu->setToolTipsVisible(true);
    for (const QList<QAction*>& group : groups) {
        menu->addSeparator();
        menu->addActions(group);
    }
    return menu;
}

} // namespace

QMenu* addMenusAndTools(QMainWindow& window, const Actions& all) {
    const auto menu = [&](const QString& title, Groups groups) {
        return fill(window.menuBar()->addMenu(title), groups);
    };
    auto* recent = new QMenu(Actions::tr("Recent workspaces"), &window);
    menu(Actions::tr("&File"),
         {{all.openWorkspace, recent->menuAction()},
          {all.openScript, all.importBundle, all.importEvents, all.exportFile, all.sync},
          {all.figure, all.saveCsv},
          {all.quit}});
    menu(Actions::tr("&Edit"),
         {{all.undo},
          {all.rename, all.tag, all.moveToProject, all.archive, all.prune, all.deleteRun},
          {all.findRun, all.findMetric},
          {all.preferences}});
    menu(Actions::tr("&Run"),
         {{all.start, all.startLike},
          {all.sweep, all.openSweep, all.sweeps},
          {all.stop, all.runNow, all.resume, all.resumeWithChanges, all.fork, all.forkMany, all.forkHealthy},
          {all.goToStep, all.lookCloser, all.verify}});
    menu(Actions::tr("&Checkpoint"),
         {{all.save}, {all.resumeHere, all.forkHere, all.watchHere}, {all.pin, all.release}});
    menu(Actions::tr("&View"),
         {{all.tabs.begin(), all.tabs.end()},
          {all.toTimeline},
          {all.runsTable, all.showRuns, all.showTimeline, all.showDetails, all.fillWindow},
          {all.zoomIn, all.zoomOut, all.follow},
          {all.favourite}});
    menu(Actions::tr("&Help"), {{all.addToMenu}, {all.about}});

    QToolBar* tools = window.addToolBar(Actions::tr("Actions"));
    tools->setMovable(false);
    tools->setContextMenuPolicy(Qt::PreventContextMenu);
    for (QAction* action : {all.start, all.stop, all.resume, all.fork, all.sweep, all.save, all.exportFile}) {
        tools->addWidget(makeButton(action, action == all.start ? "primary" : "plain"));
    }
    return recent;
}

QMenu* popUpMenu(QWidget* parent, const Actions& all, MenuFor subject, const QPoint& globalPosition) {
    auto* menu = new QMenu(parent);
    menu->setObjectName("contextMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (subject == MenuFor::Checkpoint) {
        fill(menu, {{all.resumeHere, all.forkHere, all.forkMany, all.watchHere, all.exportFile},
                    {all.pin, all.release}});
    } else if (subject == MenuFor::Plot) {
        fill(menu, {{all.forkAtPoint, all.goToStep, all.lookCloser},
                    {all.fillWindow, all.favourite, all.follow},
                    {all.figure, all.saveCsv}});
    } else {
        fill(menu, {{all.stop, all.runNow, all.resume, all.resumeWithChanges, all.fork, all.forkMany,
                     all.startLike},
                    {all.goToStep, all.lookCloser, all.verify},
                    {all.save, all.exportFile},
                    {all.rename, all.tag, all.moveToProject, all.archive, all.prune, all.deleteRun}});
    }
    menu->popup(globalPosition);
    return menu;
}

} // namespace espalier
