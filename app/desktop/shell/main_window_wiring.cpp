#include "app/desktop/launch/launcher.h"
#include "app/desktop/panels/inspector.h"
#include "app/desktop/panels/live_settings_panel.h"
#include "app/desktop/panels/notes_panel.h"
#include "app/desktop/panels/plots_page.h"
#include "app/desktop/platform/menu_entry.h"
#include "app/desktop/runs/exporter.h"
#include "app/desktop/runs/operations.h"
#include "app/desktop/runs/queue_panel.h"
#include "app/desktop/runs/reproduce_controller.h"
#include "app/desktop/runs/run_edit_controller.h"
#include "app/desktop/runs/run_list.h"
#include "app/desktop/runs/run_panel.h"
#include "app/desktop/shell/central_tabs.h"
#include "app/desktop/shell/close_controller.h"
#include "app/desktop/shell/main_window.h"
#include "app/desktop/shell/menus.h"
#include "app/desktop/shell/preferences.h"
#include "app/desktop/shell/workbench.h"
#include "app/desktop/sweeps/study_page.h"
#include "app/desktop/sweeps/sweep_launcher.h"
#include "app/desktop/table/run_table_view.h"
#include "app/desktop/table/table_panel.h"
#include "engine/core/version.h"
#include "widgets/forms/controls.h"
#include "widgets/forms/dialogs.h"
#include "widgets/plot/plot_grid.h"
#include "widgets/style/format.h"
#include "widgets/timeline/timeline.h"
#include "widgets/views/welcome.h"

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
    on(all.runNow, workbench_->queue(), [](QueuePanel& queue, const WorkspaceView& view) {
        const history::Run& run = view.selection.front()->run;
        queue.runNow(run.head.id, run.name);
    });
    connect(workbench_->queue(), &QueuePanel::runPicked, this, [this](const RunId& run) { choose(run, {}); });
    on(all.save, operations_, &Operations::save);
    on(all.exportFile, exporter_, &Exporter::exportSelected);
    on(all.prune, operations_, &Operations::pruneSelected);
    on(all.pin, operations_, &Operations::togglePin);
    on(all.release, operations_, &Operations::release);
    connect(all.importBundle, &QAction::triggered, operations_, &Operations::chooseBundle);
    connect(all.sync, &QAction::triggered, operations_, &Operations::syncElsewhere);
    connect(all.importEvents, &QAction::triggered, operations_, &Operations::chooseEventFolder);

    on(all.rename, runEdits_, &RunEditController::rename);
    on(all.tag, runEdits_, &RunEditController::tag);
    on(all.moveToProject, runEdits_, &RunEditController::moveToProject);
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

void MainWindow::actAtSpot(bool forks) {
    // The cursor is gone by the time that an entry of a menu is chosen.
    const Spot spot = spot_.value_or(Spot{workbench_->viewport().cursor(), {}});
    if (!spot.run.empty()) {
        choose(spot.run, {});
    }
    whenCurrent([this, spot, forks] {
        using Then = ReproduceController::Then;
        const double reach = workbench_->viewport().range().span() / 100;
        if (!actions_->goToStep->isEnabled()) {
            banner_->problem(Actions::obstacleTo(actions_->goToStep));
        } else if (const CheckpointId near =
                       forks && spot.place ? view_->checkpointNear(*spot.place, reach) : CheckpointId();
                   !near.empty()) {
            forkFrom(RunId(focus_.run), near);
        } else {
            const StepRange range = workbench_->viewport().range();
            reproduceController_->goToStep(
                *view_, view_->boundaryNear(spot.place.value_or(range.from + range.span() / 2)),
                forks ? Then::Fork : Then::Select);
        }
    });
}

