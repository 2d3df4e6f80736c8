#pragma once

#include "app/desktop/backend/engine_client.h"
#include "engine/history/runs/annotations.h"

#include <QTimer>

namespace espalier {

/// Renaming, tagging, archiving and deleting the selected runs.
class RunEditController : public QObject {
    Q_OBJECT

public:
    /// How long a deletion can be undone.
    static constexpr std::chrono::minutes grace{1};

    RunEditController(EngineClient& engine, QWidget* window);

    void rename(const WorkspaceView& view);
    void tag(const WorkspaceView& view);
    void moveToProject(const WorkspaceView& view);
    void toggleArchived(const WorkspaceView& view);
    void edit(const std::vector<RunId>& runs, const history::Edit& changes);

    /// Moves the selected runs to the trash. It asks first only if a run has pinned checkpoints, or
    /// is in a sweep that has not finished.
    void remove(const WorkspaceView& view);
    void undoRemoval();

    /// The edit that takes tags from `before` to what was typed.
    static history::Edit retagging(const std::vector<std::string>& before, const QString& typed);

Q_SIGNALS:
    /// A notice about something that `undo` takes back.
    void undoable(const QString& notice, const std::function<void()>& undo);

private:
    void ask(const QString& title, const QString& text, const std::vector<RunId>& runs,
             const std::function<history::Edit(const QString&)>& editFor);

    EngineClient& engine_;
    QWidget* window_;
    QTimer grace_;
};

} // namespace espalier
