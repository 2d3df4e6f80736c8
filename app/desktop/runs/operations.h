#pragma once

#include "app/desktop/backend/engine_client.h"

namespace espalier {

class JobDialog;

/// The actions that open no segment. Each asks what it must, then has EngineClient do the work. They act on
/// the selected runs or checkpoint of the view that they are given.
class Operations : public QObject {
    Q_OBJECT

public:
    Operations(EngineClient& engine, QWidget* window);

    void stop(const WorkspaceView& view);
    void save(const WorkspaceView& view);
    void togglePin(const WorkspaceView& view);
    void release(const WorkspaceView& view);

    void pruneSelected(const WorkspaceView& view);
    void syncElsewhere();
    void chooseBundle();
    void chooseEventFolder();
    void importPath(const QString& file);
    void changeWatch(const RunId& run, const Settings& changes, bool pruneNow);

private:
    void syncTo(const QString& target, const sync::SyncOptions& options, bool installs, JobDialog* dialog);
    void forEachActive(const WorkspaceView& view, void (*request)(history::Workspace&, const RunId&));

    EngineClient& engine_;
    const run::Registry& registry_;
    QWidget* window_;
};

} // namespace espalier
