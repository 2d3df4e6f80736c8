#include "engine/sync/run_matching.h"

#include "engine/history/checkpoints/checkpoints.h"
#include "engine/history/db/marks.h"
#include "engine/history/runs/runs.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace espalier::sync {
namespace {

/// Where a run ends, as far as the other side has to keep it.
struct Tip {
    SegmentId segment; ///< Empty if nothing of the run has to be kept.
    std::int64_t step = 0;
};

/// A run's tip is normally its last checkpoint, because any resume drops what follows. A failed run's tip is
/// the step of its failure, unless the other side has already resumed from that failure.
Tip tipOf(history::Catalog& own, history::Catalog& other, const history::Run& run) {
    const history::Segment& head = run.head;
    const std::string saved =
        "SELECT id, step FROM checkpoints WHERE segment = ? AND step <= ? AND status != 3"
        " ORDER BY step DESC LIMIT 1";
    CheckpointId last = head.start;
    Tip tip{head.id, head.startStep};
    if (history::Catalog::Rows row = own.query(saved, head.id, run.progress.step); row.next()) {
        last = row.text();
        tip.step = row.integer();
    }
    const bool known = history::findSegment(other, head.id).has_value();
    const std::string resumed = "SELECT 1 FROM setbacks JOIN segments ON id = segment"
                                " WHERE start = ? AND state = 'failed' AND step = ?";
    if (run.state == history::RunState::Failed &&
        (!known || other.integer(resumed, last, run.progress.step) == 0)) {
        return {head.id, run.progress.step};
    }
    const bool givenUp =
        known && last == head.start &&
        other.integer("SELECT 1 FROM checkpoints WHERE segment = ? AND status != 3", head.id) == 0 &&
        other.integer("SELECT 1 FROM runs WHERE head = ?", head.id) == 0;
    return givenUp ? Tip{head.parent, head.startStep} : tip;
}

/// Whether the tip is on the run's lineage. Unless `sameId`, it has to be in the run's own part of it.
bool reaches(history::Catalog& catalog, const history::Run& run, const Tip& tip, bool sameId) {
    if (tip.segment.empty()) {
        return sameId;
    }
    const history::Lineage lineage = history::lineageOf(catalog, run);
    const auto found = std::ranges::find_if(lineage, [&](const history::SegmentRange& range) {
        return range.segment.id == tip.segment && tip.step <= range.endStep;
    });
    if (found == lineage.end()) {
        return false;
    }
    return sameId || run.origin.empty() || tip.step > run.originStep ||
           std::ranges::any_of(lineage.begin(), found + 1, [&](const history::SegmentRange& range) {
               return range.segment.start == run.origin;
           });
}

bool hasEnded(const history::Run& run) {
    return run.state == history::RunState::Finished || run.state == history::RunState::Failed;
}

std::optional<RunMatch> compare(history::Catalog& source, history::Catalog& target, const history::Run& ours,
                                const history::Run& theirs) {
    const bool sameId = ours.id == theirs.id;
    if (ours.head.id == theirs.head.id) {
        const auto place = [](const history::Run& run) {
            return std::pair(run.progress.step, hasEnded(run));
        };
        return RunMatch{theirs, place(ours) > place(theirs)};
    }
    const Tip ourTip = tipOf(source, target, ours);
    const Tip theirTip = tipOf(target, source, theirs);
    if (reaches(target, theirs, ourTip, sameId)) {
        return RunMatch{theirs, false};
    }
    if (reaches(source, ours, theirTip, sameId)) {
        return RunMatch{theirs, true};
    }
    return std::nullopt;
}

/// The target's runs that end in one of the run's own segments, or own the last of its checkpoints there.
std::set<RunId> relatives(history::Catalog& source, history::Catalog& target, const history::Run& run) {
    std::set<RunId> ids;
    for (const history::Lineage lineage = history::lineageOf(source, run);
         const history::SegmentRange& range : std::views::reverse(lineage)) {
        if (history::findSegment(target, range.segment.id)) {
            history::Catalog::Rows rows =
                target.query("SELECT id FROM runs WHERE head = ?1 UNION SELECT run FROM checkpoints"
                             " WHERE segment = ?1 AND step <= ?2",
                             range.segment.id, range.endStep);
            while (rows.next()) {
                ids.insert(rows.text());
            }
        }
        if (range.segment.start == run.origin || range.segment.startStep < run.originStep) {
            break;
        }
    }
    return ids;
}

std::optional<RunMatch> findMatch(history::Workspace& source, history::Workspace& target,
                                  const history::Run& run) {
    const auto compareWith = [&](const RunId& id) {
        const std::optional<history::Run> theirs = history::findRun(target, id);
        return theirs ? compare(source.catalog(), target.catalog(), run, *theirs) : std::nullopt;
    };
    std::optional<RunMatch> best = compareWith(run.id);
    if (best && !best->run.deleted && !best->behind) {
        return best;
    }
    const auto merit = [&](const RunMatch& each) {
        return std::tuple(!each.run.deleted, !each.behind, !each.run.active(), each.run.progress.step,
                          each.run.id == run.id);
    };
    for (const RunId& id : relatives(source.catalog(), target.catalog(), run)) {
        std::optional<RunMatch> other = id != run.id ? compareWith(id) : std::nullopt;
        if (other && (!best || merit(*other) > merit(*best))) {
            best = std::move(other);
        }
    }
    return best;
}

} // namespace

Matches matchAll(history::Workspace& source, history::Workspace& target, const SourceSnapshot& snapshot) {
    Matches matches;
    for (const history::Run& run : snapshot.runs) {
        if (std::optional<RunMatch> found = findMatch(source, target, run)) {
            matches.emplace(run.id, std::move(*found));
        }
    }
    return matches;
}

std::set<RunId> deletedAmong(history::Catalog& target, const SourceSnapshot& snapshot,
                             const Matches& matches) {
    std::set<RunId> deleted;
    for (const SweepRows& sweep : snapshot.sweeps) {
        if (history::hasMark(target, sweep.id, history::SyncMark::DeletedSweep)) {
            std::ranges::transform(sweep.members, std::inserter(deleted, deleted.end()),
                                   &SweepRows::Member::run);
        }
    }
    for (const auto& [id, match] : matches) {
        if (match.run.deleted) {
            deleted.insert(id);
        } else {
            deleted.erase(id);
        }
    }
    return deleted;
}

std::set<RunId> deletedInTarget(history::Workspace& source, history::Workspace& target,
                                const SourceSnapshot& snapshot) {
    std::set<RunId> deleted;
    target.catalog().read([&] {
        if (target.catalog().integer(
                "SELECT 1 FROM runs WHERE deleted UNION ALL SELECT 1 FROM marks WHERE kind = ?",
                history::SyncMark::DeletedSweep) != 0) {
            deleted = deletedAmong(target.catalog(), snapshot, matchAll(source, target, snapshot));
        }
    });
    return deleted;
}

} // namespace espalier::sync
