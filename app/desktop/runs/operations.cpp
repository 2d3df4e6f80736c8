#include "app/desktop/runs/operations.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/executors/ssh/install.h"
#include "engine/history/runs/runs.h"
#include "engine/run/plan/settings_change.h"
#include "engine/sync/sync.h"
#include "widgets/forms/dialogs.h"
#include "widgets/forms/job_dialog.h"
#include "widgets/style/format.h"

#include <QFileDialog>
#include <QSettings>

namespace espalier {
namespace {

using Pace = EngineClient::Pace;

} // namespace

Operations::Operations(EngineClient& engine, QWidget* window)
    : QObject(window), engine_(engine), registry_(engine.registry()), window_(window) {}

void Operations::forEachActive(const WorkspaceView& view,
                               void (*request)(history::Workspace&, const RunId&)) {
    engine_.perform(Pace::Quick, [request, selection = view.selection](const service::Session& session) {
        history::Workspace& workspace = session.workspace();
        workspace.writeEvenIfFull([&] {
            for (const auto& info : selection) {
                if (info->run.active() && history::readRun(workspace, info->run.id).active()) {
                    request(workspace, info->run.id);
                }
            }
        });
    });
}

void Operations::stop(const WorkspaceView& view) {
    forEachActive(view, history::requestStop);
}

void Operations::save(const WorkspaceView& view) {
    forEachActive(view, history::requestCheckpoint);
}

void Operations::togglePin(const WorkspaceView& view) {
    engine_.perform(Pace::Quick, [checkpoint = view.target().value_or(history::Checkpoint())](
                                     const service::Session& session) {
        checkpoint.pinned ? history::setPinned(session.workspace(), checkpoint.id, false)
                          : service::pin(session.workspace(), checkpoint.id);
    });
}

void Operations::release(const WorkspaceView& view) {
    engine_.perform(Pace::Quick, [id = view.focus.checkpoint](const service::Session& session) {
        history::releaseForkPoint(session.workspace(), id);
    });
}

void Operations::changeWatch(const RunId& run, const Settings& changes, bool pruneNow) {
    engine_.perform(pruneNow ? Pace::Slow : Pace::Quick, [=](const service::Session& session) {
        if (pruneNow) {
            std::ignore = session.prune({{run}, changes});
        } else {
            run::changeWatchSettings(session.workspace(), session.registry(), run, changes);
        }
    });
}

void Operations::pruneSelected(const WorkspaceView& view) {
    std::vector<RunId> selected;
    for (const auto& info : view.selection) {
        selected.push_back(info->run.id);
    }
    auto* dialog =
        new JobDialog(window_, tr("Prune %n runs", nullptr, static_cast<int>(selected.size())),
                      tr("These become the runs' own settings, without milestones or older checkpoints. The "
                         "newest checkpoint, pinned ones and those that forks start from always stay."),
                      tr("Prune"),
                      {declare::whole("checkpoint.keep_last", "Keep last", 1, 1, 1e6, {}),
                       declare::whole("checkpoint.keep_best", "Keep best", 1, 0, 1e6, {})});
    const auto prune = [=, this](const Settings& fields, bool dryRun) {
        engine_.perform(
            Pace::Slow,
            [=](const service::Session& session) {
                const std::vector<RunId> holding = history::runsWithData(session.workspace().catalog());
                const std::set<RunId> withData(holding.begin(), holding.end());
                service::PruneRequest request{selected,
                                              fields.with({{"checkpoint.keep_every_steps", std::int64_t{0}},
                                                           {"checkpoint.keep_thinned", std::int64_t{0}}}),
                                              false, dryRun};
                std::erase_if(request.runs, [&](const RunId& run) { return !withData.contains(run); });
                return request.runs.empty() ? service::Pruned() : session.prune(request);
            },
            [=, this](const service::Pruned& pruned) {
                const auto count = static_cast<int>(pruned.checkpoints.size());
                const QString freed = qs(byteSize(pruned.freedBytes));
                if (dryRun) {
                    dialog->setEstimate(
                        tr("This deletes %n checkpoints, and frees %1.", nullptr, count).arg(freed));
                } else {
                    dialog->accept();
                    engine_.report({tr("Deleted %n checkpoints, and freed %1.", nullptr, count).arg(freed)});
                }
            },
            [dialog](const Problem& problem) { dialog->showError(problem.text); }, dialog);
    };
    const auto estimate = [=] {
        dialog->setEstimate({});
        if (const std::optional<Settings> fields = dialog->values()) {
            prune(*fields, true);
        }
    };
    connect(dialog, &JobDialog::edited, this, estimate);
    connect(dialog, &JobDialog::submitted, this, [=](const Settings& fields) { prune(fields, false); });
    estimate();
    dialog->show();
}

void Operations::chooseBundle() {
    QFileDialog* dialog =
        fileDialog(window_, tr("Import a bundle"), {tr("Bundles (*.espalier)"), tr("All files (*)")});
    connect(dialog, &QFileDialog::fileSelected, this, &Operations::importPath);
    dialog->open();
}

void Operations::chooseEventFolder() {
    QFileDialog* dialog = fileDialog(window_, tr("Import the logs of TensorBoard, Lightning or MLflow"), {});
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, this, &Operations::importPath);
    dialog->open();
}

