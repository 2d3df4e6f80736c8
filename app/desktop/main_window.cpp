#include "app/desktop/main_window.h"

#include "app/desktop/actions.h"
#include "app/desktop/inspector.h"
#include "app/desktop/launcher.h"
#include "app/desktop/operations.h"
#include "app/desktop/presentation.h"
#include "app/desktop/run_list.h"
#include "app/desktop/watch_panel.h"
#include "engine/core/version.h"
#include "widgets/controls.h"
#include "widgets/format.h"
#include "widgets/history_view.h"
#include "widgets/theme.h"
#include "widgets/welcome.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QLabel>
#include <QMenuBar>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

namespace espalier {
namespace {

enum Page : std::uint8_t { Blank, Recipes, Runs };

} // namespace

MainWindow::MainWindow(const Path& workspace, const Platform& platform)
    : bridge_(workspace, platform), actions_(new Actions(this)), operations_(new Operations(bridge_, this)),
      launcher_(new Launcher(bridge_, this)), banner_(new Banner), pages_(new QStackedWidget),
      welcome_(new Welcome(builtinRecipes(), actions_->startPicked, actions_->adjustPicked,
                           {actions_->openScript, actions_->importEvents})),
      runs_(new RunList), history_(new HistoryView), inspector_(new Inspector(*actions_, platform)),
      activity_(makeLabel()), resources_(makeLabel()) {
    setWindowTitle(tr("%1 – Espalier").arg(qs(workspace.string())));
    resize(QSize(1500, 920).boundedTo(screen()->availableSize()));
    layOut();
    addMenus();
    connectActions();
    connectParts();
}

void MainWindow::layOut() {
    QToolBar* tools = addToolBar(tr("Actions"));
    tools->setMovable(false);
    tools->setContextMenuPolicy(Qt::PreventContextMenu);
    for (QAction* action : {actions_->start, actions_->stop, actions_->resume, actions_->fork, actions_->save,
                            actions_->exportFile}) {
        tools->addWidget(makeButton(action, action == actions_->start ? "primary" : "plain"));
    }

    QFrame* list = makeCard();
    list->setMinimumWidth(200);
    auto* listLayout = new QVBoxLayout(list);
    listLayout->setContentsMargins(5, 9, 5, 5);
    QLabel* listTitle = makeLabel(tr("Runs"), "title");
    listTitle->setIndent(9);
    listLayout->addWidget(listTitle);
    listLayout->addWidget(runs_);

    auto* columns = new QSplitter;
    columns->setHandleWidth(10);
    columns->setChildrenCollapsible(false);
    columns->addWidget(list);
    columns->addWidget(history_);
    columns->addWidget(inspector_);
    columns->setStretchFactor(1, 1);
    columns->setSizes({270, 700, 300});
    pages_->insertWidget(Blank, new QWidget);
    pages_->insertWidget(Recipes, welcome_);
    pages_->insertWidget(Runs, columns);

    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins(10, 10, 10, 2);
    layout->setSpacing(8);
    // Beneath the rest, so that the plots and the run list stay where they are when it appears.
    layout->addWidget(pages_, 1);
    layout->addWidget(banner_);

    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(activity_, 1);
    statusBar()->addPermanentWidget(resources_);
}

void MainWindow::addMenus() {
    const auto menu = [this](const QString& title, const QList<QAction*>& actions) {
        QMenu* added = menuBar()->addMenu(title);
        added->setToolTipsVisible(true);
        added->addActions(actions);
        return added;
    };
    QMenu* file = menu(tr("&File"), {actions_->openScript, actions_->importBundle, actions_->importEvents,
                                     actions_->exportFile});
    file->addSeparator();
    file->addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close);
    menu(tr("&Run"), {actions_->start, actions_->stop, actions_->resume, actions_->resumeWithChanges,
                      actions_->fork, actions_->deleteRun});
    menu(tr("&Checkpoint"),
         {actions_->save, actions_->resumeHere, actions_->forkHere, actions_->pin, actions_->release});
    QAction* dark = menu(tr("&View"), {})->addAction(tr("&Dark"), this, &applyTheme);
    dark->setCheckable(true);
    dark->setChecked(theme().dark);
    menu(tr("&Help"), {})->addAction(tr("&About"), this, [this] {
        banner_->notice(
            tr("Espalier %1: version control for training. Free software under the GNU GPL, version 3 or "
               "later, with no warranty.")
                .arg(qs(version())));
    });
}

