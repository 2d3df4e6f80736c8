#pragma once

#include "app/desktop/bridge.h"
#include "app/desktop/launch_dialog.h"
#include "engine/export/export.h"

namespace espalier {

/// What the actions do: each asks what it must, then has the engine do it through the bridge.
/// They act on the focused run and checkpoint of the view that they are given.
class Operations : public QObject {
    Q_OBJECT

public:
    Operations(Bridge& bridge, QWidget* window);

    void startNow(const Recipe& recipe);
    void start(const WorkspaceView& view, int recipeIndex);
    void fork(const WorkspaceView& view);

    enum class From : bool { Newest, Selected };
    /// There is doubt if the run has finished, or its settings have changed since that checkpoint.
    enum class Ask : bool { IfInDoubt, Always };
    void resume(const WorkspaceView& view, From from, Ask ask);

    void stop(const WorkspaceView& view);
    void save(const WorkspaceView& view);
    void togglePin(const WorkspaceView& view);
    void release(const WorkspaceView& view);
    void deleteRun(const WorkspaceView& view);
    void exportFile(const WorkspaceView& view);
    void importBundle();
    void changeWatch(const Id& run, const Settings& changes, bool pruneNow);

Q_SIGNALS:
    void finished(const Bridge::Result& result);

    /// A form has opened, or closed, that needs this checkpoint to stay.
    void holdChanged(const Id& checkpoint, bool held);

private:
    using Planner = std::function<Launch(Workspace&, const LaunchOptions&)>;

    void launch(const Planner& plan, const LaunchOptions& options, LaunchDialog* dialog);
    void openForm(LaunchDialog* dialog, const Planner& plan);
    void write(const ExportRequest& request);
    QDialog* confirmLoss(const QString& question, const QString& details, const QString& verb,
                         const std::function<void()>& act);
    void holdWhileOpen(QDialog* dialog, const Id& checkpoint);
    void perform(Bridge::Pace pace, const std::function<void(Workspace&)>& work);

    Bridge& bridge_;
    const Platform& platform_;
    QWidget* window_;
};

} // namespace espalier