void Operations::syncElsewhere() {
    const QString remembered = "sync/folder";
    auto* dialog =
        new JobDialog(window_, tr("Sync to another workspace"),
                      tr("It gets what it lacks, and nothing there is overwritten. A run that was "
                         "continued on both sides becomes two branches."),
                      tr("Sync"),
                      {{.key = "folder",
                        .label = tr("Workspace").toStdString(),
                        .fallback = QSettings().value(remembered).toString().toStdString(),
                        .help = tr("A folder, or an address such as ssh://box/~/espalier.").toStdString(),
                        .refers = Refers::ToPath},
                       {"results", tr("Results only").toStdString(), false,
                        tr("Without the checkpoints' data.").toStdString()},
                       {"undelete", tr("Undelete").toStdString(), false,
                        tr("Also what has been deleted or pruned there.").toStdString()}});
    const std::shared_ptr<JobDialog::Watch> watch = dialog->watch();
    connect(dialog, &JobDialog::submitted, this, [=, this](const Settings& fields) {
        const QString folder = withHome(qs(fields.text("folder")));
        QSettings().setValue(remembered, qs(fields.text("folder")).trimmed());
        const sync::SyncOptions options{
            fields.flag("results"), fields.flag("undelete"),
            [=, &engine = engine_] { return watch->cancelled || engine.closing(); },
            [watch](std::int64_t done, std::int64_t total) {
                watch->share = static_cast<double>(done) / std::max(static_cast<double>(total), 1.0);
            }};
        syncTo(folder, options, false, dialog);
    });
    dialog->show();
}

void Operations::syncTo(const QString& target, const sync::SyncOptions& options, bool installs,
                        JobDialog* dialog) {
    engine_.perform(
        Pace::Slow,
        [=](const service::Session& session) {
            if (installs) {
                ssh::install(ssh::Address::parse(target.toStdString()), options.cancelled, options.progress);
            }
            return service::syncTo(session.workspace(), pathOf(target), options);
        },
        [this, dialog](const sync::SyncReport& report) {
            if (report.problems.empty()) {
                dialog->accept();
                engine_.report({qs(report.summary() + " " + joined(report.notices, " "))});
            } else {
                dialog->showError(qs(joined(report.problems, "\n")));
            }
        },
        [=, this](const Problem& problem) {
            if (problem.code != ErrorCode::NeedsInstall) {
                dialog->showError(problem.text);
                return;
            }
            connect(confirm(dialog, tr("Install Espalier there?"), problem.text, tr("Install"),
                            [=, this] { syncTo(target, options, true, dialog); }),
                    &QDialog::rejected, dialog, [dialog] { dialog->showError({}); });
        },
        dialog);
}

void Operations::importPath(const QString& file) {
    engine_.perform(Pace::Slow, [this, path = pathOf(file)](const service::Session& session) {
        const formats::Imported imported = service::importPath(
            path, registry_, [&]() -> history::Workspace& { return session.workspace(); });
        // The run may be one that was deleted a moment ago.
        engine_.trash().takeBack(imported.run);
        return Report{qs(imported.notice), imported.run};
    });
}

} // namespace espalier
