#include "app/desktop/launch/launcher.h"

#include "app/desktop/launch/remote_form.h"
#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/history/runs/runs.h"
#include "engine/run/plan/fork_many.h"
#include "widgets/forms/controls.h"
#include "widgets/forms/dialogs.h"
#include "widgets/forms/job_dialog.h"
#include "widgets/style/format.h"

#include <QApplication>
#include <QCheckBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPointer>
#include <QPushButton>

namespace espalier {
namespace {

using Pace = EngineClient::Pace;

QFileDialog* recipeChooser(QWidget* parent) {
    return fileDialog(parent, Launcher::tr("Open a script or a recipe"),
                      {Launcher::tr("Scripts and recipes (*.py *.toml)"), Launcher::tr("All files (*)")});
}

} // namespace

Launcher::Launcher(EngineClient& engine, QWidget* window)
    : QObject(window), engine_(engine), registry_(engine.registry()), window_(window) {}

QDialog* Launcher::askConsent(QWidget* parent, const QString& question, const std::function<void()>& agreed) {
    return confirm(parent, tr("Run code from elsewhere?"),
                   question + "\n\n" + tr("To read its source first, use Export."), tr("Run it"), agreed);
}

// With the keyword "class" here, lupdate would file the texts below under the name of a parameter.
template <typename Work, typename Done>
void Launcher::attempt(const Work& work, run::LaunchOptions options, QWidget* parent, const Done& done,
                       const EngineClient::Failed& failed, QObject* receiver) {
    options.cancelled = [&engine = engine_] { return engine.closing(); };
    engine_.perform(
        Pace::Slow,
        [=](const service::Session& session) {
            run::LaunchOptions here = options;
            here.workspace = [&]() -> history::Workspace& { return session.workspace(); };
            return work(session, here);
        },
        done,
        [=, this, owner = QPointer(parent)](const Problem& problem) {
            if (problem.code != ErrorCode::NeedsConsent || !owner) {
                failed(problem);
                return;
            }
            run::LaunchOptions agreed = options;
            agreed.agrees = [problem](const std::string& question) { return qs(question) == problem.text; };
            const QDialog* question = askConsent(
                owner, problem.text, [=, this] { attempt(work, agreed, owner, done, failed, receiver); });
            connect(question, &QDialog::rejected, parent, [failed] { failed({tr("Nothing was run.")}); });
        },
        receiver);
}

void Launcher::launch(const LaunchSubject& subject, const run::LaunchOptions& options, LaunchDialog* dialog,
                      const std::function<void()>& ifEdited, const std::shared_ptr<void>& kept) {
    const QString activity = subject.script ? tr("Checking the script…") : QString();
    if (dialog != nullptr) {
        dialog->showBusy(activity);
    } else if (subject.script) {
        engine_.report({activity});
    }
    attempt(
        [plan = subject.plan, asks = ifEdited != nullptr, &trash = engine_.trash()](
            const service::Session& session, const run::LaunchOptions& chosen) -> std::optional<Report> {
            std::ignore = session.queue(); // Refuses a read-only workspace before any script is run.
            run::Launch planned = plan(session, chosen);
            if (asks && !planned.diff.empty()) {
                return std::nullopt;
            }
            trash.empty(session.workspace(), planned.renameIfTaken ? std::string() : planned.run.name);
            const history::Run run = session.submit({&planned, 1}).runs.front();
            return Report{
                .notice = qs(joined(planned.notices, " ")), .run = run.id, .project = run.annotation.project};
        },
        options, dialog != nullptr ? dialog : window_,
        [this, ifEdited, kept, form = QPointer(dialog)](const std::optional<Report>& launched) {
            if (form) {
                form->accept();
            }
            engine_.report(launched.value_or(Report{.clears = true}));
            if (!launched) {
                ifEdited();
            }
        },
        [this, form = QPointer(dialog)](const Problem& problem) {
            form ? form->showError(problem.text, problem.field) : engine_.report({.error = problem.text});
        });
}

void Launcher::fill(LaunchDialog* dialog, const LaunchSubject& subject, const run::LaunchOptions& options) {
    dialog->showBusy(subject.script ? tr("Asking the script for its settings…")
                                    : tr("Looking at the inputs…"),
                     subject.script);
    attempt(
        [describe = subject.describe](const service::Session& session, const run::LaunchOptions& chosen) {
            LaunchDialog::Setup setup = describe(session, chosen);
            Settings edits = setup.description.changes;
            const Schema& schema = setup.description.type.schema;
            std::erase_if(edits, [&](const auto& entry) {
                return setup.description.failure.empty() && schema.find(entry.first) == nullptr;
            });
            setup.proposed = setup.proposed.with(schema.accept(edits));
            return setup;
        },
        options, dialog, [dialog](const LaunchDialog::Setup& setup) { dialog->setUp(setup); },
        [dialog](const Problem& problem) { dialog->showError(problem.text, problem.field); }, dialog);
}

void Launcher::bind(LaunchDialog* dialog, const std::shared_ptr<const LaunchSubject>& subject) {
    connect(dialog, &LaunchDialog::submitted, this,
            [=, this](const run::LaunchOptions& options) { launch(*subject, options, dialog); });
    connect(dialog, &LaunchDialog::testRequested, this, [=, this](const run::LaunchOptions& options) {
        dialog->showBusy(tr("Training a few steps straight, and again through a resume…"), false);
        attempt(
            subject->diagnose, options, dialog,
            [dialog](const run::Diagnosis& found) { dialog->showDiagnosis(qs(found.text()), found.exact()); },
            [dialog](const Problem& problem) { dialog->showError(problem.text, problem.field); }, dialog);
    });
    connect(dialog, &LaunchDialog::outdated, this, [=, this](const run::LaunchOptions& options) {
        if (subject->describe) {
            fill(dialog, *subject, options);
        }
    });
    dialog->show();
}

LaunchDialog* Launcher::openForm(const QString& title, const QString& verb, const LaunchSubject& subject,
                                 const CheckpointId& held, const std::optional<LaunchSubject>& loading) {
    auto* dialog = new LaunchDialog(title, verb, engine_, window_);
    Q_EMIT leaseChanged(held, true);
    connect(dialog, &QDialog::finished, this, [this, held] { Q_EMIT leaseChanged(held, false); });
    const auto current = std::make_shared<LaunchSubject>(subject);
    if (loading) {
        auto* partly = new QCheckBox(tr("Take only weights, and start all else fresh at step 0"));
        partly->setObjectName("partly");
        connect(partly, &QCheckBox::toggled, dialog, [=, this, other = *loading](bool checked) {
            dialog->clear();
            fill(dialog, *current = checked ? other : subject, {});
        });
        auto* header = new QHBoxLayout;
        header->addWidget(partly);
        dialog->addHeader(header);
    }
    bind(dialog, current);
    fill(dialog, subject, {});
    return dialog;
}

bool Launcher::startNow(const WorkspaceView& view, int recipeIndex) {
    const Recipe& recipe = builtinRecipes().at(recipeIndex);
    if (registry_.capabilitiesOf(recipe.trainer).needsDataPath && !recipe.settings.contains("data.path")) {
        start(view, recipeIndex);
        return false;
    }
    launch(LaunchSubject::starting(registry_, recipe, {}), {}, nullptr);
    return true;
}

void Launcher::start(const WorkspaceView& view, int recipeIndex) {
    startForm(view, recipeIndex, {});
}

void Launcher::startFile(const WorkspaceView& view, const QString& file) {
    startForm(view, 0, file);
}

void Launcher::chooseFile(const WorkspaceView& view) {
    QFileDialog* chooser = recipeChooser(window_);
    connect(chooser, &QFileDialog::fileSelected, this,
            [this, view](const QString& file) { startForm(view, 0, file); });
    chooser->open();
}

void Launcher::load(const QString& file, LaunchDialog* dialog, QObject* receiver,
                    const std::function<void(const Recipe&)>& use) {
    engine_.perform(
        Pace::Slow,
        [file](const service::Session& session) {
            Recipe recipe = loadRecipe(pathOf(file));
            // A window's own working folder means nothing to its user.
            recipe.folder = pathOf(file).parent_path();
            std::ignore = recipe.resolve(run::recipeTrainer(session.registry(), recipe).schema);
            return recipe;
        },
        use, [dialog](const Problem& problem) { dialog->showError(problem.text, {}); }, receiver);
}

void Launcher::startForm(const WorkspaceView& view, int recipeIndex, const QString& file) {
    const std::vector<run::DeviceInfo> devices = view.devices;
    auto* dialog = new LaunchDialog(tr("Start a run"), tr("Start"), engine_, window_);
    dialog->proposeProject(qs(view.focus.list.project));
    auto* choice = new Choice;
    choice->setObjectName("recipe");
    choice->setAccessibleName(tr("Recipe"));
    const auto recipes = std::make_shared<std::vector<Recipe>>(builtinRecipes());
    for (const Recipe& recipe : *recipes) {
        choice->addItem(qs(recipe.name));
    }
    choice->setCurrentIndex(-1);
    const auto subject = std::make_shared<LaunchSubject>();
    const auto pick = [=, this](int index) {
        choice->setCurrentIndex(index);
        choice->setToolTip(plainTip(engineText(recipes->at(index).description)));
        *subject = LaunchSubject::starting(registry_, recipes->at(index), devices);
        dialog->clear();
        fill(dialog, *subject, {});
    };
    const auto open = [=, this](const QString& chosen) {
        load(chosen, dialog, choice, [=](const Recipe& recipe) {
            recipes->push_back(recipe);
            choice->addItem(QFileInfo(chosen).fileName());
            pick(choice->count() - 1);
        });
    };
    connect(choice, &QComboBox::activated, dialog, pick);
    QPushButton* browse = makeButton(tr("Open a script or a recipe…"), "browse");
    connect(browse, &QPushButton::clicked, dialog, [=] {
        QFileDialog* chooser = recipeChooser(dialog);
        connect(chooser, &QFileDialog::fileSelected, dialog, open);
        chooser->open();
    });

    auto* header = new QHBoxLayout;
    header->addWidget(makeLabel(tr("Recipe"), "muted"));
    header->addWidget(choice, 1);
    header->addWidget(browse);
    dialog->addHeader(header);
    bind(dialog, subject);
    // While the file cannot be read, the form has no subject, and Start tries the file again.
    connect(dialog, &LaunchDialog::outdated, dialog, [=] {
        if (!subject->describe) {
            open(file);
        }
    });
    file.isEmpty() ? pick(recipeIndex) : open(file);
}

void Launcher::startLike(const WorkspaceView& view) {
    openForm(tr("Start a run with the settings of %1").arg(qs(view.focused()->run.name)), tr("Start"),
             LaunchSubject::startingLike(registry_, view), {});
}

void Launcher::fork(const WorkspaceView& view) {
    const history::Checkpoint checkpoint = view.target().value_or(history::Checkpoint());
    openForm(tr("Fork %1 at step %2").arg(qs(view.focused()->run.name), groupedText(checkpoint.step())),
             tr("Fork"),
             LaunchSubject::continuing(registry_, view, checkpoint, checkpoint.id, run::Continuation::Fork),
             checkpoint.id,
             registry_.trainer(view.focused()->run.trainer).weights
                 ? std::optional(LaunchSubject::loading(view, checkpoint.id))
                 : std::nullopt);
}

void Launcher::forkMany(const WorkspaceView& view) {
    const history::Run run = view.focused()->run;
    const history::Checkpoint start = view.target().value_or(history::Checkpoint());
    const Schema& schema = registry_.trainer(run.trainer).schema;
    std::vector<std::string> keys;
    for (const auto& [key, value] : schema.only(Change::NewSegment, run.settings)) {
        if (const Setting* setting = schema.find(key);
            key != "seed" && (setting == nullptr || setting->refers != Refers::ToFinding)) {
            keys.insert(key.ends_with("lr") ? keys.begin() : keys.end(), key);
        }
    }
    auto* dialog = new JobDialog(
        window_, tr("Fork %1 many times at step %2").arg(qs(run.name), groupedText(start.step())),
        tr("One fork for each value and each seed. Without values, only the seeds differ."), tr("Fork"),
        {declare::choice("key", tr("Setting").toStdString(), keys, {}),
         {"values", tr("Values").toStdString(), std::string(),
          tr("With commas between them, or semicolons.").toStdString()},
         declare::whole("seeds", tr("Seeds").toStdString(), 3, 1, 1000, {}),
         declare::whole("steps", tr("Steps").toStdString(),
                        run.settings.with(moreSteps(run.settings, start.step())).integer("steps"), 1, 1e15,
                        {}),
         RemoteForm::deviceField(view.devices)});
    RemoteForm* remote = RemoteForm::addTo(dialog, engine_);
    Q_EMIT leaseChanged(start.id, true);
    connect(dialog, &QDialog::finished, this, [this, start] { Q_EMIT leaseChanged(start.id, false); });
    connect(dialog, &JobDialog::submitted, this, [=, this](const Settings& fields) {
        const std::optional<std::string> device = remote->complete(fields.text("device"));
        if (!device) {
            dialog->showError({});
            return;
        }
        const run::Variation variation{trimmed(fields.text("values")).empty() ? "" : fields.text("key"),
                                       fields.text("values"), fields.integer("seeds")};
        attempt(
            [=](const service::Session& session, const run::LaunchOptions& options) {
                std::vector<run::Launch> launches = run::planForks(
                    session.workspace(), session.registry(),
                    history::referenceTo(session.workspace(), run.id, start.id), options, variation);
                const service::Submitted submitted = session.submit(launches);
                std::set<RunId> runs;
                std::ranges::transform(submitted.runs, std::inserter(runs, runs.end()), &history::Run::id);
                return std::pair(runs, Report{.notice = qs(joined(launches.front().notices, " ")),
                                              .error = qs(submitted.refusal)});
            },
            {.device = *device, .changes = {{"steps", fields.value("steps")}}}, dialog,
            [=, this, form = QPointer(dialog)](const auto& forked) {
                // Once some forks go on, the form closes, so that a second try does not make them again.
                if (form) {
                    form->accept();
                }
                Q_EMIT forkedMany(forked.first, run.annotation.project, variation.seeds > 1);
                engine_.report(forked.second);
            },
            [form = QPointer(dialog)](const Problem& problem) {
                if (form) {
                    form->showError(problem.text);
                }
            });
    });
    dialog->show();
}

void Launcher::resumeAll(const WorkspaceView& view) {
    QStringList runs;
    for (const auto& info : view.selection) {
        if (hasStepsLeft(info->run)) {
            runs << qs(info->run.id);
        }
    }
    resumeEach(runs);
}

std::shared_ptr<void> Launcher::noteResuming(const RunId& run) {
    Q_EMIT resumingChanged(run, true);
    // The last copy may go on a worker's thread, or after this object has gone.
    return {nullptr, [self = QPointer(this), run](void* /*nothing*/) {
                QMetaObject::invokeMethod(
                    qApp,
                    [self, run] {
                        if (self) {
                            Q_EMIT self->resumingChanged(run, false);
                        }
                    },
                    Qt::QueuedConnection);
            }};
}

void Launcher::resumeEach(const QStringList& runs) {
    std::vector<RunId> ids;
    std::vector<std::shared_ptr<void>> resuming;
    for (const QString& run : runs) {
        resuming.push_back(noteResuming(ids.emplace_back(run.toStdString())));
    }
    engine_.resumeSeveral([ids, resuming](const service::Session& session, const auto&... options) {
        return session.resumeEach(ids, options...);
    });
}

void Launcher::resume(const WorkspaceView& view, From from, Ask ask) {
    const history::Run& run = view.focused()->run;
    const std::optional<history::Checkpoint> checkpoint =
        from == From::Selected ? view.target() : view.newest;
    const CheckpointId id = from == From::Selected && checkpoint ? checkpoint->id : CheckpointId();
    const LaunchSubject subject =
        LaunchSubject::continuing(registry_, view, checkpoint, id, run::Continuation::Resume);
    const std::int64_t step = checkpoint ? checkpoint->step() : 0;
    const run::TrainerType& type = registry_.trainer(run.trainer);
    const bool stepsLeft = moreSteps(run.settings, step).empty() || run::epiloguePending(type, run, step);
    const bool atEnd = run.state == history::RunState::Finished && step == run.progress.step;
    const auto form = [=, this] {
        const QString title = stepsLeft ? tr("Resume %1 at step %2") : tr("Give %1 more steps, from step %2");
        const LaunchDialog* dialog =
            openForm(title.arg(qs(run.name), groupedText(step)), tr("Resume"), subject, id);
        connect(dialog, &QDialog::finished, this,
                [resuming = noteResuming(run.id)]() mutable { resuming.reset(); });
    };
    if (ask == Ask::IfInDoubt && stepsLeft && !atEnd &&
        type.schema.resolve(run.settings) == run::forkSettings(type, run, view.focused()->lineage, step)) {
        launch(subject, {}, nullptr, form, noteResuming(run.id));
    } else {
        form();
    }
}

} // namespace espalier
