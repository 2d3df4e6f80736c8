#include "app/desktop/runs/presentation.h"

#include "engine/core/text.h"
#include "engine/run/plan/remote.h"
#include "widgets/style/format.h"

#include <algorithm>

namespace espalier {
namespace {

double real(std::int64_t value) {
    return static_cast<double>(value);
}

} // namespace

QString Presentation::status(const history::Run& run) {
    const QString step = shortText(real(run.progress.step));
    const bool inJob = run.active() && run.host.starts_with(run::jobHostPrefix);
    const QString device = qs(inJob ? run.host : run.head.device);
    if (run.sideBranch) {
        return tr("Side branch · ends at %1").arg(step);
    }
    // Only a job's run has a note while it is active: why it waits, or what cannot be reached.
    if (run.active() && !run.note.empty()) {
        return (run.stopRequested                        ? tr("Stopping · %1")
                : run.state == history::RunState::Queued ? tr("Queued · %1")
                                                         : tr("Running · %1"))
            .arg(qs(run.note).section('\n', 0, 0));
    }
    switch (run.state) {
    case history::RunState::Queued:
        return (inJob ? tr("Queued · %1") : tr("Queued · waiting for a slot on %1")).arg(device);
    case history::RunState::Running:
        if (run.stopRequested) {
            return tr("Saving and stopping");
        }
        if (run.stepsPerSecond <= 0 || !run.length()) {
            return tr("Running · %1").arg(device);
        }
        return tr("Running · %1 · %2 left")
            .arg(device, qs(duration(std::max(0.0, real(run.settings.integer("steps") - run.progress.step)) /
                                     run.stepsPerSecond)));
    case history::RunState::Stopped:
        return tr("Stopped at %1").arg(step);
    case history::RunState::Finished:
        return (run.note.empty() ? tr("Finished · %1 steps") : tr("Finished early · %1 steps")).arg(step);
    case history::RunState::Interrupted:
        return tr("Interrupted · resumes from %1").arg(step);
    case history::RunState::Failed:
        break;
    }
    return tr("Failed · %1").arg(qs(run.note).section('\n', 0, 0));
}

RunRow Presentation::row(const ListEntry& entry) {
    const history::Run& run = entry.info->run;
    const history::Score score = entry.info->score;
    RunRow row{.id = qs(run.id),
               .name = qs(run.name),
               .status = run.annotation.archived ? tr("Archived · %1").arg(status(run)) : status(run),
               .score = score ? shortText(*score) : QString(),
               .tags = entry.folded ? tr("%1 more").arg(groupedText(entry.descendants))
                                    : qs(joined(run.annotation.tags)),
               .colour = run.colour,
               .depth = entry.depth,
               .shown = entry.shown,
               .descendants = entry.descendants,
               .folded = entry.folded};
    if (run.state == history::RunState::Running) {
        row.progress = real(run.progress.step) / real(run.settings.integer("steps"));
    } else if (!run.sideBranch && run.state == history::RunState::Interrupted) {
        row.tone = RunRow::Tone::Warning;
    } else if (!run.sideBranch && run.state == history::RunState::Failed) {
        row.tone = RunRow::Tone::Error;
    }
    return row;
}

QString Presentation::tip(const RunInfo& info) {
    const history::Run& run = info.run;
    QStringList lines = {qs(run.name),
                         status(run),
                         tr("Step %1").arg(groupedText(run.progress.step)),
                         info.score
                             ? qs(history::Ranking::of(run.settings).metric + " " + exactNumber(*info.score))
                             : QString(),
                         qs(joined(run.annotation.tags)),
                         qs(run.annotation.notes).left(500)};
    lines.removeAll(QString());
    return lines.join('\n');
}

QString Presentation::activity(const WorkspaceView& view) {
    QStringList parts;
    for (const auto& [count, words] :
         {std::pair{view.running, tr("%1 running")}, {view.queued, tr("%1 queued")}}) {
        if (count > 0) {
            parts << words.arg(count);
        }
    }
    if (parts.isEmpty()) {
        parts << tr("Nothing is training");
    }
    if (view.notShown > 0) {
        parts << tr("only the first %1 runs are drawn").arg(groupedText(WorkspaceView::mostShown));
    }
    if (!view.complete) {
        parts << tr("reading…");
    }
    return parts.join(" · ");
}

QString Presentation::resources(const WorkspaceView& view) {
    QStringList parts;
    for (const run::DeviceInfo& device : view.devices) {
        std::vector<std::string> words = device.load();
        words.insert(words.begin(), device.name);
        parts << tr("%1 · %2 of %3 used")
                     .arg(qs(joined(words, " · ")),
                          qs(byteSize(device.usedBytes.value_or(device.totalBytes - device.freeBytes))),
                          qs(byteSize(device.totalBytes)));
    }
    if (view.devices.size() == 1) {
        parts << tr("no GPU");
    }
    parts << tr("workspace %1 · %2 free")
                 .arg(qs(byteSize(view.bytes)), qs(byteSize(std::max<std::int64_t>(view.freeBytes, 0))));
    return parts.join(QString(6, ' '));
}

} // namespace espalier