void MainWindow::whenCurrent(const std::function<void()>& act) {
    // A click can come sooner than the view of what the click before it selected.
    if (view_ && view_->focus.run == focus_.run && view_->focus.checkpoint == focus_.checkpoint) {
        act();
    } else {
        waiting_.push_back(act);
    }
}

void MainWindow::connectActions() {
    const auto on = [this](QAction* action, auto act) {
        connect(action, &QAction::triggered, this, [=, this] {
            whenCurrent([=, this] {
                if (action->isEnabled()) {
                    if constexpr (std::invocable<decltype(act), Launcher&, const WorkspaceView&>) {
                        std::invoke(act, *launcher_, *view_);
                    } else {
                        std::invoke(act, *operations_, *view_);
                    }
                }
            });
        });
    };
    const auto resume = [](Launcher::From from, Launcher::Ask ask) {
        return [=](Launcher& launcher, const WorkspaceView& view) { launcher.resume(view, from, ask); };
    };
    for (QAction* action : {actions_->start, actions_->adjustPicked}) {
        on(action, [this](Launcher& launcher, const WorkspaceView& view) {
            launcher.start(view, welcome_->picked());
        });
    }
    on(actions_->startPicked, [this](Launcher& launcher, const WorkspaceView& /*view*/) {
        // Until the next view: a double click must not start two.
        actions_->startPicked->setEnabled(false);
        launcher.startNow(builtinRecipes().at(welcome_->picked()));
    });
    on(actions_->stop, &Operations::stop);
    on(actions_->resume, resume(Launcher::From::Newest, Launcher::Ask::IfInDoubt));
    on(actions_->resumeWithChanges, resume(Launcher::From::Selected, Launcher::Ask::Always));
    on(actions_->resumeHere, resume(Launcher::From::Selected, Launcher::Ask::IfInDoubt));
    on(actions_->fork, &Launcher::fork);
    on(actions_->forkHere, &Launcher::fork);
    on(actions_->save, &Operations::save);
    on(actions_->exportFile, &Operations::exportFile);
    // A selected checkpoint is held, and would outlive its run.
    connect(actions_->deleteRun, &QAction::triggered, this, [this] { pick(focus_.run, {}); });
    on(actions_->deleteRun, &Operations::deleteRun);
    on(actions_->pin, &Operations::togglePin);
    on(actions_->release, &Operations::release);
    connect(actions_->importBundle, &QAction::triggered, operations_, &Operations::chooseBundle);
    connect(actions_->importEvents, &QAction::triggered, operations_, &Operations::chooseEventFolder);
    on(actions_->openScript, &Launcher::chooseFile);
}

