#include "app/desktop/shell/main_window.h"

#include "app/desktop/launch/launcher.h"
#include "app/desktop/panels/inspector.h"
#include "app/desktop/panels/notes_panel.h"
#include "app/desktop/runs/exporter.h"
#include "app/desktop/runs/operations.h"
#include "app/desktop/runs/presentation.h"
#include "app/desktop/runs/reproduce_controller.h"
#include "app/desktop/runs/run_edit_controller.h"
#include "app/desktop/shell/central_tabs.h"
#include "app/desktop/shell/close_controller.h"
#include "app/desktop/shell/menus.h"
#include "app/desktop/shell/preferences.h"
#include "app/desktop/shell/workbench.h"
#include "widgets/style/format.h"
#include "widgets/views/welcome.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QCoreApplication>
#include <QDialog>
#include <QDir>
#include <QLabel>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>

namespace espalier {
namespace {

enum Page : std::uint8_t { Blank, Recipes, Runs };

void triggerOrExplain(QAction* action, Banner& banner) {
    action->isEnabled() ? action->trigger() : banner.problem(Actions::obstacleTo(action));
}

} // namespace

MainWindow::MainWindow(const Path& workspace, const run::Registry& registry)
    : workspace_(QDir(QFile::decodeName(workspace.c_str())).absolutePath()), engine_(workspace, registry),
      browser_(new RunBrowser(workspace_, this)), actions_(new Actions(this, registry)),
      operations_(new Operations(engine_, this)), exporter_(new Exporter(engine_, this)),
      launcher_(new Launcher(engine_, this)), runEdits_(new RunEditController(engine_, this)),
      reproduceController_(new ReproduceController(engine_, this)),
      closeController_(new CloseController(workspace_, engine_, this)), banner_(new Banner),
      pages_(new QStackedWidget),
      welcome_(new Welcome(builtinRecipes(), actions_->startPicked, actions_->adjustPicked,
                           {actions_->openScript, actions_->importEvents})),
      workbench_(new Workbench(workspace_, engine_, *browser_, *actions_)), activity_(makeLabel()),
      resources_(makeLabel()) {
    setWindowTitle(QCoreApplication::translate("format", "%1 – Espalier").arg(workspace_));
    setAcceptDrops(true);
    connectDesktopActions(addMenusAndTools(*this, *actions_));
    layOut();
    connectRunActions();
    connectViewActions();
    connectReproduction();
    connectSweeps();
    connectWork();
    connectParts();

    // The layout would ask for more. Wayland may end a program whose maximized window is larger than the
    // screen.
    setMinimumSize(640, 400);
    const QSettings settings;
    if (!restoreGeometry(settings.value("layout/window").toByteArray())) {
        constexpr QSize usual(1500, 920);
        resize(usual.boundedTo(screen()->availableSize()));
        setWindowState(size() == usual ? Qt::WindowNoState : Qt::WindowMaximized);
    }
    refocus();
    applyPreferences();
}

MainWindow::~MainWindow() {
    // A field reports its edit when it loses the focus. Left to the base classes' destructors, that would
    // reach a dialog or this window after their members are gone.
    for (QDialog* dialog : findChildren<QDialog*>()) {
        dialog->hide();
    }
    hide();
    // The panels refer to the browser and the actions, which as older children would be destroyed first.
    delete workbench_;
}

void MainWindow::layOut() {
    pages_->insertWidget(Blank, new QWidget);
    pages_->insertWidget(Recipes, welcome_);
    pages_->insertWidget(Runs, workbench_);

    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins(10, 10, 10, 2);
    layout->setSpacing(8);
    // The banner goes beneath the rest, so that the plots and the run list stay in place when it appears.
    layout->addWidget(pages_, 1);
    layout->addWidget(banner_);

    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(activity_, 1);
    statusBar()->addPermanentWidget(resources_);
}

void MainWindow::applyPreferences() {
    const Preferences preferences = Preferences::load();
    engine_.configure(std::chrono::milliseconds(1000 / preferences.refreshRate), preferences.deviceSlots);
}

void MainWindow::resume(const QStringList& runs) {
    toResume_ << runs;
}

void MainWindow::whenCurrent(const std::function<void()>& act) {
    // A click can come sooner than the view of what the click before it selected.
    if (view_ && view_->focus.run == focus_.run && view_->focus.checkpoint == focus_.checkpoint &&
        view_->focus.selected == focus_.selected && view_->focus.resuming == focus_.resuming) {
        act();
    } else {
        waiting_.push_back(act);
    }
}

void MainWindow::refocus() {
    focus_.list = browser_->list();
    focus_.study = browser_->study();
    focus_.scope = workbench_->tabs()->scope();
    engine_.setFocus(focus_);
}

void MainWindow::pick(const RunId& run, const CheckpointId& checkpoint, const std::set<RunId>& several) {
    // An action that waits for one selection must not be applied to the next.
    if (!focus_.run.empty() &&
        std::tie(run, checkpoint, several) != std::tie(focus_.run, focus_.checkpoint, focus_.selected)) {
        waiting_.clear();
    }
    if (run != focus_.run) {
        focus_.preview.clear();
        if (const auto chosen = focus_.overrides.find(run);
            chosen != focus_.overrides.end() && !chosen->second) {
            focus_.overrides.erase(chosen);
        }
    }
    focus_.run = run;
    focus_.checkpoint = checkpoint;
    focus_.selected = several;
    workbench_->select(run, checkpoint, several);
    refocus();
}

void MainWindow::choose(const RunId& run, const CheckpointId& checkpoint, const std::set<RunId>& several) {
    chosenAt_ = std::chrono::steady_clock::now();
    pick(run, checkpoint, several);
}

void MainWindow::showRun(const RunId& run, const std::string& project) {
    // A run that has been resumed is in sight already.
    if (run != focus_.run) {
        browser_->reveal(project);
    }
    pick(run, {});
}

void MainWindow::showSweep(const std::string& project, const std::string& sweep) {
    browser_->setTableOpen(true);
    browser_->showCollection(project, sweep);
    workbench_->tabs()->showTab(Tab::Study);
    choose({}, {});
}

void MainWindow::triggerFor(const RunId& run, QAction* action) {
    choose(run, {});
    whenCurrent([this, action] { triggerOrExplain(action, *banner_); });
}

void MainWindow::forkFrom(const RunId& run, const CheckpointId& checkpoint) {
    choose(run, checkpoint);
    whenCurrent([this] { triggerOrExplain(actions_->forkHere, *banner_); });
}

void MainWindow::toggleFold(const RunId& run) {
    // What is folded away cannot stay selected.
    if (!browser_->list().folded.contains(run) && view_ &&
        (!focus_.selected.empty() || (std::ranges::count(view_->shown, run) > 0 && focus_.run != run))) {
        pick(run, {});
    }
    browser_->toggleFold(run);
}

void MainWindow::report(const Report& result) {
    if (!result.error.isEmpty()) {
        banner_->problem(result.error);
        actions_->update(view_.get(), engine_.trash().canUndo());
    } else if (!result.notice.isEmpty() || !result.run.empty() || result.clears) {
        banner_->notice(result.notice);
    }
    if (!result.run.empty() && result.askedAt >= chosenAt_) {
        showRun(result.run, result.project);
    } else if (!result.run.empty() && result.run != focus_.run) {
        banner_->offer((result.notice + " " + tr("The run that you asked for is listed now.")).trimmed(),
                       tr("Show it"), std::chrono::minutes(1),
                       [this, result] { showRun(result.run, result.project); });
    }
}

void MainWindow::announce(const WorkspaceView& view) {
    if (std::ranges::count(view.ended, history::RunState::Interrupted, &history::Run::state) > 0) {
        closeController_->lookForInterrupted();
    }
    for (const history::Run& run : view.ended) {
        // A stop was asked for, and is no news.
        if (run.state != history::RunState::Stopped) {
            Q_EMIT runEnded(qs(run.name), Presentation::status(run));
        }
    }
    for (const history::Run& run : view.alerted) {
        // A sweep is meant to try settings that diverge, so its runs say that only in their rows.
        if (!run.alert || (!run.sweep.empty() && run.alert->kind == history::Alert::Kind::Diverged)) {
            continue;
        }
        Q_EMIT runEnded(qs(run.name), qs(run.alert->message));
        banner_->remedy(qs(run.name + ": " + run.alert->message), actions_->forkHealthy->text(),
                        [this, id = run.id, project = run.annotation.project] {
                            showRun(id, project);
                            triggerFor(id, actions_->forkHealthy);
                        });
    }
}

void MainWindow::present(const std::shared_ptr<const WorkspaceView>& view) {
    if (!std::exchange(view_, view)) {
        noteRecentWorkspace(workspace_);
        if (toResume_.isEmpty()) {
            closeController_->lookForInterrupted();
        }
    }
    if (!view->replacement.empty() && view->focus.run == focus_.run && view->focus.list == focus_.list &&
        view->focus.study == focus_.study) {
        pick(view->replacement, {});
    }
    pages_->setCurrentIndex(
        view->runCount == 0 && view->sweepNamed(view->focus.list.sweep) == nullptr ? Recipes : Runs);
    actions_->update(view.get(), engine_.trash().canUndo());
    workbench_->present(view);
    browser_->follow(*view);
    activity_->setText(Presentation::activity(*view));
    resources_->setText(Presentation::resources(*view));
    announce(*view);
    reproduceController_->tidy(*view);
    if (!toResume_.isEmpty() && view->writable) {
        launcher_->resumeEach(std::exchange(toResume_, {}));
    }
    for (const std::function<void()>& act : std::exchange(waiting_, {})) {
        whenCurrent(act);
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    const QList<QUrl> urls = event->mimeData()->urls();
    if (actions_->openScript->isEnabled() && !urls.isEmpty() &&
        std::ranges::all_of(urls, &QUrl::isLocalFile)) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    for (const QUrl& url : event->mimeData()->urls()) {
        const QString file = url.toLocalFile();
        if (file.endsWith(".toml", Qt::CaseInsensitive) || file.endsWith(".py", Qt::CaseInsensitive)) {
            launcher_->startFile(*view_, file);
        } else {
            operations_->importPath(file);
        }
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(closed_);
    if (!closed_ && !engine_.closing()) {
        closeController_->begin();
    }
}

void MainWindow::saveAndClose() {
    if (!engine_.closing()) {
        QSettings settings;
        settings.setValue("layout/window", saveGeometry());
        workbench_->save();
        browser_->save();
        workbench_->inspector()->notesPanel()->flush();
        banner_->notice(tr("Saving and stopping this window's runs…"));
        engine_.close();
    }
}

} // namespace espalier
