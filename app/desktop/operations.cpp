#include "app/desktop/operations.h"

#include "engine/core/error.h"
#include "engine/export/import.h"
#include "engine/history/runs.h"
#include "engine/run/settings_change.h"
#include "widgets/controls.h"
#include "widgets/format.h"

#include <QFileDialog>
#include <QHBoxLayout>
#include <QLabel>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QRegularExpression>

namespace espalier {
namespace {

using Pace = Bridge::Pace;

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QStringList& filters) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilters(filters);
    return dialog;
}

/// A proposal for a run that has no steps left at `step`; else nothing.
Settings moreSteps(const Settings& settings, std::int64_t step) {
    const std::int64_t steps = settings.integer("steps");
    return steps > step ? Settings() : Settings{{"steps", steps * (step / steps + 1)}};
}

Path pathOf(const QString& file) {
    return QFile::encodeName(file).toStdString();
}

} // namespace

Operations::Operations(Bridge& bridge, QWidget* window)
    : QObject(window), bridge_(bridge), platform_(bridge.platform()), window_(window) {}

void Operations::perform(Pace pace, const std::function<void(Workspace&)>& work) {
    bridge_.perform(
        pace,
        [work](Workspace& workspace, Queue* /*queue*/) {
            work(workspace);
            return Bridge::Result();
        },
        [this](const Bridge::Result& result) { Q_EMIT finished(result); });
}

void Operations::launch(const Planner& plan, const LaunchOptions& options, LaunchDialog* dialog) {
    bridge_.perform(
        Pace::Slow,
        [plan, options](Workspace& workspace, Queue* queue) {
            if (queue == nullptr) {
                refuse("The workspace %1 is read-only.", workspace.root());
            }
            Launch planned = plan(workspace, options);
            const Run run = queue->submit(planned);
            return Bridge::Result{qs(joined(planned.notices, " ")), run.id};
        },
        [this, form = QPointer(dialog)](const Bridge::Result& result) {
            if (form && !result.error.isEmpty()) {
                form->refuse(result.error, result.field);
                return;
            }
            if (form) {
                form->accept();
            }
            Q_EMIT finished(result);
        });
}

void Operations::openForm(LaunchDialog* dialog, const Planner& plan) {
    connect(dialog, &LaunchDialog::submitted, this,
            [this, dialog, plan](const LaunchOptions& options) { launch(plan, options, dialog); });
    dialog->show();
}

void Operations::holdWhileOpen(QDialog* dialog, const Id& checkpoint) {
    Q_EMIT holdChanged(checkpoint, true);
    connect(dialog, &QDialog::finished, this, [this, checkpoint] { Q_EMIT holdChanged(checkpoint, false); });
}

void Operations::startNow(const Recipe& recipe) {
    launch([this, recipe](Workspace& /*workspace*/,
                          const LaunchOptions& options) { return planStart(platform_, recipe, options); },
           {}, nullptr);
}

void Operations::start(const WorkspaceView& view, int recipeIndex) {
    auto* dialog = new LaunchDialog(tr("Start a run"), tr("Start"), window_);
    auto* choice = new Choice;
    choice->setObjectName("recipe");
    choice->setAccessibleName(tr("Recipe"));
    const auto recipes = std::make_shared<std::vector<Recipe>>(builtinRecipes());
    for (const Recipe& recipe : *recipes) {
        choice->addItem(qs(recipe.name));
    }
    const auto pick = [=, this, devices = view.devices](int index) {
        const Recipe& recipe = recipes->at(index);
        const TrainerType& type = platform_.trainer(recipe.trainer);
        choice->setCurrentIndex(index);
        choice->setToolTip(plainTip(qs(recipe.description)));
        dialog->setUp(
            {.type = &type,
             .base = recipe.resolve(type.schema),
             .name = qs(recipe.name),
             .automaticDevice = devices.size() > 1 ? tr("auto · GPU if it pays") : tr("auto · cpu (no GPU)"),
             .devices = devices});
    };
    connect(choice, &QComboBox::activated, dialog, pick);

    const auto load = [=, this](const QString& file) {
        const auto loaded = std::make_shared<Recipe>();
        bridge_.perform(
            Pace::Slow,
            [=, this](Workspace& /*workspace*/, Queue* /*queue*/) {
                *loaded = loadRecipe(pathOf(file));
                loaded->settings = loaded->resolve(recipeTrainer(platform_, *loaded).schema);
                return Bridge::Result();
            },
            [=, form = QPointer(dialog)](const Bridge::Result& result) {
                if (form && !result.error.isEmpty()) {
                    form->refuse(result.error, {});
                } else if (form) {
                    recipes->push_back(*loaded);
                    choice->addItem(QFileInfo(file).fileName());
                    pick(choice->count() - 1);
                }
            });
    };
    QPushButton* browse = makeButton(tr("Open a file…"), "browse");
    connect(browse, &QPushButton::clicked, dialog, [=] {
        QFileDialog* chooser =
            fileDialog(dialog, tr("Open a recipe"), {tr("Recipes (*.toml)"), tr("All files (*)")});
        connect(chooser, &QFileDialog::fileSelected, dialog, load);
        chooser->open();
    });

    auto* header = new QHBoxLayout;
    header->addWidget(makeLabel(tr("Recipe"), "muted"));
    header->addWidget(choice, 1);
    header->addWidget(browse);
    dialog->addHeader(header);
    pick(recipeIndex);
    connect(dialog, &LaunchDialog::submitted, this, [=, this](const LaunchOptions& options) {
        launch([this, recipe = recipes->at(choice->currentIndex())](
                   Workspace& /*workspace*/,
                   const LaunchOptions& chosen) { return planStart(platform_, recipe, chosen); },
               options, dialog);
    });
    dialog->show();
}

