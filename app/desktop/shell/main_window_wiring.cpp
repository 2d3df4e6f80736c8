#include "app/desktop/launch/launcher.h"
#include "app/desktop/panels/inspector.h"
#include "app/desktop/panels/live_settings_panel.h"
#include "app/desktop/panels/notes_panel.h"
#include "app/desktop/platform/menu_entry.h"
#include "app/desktop/runs/operations.h"
#include "app/desktop/runs/reproduce_controller.h"
#include "app/desktop/runs/run_edit_controller.h"
#include "app/desktop/runs/run_list.h"
#include "app/desktop/runs/run_panel.h"
#include "app/desktop/shell/central_tabs.h"
#include "app/desktop/shell/close_controller.h"
#include "app/desktop/shell/main_window.h"
#include "app/desktop/shell/menus.h"
#include "app/desktop/shell/preferences.h"
#include "app/desktop/sweeps/sweep_board.h"
#include "app/desktop/sweeps/sweep_launcher.h"
#include "engine/core/version.h"
#include "widgets/forms/controls.h"
#include "widgets/forms/dialogs.h"
#include "widgets/plot/plot_grid.h"
#include "widgets/style/format.h"
#include "widgets/timeline/timeline.h"
#include "widgets/views/welcome.h"

#include <QLineEdit>
#include <QMenu>

