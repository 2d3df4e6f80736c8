#include "app/desktop/shell/actions.h"

#include "widgets/style/format.h"

#include <QWidget>

namespace espalier {
namespace {

/// Enables the action unless one of the reasons is set; the first that is becomes its tooltip.
void allowUnless(QAction* action, std::initializer_list<QString> reasons) {
    const auto* reason = std::ranges::find_if_not(reasons, &QString::isEmpty);
    const QString shortcut = action->shortcut().toString(QKeySequence::NativeText);
    const QString help = action->whatsThis() + (shortcut.isEmpty() ? "" : " (" + shortcut + ")");
    action->setEnabled(reason == reasons.end());
    action->setData(reason == reasons.end() ? QString() : *reason);
    action->setToolTip(plainTip(reason == reasons.end() ? help : *reason));
}

QString when(bool condition, const QString& reason) {
    return condition ? reason : QString();
}

void relabel(QAction* action, const QString& text) {
    action->setText(text);
    action->setIconText(text);
}

} // namespace

Actions::Actions(QWidget* window, const run::Registry& registry) : QObject(window), registry_(registry) {
    zoomIn->setShortcuts({QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")});
    for (QAction* action : {fillWindow, runsTable, showRuns, showTimeline, showDetails}) {
        action->setCheckable(true);
    }
    update(nullptr, false);
}

QString Actions::obstacleTo(const QAction* action) {
    return action->data().toString();
}

QAction* Actions::add(const char* name, const QString& text, const QString& shortcut, const QString& help) {
    auto* action = new QAction(this);
    relabel(action, text);
    action->setObjectName(name);
    action->setAutoRepeat(false);
    action->setShortcut(QKeySequence(shortcut));
    action->setWhatsThis(help);
    if (!help.isEmpty()) {
        allowUnless(action, {});
    }
    return action;
}

void Actions::update(const WorkspaceView* view, bool canUndo) {
    const WorkspaceView none;
    const WorkspaceView& seen = view != nullptr ? *view : none;
    const QString closed = when(view == nullptr, tr("No workspace is open."));
    const QString readOnly =
        view != nullptr ? when(!seen.writable, tr("The workspace is read-only.")) : closed;
    for (QAction* action :
         {start, startPicked, adjustPicked, importBundle, importEvents, openScript, sweep, openSweep}) {
        allowUnless(action, {readOnly});
    }
    for (QAction* action : {figure, saveCsv, favourite}) {
        allowUnless(action, {closed, when(seen.plots.empty() || seen.focus.scope.tab != Tab::Plots,
                                          tr("No plot is in view."))});
    }
    allowUnless(fillWindow, {fillWindow->isChecked() ? QString() : obstacleTo(figure)});
    allowUnless(forkAtPoint, {readOnly});
    allowUnless(sweeps, {closed, when(seen.sweeps.empty(), tr("There is no sweep yet."))});
    allowUnless(sync, {closed});
    allowUnless(undo, {when(!canUndo, tr("Nothing was deleted in the last minute."))});
    updateForRuns(seen, closed, readOnly);
}

void Actions::updateForRuns(const WorkspaceView& view, const QString& closed, const QString& readOnly) {
    const RunView* focused = view.focused();
    const CheckpointView selected = view.checkpoint.value_or(CheckpointView());
    const auto any = [&](auto condition) {
        return std::ranges::any_of(view.selection, [&](const auto& info) { return condition(info->run); });
    };
    const bool one = view.selection.size() <= 1;

    const QString noRun = when(view.selection.empty(), tr("Select a run first."));
    const QString unusable = when(focused == nullptr, tr("This run needs a newer version of Espalier."));
    const QString several = when(!one, tr("Select a single run for this."));
    const QString viewOnly =
        when(focused != nullptr && one && !registry_.trainer(focused->run.trainer).trainable(),
             tr("A close-up, or a run from another tool, can only be viewed."));
    const QString stateless =
        when(focused != nullptr && one && !history::whyUnresumable(focused->run.settings).empty() &&
                 focused->run.progress.step > 0,
             tr("This run is only recorded, so it has no state to go on from."));
    const QString notTraining = one ? tr("This run is not training.") : tr("None of these runs is training.");
    const QString busy = when(any([](const history::Run& run) { return run.active(); }),
                              one ? tr("This run is training. Stop it first.")
                                  : tr("Some of these runs are training. Stop them first."));
    const QString resuming =
        when(any([&](const history::Run& run) { return view.focus.resuming.contains(run.id); }),
             tr("This run is about to resume."));
    const QString gone = when(one && focused != nullptr && focused->run.originStep > 0 && !view.target(),
                              tr("This run has no checkpoint left. Use Go to this step to replay one."));
    const QString noTarget = when(!view.target(), tr("This run has no checkpoint yet."));
    const QString noSelection = when(!view.checkpoint, tr("Click a checkpoint on the timeline first."));
    const QString damaged = when(!selected.entry.checkpoint.stored(), tr("This checkpoint is damaged."));

    allowUnless(stop, {readOnly, noRun, when(busy.isEmpty(), notTraining),
                       when(!any([](const history::Run& run) { return run.active() && !run.stopRequested; }),
                            tr("It is saving and stopping."))});
    const bool waits = std::ranges::any_of(
        view.queue, [&](const QueueRow& row) { return row.position > 0 && row.run == view.focus.run; });
    allowUnless(runNow, {closed, noRun, several,
                         when(!waits, tr("This run does not wait in this machine's queue."))});
    allowUnless(save,
                {readOnly, noRun, stateless,
                 when(!any([](const history::Run& run) { return run.state == history::RunState::Running; }),
                      notTraining)});
    allowUnless(
        resume,
        {readOnly, noRun, unusable, viewOnly, stateless, resuming, gone,
         one ? busy : when(!any(hasStepsLeft), tr("None of these runs has stopped short of its end."))});
    allowUnless(resumeWithChanges,
                {readOnly, noRun, several, unusable, viewOnly, stateless, busy, resuming, gone});
    allowUnless(startLike, {readOnly, noRun, several, unusable, viewOnly});
    allowUnless(fork, {readOnly, noRun, several, unusable, viewOnly, stateless, noTarget, damaged});
    allowUnless(forkMany, {readOnly, noRun, several, unusable, viewOnly, stateless, noTarget, damaged});
    for (QAction* action : {goToStep, lookCloser, verify}) {
        allowUnless(action, {readOnly, noRun, several, unusable, viewOnly, stateless});
    }
    allowUnless(exportFile, {closed, noRun, unusable, damaged});
    allowUnless(forkHealthy,
                {readOnly, noRun, several, unusable, viewOnly, stateless,
                 when(focused != nullptr && !focused->run.alert, tr("This run has raised no alert."))});
    allowUnless(moveToProject, {readOnly, noRun});
    allowUnless(prune, {readOnly, noRun});
    allowUnless(rename, {readOnly, noRun, several});
    allowUnless(tag, {readOnly, noRun});
    allowUnless(archive, {readOnly, noRun, busy});
    allowUnless(deleteRun, {readOnly, noRun, busy});

    allowUnless(resumeHere, {readOnly, noSelection, damaged, busy, resuming});
    allowUnless(forkHere, {readOnly, noSelection, damaged});
    allowUnless(watchHere, {noSelection, damaged,
                            when(!view.playable.contains(view.focus.run),
                                 tr("This run has no built-in environment to draw."))});
    allowUnless(pin, {readOnly, noSelection, damaged});
    allowUnless(release, {readOnly, noSelection,
                          when(selected.forks == 0, tr("No fork is keeping this checkpoint."))});
    relabel(pin, selected.entry.checkpoint.pinned ? tr("Unpin") : tr("Pin"));
    relabel(archive,
            view.selection.empty() || any([](const history::Run& run) { return !run.annotation.archived; })
                ? tr("Archive")
                : tr("Unarchive"));
}

} // namespace espalier
