#pragma once

#include "app/desktop/backend/engine_client.h"

namespace espalier::sweep {
struct SweepDefinition;
} // namespace espalier::sweep

namespace espalier {

class JobDialog;
class SweepBoard;

/// Starts and resumes sweeps. Each keeps one of EngineClient's threads while it trains.
class SweepLauncher : public QObject {
    Q_OBJECT

public:
    SweepLauncher(EngineClient& engine, QWidget* window);

    /// Opens the form for a new sweep. It also offers the focused run's settings as a recipe.
    void start(const WorkspaceView& view);
    void chooseFile();
    void resume(const std::string& name);

    [[nodiscard]] SweepBoard* board() const { return board_; }

private:
    void resumeAgreeing(const std::string& name, const QString& shown);
    void open(const std::function<sweep::SweepDefinition(history::Workspace&)>& define,
              const std::string& name, JobDialog* dialog);
    void rerunLineage(const history::Run& run);

    EngineClient& engine_;
    QWidget* window_;
    SweepBoard* board_;
};

} // namespace espalier