void Operations::fork(const WorkspaceView& view) {
    const RunView& parent = *view.focused();
    const Checkpoint checkpoint = view.target().value_or(Checkpoint());
    const TrainerType& type = platform_.trainer(parent.run.trainer);
    const Settings base = forkSettings(type, parent.run, parent.line, checkpoint.step());
    auto* dialog =
        new LaunchDialog(tr("Fork %1 at step %2").arg(qs(parent.run.name), groupedText(checkpoint.step())),
                         tr("Fork"), window_);
    dialog->setUp({.type = &type,
                   .base = base,
                   .proposed = moreSteps(base, checkpoint.step()),
                   .step = checkpoint.step(),
                   .name = qs(parent.run.name + "-fork"),
                   .automaticDevice =
                       tr("as before · %1").arg(qs(segmentAfter(parent.line, checkpoint.step() - 1).device)),
                   .devices = view.devices});
    holdWhileOpen(dialog, checkpoint.id);
    openForm(dialog, [this, run = parent.run.id, id = checkpoint.id](Workspace& workspace,
                                                                     const LaunchOptions& options) {
        return planFork(workspace, platform_, referenceTo(workspace, run, id), options);
    });
}

void Operations::resume(const WorkspaceView& view, From from, Ask ask) {
    const Run& run = view.focused()->run;
    const std::optional<Checkpoint> checkpoint = from == From::Selected ? view.target() : view.newest;
    const Id id = from == From::Selected && checkpoint ? checkpoint->id : Id();
    const Planner plan = [this, runId = run.id, id](Workspace& workspace, const LaunchOptions& options) {
        return planResume(workspace, platform_, referenceTo(workspace, runId, id), options);
    };
    const std::int64_t step = checkpoint ? checkpoint->step() : 0;
    const TrainerType& type = platform_.trainer(run.trainer);
    const Settings more = moreSteps(run.settings, step);
    const Settings then = forkSettings(type, run, view.focused()->line, step);
    const Settings now = type.schema.resolve(run.settings);
    const bool atEnd = run.state == RunState::Finished && step == run.progress.step;
    if (ask == Ask::IfInDoubt && more.empty() && !atEnd && now == then) {
        launch(plan, {}, nullptr);
        return;
    }
    const QString title = more.empty() ? tr("Resume %1 at step %2") : tr("Give %1 more steps, from step %2");
    auto* dialog = new LaunchDialog(title.arg(qs(run.name), groupedText(step)), tr("Resume"), window_);
    dialog->setUp({.type = &type,
                   .base = then,
                   .proposed = now.with(more),
                   .step = checkpoint ? std::optional(step) : std::nullopt,
                   .automaticDevice = tr("as before · %1").arg(qs(run.head.device)),
                   .devices = view.devices});
    holdWhileOpen(dialog, id);
    openForm(dialog, plan);
}

void Operations::stop(const WorkspaceView& view) {
    perform(Pace::Quick, [run = view.focus.run](Workspace& workspace) { requestStop(workspace, run); });
}

void Operations::save(const WorkspaceView& view) {
    perform(Pace::Quick, [run = view.focus.run](Workspace& workspace) { requestCheckpoint(workspace, run); });
}

void Operations::togglePin(const WorkspaceView& view) {
    perform(Pace::Quick, [checkpoint = view.target().value_or(Checkpoint())](Workspace& workspace) {
        setPinned(workspace, checkpoint.id, !checkpoint.pinned);
    });
}

void Operations::release(const WorkspaceView& view) {
    perform(Pace::Quick,
            [id = view.focus.checkpoint](Workspace& workspace) { releaseForkPoint(workspace, id); });
}

