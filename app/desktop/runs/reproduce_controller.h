#pragma once

#include "app/desktop/backend/engine_client.h"
#include "engine/service/temporary_checkpoint.h"

namespace espalier {

class JobDialog;

/// The actions that train a part of the focused run once more. Each shows its cost first, and can be
/// cancelled.
class ReproduceController : public QObject {
    Q_OBJECT

public:
    ReproduceController(EngineClient& engine, QWidget* window);

    enum class Then : bool { Select, Fork };

    /// Proposes `step`, which the user can change.
    void goToStep(const WorkspaceView& view, std::int64_t step, Then then);

    /// `range` is in the horizontal axis's measure.
    void lookCloser(const WorkspaceView& view, const StepRange& range);
    void verify(const WorkspaceView& view);

    /// Discards what goToStep() made, once the window has moved on from it.
    void tidy(const WorkspaceView& view);

Q_SIGNALS:
    void reached(const RunId& run, const CheckpointId& checkpoint, Then then);

private:
    using Planner = std::function<run::ReproductionPlan(history::Workspace&, const Settings& fields)>;

    /// Runs `job(workspace, plan, fields, callbacks)` when the dialog is submitted, and gives `done` its
    /// result.
    template <typename Job, typename Done>
    void attend(JobDialog* dialog, const Planner& plan, const Job& job, const Done& done);
    void estimate(JobDialog* dialog, const Planner& plan);

    EngineClient& engine_;
    QWidget* window_;

    struct Made {
        std::shared_ptr<service::TemporaryCheckpoint> temporary;
        bool shown = false; ///< Whether a view has had the checkpoint selected yet.
    };
    std::vector<Made> made_;
};

} // namespace espalier
