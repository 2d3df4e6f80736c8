#pragma once

#include "app/desktop/backend/engine_client.h"

#include <QMainWindow>

class QLabel;
class QStackedWidget;

namespace espalier {

class Actions;
class Banner;
class RunEditController;
class CloseController;
class Exporter;
class Launcher;
class Operations;
class ReproduceController;
class RunBrowser;
class Welcome;
class Workbench;

/// Lays out the parts, and keeps the focus: each new view from EngineClient is handed to them all.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(const Path& workspace, const run::Registry& registry);
    ~MainWindow() override;

    /// Returns the newest view that has arrived, or null before the first.
    [[nodiscard]] const WorkspaceView* view() const { return view_.get(); }

    /// Returns whether the newest view answers all that has been asked of the window.
    [[nodiscard]] bool settled() const { return view_ && view_->complete && view_->focus == focus_; }

    [[nodiscard]] const QString& workspace() const { return workspace_; }

    void applyPreferences();

    /// Resumes these runs, given by name or id, once the workspace is open.
    void resume(const QStringList& runs);

    /// Closes without a question, once its runs are saved and stopped.
    void saveAndClose();

Q_SIGNALS:
    void workspaceRequested(const QString& folder);
    void preferencesChanged();
    void quitRequested();
    void restartRequested();

    /// The window has closed. `cutShort` are the runs that would otherwise still be training.
    void finished(const QStringList& cutShort);
    void runEnded(const QString& title, const QString& details);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// When the action is triggered, calls `act` on `handler` with the view.
    template <class Handler, class Act>
    void on(QAction* action, Handler* handler, const Act& act);

    /// Where on a plot or the timeline a context menu has been opened.
    struct Spot {
        std::optional<double> place;
        RunId run; ///< The run whose curve is there, if there is one.
    };

    void layOut();
    void connectRunActions();
    void connectViewActions();
    void connectReproduction();
    void connectSweeps();
    void connectDesktopActions(QMenu* recent);
    void connectWork();
    void connectParts();
    void present(const std::shared_ptr<const WorkspaceView>& view);
    void announce(const WorkspaceView& view);

    /// Selects as the user has asked. Work that was asked for before then no longer takes the selection.
    void choose(const RunId& run, const CheckpointId& checkpoint, const std::set<RunId>& several = {});
    void showRun(const RunId& run, const std::string& project);
    void showSweep(const std::string& project, const std::string& sweep);
    void forkFrom(const RunId& run, const CheckpointId& checkpoint);

    /// Selects the run, and triggers the action for it, or else says why that cannot be done.
    void triggerFor(const RunId& run, QAction* action);
    void actAtSpot(bool forks);
    void pick(const RunId& run, const CheckpointId& checkpoint, const std::set<RunId>& several = {});
    void toggleFold(const RunId& run);
    void refocus();
    void report(const Report& result);
    void whenCurrent(const std::function<void()>& act);

    QString workspace_;
    EngineClient engine_;
    Focus focus_;
    std::shared_ptr<const WorkspaceView> view_;
    std::vector<std::function<void()>> waiting_;
    bool closed_ = false;
    QStringList toResume_;
    std::optional<Spot> spot_; ///< Set while a context menu is open.
    std::chrono::steady_clock::time_point chosenAt_;

    RunBrowser* browser_;
    Actions* actions_;
    Operations* operations_;
    Exporter* exporter_;
    Launcher* launcher_;
    RunEditController* runEdits_;
    ReproduceController* reproduceController_;
    CloseController* closeController_;
    Banner* banner_;
    QStackedWidget* pages_;
    Welcome* welcome_;
    Workbench* workbench_;
    QLabel* activity_;
    QLabel* resources_;
};

} // namespace espalier
