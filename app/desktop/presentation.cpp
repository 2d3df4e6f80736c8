#include "app/desktop/presentation.h"

#include "engine/core/numbers.h"
#include "engine/run/settings_change.h"
#include "widgets/format.h"

#include <algorithm>
#include <ranges>

namespace espalier {
namespace {

double real(std::int64_t value) {
    return static_cast<double>(value);
}

} // namespace

bool Presentation::shown(const Id& run) const {
    const RunView* entry = view_.find(run);
    return entry != nullptr && entry->shown;
}

QString Presentation::status(const Run& run) {
    const QString step = shortText(real(run.progress.step));
    const QString device = qs(run.head.device);
    if (run.archived) {
        return tr("Side branch · ends at %1").arg(step);
    }
    switch (run.state) {
    case RunState::Queued:
        return tr("Queued · waiting for a slot on %1").arg(device);
    case RunState::Running:
        if (run.stopRequested) {
            return tr("Saving and stopping");
        }
        if (run.stepsPerSecond <= 0) {
            return tr("Running · %1").arg(device);
        }
        return tr("Running · %1 · %2 left")
            .arg(device, qs(duration(std::max(0.0, real(run.settings.integer("steps") - run.progress.step)) /
                                     run.stepsPerSecond)));
    case RunState::Stopped:
        return tr("Stopped at %1").arg(step);
    case RunState::Finished:
        return (run.note.empty() ? tr("Finished · %1 steps") : tr("Finished early · %1 steps")).arg(step);
    case RunState::Interrupted:
        return tr("Interrupted · resumes from %1").arg(step);
    case RunState::Failed:
        break;
    }
    return tr("Failed · %1").arg(qs(run.note).section('\n', 0, 0));
}

std::vector<RunRow> Presentation::rows() const {
    std::vector<RunRow> rows;
    for (const RunView& entry : view_.runs) {
        const Run& run = entry.run;
        RunRow& row = rows.emplace_back(RunRow{.id = qs(run.id),
                                               .name = qs(run.name),
                                               .status = status(run),
                                               .colour = run.colour,
                                               .depth = entry.depth,
                                               .shown = entry.shown});
        if (!entry.unusable.empty()) {
            row.status = tr("Needs a newer Espalier · %1").arg(qs(entry.unusable));
        }
        row.tip = row.name + "\n" + row.status + "\n" + tr("Step %1").arg(groupedText(run.progress.step));
        if (entry.score) {
            row.score = shortText(*entry.score);
            row.tip += "\n" + qs(Ranking::of(run.settings).metric + " " + exactNumber(*entry.score));
        }
        if (run.state == RunState::Running) {
            row.progress = real(run.progress.step) / real(run.settings.integer("steps"));
        } else if (!run.archived && run.state == RunState::Interrupted) {
            row.tone = RunRow::Tone::Warning;
        } else if (!run.archived && run.state == RunState::Failed) {
            row.tone = RunRow::Tone::Error;
        }
    }
    return rows;
}

std::vector<PlotData> Presentation::plots() const {
    std::vector<PlotData> plots;
    const auto plotOf = [&](const std::string& key, const std::string& help, bool schedule) -> PlotData& {
        const auto found = std::ranges::find(plots, qs(key), &PlotData::key);
        return found != plots.end() ? *found
                                    : plots.emplace_back(PlotData{qs(key), qs(help),
                                                                  !schedule && !isEvaluation(key), schedule});
    };
    for (const RunView& entry : view_.runs) {
        if (!entry.shown) {
            continue;
        }
        // Declared metrics get their plots before their first points, so that the layout holds still.
        const Run& run = entry.run;
        const TrainerType& type = platform_.trainer(run.trainer);
        for (const MetricInfo& metric : type.metrics) {
            const bool schedule = std::ranges::count(type.schedules, metric.key, &Schedule::metric) > 0;
            plotOf(metric.key, metric.help, schedule);
        }
        for (const auto& [key, points] : entry.curves) {
            plotOf(key, {}, false)
                .curves.push_back({.name = qs(run.name),
                                   .colour = run.colour,
                                   .points = points,
                                   .ownFrom = real(run.originStep),
                                   .drawsInherited = !run.origin.empty() && !shown(run.parent),
                                   .pale = run.archived && run.id != view_.focus.run});
        }
    }
    return plots;
}

Mark Presentation::mark(const PrunePlan::Entry& entry, const Run& run) const {
    const Checkpoint& checkpoint = entry.checkpoint;
    Mark mark{.id = qs(checkpoint.id), .step = real(checkpoint.step()), .selectable = checkpoint.hasData()};
    mark.tip = tr("Checkpoint at %1").arg(groupedText(checkpoint.step()));
    if (entry.score) {
        mark.tip += "\n" + qs(Ranking::of(run.settings).metric) + " " + shortText(*entry.score, 6);
    }
    const auto is = [&](MarkShape shape, const QString& words) {
        mark.shape = shape;
        mark.tip += "\n" + words;
    };
    if (checkpoint.status == Checkpoint::Status::Pruned) {
        is(MarkShape::Pruned, tr("Pruned: only its score and digest are left"));
    } else if (checkpoint.status == Checkpoint::Status::NonFinite) {
        is(MarkShape::Broken, tr("The state was not finite, and was not saved"));
    } else if (!checkpoint.stored()) {
        is(MarkShape::Broken, tr("Damaged"));
    } else if (std::ranges::count(view_.preview.doomed, checkpoint.id) > 0) {
        is(MarkShape::ToDelete, tr("The new policy would delete it"));
    } else if (checkpoint.pinned) {
        is(MarkShape::Pinned, tr("Pinned"));
    } else if (std::ranges::count(entry.keptFor, KeptFor::Best) > 0) {
        is(MarkShape::Best, tr("Among the best"));
    } else if (entry.doomed() || (entry.nextToGo && run.state != RunState::Finished && !run.archived)) {
        is(MarkShape::NextToGo, tr("Goes at the next save, unless you pin it"));
    }
    return mark;
}

Lane Presentation::lane(const RunView& entry) const {
    const Run& run = entry.run;
    const Schema& schema = platform_.trainer(run.trainer).schema;
    Lane lane{.run = qs(run.id),
              .name = qs(run.name),
              .label = run.archived ? tr("side branch") : QString(),
              .colour = run.colour,
              .from = real(run.originStep),
              .to = real(run.progress.step),
              .live = run.state == RunState::Running,
              .pale = run.archived};
    for (const PrunePlan::Entry& checkpoint : entry.plan.entries) {
        lane.marks.push_back(mark(checkpoint, run));
    }
    for (std::size_t i = 1; i < entry.line.size(); ++i) {
        const Segment& segment = entry.line[i].segment;
        if (segment.startStep < run.originStep) {
            continue;
        }
        // A fork is compared with the way its parent went on; a resume, with what came before it.
        const bool branches = !run.origin.empty() && segment.start == run.origin;
        const RunView* parent = branches ? view_.find(run.parent) : nullptr;
        const Segment& other = parent != nullptr && !parent->line.empty()
                                   ? segmentAfter(parent->line, run.originStep)
                                   : entry.line[i - 1].segment;
        QStringList words{qs(changeLabel(schema, other.settings, segment.settings))};
        words << (segment.inexact.empty() ? QString() : tr("not exact"));
        if (branches) {
            words.prepend(lane.label);
        }
        words.removeAll(QString());
        if (branches) {
            lane.label = words.isEmpty() ? tr("unchanged") : words.join(", ");
        } else if (!words.isEmpty()) {
            lane.changes.emplace_back(real(segment.startStep), words.join(", "));
        }
    }
    return lane;
}

std::vector<Lane> Presentation::lanes() const {
    // The later a fork leaves, the nearer to its parent it lies; then no two branches cross.
    std::vector<const RunView*> byOrigin;
    std::vector<std::pair<const RunView*, int>> stack;
    for (const RunView& entry : std::views::reverse(view_.runs)) {
        if (entry.shown && shown(entry.run.parent)) {
            byOrigin.push_back(&entry);
        } else if (entry.shown) {
            stack.emplace_back(&entry, -1);
        }
    }
    std::ranges::stable_sort(byOrigin, {}, [](const RunView* entry) { return entry->run.originStep; });

    std::vector<Lane> lanes;
    while (!stack.empty()) {
        const auto [entry, parent] = stack.back();
        stack.pop_back();
        for (const RunView* child : byOrigin) {
            if (child->run.parent == entry->run.id) {
                stack.emplace_back(child, lanes.size());
            }
        }
        lanes.emplace_back(lane(*entry)).parent = parent;
    }
    return lanes;
}

StepRange Presentation::range() const {
    double last = 1;
    for (const RunView& entry : view_.runs) {
        if (entry.shown) {
            // The room grows in leaps, so that checkpoints hold still long enough to be clicked.
            const double step = real(entry.run.progress.step);
            const double room =
                std::min(real(entry.run.settings.integer("steps")), roundUp(std::max(step * 1.1, 1e5)));
            last = std::max(
                {last, step, entry.run.state == RunState::Finished || entry.run.archived ? 0 : room});
        }
    }
    return {0, last};
}

QString Presentation::activity() const {
    QStringList parts;
    for (const auto& [state, words] :
         {std::pair{RunState::Running, tr("%1 running")}, {RunState::Queued, tr("%1 queued")}}) {
        if (const auto count =
                std::ranges::count(view_.runs, state, [](const RunView& entry) { return entry.run.state; })) {
            parts << words.arg(count);
        }
    }
    return parts.isEmpty() ? tr("Nothing is training") : parts.join(" · ");
}

QString Presentation::resources() const {
    QStringList parts;
    for (const DeviceInfo& device : view_.devices) {
        parts << tr("%1 · %2 of %3 used")
                     .arg(qs(device.name), qs(byteSize(device.totalBytes - device.freeBytes)),
                          qs(byteSize(device.totalBytes)));
    }
    if (view_.devices.size() == 1) {
        parts << tr("no GPU");
    }
    parts << tr("workspace %1 · %2 free")
                 .arg(qs(byteSize(view_.bytes)), qs(byteSize(std::max<std::int64_t>(view_.freeBytes, 0))));
    return parts.join(QString(6, ' '));
}

} // namespace espalier