// Connects the window's actions and signals to their handlers.
namespace espalier {

template <class Handler, class Act>
void MainWindow::on(QAction* action, Handler* handler, const Act& act) {
    connect(action, &QAction::triggered, this, [=, this] {
        whenCurrent([=, this] {
            if (action->isEnabled()) {
                std::invoke(act, *handler, *view_);
            }
        });
    });
}

void MainWindow::connectRunActions() {
    const Actions& all = *actions_;
    const auto resume = [](Launcher::From from, Launcher::Ask ask) {
        return [=](Launcher& launcher, const WorkspaceView& view) {
            view.selection.size() > 1 ? launcher.resumeAll(view) : launcher.resume(view, from, ask);
        };
    };
    for (QAction* action : {all.start, all.adjustPicked}) {
        on(action, launcher_, [this](Launcher& launcher, const WorkspaceView& view) {
            launcher.start(view, welcome_->picked());
        });
    }
    on(all.startPicked, launcher_, [this](Launcher& launcher, const WorkspaceView& view) {
        // The action stays disabled until the next view, so that a double click starts only one run.
        actions_->startPicked->setEnabled(!launcher.startNow(view, welcome_->picked()));
    });
    on(all.startLike, launcher_, &Launcher::startLike);
    on(all.openScript, launcher_, &Launcher::chooseFile);
    on(all.resume, launcher_, resume(Launcher::From::Newest, Launcher::Ask::IfInDoubt));
    on(all.resumeWithChanges, launcher_, resume(Launcher::From::Selected, Launcher::Ask::Always));
    on(all.resumeHere, launcher_, resume(Launcher::From::Selected, Launcher::Ask::IfInDoubt));
    on(all.fork, launcher_, &Launcher::fork);
    on(all.forkHere, launcher_, &Launcher::fork);

    on(all.stop, operations_, &Operations::stop);
    on(all.save, operations_, &Operations::save);
    on(all.exportFile, operations_, &Operations::exportFile);
    on(all.pin, operations_, &Operations::togglePin);
    on(all.release, operations_, &Operations::release);
    connect(all.importBundle, &QAction::triggered, operations_, &Operations::chooseBundle);
    connect(all.sync, &QAction::triggered, operations_, &Operations::syncElsewhere);
    connect(all.importEvents, &QAction::triggered, operations_, &Operations::chooseEventFolder);

    on(all.rename, runEdits_, &RunEditController::rename);
    on(all.tag, runEdits_, &RunEditController::tag);
    on(all.archive, runEdits_, &RunEditController::toggleArchived);
    // A selected checkpoint is leased, and would outlive its run.
    connect(all.deleteRun, &QAction::triggered, this, [this] {
        if (!focus_.checkpoint.empty()) {
            pick(RunId(focus_.run), {});
        }
    });
    on(all.deleteRun, runEdits_, &RunEditController::remove);
    connect(all.undo, &QAction::triggered, runEdits_, &RunEditController::undoRemoval);
}

void MainWindow::connectReproduction() {
    const Actions& all = *actions_;
    const PlotViewport& viewport = centralTabs_->viewport();
    // The cursor is gone by the time that an entry of the menu is chosen.
    const auto notePlace = [this, &viewport] { menuPlace_ = viewport.cursor(); };
    connect(centralTabs_->timeline(), &Timeline::menuRequested, this, notePlace);
    connect(centralTabs_->plots(), &PlotGrid::menuRequested, this, notePlace);
    on(all.goToStep, reproduceController_,
       [this, &viewport](ReproduceController& controller, const WorkspaceView& view) {
           const std::optional<double> place = std::exchange(menuPlace_, {});
           controller.goToStep(view, place ? place : viewport.cursor());
       });
    on(all.lookCloser, reproduceController_,
       [&viewport](ReproduceController& controller, const WorkspaceView& view) {
           controller.lookCloser(view, viewport.range());
       });
    on(all.verify, reproduceController_, &ReproduceController::verify);
    connect(reproduceController_, &ReproduceController::reached, this,
            [this](const RunId& run, const CheckpointId& checkpoint) { pick(run, checkpoint); });

    on(all.forkMany, launcher_, &Launcher::forkMany);
    connect(launcher_, &Launcher::forkedMany, this, [this](const std::set<RunId>& runs, bool overSeeds) {
        runs_->filter()->clear();
        centralTabs_->groupBy(overSeeds ? Scope::seeds : std::string_view());
        pick(*runs.begin(), {}, runs);
    });
}

void MainWindow::connectSweeps() {
    auto* launcher = new SweepLauncher(engine_, this);
    SweepBoard* board = launcher->board();
    // The board is a window of its own, which this one's shortcuts do not reach.
    board->addAction(actions_->quit);
    on(actions_->sweep, launcher, &SweepLauncher::start);
    connect(actions_->openSweep, &QAction::triggered, launcher, &SweepLauncher::chooseFile);
    connect(actions_->sweeps, &QAction::triggered, board, [board] { board->open(std::string()); });
    connect(closeController_, &CloseController::sweepWanted, launcher, &SweepLauncher::resume);
    connect(board, &SweepBoard::shown, this,
            [this](const std::set<RunId>& runs, const RunId& focused, const QHash<QString, double>& lit) {
                runs_->filter()->clear();
                pick(focused, {}, runs);
                centralTabs_->timeline()->setLit(lit);
            });
}

void MainWindow::connectViewActions() {
    const Actions& all = *actions_;
    const auto when = [this](QAction* action, auto act) { connect(action, &QAction::triggered, this, act); };
    for (const Tab tab : {Tab::Plots, Tab::Compare, Tab::Watch, Tab::Log}) {
        when(all.tabs.at(static_cast<std::size_t>(tab)), [this, tab] { centralTabs_->showTab(tab); });
    }
    when(all.watchHere, [this] { centralTabs_->showTab(Tab::Watch); });
    when(all.toTimeline, [this] { centralTabs_->timeline()->setFocus(); });
    when(all.zoomIn, [this] { centralTabs_->viewport().zoomBy(2); });
    when(all.zoomOut, [this] { centralTabs_->viewport().zoomBy(0.5); });
    when(all.follow, [this] { centralTabs_->viewport().follow(); });
    when(all.findMetric, [this] { centralTabs_->searchMetrics(); });
    when(all.findRun, [this] {
        runs_->filter()->setFocus();
        runs_->filter()->selectAll();
    });
    when(all.favourite, [this] {
        if (const PlotData* plot = centralTabs_->plots()->current()) {
            centralTabs_->plots()->toggleFavourite(QString(plot->key));
        }
    });
    for (const auto& [action, suffix] :
         {std::pair{all.savePng, "png"}, {all.savePdf, "pdf"}, {all.saveCsv, "csv"}}) {
        on(action, operations_,
           [this, format = QString(suffix)](Operations& operations, const WorkspaceView& view) {
               if (const PlotData* plot = centralTabs_->plots()->current()) {
                   operations.savePlot(view, *plot, centralTabs_->plotStyle(),
                                       centralTabs_->viewport().axis(0), format);
               }
           });
    }
}

void MainWindow::connectDesktopActions(QMenu* recent) {
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& folder : recentWorkspaces()) {
            MenuButton::addChoice(recent, folder, folder == workspace_,
                                  [this, folder] { Q_EMIT workspaceRequested(folder); });
        }
    });
    connect(actions_->openWorkspace, &QAction::triggered, this, [this] {
        QFileDialog* dialog = fileDialog(this, tr("Open a workspace"), {});
        dialog->setFileMode(QFileDialog::Directory);
        connect(dialog, &QFileDialog::fileSelected, this, &MainWindow::workspaceRequested);
        dialog->open();
    });
    connect(actions_->preferences, &QAction::triggered, this, [this] {
        auto* dialog = new PreferencesDialog(this, view_ ? view_->devices : std::vector<run::DeviceInfo>());
        connect(dialog, &PreferencesDialog::changed, this, &MainWindow::applyPreferences);
        connect(dialog, &PreferencesDialog::changed, this, &MainWindow::preferencesChanged);
        dialog->open();
    });
    connect(actions_->quit, &QAction::triggered, this, &MainWindow::quitRequested);
    connect(actions_->addToMenu, &QAction::triggered, this, [this] {
        try {
            banner_->notice(addToDesktopMenu());
        } catch (const Error& error) {
            banner_->problem(qs(error.what()));
        }
    });
    connect(actions_->about, &QAction::triggered, this, [this] {
        banner_->notice(
            tr("Espalier %1: version control for training. Free software under the GNU GPL, version 3 or "
               "later, with no warranty.")
                .arg(qs(version())));
    });
}