void MainWindow::connectReproduction() {
    using Then = ReproduceController::Then;
    const Actions& all = *actions_;
    connect(all.goToStep, &QAction::triggered, this, [this] { actAtSpot(false); });
    connect(all.forkAtPoint, &QAction::triggered, this, [this] { actAtSpot(true); });
    on(all.forkHealthy, reproduceController_,
       [this](ReproduceController& controller, const WorkspaceView& view) {
           if (const std::optional<history::Checkpoint> healthy = view.healthy) {
               forkFrom(healthy->run, healthy->id);
           } else {
               controller.goToStep(view, view.focused()->run.alert.value_or(history::Alert()).healthyStep,
                                   Then::Fork);
           }
       });
    on(all.lookCloser, reproduceController_,
       [this](ReproduceController& controller, const WorkspaceView& view) {
           controller.lookCloser(view, workbench_->viewport().range());
       });
    on(all.verify, reproduceController_, &ReproduceController::verify);
    connect(reproduceController_, &ReproduceController::reached, this,
            [this](const RunId& run, const CheckpointId& checkpoint, Then then) {
                then == Then::Fork ? forkFrom(run, checkpoint) : pick(run, checkpoint);
            });

    on(all.forkMany, launcher_, &Launcher::forkMany);
    connect(launcher_, &Launcher::forkedMany, this,
            [this](const std::set<RunId>& runs, const std::string& project, bool overSeeds) {
                browser_->reveal(project);
                browser_->set(&StudyOptions::groupBy,
                              std::vector<std::string>(overSeeds ? 1 : 0, study::overSeeds));
                pick(*runs.begin(), {}, runs);
            });
}

void MainWindow::connectSweeps() {
    auto* launcher = new SweepLauncher(engine_, this);
    const StudyPage* page = workbench_->tabs()->studyPage();
    on(actions_->sweep, launcher, &SweepLauncher::start);
    connect(actions_->openSweep, &QAction::triggered, launcher, &SweepLauncher::chooseFile);
    connect(launcher, &SweepLauncher::opened, this, &MainWindow::showSweep);
    connect(closeController_, &CloseController::sweepWanted, launcher, &SweepLauncher::resume);
    connect(page, &StudyPage::resumeRequested, launcher, &SweepLauncher::resume);
    connect(page, &StudyPage::rerunRequested, launcher, &SweepLauncher::rerunLineage);
    connect(page, &StudyPage::picked, this, [this](const RunId& run) { choose(run, {}); });
    const auto show = [this](const std::string& name) {
        if (const sweep::Sweep* sweep = view_->sweepNamed(name)) {
            showSweep(sweep->definition.project, name);
        }
    };
    connect(workbench_->tablePanel()->table(), &RunTableView::sweepRequested, this, show);
    connect(actions_->sweeps, &QAction::triggered, this, [this, show] { show(view_->sweeps.back().name); });
}

void MainWindow::connectViewActions() {
    const Actions& all = *actions_;
    CentralTabs* tabs = workbench_->tabs();
    PlotGrid* grid = tabs->plots()->grid();
    const auto when = [this](QAction* action, auto act) { connect(action, &QAction::triggered, this, act); };
    for (std::size_t tab = 0; tab < all.tabs.size(); ++tab) {
        when(all.tabs.at(tab), [=] { tabs->showTab(static_cast<Tab>(tab)); });
    }
    when(all.watchHere, [=] { tabs->showTab(Tab::Watch); });
    when(all.toTimeline, [this] { workbench_->focusTimeline(); });
    when(all.zoomIn, [this] { workbench_->viewport().zoomBy(2); });
    when(all.zoomOut, [this] { workbench_->viewport().zoomBy(0.5); });
    when(all.follow, [this] { workbench_->viewport().follow(); });
    when(all.findRun, [this] { workbench_->focusFilter(); });
    when(all.figure, [=] { tabs->plots()->editFigure(); });
    when(all.findMetric, [=] {
        tabs->showTab(Tab::Plots);
        tabs->plots()->searchMetrics();
    });
    when(all.favourite, [=] {
        if (const PlotData* plot = grid->current()) {
            grid->toggleFavourite(QString(plot->key));
        }
    });
    on(all.saveCsv, exporter_, [=](Exporter& exporter, const WorkspaceView& view) {
        if (const PlotData* plot = grid->current()) {
            exporter.saveCurves(view, plot->key);
        }
    });
    connect(tabs->plots(), &PlotsPage::saveRequested, exporter_, &Exporter::saveFigure);
    for (const TableButton* button : workbench_->findChildren<TableButton*>()) {
        connect(button, &TableButton::saveRequested, exporter_, &Exporter::saveTable);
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
        closeController_->rememberStopped();
        Q_EMIT finished(engine_.cutShort());
        close();
    });
    connect(&engine_.trash(), &Trash::changed, this, [this] {
        browser_->set(&ListOptions::deleted, engine_.trash().hidden());
        actions_->update(view_.get(), engine_.trash().canUndo());
    });
    connect(runEdits_, &RunEditController::undoable, this,
            [this](const QString& notice, const std::function<void()>& undo) {
                banner_->offer(notice, tr("Undo"), RunEditController::grace, undo);
            });
    connect(launcher_, &Launcher::leaseChanged, exporter_, &Exporter::leaseChanged);
    connect(launcher_, &Launcher::resumingChanged, this, [this](const RunId& run, bool resuming) {
        if (resuming) {
            focus_.resuming.insert(run);
        } else {
            focus_.resuming.extract(run);
        }
        refocus();
    });
    connect(exporter_, &Exporter::leaseChanged, this, [this](const CheckpointId& checkpoint, bool held) {
        if (held) {
            focus_.pending.insert(checkpoint);
        } else {
            focus_.pending.extract(checkpoint);
        }
        refocus();
    });
}

