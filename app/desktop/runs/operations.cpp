#include "app/desktop/runs/operations.h"

#include "engine/core/error.h"
#include "engine/formats/csv.h"
#include "engine/history/runs/runs.h"
#include "engine/run/plan/settings_change.h"
#include "engine/sync/sync.h"
#include "widgets/forms/dialogs.h"
#include "widgets/forms/job_dialog.h"
#include "widgets/plot/chart.h"
#include "widgets/style/format.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>
#include <QTimer>

namespace espalier {
namespace {

using Pace = EngineClient::Pace;

} // namespace

Operations::Operations(EngineClient& engine, QWidget* window)
    : QObject(window), engine_(engine), registry_(engine.registry()), window_(window) {}

void Operations::leaseWhileOpen(QDialog* dialog, const CheckpointId& checkpoint) {
    Q_EMIT leaseChanged(checkpoint, true);
    connect(dialog, &QDialog::finished, this, [this, checkpoint] { Q_EMIT leaseChanged(checkpoint, false); });
}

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
            std::ignore = session.prune({run, changes});
        } else {
            run::changeWatchSettings(session.workspace(), session.registry(), run, changes);
        }
    });
}

QFileDialog* Operations::saveDialog(const QString& title, const QStringList& filters, const QString& name) {
    QFileDialog* dialog = fileDialog(window_, title, filters);
    dialog->setFileMode(QFileDialog::AnyFile);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(QString(name).replace(QRegularExpression(R"([/\\."])"), "_"));
    // A native dialog would ask about the name as typed, before the suffix is added.
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    return dialog;
}

void Operations::savePlot(const WorkspaceView& view, const PlotData& plot, const PlotStyle& style,
                          const StepAxis& axis, const QString& format) {
    QFileDialog* dialog =
        saveDialog(tr("Save %1").arg(plot.key), {format.toUpper() + " (*." + format + ")"}, plot.key);
    dialog->setDefaultSuffix(format);
    connect(dialog, &QFileDialog::fileSelected, this, [=, this, shown = view.shown](const QString& file) {
        const QByteArray picture =
            format == "csv" ? QByteArray()
                            : Chart::picture(plot, style, axis,
                                             format == "png" ? Chart::Format::Png : Chart::Format::Pdf);
        write(
            file, {},
            [=](history::Workspace& workspace, bool replace) {
                formats::requireOutside(workspace, pathOf(file));
                store::OutputFile out(workspace.files(), pathOf(file), replace);
                out.append(picture.toStdString());
                if (format == "csv") {
                    std::vector<history::Run> runs;
                    std::ranges::transform(shown, std::back_inserter(runs),
                                           [&](const RunId& id) { return history::readRun(workspace, id); });
                    formats::writeCurvesCsv(workspace.catalog(), runs, plot.key.toStdString(),
                                            [&](std::string_view text) { out.append(text); });
                }
                out.commit();
                return std::string();
            },
            false);
    });
    dialog->open();
}

void Operations::exportFile(const WorkspaceView& view) {
    const history::Run& run = view.focused()->run;
    const history::Checkpoint checkpoint = view.target().value_or(history::Checkpoint());
    QStringList filters;
    const std::vector<formats::ExportFormat> formats =
        formats::exportFormatsFor(registry_, run, !checkpoint.id.empty());
    for (const formats::ExportFormat& format : formats) {
        filters << engineText(format.description) + qs(" (*" + format.extension + ")");
    }
    const std::int64_t step = view.target() ? checkpoint.step() : run.progress.step;
    QFileDialog* dialog = saveDialog(tr("Export step %1").arg(groupedText(step)), filters,
                                     qs(run.name) + "-" + QString::number(step));
    const auto chosen = [=] {
        return formats.at(std::max<qsizetype>(0, filters.indexOf(dialog->selectedNameFilter())));
    };
    dialog->setDefaultSuffix(qs(chosen().extension));
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [=] { dialog->setDefaultSuffix(qs(chosen().extension)); });
    leaseWhileOpen(dialog, checkpoint.id);
    connect(dialog, &QFileDialog::fileSelected, this, [=, this](const QString& file) {
        write(
            file, checkpoint.id,
            [=, this, format = chosen().name](history::Workspace& workspace, bool replace) {
                return formats::exportTo(workspace, registry_,
                                         {{run, checkpoint.id}, format, pathOf(file), replace});
            },
            false);
    });
    dialog->open();
}

void Operations::write(const QString& file, const CheckpointId& held, const Writer& writer, bool replace) {
    Q_EMIT leaseChanged(held, true);
    engine_.perform(
        Pace::Slow,
        [=](const service::Session& session) {
            const std::string notice = writer(session.workspace(), replace);
            return Report{(tr("Wrote %1.").arg(file) + " " + qs(notice)).trimmed()};
        },
        [this, held](const Report& report) {
            engine_.report(report);
            Q_EMIT leaseChanged(held, false);
        },
        [=, this](const Problem& problem) {
            if (problem.code == ErrorCode::FileExists) {
                leaseWhileOpen(confirm(window_, tr("Replace %1?").arg(file), tr("It exists already."),
                                       tr("Replace"), [=, this] { write(file, held, writer, true); }),
                               held);
            } else {
                engine_.report({.error = problem.text});
            }
            Q_EMIT leaseChanged(held, false);
        });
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
    auto* dialog = new JobDialog(window_, tr("Sync to another workspace"),
                                 tr("It gets what it lacks, and nothing there is overwritten. A run that was "
                                    "continued on both sides becomes two branches."),
                                 tr("Sync"),
                                 {{.key = "folder",
                                   .label = tr("Workspace").toStdString(),
                                   .fallback = QSettings().value(remembered).toString().toStdString(),
                                   .refers = Refers::ToPath},
                                  {"results", tr("Results only").toStdString(), false,
                                   tr("Without the checkpoints' data.").toStdString()},
                                  {"undelete", tr("Undelete").toStdString(), false,
                                   tr("Also what has been deleted or pruned there.").toStdString()}});
    const auto cancelled = std::make_shared<std::atomic<bool>>(false);
    const auto share = std::make_shared<std::atomic<double>>(0);
    connect(dialog, &QDialog::finished, this, [cancelled] { *cancelled = true; });
    auto* ticks = new QTimer(dialog);
    connect(ticks, &QTimer::timeout, dialog, [=] { dialog->setProgress(*share); });
    ticks->start(100);
    connect(dialog, &JobDialog::submitted, this, [=, this](const Settings& fields) {
        QString folder = qs(fields.text("folder")).trimmed();
        QSettings().setValue(remembered, folder);
        folder = folder.startsWith("~/") ? QDir::homePath() + folder.mid(1) : folder;
        const sync::SyncOptions options{fields.flag("results"), fields.flag("undelete"),
                                        [=, &engine = engine_] { return *cancelled || engine.closing(); },
                                        [share](std::int64_t done, std::int64_t total) {
                                            *share = static_cast<double>(done) /
                                                     std::max(static_cast<double>(total), 1.0);
                                        }};
        engine_.perform(
            Pace::Slow,
            [=](const service::Session& session) {
                history::Workspace target = sync::openSyncTarget(session.workspace(), pathOf(folder));
                return sync::sync(session.workspace(), target, options);
            },
            [this, dialog](const sync::SyncReport& report) {
                if (report.problems.empty()) {
                    dialog->accept();
                    engine_.report({qs(report.summary() + " " + joined(report.notices, " "))});
                } else {
                    dialog->showError(qs(joined(report.problems, "\n")));
                }
            },
            [dialog](const Problem& problem) { dialog->showError(problem.text); }, dialog);
    });
    dialog->show();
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