void MainWindow::connectWork() {
    connect(&engine_, &EngineClient::viewChanged, this, &MainWindow::present);
    connect(&engine_, &EngineClient::reported, this, &MainWindow::report);
    connect(&engine_, &EngineClient::problem, banner_, &Banner::problem);
    connect(&engine_, &EngineClient::gpuLost, this, [this](const QString& message) {
        banner_->remedy(message, tr("Restart and resume"), [this] { Q_EMIT restartRequested(); });
    });
    connect(closeController_, &CloseController::ready, this, &MainWindow::saveAndClose);
    connect(closeController_, &CloseController::foundInterrupted, this, [this](const QString& message) {
        banner_->remedy(message, tr("Resume all"), [this] { closeController_->resumeInterrupted(); });
    });
    connect(&engine_, &EngineClient::closed, this, [this] {
        closed_ = true;
        Q_EMIT finished(engine_.cutShort());
        close();
    });
    connect(&engine_.trash(), &Trash::changed, this, [this] {
        runs_->setDeleted(engine_.trash().hidden());
        actions_->update(view_.get(), engine_.trash().canUndo());
    });
    connect(runEdits_, &RunEditController::undoable, this,
            [this](const QString& notice, const std::function<void()>& undo) {
                banner_->offer(notice, tr("Undo"), RunEditController::grace, undo);
            });
    connect(launcher_, &Launcher::leaseChanged, operations_, &Operations::leaseChanged);
    connect(operations_, &Operations::leaseChanged, this, [this](const CheckpointId& checkpoint, bool held) {
        if (held) {
            focus_.pending.insert(checkpoint);
        } else {
            focus_.pending.extract(checkpoint);
        }
        refocus();
    });
}

void MainWindow::connectParts() {
    RunList* list = runs_->list();
    connect(runs_, &RunPanel::optionsChanged, this, &MainWindow::refocus);
    connect(list, &RunList::picked, this,
            [this](const RunId& run, const std::set<RunId>& several) { pick(run, {}, several); });
    connect(list, &RunList::foldToggled, this, &MainWindow::toggleFold);
    connect(list, &RunList::toggled, this, [this](const RunId& run, bool show) {
        focus_.overrides[run] = show;
        refocus();
    });
    connect(list, &QWidget::customContextMenuRequested, this, [this, list](const QPoint& position) {
        popUpMenu(this, *actions_, MenuFor::Run, list->viewport()->mapToGlobal(position));
    });

    const Timeline* timeline = centralTabs_->timeline();
    connect(centralTabs_, &CentralTabs::scopeChanged, this, &MainWindow::refocus);
    connect(timeline, &Timeline::picked, this, [this](const QString& run, const QString& checkpoint) {
        // The runs that were selected together stay on show.
        const RunId id = run.toStdString();
        pick(id, checkpoint.toStdString(),
             focus_.selected.contains(id) ? focus_.selected : std::set<RunId>());
    });
    connect(timeline, &Timeline::foldToggled, this,
            [this](const QString& run) { toggleFold(run.toStdString()); });
    connect(timeline, &Timeline::menuRequested, this, [this](const QPoint& position) {
        popUpMenu(this, *actions_, focus_.checkpoint.empty() ? MenuFor::Run : MenuFor::Checkpoint, position);
    });
    connect(centralTabs_->plots(), &PlotGrid::menuRequested, this,
            [this](const QPoint& position) { popUpMenu(this, *actions_, MenuFor::Plot, position); });

    connect(inspector_->notesPanel(), &NotesPanel::edited, runEdits_, &RunEditController::edit);
    connect(inspector_->liveSettingsPanel(), &LiveSettingsPanel::applyRequested, operations_,
            &Operations::changeWatch);
    connect(inspector_->liveSettingsPanel(), &LiveSettingsPanel::previewRequested, this,
            [this](const Settings& changes) {
                focus_.preview = changes;
                refocus();
            });
}

} // namespace espalier
