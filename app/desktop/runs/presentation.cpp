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

QString Presentation::alertWord(const history::Alert& alert) {
    return alert.kind == history::Alert::Kind::Diverged  ? tr("Diverged")
           : alert.kind == history::Alert::Kind::Stalled ? tr("Stalled")
                                                         : tr("Disk filling");
}

QString Presentation::state(const RunInfo& info) {
    const QString word = status(info.run, info.waiting).section(" · ", 0, 0);
    return info.run.alert ? word + " · " + alertWord(*info.run.alert) : word;
}

RunRow::Tone Presentation::tone(const history::Run& run) {
    return run.sideBranch                                             ? RunRow::Tone::Plain
           : run.state == history::RunState::Failed                   ? RunRow::Tone::Error
           : run.state == history::RunState::Interrupted || run.alert ? RunRow::Tone::Warning
                                                                      : RunRow::Tone::Plain;
}

QString Presentation::status(const history::Run& run, bool waiting) {
    const QString step = shortText(real(run.progress.step));
    const bool inJob =
        run.active() && (run.host.starts_with(run::jobHostPrefix) || run::isOverSsh(run.head.device));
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
        return (run.dropped ? tr("Dropped at %1")
                : waiting   ? tr("Waiting at %1")
                            : tr("Stopped at %1"))
            .arg(step);
    case history::RunState::Finished:
        return (run.note.empty() ? tr("Finished · %1") : tr("Finished early · %1"))
            .arg(run.progress.step == 1 ? tr("1 step") : tr("%1 steps").arg(step));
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
    const QString words =
        (run.alert ? alertWord(*run.alert) + " · " : QString()) + status(run, entry.info->waiting);
    RunRow row{.id = qs(run.id),
               .name = qs(run.name),
               .status = run.annotation.archived ? tr("Archived · %1").arg(words) : words,
               .tone = tone(run),
               .score = score ? metricText(*score, 3) : QString(),
               .tags = entry.folded ? tr("%1 more").arg(groupedText(entry.descendants))
                                    : qs(joined(run.annotation.tags)),
               .colour = entry.colour,
               .depth = entry.depth,
               .shown = entry.shown,
               .descendants = entry.descendants,
               .folded = entry.folded};
    if (run.state == history::RunState::Running) {
        row.progress = real(run.progress.step) / real(run.settings.integer("steps"));
    }
    return row;
}

QString Presentation::tip(const RunInfo& info) {
    const history::Run& run = info.run;
    QStringList lines = {qs(run.name),
                         status(run, info.waiting),
                         run.alert ? qs(run.alert->message) : QString(),
                         tr("Step %1").arg(groupedText(run.progress.step)),
                         info.score
                             ? qs(history::Ranking::of(run.settings).metric + " " + exactNumber(*info.score))
                             : QString(),
                         qs(joined(run.annotation.tags)),
                         qs(run.annotation.notes).left(500)};
    lines.removeAll(QString());
    return lines.join('\n');
}

QString Presentation::columnTitle(const std::string& column, const history::Ranking& ranking) {
    const std::map<std::string, QString> titles = {
        {":name", tr("Run")},
        {":state", tr("State")},
        {":score", ranking.metric.empty() ? tr("Score") : qs(ranking.metric)},
        {":step", tr("Step")},
        {":seconds", tr("Trained for")},
        {":size", tr("Size")},
        {":created", tr("Started")},
        {":project", tr("Project")},
        {":sweep", tr("Sweep")},
        {":recipe", tr("Recipe")},
        {":device", tr("Device")},
        {":tags", tr("Tags")}};
    return titles.contains(column) ? titles.at(column) : qs(metricOf(column).value_or(column));
}

QString Presentation::cellText(const std::string& column, const Value& value) {
    const std::optional<double> number = numberIn(value);
    if (!number) {
        return value == Value()     ? QString()
               : column == ":state" ? engineText(valueText(value))
                                    : oneLine(qs(valueText(value)));
    }
    return column == ":size"                        ? qs(byteSize(std::llround(*number)))
           : column == ":seconds"                   ? qs(duration(*number))
           : column == ":created"                   ? agoText(wallTime() - *number)
           : column == ":step"                      ? shortText(*number)
           : column == ":score" || metricOf(column) ? metricText(*number)
                                                    : qs(valueText(value));
}

QString Presentation::share(std::size_t some, std::size_t all) {
    const QString whole = groupedText(static_cast<qint64>(all));
    return some == all ? whole : tr("%1 of %2").arg(groupedText(static_cast<qint64>(some)), whole);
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
    if (view.selectionFrees) {
        parts << tr("deleting the selection would free %1").arg(qs(byteSize(*view.selectionFrees)));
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
