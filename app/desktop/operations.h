#pragma once

#include "app/desktop/bridge.h"
#include "engine/export/export.h"

class QDialog;

namespace espalier {

/// What the actions do that open no segment: each asks what it must, then has the engine do it through the
/// bridge. They act on the focused run and checkpoint of the view that they are given.
class Operations : public QObject {
    Q_OBJECT

public:
    Operations(Bridge& bridge, QWidget* window);

    void stop(const WorkspaceView& view);
    void save(const WorkspaceView& view);
    void togglePin(const WorkspaceView& view);
    void release(const WorkspaceView& view);
    void deleteRun(const WorkspaceView& view);
    void exportFile(const WorkspaceView& view);
    void chooseBundle();
    void chooseEventFolder();
    void importPath(const QString& file);
    void changeWatch(const Id& run, const Settings& changes, bool pruneNow);

Q_SIGNALS:
    void finished(const Bridge::Result& result);

    /// A form has opened, or closed, that needs this checkpoint to stay.
    void holdChanged(const Id& checkpoint, bool held);

private:
    void write(const ExportRequest& request);
    void holdWhileOpen(QDialog* dialog, const Id& checkpoint);
    void perform(Bridge::Pace pace, const std::function<void(Workspace&)>& work);

    Bridge& bridge_;
    const Platform& platform_;
    QWidget* window_;
};

} // namespace espalier