void MainWindow::connectParts() {
    connect(browser_, &RunBrowser::changed, this, &MainWindow::refocus);
    connect(workbench_->tabs(), &CentralTabs::scopeChanged, this, &MainWindow::refocus);
    const auto connectRuns = [this]<class View>(View* runs) {
        connect(runs, &View::picked, this,
                [this](const RunId& run, const std::set<RunId>& several) { choose(run, {}, several); });
        connect(runs, &View::toggled, this, [this](const RunId& run, bool show) {
            focus_.overrides[run] = show;
            refocus();
        });
        connect(runs, &QWidget::customContextMenuRequested, this, [this, runs](const QPoint& position) {
            popUpMenu(this, *actions_, MenuFor::Run, runs->viewport()->mapToGlobal(position));
        });
    };
    connectRuns(workbench_->runs()->list());
    connectRuns(workbench_->tablePanel()->table());
    connect(workbench_->runs()->list(), &RunList::foldToggled, this, &MainWindow::toggleFold);

    const Timeline* timeline = workbench_->timeline();
    connect(timeline, &Timeline::picked, this, [this](const QString& run, const QString& checkpoint) {
        // The runs that were selected together stay on show.
        const RunId id = run.toStdString();
        choose(id, checkpoint.toStdString(),
               focus_.selected.contains(id) ? focus_.selected : std::set<RunId>());
    });
    connect(timeline, &Timeline::foldToggled, this,
            [this](const QString& run) { toggleFold(run.toStdString()); });
    const auto popUpAtSpot = [this](MenuFor subject, const QPoint& position) {
        const QSet<QString>& hovered = workbench_->viewport().hovered();
        spot_ = {workbench_->viewport().cursor(),
                 hovered.size() == 1 && subject == MenuFor::Plot ? hovered.begin()->toStdString() : ""};
        // A menu hides before it triggers its action.
        connect(
            popUpMenu(this, *actions_, subject, position), &QMenu::aboutToHide, this,
            [this] { spot_.reset(); }, Qt::QueuedConnection);
    };
    connect(timeline, &Timeline::menuRequested, this, [this, popUpAtSpot](const QPoint& position) {
        popUpAtSpot(focus_.checkpoint.empty() ? MenuFor::Run : MenuFor::Checkpoint, position);
    });
    connect(workbench_->tabs()->plots()->grid(), &PlotGrid::menuRequested, this,
            [popUpAtSpot](const QPoint& position) { popUpAtSpot(MenuFor::Plot, position); });

    const Inspector* inspector = workbench_->inspector();
    connect(inspector->notesPanel(), &NotesPanel::edited, runEdits_, &RunEditController::edit);
    connect(inspector->liveSettingsPanel(), &LiveSettingsPanel::applyRequested, operations_,
            &Operations::changeWatch);
    connect(inspector->liveSettingsPanel(), &LiveSettingsPanel::previewRequested, this,
            [this](const Settings& changes) {
                focus_.preview = changes;
                refocus();
            });
}

} // namespace espalier
