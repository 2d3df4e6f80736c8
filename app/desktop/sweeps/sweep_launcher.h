#pragma once

#include "app/desktop/backend/engine_client.h"

namespace espalier::sweep {
struct SweepDefinition;
} // namespace espalier::sweep

namespace espalier {

class JobDialog;

/// Starts and resumes sweeps. Each keeps one of EngineClient's threads while it trains.
class SweepLauncher : public QObject {
    Q_OBJECT

public:
    SweepLauncher(EngineClient& engine, QWidget* window);

    /// Opens the form for a new sweep. It also offers the focused run's settings as a recipe.
    void start(const WorkspaceView& view);
    void chooseFile();
    void resume(const std::string& name);
    void rerunLineage(const RunId& run);

Q_SIGNALS:
    void opened(const std::string& project, const std::string& sweep);

private:
    void resumeAgreeing(const std::string& name, const QString& shown);
    void open(const std::function<sweep::SweepDefinition(history::Workspace&)>& define,
              const std::string& name, JobDialog* dialog);

    EngineClient& engine_;
    QWidget* window_;
};

} // namespace espalier
