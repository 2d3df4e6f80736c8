#include "app/desktop/backend/shown_run.h"

#include "engine/core/error.h"
#include "engine/history/series/metrics.h"
#include "engine/history/series/summaries.h"
#include "engine/run/plan/settings_change.h"
#include "widgets/style/format.h"

#include <algorithm>

namespace espalier {
namespace {

Place placeOf(const history::Progress& progress, double clock) {
    return {static_cast<double>(progress.step), static_cast<double>(progress.updates), progress.seconds,
            clock};
}

Place startOf(history::Catalog& catalog, const history::Segment& segment) {
    return placeOf(history::findCheckpoint(catalog, segment.start)
                       .value_or(history::Checkpoint{.progress = {segment.startStep}})
                       .progress,
                   segment.created);
}

Mark failureMark(const Place& at, const history::Failure& failure) {
    const QString cause = qs(failure.note).section('\n', 0, 0);
    return {.at = at,
            .shape = MarkShape::Failure,
            .selectable = false,
            .note = failure.state == history::RunState::Failed
                        ? ShownRun::tr("Failed at step %1: %2").arg(groupedText(failure.step), cause)
                        : ShownRun::tr("Interrupted at step %1").arg(groupedText(failure.step))};
}

} // namespace

bool ShownRun::isCurrent(const RunIndex::Slot& slot) const {
    return revision == slot.revision && checkpointRevision_ == slot.checkpointRevision && !plannedFor_;
}

void ShownRun::update(const RunIndex::Slot& slot, const Focus* focus) {
    history::Catalog& catalog = workspace_.catalog();
    bool replan = checkpointRevision_ != slot.checkpointRevision;
    if (revision != slot.revision) {
        const history::Run now = history::findRun(workspace_, slot.info->run.id).value_or(slot.info->run);
        // While its head segment stays the same, a lineage only grows. Only an interruption shortens it.
        if (now.head.id != run.head.id || now.progress.step < run.progress.step) {
            curves.clear();
        }
        replan |= now.head.id != run.head.id || now.state != run.state || now.settings != run.settings ||
                  now.parent != run.parent;
        run = now;
        standings_.reset();
        album_ = {};
        lineage = history::lineageOf(catalog, run);
        keys = history::metricKeys(catalog, lineage);
        try {
            std::ignore = registry_.trainer(run.trainer).schema.accept(run.settings);
        } catch (const Error& error) {
            unusable = error.what();
        }
    }
    const auto wanted = focus != nullptr
                            ? std::optional(std::tuple(focus->checkpoint, focus->pending, focus->preview))
                            : std::nullopt;
    replan = (replan || wanted != plannedFor_) && unusable.empty();
    if (replan) {
        auto own = std::make_shared<history::PrunePlan>();
        catalog.read([&] {
            *own = history::planPruning(workspace_, run, history::Records::All);
            preview = focus != nullptr && !focus->preview.empty()
                          ? history::lossUnder(workspace_, run, focus->preview)
                          : history::PolicyLoss();
            layOutLane(*own);
        });
        plan = focus != nullptr ? own : nullptr;
    }
    waiting = slot.info->waiting;
    lane.name = qs(run.name);
    lane.to =
        placeOf(run.progress, std::max({lane.from[Measure::Clock], slot.info->scoredAt,
                                        run.state == history::RunState::Running ? wallTime() : 0,
                                        lane.marks->empty() ? 0 : lane.marks->back().at[Measure::Clock]}));
    revision = slot.revision;
    checkpointRevision_ = slot.checkpointRevision;
    plannedFor_ = wanted;
}

Mark ShownRun::markOf(const history::PrunePlan::Entry& entry) const {
    const history::Checkpoint& checkpoint = entry.checkpoint;
    Mark mark{.id = qs(checkpoint.id),
              .at = placeOf(checkpoint.progress, checkpoint.created),
              .selectable = checkpoint.hasData(),
              .score = entry.score};
    if (checkpoint.status == history::Checkpoint::Status::Pruned) {
        mark.shape = MarkShape::Pruned;
    } else if (!checkpoint.stored()) {
        mark.shape = MarkShape::Broken;
        mark.note = checkpoint.hasData() ? tr("Damaged") : tr("The state was not finite, and was not saved");
    } else if (std::ranges::count(preview.expired, checkpoint.id) > 0) {
        mark.shape = MarkShape::ToDelete;
    } else if (checkpoint.pinned) {
        mark.shape = MarkShape::Pinned;
    } else if (std::ranges::count(entry.keptFor, history::KeptFor::Best) > 0) {
        mark.shape = MarkShape::Best;
    } else if (entry.expired() ||
               (entry.nextToGo && run.state != history::RunState::Finished && !run.sideBranch)) {
        mark.shape = MarkShape::NextToGo;
    }
    return mark;
}

void ShownRun::layOutLane(const history::PrunePlan& own) {
    history::Catalog& catalog = workspace_.catalog();
    const std::optional<history::Checkpoint> origin = history::findCheckpoint(catalog, run.origin);
    lane = {.run = qs(run.id),
            .metric = qs(history::Ranking::of(run.settings).metric),
            .colour = run.colour,
            .from = origin ? placeOf(origin->progress, origin->created)
                           : placeOf({}, lineage.front().segment.created),
            .live = run.state == history::RunState::Running,
            .pale = run.sideBranch};
    std::vector<Mark> marks;
    marks.reserve(own.entries.size());
    for (const history::PrunePlan::Entry& entry : own.entries) {
        marks.push_back(markOf(entry));
    }
    for (const auto& [segment, endStep] : lineage) {
        if (const std::optional<history::Failure> failure = history::failureBefore(catalog, segment.id);
            failure && segment.startStep >= run.originStep) {
            marks.push_back(failureMark(startOf(catalog, segment), *failure));
        }
    }
    if (run.state == history::RunState::Interrupted) {
        marks.push_back({.at = placeOf(run.progress, 0),
                         .shape = MarkShape::Failure,
                         .selectable = false,
                         .note = tr("Interrupted: what came after this was not saved")});
    }
    std::ranges::stable_sort(marks, {}, [](const Mark& mark) { return mark.at.step(); });
    Place reached = lane.from;
    for (Mark& mark : marks) {
        std::ranges::transform(mark.at.values, reached.values, reached.values.begin(), std::ranges::max);
        mark.at = reached;
    }
    lane.marks = std::make_shared<const std::vector<Mark>>(std::move(marks));
    labelLane();
}

void ShownRun::labelLane() {
    history::Catalog& catalog = workspace_.catalog();
    const Schema& schema = registry_.trainer(run.trainer).schema;
    lane.label = run.sideBranch ? tr("side branch") : QString();
    if (!run.sideBranch && run.origin.empty() && !run.parent.empty()) {
        const QString pattern = qs(valueText(schema.resolve(run.settings).value("init.load")));
        lane.label = pattern.isEmpty() ? tr("weights only") : tr("only %1").arg(pattern);
    }
    for (std::size_t i = 1; i < lineage.size(); ++i) {
        const history::Segment& segment = lineage[i].segment;
        if (segment.startStep < run.originStep) {
            continue;
        }
        // A fork is compared with the way its parent went on; a resume, with what came before it.
        const bool branches = !run.origin.empty() && segment.start == run.origin;
        const std::optional<history::Run> parent =
            branches ? history::findRun(workspace_, run.parent) : std::nullopt;
        const Settings other =
            parent ? history::segmentAfter(history::lineageOf(catalog, *parent), run.originStep).settings
                   : lineage[i - 1].segment.settings;
        QStringList words{branches ? lane.label : QString(),
                          qs(run::changeLabel(schema, other, segment.settings)),
                          segment.inexact.empty() ? QString() : tr("not exact")};
        words.removeAll(QString());
        if (branches) {
            lane.label = words.isEmpty() ? tr("unchanged") : words.join(", ");
        } else if (!words.isEmpty()) {
            lane.changes.emplace_back(startOf(catalog, segment), words.join(", "));
        }
    }
}

const std::map<std::string, ShownRun::Standing>& ShownRun::standings() {
    if (standings_) {
        return *standings_;
    }
    constexpr std::int64_t fewRows = 32;
    std::map<std::string, Standing> all;
    for (const std::string& key : keys) {
        Standing& standing = all[key];
        standing.last = history::lastPoint(workspace_.catalog(), lineage, key, run.progress.step)
                            .value_or(history::Point())
                            .mean;
        for (const history::Summary& row :
             history::readSummaries(workspace_.catalog(), lineage, key, -1, run.progress.step, fewRows)) {
            if (row.finite > 0) {
                standing.lowest = std::min(row.lowestMean, standing.lowest.value_or(row.lowestMean));
                standing.highest = std::max(row.highestMean, standing.highest.value_or(row.highestMean));
            }
        }
    }
    return standings_.emplace(std::move(all));
}

Album ShownRun::album() {
    if (!album_.steps) {
        album_ = {run.id, qs(run.name),
                  std::make_shared<const std::map<std::string, std::vector<std::int64_t>>>(
                      history::artifactSteps(workspace_.catalog(), lineage)),
                  run.colour};
    }
    return album_;
}

} // namespace espalier
