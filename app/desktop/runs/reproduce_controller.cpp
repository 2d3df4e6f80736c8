#include "app/desktop/runs/reproduce_controller.h"

#include "engine/core/declare.h"
#include "engine/history/runs/runs.h"
#include "engine/run/reproduce/closeup.h"
#include "widgets/forms/job_dialog.h"
#include "widgets/style/format.h"

#include <QPointer>

namespace espalier {
namespace {

Setting stepField(const char* key, const QString& label, std::int64_t step) {
    return declare::whole(key, label.toStdString(), step, 0, 1e15, {});
}

} // namespace

ReproduceController::ReproduceController(EngineClient& engine, QWidget* window)
    : QObject(window), engine_(engine), window_(window) {}

void ReproduceController::estimate(JobDialog* dialog, const Planner& plan) {
    if (const std::optional<Settings> fields = dialog->values()) {
        engine_.perform(
            EngineClient::Pace::Quick,
            [plan, given = *fields](const service::Session& session) {
                return qs(plan(session.workspace(), given).estimate());
            },
            [dialog](const QString& estimate) { dialog->setEstimate(estimate); },
            [dialog](const Problem& problem) { dialog->setEstimate(problem.text); }, dialog);
    }
}

template <typename Job, typename Done>
void ReproduceController::attend(JobDialog* dialog, const Planner& plan, const Job& job, const Done& done) {
    const std::shared_ptr<JobDialog::Watch> watch = dialog->watch();
    const auto latest = std::make_shared<run::ReproductionPlan>();
    const auto work = [=, &engine = engine_](history::Workspace& workspace, const Settings& fields) {
        const run::ReproductionPlan& planned = *latest = plan(workspace, fields);
        const auto steps = static_cast<double>(std::max<std::int64_t>(planned.until - planned.fromStep(), 1));
        return job(workspace, planned, fields,
                   {.cancelled = [&] { return watch->cancelled || engine.closing(); },
                    .reached =
                        [&](std::int64_t step) {
                            watch->share = static_cast<double>(step - planned.fromStep()) / steps;
                        }});
    };
    const auto end = [done, form = QPointer(dialog)](const auto& result) {
        done(result);
        if (form) {
            form->accept();
        }
    };
    const auto refuse = [=, this, form = QPointer(dialog)](const Problem& problem) {
        if (form) {
            form->showError(
                problem.code == ErrorCode::NeedsConsent
                    ? tr("It came in a bundle. Open Fork or Resume once, to see its command and agree to it.")
                    : problem.text);
            if (const std::optional<history::Checkpoint> nearest = latest->nearest) {
                form->offer(tr("Select step %1").arg(groupedText(nearest->step())),
                            [=, this] { Q_EMIT reached(latest->run.id, nearest->id, Then::Select); });
            }
        }
    };
    connect(dialog, &JobDialog::submitted, this, [=, this](const Settings& fields) {
        engine_.perform(
            EngineClient::Pace::Slow,
            [=](const service::Session& session) { return work(session.workspace(), fields); }, end, refuse);
    });
    connect(dialog, &JobDialog::edited, this, [=, this] { estimate(dialog, plan); });
    estimate(dialog, plan);
    dialog->show();
}

void ReproduceController::goToStep(const WorkspaceView& view, std::int64_t step, Then then) {
    const history::Run run = view.focused()->run;
    const run::Registry* registry = &engine_.registry();
    const bool forks = then == Then::Fork;
    attend(
        new JobDialog(
            window_,
            (forks ? tr("Fork %1 where it has no checkpoint") : tr("Go to a step of %1")).arg(qs(run.name)),
            forks ? tr("The run is replayed to this step first, and then the form for the fork opens.")
                  : tr("It becomes the selected checkpoint, to fork, export or watch. It stays only if you "
                       "pin it or fork from it."),
            tr("Replay"), {stepField("step", tr("Step"), step)}),
        [=](history::Workspace& workspace, const Settings& fields) {
            return run::planReproduction(workspace, *registry, history::readRun(workspace, run.id),
                                         fields.integer("step"));
        },
        [=](history::Workspace& workspace, const run::ReproductionPlan& plan, const Settings& /*fields*/,
            const run::ProgressCallbacks& callbacks) {
            return std::make_shared<service::TemporaryCheckpoint>(workspace, *registry, plan, callbacks);
        },
        [this, then](const std::shared_ptr<service::TemporaryCheckpoint>& temporary) {
            made_.push_back({temporary});
            engine_.report({qs(temporary->notice())});
            Q_EMIT reached(temporary->checkpoint().run, temporary->checkpoint().id, then);
        });
}

void ReproduceController::tidy(const WorkspaceView& view) {
    for (Made& made : made_) {
        made.shown |= view.focus.checkpoint == made.temporary->checkpoint().id;
    }
    std::erase_if(made_, [&](const Made& made) {
        const CheckpointId id = made.temporary->checkpoint().id;
        if (!made.shown || view.focus.checkpoint == id || view.focus.pending.contains(id)) {
            return false;
        }
        engine_.perform(
            EngineClient::Pace::Slow,
            [temporary = made.temporary](const service::Session& /*session*/) { temporary->release(); });
        return true;
    });
}

void ReproduceController::lookCloser(const WorkspaceView& view, const StepRange& range) {
    const history::Run run = view.focused()->run;
    const run::Registry* registry = &engine_.registry();
    attend(
        new JobDialog(window_, tr("Look closer at %1").arg(qs(run.name)),
                      tr("A new run records every iteration of this range, with each layer's weight and "
                         "gradient norms. To choose a range, drag across a plot first."),
                      tr("Replay"),
                      {stepField("from", tr("From step"), view.stepAt(range.from)),
                       stepField("to", tr("To step"), view.stepAt(range.to))}),
        [=](history::Workspace& workspace, const Settings& fields) {
            return run::planCloseup(workspace, *registry, history::readRun(workspace, run.id),
                                    fields.integer("from"), fields.integer("to"));
        },
        [=](history::Workspace& workspace, const run::ReproductionPlan& plan, const Settings& fields,
            const run::ProgressCallbacks& callbacks) {
            return run::lookCloser(workspace, *registry, plan, fields.integer("from"), {}, callbacks);
        },
        [this](const history::Run& made) {
            engine_.report({.notice = qs(made.note), .run = made.id, .project = made.annotation.project});
        });
}

void ReproduceController::verify(const WorkspaceView& view) {
    const history::Run run = view.focused()->run;
    const run::Registry* registry = &engine_.registry();
    attend(
        new JobDialog(window_, tr("Verify %1").arg(qs(run.name)),
                      tr("It trains from each checkpoint to the next once more, and compares the states. For "
                         "a script, that finds state which it does not track."),
                      tr("Verify"), {}),
        [=](history::Workspace& workspace, const Settings& /*fields*/) {
            const history::Run now = history::readRun(workspace, run.id);
            return run::planCloseup(workspace, *registry, now, now.originStep, now.progress.step);
        },
        [=](history::Workspace& workspace, const run::ReproductionPlan& plan, const Settings& /*fields*/,
            const run::ProgressCallbacks& callbacks) {
            const run::Verification verdict = run::verifyRun(workspace, *registry, plan.run, callbacks);
            const std::string text = run.name + ": " + verdict.text();
            if (verdict.differs) {
                throw Error(Fault::Work, text);
            }
            return text;
        },
        [this](const std::string& text) { engine_.report({qs(text)}); });
}

} // namespace espalier