void Operations::changeWatch(const Id& run, const Settings& changes, bool pruneNow) {
    perform(pruneNow ? Pace::Slow : Pace::Quick, [=, this](Workspace& workspace) {
        changeWatchSettings(workspace, platform_, run, changes);
        if (pruneNow) {
            prune(workspace, run, Reclaim::Thorough);
        }
    });
}

void Operations::deleteRun(const WorkspaceView& view) {
    const RunView& entry = *view.focused();
    const auto pinned =
        std::ranges::count_if(entry.plan.entries, [](const auto& each) { return each.checkpoint.pinned; });
    const QString details = (pinned > 0 ? tr("Its pinned checkpoints go too.") + " " : QString()) +
                            tr("Its forks keep all that they need. This cannot be undone.");
    confirmLoss(tr("Delete %1, with its metrics and checkpoints?").arg(qs(entry.run.name)), details,
                tr("Delete"), [this, pinned, run = entry.run.id] {
                    perform(Pace::Slow,
                            [=](Workspace& workspace) { espalier::deleteRun(workspace, run, pinned > 0); });
                });
}

QDialog* Operations::confirmLoss(const QString& question, const QString& details, const QString& verb,
                                 const std::function<void()>& act) {
    auto* box = new QMessageBox(QMessageBox::Warning, verb, {}, QMessageBox::Cancel, window_);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    box->setInformativeText(details);
    QPushButton* confirm = box->addButton(verb, QMessageBox::DestructiveRole);
    confirm->setObjectName("confirm");
    box->setDefaultButton(QMessageBox::Cancel);
    connect(confirm, &QPushButton::clicked, this, act);
    box->open();
    return box;
}

void Operations::exportFile(const WorkspaceView& view) {
    const Run& run = view.focused()->run;
    const Checkpoint checkpoint = view.target().value_or(Checkpoint());
    QStringList filters;
    for (const ExportFormat& format : exportFormats()) {
        filters << qs(format.description + " (*" + format.extension + ")");
    }
    QFileDialog* dialog =
        fileDialog(window_, tr("Export step %1").arg(groupedText(checkpoint.step())), filters);
    dialog->setFileMode(QFileDialog::AnyFile);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto chosen = [=] {
        return exportFormats().at(std::max<qsizetype>(0, filters.indexOf(dialog->selectedNameFilter())));
    };
    dialog->setDefaultSuffix(qs(chosen().extension));
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [=] { dialog->setDefaultSuffix(qs(chosen().extension)); });
    dialog->selectFile(qs(run.name).replace(QRegularExpression(R"([/\\."])"), "_") + "-" +
                       QString::number(checkpoint.step()));
    holdWhileOpen(dialog, checkpoint.id);
    // A native dialog would ask about the name as typed, before the suffix is added.
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    connect(dialog, &QFileDialog::fileSelected, this,
            [=, this](const QString& file) { write({{run, checkpoint.id}, chosen().name, pathOf(file)}); });
    dialog->open();
}

void Operations::write(const ExportRequest& request) {
    const QString file = QFile::decodeName(request.out.c_str());
    Q_EMIT holdChanged(request.what.checkpoint, true);
    bridge_.perform(
        Pace::Slow,
        [=, this](Workspace& workspace, Queue* /*queue*/) {
            const std::string notice = exportTo(workspace, platform_, request);
            return Bridge::Result{(tr("Wrote %1.").arg(file) + " " + qs(notice)).trimmed()};
        },
        [=, this](const Bridge::Result& result) {
            if (result.field == OutputFile::inTheWay) {
                holdWhileOpen(
                    confirmLoss(tr("Replace %1?").arg(file), tr("It exists already."), tr("Replace"),
                                [=, this] { write({request.what, request.format, request.out, true}); }),
                    request.what.checkpoint);
            } else {
                Q_EMIT finished(result);
            }
            Q_EMIT holdChanged(request.what.checkpoint, false);
        });
}

void Operations::importBundle() {
    QFileDialog* dialog =
        fileDialog(window_, tr("Import a bundle"), {tr("Bundles (*.espalier)"), tr("All files (*)")});
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) {
        bridge_.perform(
            Pace::Slow,
            [this, file](Workspace& workspace, Queue* /*queue*/) {
                BundleReader bundle(workspace.files(), pathOf(file));
                const Imported imported = espalier::importBundle(workspace, platform_, bundle);
                return Bridge::Result{qs(imported.notice), imported.run};
            },
            [this](const Bridge::Result& result) { Q_EMIT finished(result); });
    });
    dialog->open();
}

} // namespace espalier