void MainWindow::connectParts() {
    connect(&bridge_, &Bridge::viewChanged, this, &MainWindow::present);
    connect(&bridge_, &Bridge::problem, banner_, &Banner::problem);
    connect(&bridge_, &Bridge::closed, this, [this] {
        closed_ = true;
        close();
    });

    connect(operations_, &Operations::finished, this, &MainWindow::report);

    connect(launcher_, &Launcher::finished, this, &MainWindow::report);
    connect(launcher_, &Launcher::holdChanged, operations_, &Operations::holdChanged);
    connect(operations_, &Operations::holdChanged, this, [this](const Id& checkpoint, bool held) {
        if (held) {
            focus_.pending.insert(checkpoint);
        } else {
            focus_.pending.extract(checkpoint);
        }
        bridge_.setFocus(focus_);
    });

    connect(runs_, &RunList::picked, this, [this](const QString& run) { pick(run.toStdString(), {}); });
    connect(runs_, &RunList::toggled, this, [this](const QString& run) {
        if (const RunView* entry = view_->find(run.toStdString())) {
            focus_.overrides[entry->run.id] = !entry->shown;
            bridge_.setFocus(focus_);
        }
    });
    connect(runs_, &QWidget::customContextMenuRequested, this,
            [this](const QPoint& position) { popUp(runs_->viewport()->mapToGlobal(position), false); });
    connect(history_->timeline(), &Timeline::picked, this,
            [this](const QString& run, const QString& checkpoint) {
                pick(run.toStdString(), checkpoint.toStdString());
            });
    connect(history_->timeline(), &Timeline::menuRequested, this,
            [this](const QPoint& position) { popUp(position, !focus_.checkpoint.empty()); });

    connect(inspector_->watchPanel(), &WatchPanel::applyRequested, operations_, &Operations::changeWatch);
    connect(inspector_->watchPanel(), &WatchPanel::previewRequested, this, [this](const Settings& changes) {
        focus_.preview = changes;
        bridge_.setFocus(focus_);
    });
}

void MainWindow::popUp(const QPoint& position, bool aboutCheckpoint) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setToolTipsVisible(true);
    if (aboutCheckpoint) {
        menu->addActions({actions_->resumeHere, actions_->forkHere, actions_->exportFile, actions_->pin,
                          actions_->release});
    } else {
        menu->addActions({actions_->stop, actions_->resume, actions_->resumeWithChanges, actions_->fork,
                          actions_->save, actions_->exportFile, actions_->deleteRun});
    }
    menu->popup(position);
}

void MainWindow::pick(const Id& run, const Id& checkpoint) {
    if (run != focus_.run) {
        focus_.preview.clear();
        if (const auto chosen = focus_.overrides.find(run);
            chosen != focus_.overrides.end() && !chosen->second) {
            focus_.overrides.erase(chosen);
        }
    }
    focus_.run = run;
    focus_.checkpoint = checkpoint;
    history_->timeline()->setSelection(qs(run), qs(checkpoint));
    bridge_.setFocus(focus_);
}

void MainWindow::report(const Bridge::Result& result) {
    if (!result.error.isEmpty()) {
        banner_->problem(result.error);
        actions_->update(view_.get());
    } else if (!result.notice.isEmpty() || !result.run.empty() || !result.field.empty()) {
        banner_->notice(result.notice);
    }
    if (!result.run.empty()) {
        pick(result.run, {});
    }
}

void MainWindow::present(const std::shared_ptr<const WorkspaceView>& view) {
    view_ = view;
    if (view->focus.run == focus_.run && view->find(focus_.run) == nullptr && !view->runs.empty()) {
        const auto newest = std::ranges::max_element(view->runs, {}, [](const RunView& entry) {
            return std::pair(!entry.run.archived, entry.run.head.created);
        });
        pick(newest->run.id, {});
    }
    const Presentation presentation(*view, bridge_.platform());
    pages_->setCurrentIndex(view->runs.empty() ? Recipes : Runs);
    actions_->update(view.get());
    runs_->setRuns(presentation.rows(), qs(focus_.run));
    history_->setHistory(presentation.plots(), presentation.lanes(), presentation.range());
    inspector_->present(*view);
    activity_->setText(presentation.activity());
    resources_->setText(presentation.resources());
    for (const std::function<void()>& act : std::exchange(waiting_, {})) {
        whenCurrent(act);
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(closed_);
    if (!closed_) {
        banner_->notice(tr("Saving and stopping this window's runs…"));
        bridge_.close();
    }
}

} // namespace espalier
