#include "app/desktop/operations.h"

#include "engine/core/error.h"
#include "engine/export/tensorboard_import.h"
#include "engine/history/runs.h"
#include "engine/run/settings_change.h"
#include "widgets/dialogs.h"
#include "widgets/format.h"

#include <QFileDialog>

#include <QRegularExpression>

namespace espalier {
namespace {

using Pace = Bridge::Pace;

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

void Operations::holdWhileOpen(QDialog* dialog, const Id& checkpoint) {
    Q_EMIT holdChanged(checkpoint, true);
    connect(dialog, &QDialog::finished, this, [this, checkpoint] { Q_EMIT holdChanged(checkpoint, false); });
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
    confirm(window_, tr("Delete %1, with its metrics and checkpoints?").arg(qs(entry.run.name)), details,
            tr("Delete"), [this, pinned, run = entry.run.id] {
                perform(Pace::Slow,
                        [=](Workspace& workspace) { espalier::deleteRun(workspace, run, pinned > 0); });
            });
}

void Operations::exportFile(const WorkspaceView& view) {
    const Run& run = view.focused()->run;
    const Checkpoint checkpoint = view.target().value_or(Checkpoint());
    QStringList filters;
    std::vector<ExportFormat> formats = exportFormats();
    const TrainerType& type = platform_.trainer(run.trainer);
    std::erase_if(formats, [&](const ExportFormat& format) {
        return (format.needsCheckpoint && checkpoint.id.empty()) || (format.name == "onnx" && !type.policy) ||
               (format.name == "script" && !type.runsScript()) ||
               (format.name == "images" && type.make && !type.runsScript());
    });
    for (const ExportFormat& format : formats) {
        filters << qs(format.description + " (*" + format.extension + ")");
    }
    QFileDialog* dialog =
        fileDialog(window_, tr("Export step %1").arg(groupedText(checkpoint.step())), filters);
    dialog->setFileMode(QFileDialog::AnyFile);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto chosen = [=] {
        return formats.at(std::max<qsizetype>(0, filters.indexOf(dialog->selectedNameFilter())));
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
                    confirm(window_, tr("Replace %1?").arg(file), tr("It exists already."), tr("Replace"),
                            [=, this] { write({request.what, request.format, request.out, true}); }),
                    request.what.checkpoint);
            } else {
                Q_EMIT finished(result);
            }
            Q_EMIT holdChanged(request.what.checkpoint, false);
        });
}

void Operations::chooseBundle() {
    QFileDialog* dialog =
        fileDialog(window_, tr("Import a bundle"), {tr("Bundles (*.espalier)"), tr("All files (*)")});
    connect(dialog, &QFileDialog::fileSelected, this, &Operations::importPath);
    dialog->open();
}

void Operations::chooseEventFolder() {
    QFileDialog* dialog = fileDialog(window_, tr("Import a folder of TensorBoard runs"), {});
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, this, &Operations::importPath);
    dialog->open();
}

void Operations::importPath(const QString& file) {
    bridge_.perform(
        Pace::Slow,
        [this, path = pathOf(file)](Workspace& workspace, Queue* /*queue*/) {
            Imported imported;
            if (meansTensorBoard(path)) {
                imported = importTensorBoard(workspace, path, findEventFiles(path));
            } else {
                BundleReader bundle(workspace.files(), path);
                imported = importBundle(workspace, platform_, bundle);
            }
            return Bridge::Result{qs(imported.notice), imported.run};
        },
        [this](const Bridge::Result& result) { Q_EMIT finished(result); });
}

} // namespace espalier
