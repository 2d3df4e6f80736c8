#include "app/desktop/actions.h"

#include "widgets/format.h"

#include <QWidget>

namespace espalier {
namespace {

/// Enables the action unless one of the reasons is set; the first that is becomes its tooltip.
void allowUnless(QAction* action, std::initializer_list<QString> reasons) {
    const auto* reason = std::ranges::find_if_not(reasons, &QString::isEmpty);
    const QString shortcut = action->shortcut().toString(QKeySequence::NativeText);
    const QString help = action->whatsThis() + (shortcut.isEmpty() ? "" : " (" + shortcut + ")");
    action->setEnabled(reason == reasons.end());
    action->setToolTip(plainTip(reason == reasons.end() ? help : *reason));
}

QString when(bool condition, const QString& reason) {
    return condition ? reason : QString();
}

} // namespace

Actions::Actions(QWidget* window)
    : QObject(window), start(add("start", tr("Start…"), "Ctrl+N", tr("Train a new run from a recipe"))),
      startPicked(add("startPicked", tr("Start"), {}, tr("Train this recipe as it is"))),
      adjustPicked(
          add("adjustPicked", tr("Change settings…"), {}, tr("See and change the recipe's settings first"))),
      stop(add("stop", tr("Stop"), "Ctrl+.", tr("Save a checkpoint and stop"))),
      resume(add("resume", tr("Resume"), "Ctrl+R", tr("Continue from the newest checkpoint"))),
      resumeWithChanges(add("resumeWithChanges", tr("Resume with changes…"), {},
                            tr("Continue with other settings, or on another device"))),
      fork(add("fork", tr("Fork…"), "Ctrl+B",
               tr("Train a new run from the selected checkpoint, or else the newest"))),
      save(add("save", tr("Checkpoint now"), "Ctrl+S", tr("Save a checkpoint and keep training"))),
      exportFile(add("export", tr("Export…"), "Ctrl+E",
                     tr("Write the selected checkpoint, or else the newest, to a file"))),
      importBundle(add("import", tr("Import a bundle…"), "Ctrl+I", tr("Add a run from another workspace"))),
      importEvents(add("importEvents", tr("Import TensorBoard runs…"), {},
                       tr("Add a folder of event files, to plot beside new runs"))),
      openScript(add("openScript", tr("Open your own script…"), "Ctrl+O",
                     tr("Train a Python script or a recipe file"))),
      deleteRun(add("delete", tr("Delete…"), {}, tr("Delete this run. Its forks are not affected"))),
      resumeHere(
          add("resumeHere", tr("Resume here"), "Ctrl+Shift+R",
              tr("Continue the run from this checkpoint. What came after it is kept as a side branch"))),
      forkHere(add("forkHere", tr("Fork here…"), {}, tr("Train a new run from this checkpoint"))),
      pin(add("pin", tr("Pin"), "Ctrl+P", tr("A pinned checkpoint is never pruned"))),
      release(add("release", tr("Release fork point"), {},
                  tr("Stop keeping this checkpoint for the forks that start here"))) {
    update(nullptr);
}

QAction* Actions::add(const char* name, const QString& text, const QString& shortcut, const QString& help) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setIconText(text);
    action->setShortcut(QKeySequence(shortcut));
    action->setWhatsThis(help);
    return action;
}

void Actions::update(const WorkspaceView* view) {
    const WorkspaceView none;
    const WorkspaceView& seen = view != nullptr ? *view : none;
    const RunView* focused = seen.focused();
    const Run run = focused != nullptr ? focused->run : Run();
    const CheckpointView selected = seen.checkpoint.value_or(CheckpointView());

    const QString closed = when(view == nullptr, tr("No workspace is open."));
    const QString readOnly =
        view != nullptr ? when(!seen.writable, tr("The workspace is read-only.")) : closed;
    const QString noRun = when(focused == nullptr, seen.find(seen.focus.run) != nullptr
                                                       ? tr("This run needs a newer version of Espalier.")
                                                       : tr("Select a run first."));
    const QString idle = when(!run.active(), tr("This run is not training."));
    const QString busy = when(run.active(), tr("This run is training. Stop it first."));
    const QString noTarget = when(!seen.target(), tr("This run has no checkpoint yet."));
    const QString noSelection = when(!seen.checkpoint, tr("Click a checkpoint on the timeline first."));
    const QString damaged = when(!selected.entry.checkpoint.stored(), tr("This checkpoint is damaged."));

    for (QAction* action : {start, startPicked, adjustPicked, importBundle, importEvents, openScript}) {
        allowUnless(action, {readOnly});
    }
    allowUnless(stop, {readOnly, noRun, idle, when(run.stopRequested, tr("It is saving and stopping."))});
    allowUnless(save,
                {readOnly, noRun, when(run.state != RunState::Running, tr("This run is not training."))});
    for (QAction* action : {resume, resumeWithChanges, deleteRun}) {
        allowUnless(action, {readOnly, noRun, busy});
    }
    allowUnless(fork, {readOnly, noRun, noTarget, damaged});
    allowUnless(exportFile, {closed, noRun, noTarget, damaged});
    allowUnless(resumeHere, {readOnly, noSelection, damaged, busy});
    allowUnless(forkHere, {readOnly, noSelection, damaged});
    allowUnless(pin, {readOnly, noSelection, damaged});
    allowUnless(release, {readOnly, noSelection,
                          when(selected.forks == 0, tr("No fork is keeping this checkpoint."))});
    pin->setText(selected.entry.checkpoint.pinned ? tr("Unpin") : tr("Pin"));
    pin->setIconText(pin->text());
}

} // namespace espalier
