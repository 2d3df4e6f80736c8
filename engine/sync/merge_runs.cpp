#include "engine/core/text.h"
#include "engine/history/checkpoints/checkpoints.h"
#include "engine/history/db/marks.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/sync/merge.h"
#include "engine/sync/run_matching.h"
#include "engine/sync/segment_delta.h"

#include <algorithm>
#include <ranges>

namespace espalier::sync {
namespace {

/// Merges runs into the target, and keeps the rule that a checkpoint with data is on its owner's lineage.
class Merger {
public:
    Merger(history::Workspace& source, history::Workspace& target, const SourceSnapshot& snapshot,
           const SyncOptions& options, SyncReport& report)
        : source_(source.catalog()), workspace_(target), target_(target.catalog()), snapshot_(snapshot),
          options_(options), report_(report), matches_(matchAll(source, target, snapshot)),
          leftOut_(options.undelete ? std::set<RunId>() : deletedAmong(target_, snapshot, matches_)) {
        for (const history::Run& run : snapshot.runs) {
            byId_[run.id] = &run;
        }
        busy_ = heldBySweeps(target, snapshot, targetIds());
    }

    std::vector<history::Checkpoint> merge() {
        for (const history::Run& run : snapshot_.runs) {
            if (!run.deleted && leftOut_.contains(run.id)) {
                ++report_.leftOut;
            } else if (!run.deleted) {
                place(run);
                seen_.clear();
            }
        }
        for (const history::Run& run : snapshot_.runs) {
            if (!run.deleted && placed_.contains(run.id)) {
                addRecords(run);
                seen_.clear();
                annotate(run);
            }
        }
        mergeSweeps(workspace_, snapshot_, targetIds(), options_, report_);
        return wanted_;
    }

private:
    [[nodiscard]] std::map<RunId, RunId> targetIds() const {
        std::map<RunId, RunId> ids = placed_;
        for (const auto& [id, match] : matches_) {
            ids.try_emplace(id, match.run.id);
        }
        return ids;
    }

    [[nodiscard]] bool movable(const history::Run& theirs) const {
        return !theirs.active() && !busy_.contains(theirs.id);
    }

    /// Returns the target's run with its lineage, or null if the target has no such run.
    const std::pair<history::Run, history::Lineage>* lookUp(const RunId& id) {
        if (const std::optional<history::Run> run =
                seen_.contains(id) ? std::nullopt : history::findRun(workspace_, id)) {
            seen_.try_emplace(id, *run, history::lineageOf(target_, *run));
        }
        return seen_.contains(id) ? &seen_.at(id) : nullptr;
    }

    const history::Run* living(const RunId& id) {
        const auto* found = lookUp(id);
        return found != nullptr && !found->first.deleted ? &found->first : nullptr;
    }

    bool holds(const RunId& run, const history::Checkpoint& checkpoint) {
        const auto* owner = lookUp(run);
        return owner != nullptr && history::isOn(owner->second, checkpoint);
    }

    void place(const history::Run& run) {
        if (placed_.contains(run.id)) {
            return;
        }
        const auto found = matches_.find(run.id);
        if (found == matches_.end()) {
            if (!followResume(run)) {
                add(run);
            }
            return;
        }
        const auto& [theirs, behind] = found->second;
        const bool level = theirs.head.id == run.head.id && theirs.progress.step == run.progress.step;
        if (theirs.deleted) {
            (behind || level) && movable(theirs) ? revive(run, theirs) : add(run);
        } else if (behind && movable(theirs)) {
            advance(run, theirs);
        } else if (behind && !level) {
            add(run);
        } else {
            placed_[run.id] = theirs.id;
        }
    }

    /// Copies the records of the run's segments. The metrics are in the target already, unless it has deleted
    /// something since they were copied.
    void addLineage(const history::Run& run) {
        for (const history::Lineage lineage = history::lineageOf(source_, run);
             const history::SegmentRange& range : std::views::reverse(lineage)) {
            std::int64_t& step = addedTo_.try_emplace(range.segment.id, -1).first->second;
            if (step >= range.endStep) {
                break;
            }
            step = range.endStep;
            storeFacts(target_, readFacts(source_, range.segment));
            copyRange(source_, target_, range, options_, report_);
        }
        // Whatever the target has pruned, a run that arrives has to be resumable.
        if (const std::optional<history::Checkpoint> last = history::newestValid(source_, run)) {
            needed_.insert(last->id);
        }
    }

    void move(const history::Run& run, const history::Run& theirs) {
        addLineage(run);
        // The run keeps the target's retention policy: another could prune what the user chose to keep.
        history::Run moved = run;
        moved.id = theirs.id;
        for (const auto& [key, value] : theirs.settings) {
            if (key.starts_with("checkpoint.")) {
                moved.settings[key] = value;
            }
        }
        history::moveRun(target_, moved);
        if (theirs.head.id != run.head.id) {
            history::setSideBranch(target_, theirs.id, run.sideBranch);
        }
        busy_.insert(theirs.id);
        placed_[run.id] = theirs.id;
    }

    void advance(const history::Run& run, const history::Run& theirs) {
        move(run, theirs);
        ++report_.advanced;
    }

    void revive(const history::Run& run, const history::Run& tombstone) {
        history::setDeleted(target_, tombstone.id, false, nameFor(run));
        move(run, tombstone);
        ++report_.added;
    }

    std::string nameFor(const history::Run& run) {
        const bool taken = target_.integer("SELECT 1 FROM runs WHERE name = ?1 AND NOT deleted UNION ALL "
                                           "SELECT 1 FROM sweeps WHERE name = ?1",
                                           run.name) != 0;
        std::string name = taken ? history::freeName(target_, run.name) : run.name;
        if (living(run.id)) {
            report_.notices.push_back(
                i18n("'%1' has been continued on both sides. This side's line is the branch '%2' there.",
                     run.name, name));
        } else if (taken) {
            report_.notices.push_back(
                i18n("Another run is called '%1' there, so this one is '%2'.", run.name, name));
        }
        return name;
    }

    /// Adds the run to the target, branching at its last checkpoint that a living run there already has.
    void add(const history::Run& run) {
        addLineage(run);
        history::Run added = run;
        added.id = history::findRun(workspace_, run.id) ? RunId(newId()) : run.id;
        added.name = nameFor(run);
        for (const std::vector<history::Checkpoint> records =
                 history::checkpointsOn(source_, history::lineageOf(source_, run), history::Records::All);
             const history::Checkpoint& record : std::views::reverse(records)) {
            if (record.id == run.origin) {
                break;
            }
            const std::optional<history::Checkpoint> known = history::findCheckpoint(target_, record.id);
            if (known && record.status != history::Checkpoint::Status::NonFinite &&
                !released_.contains(record.id) && living(known->run) && holds(known->run, record)) {
                added.origin = record.id;
                added.holdsOrigin = false;
                break;
            }
        }
        history::insertRun(target_, added);
        busy_.insert(added.id);
        placed_[run.id] = added.id;
        ++report_.added;
    }

    /// Handles a run that the source has resumed from an earlier checkpoint, when all that the target has of
    /// it is on the side branch. The target then branches too, so that a name means one lineage on both
    /// sides. Returns false if that is not the case.
    bool followResume(const history::Run& run) {
        const history::Run* theirs = living(run.id);
        if (theirs == nullptr || !movable(*theirs)) {
            return false;
        }
        const auto side = std::ranges::find_if(snapshot_.runs, [&](const history::Run& each) {
            const auto match = matches_.find(each.id);
            return each.sideBranch && match != matches_.end() && match->second.run.id == run.id &&
                   (match->second.behind ||
                    (each.head.id == theirs->head.id && each.progress.step == theirs->progress.step)) &&
                   !history::findRun(workspace_, each.id);
        });
        if (side == snapshot_.runs.end()) {
            return false;
        }
        history::Run left = *theirs;
        left.id = side->id;
        left.name = history::freeName(target_, side->name);
        left.origin = side->origin;
        left.holdsOrigin = side->holdsOrigin;
        left.sideBranch = true;
        left.created = side->created;
        history::insertRun(target_, left);
        matches_.at(side->id).run = left;
        ++report_.added;

        const history::Lineage lineage = history::lineageOf(source_, run);
        for (const history::Checkpoint& record :
             history::checkpointsOf(target_, run.id, history::Records::All)) {
            if (!history::isOn(lineage, record)) {
                history::transferCheckpoint(target_, record.id, left.id);
                released_.insert(record.id);
            }
        }
        if (run.originStep < theirs->originStep || run.origin.empty()) {
            history::setOrigin(target_, run.id, run.origin);
        }
        advance(run, *theirs);
        return true;
    }

    /// A deleted run still owns the checkpoints that its forks have inherited.
    RunId tombstoneFor(const history::Run& run) {
        RunId& id = tombstones_[run.id];
        if (id.empty()) {
            history::Run dead = run;
            dead.id = id = history::findRun(workspace_, run.id) ? RunId(newId()) : run.id;
            dead.name = newId();
            for (const history::SegmentRange& range : history::lineageOf(source_, run)) {
                history::insertSegment(target_, range.segment);
            }
            history::insertRun(target_, dead);
            history::setDeleted(target_, id, true, run.name);
        }
        return id;
    }

    /// Returns the target's run that should own the checkpoint. The id is empty if the checkpoint is not on
    /// its owner's lineage in the source, as after a resume during this sync.
    RunId ownerFor(const history::Checkpoint& record) {
        const auto placed = placed_.find(record.run);
        const auto matched = matches_.find(record.run);
        RunId id = placed != placed_.end()     ? placed->second
                   : matched != matches_.end() ? matched->second.run.id
                                               : RunId();
        if (!holds(id, record)) {
            const auto owner = byId_.find(record.run);
            const bool gone = owner != byId_.end() && placed == placed_.end();
            return gone && history::isOn(history::lineageOf(source_, *owner->second), record)
                       ? tombstoneFor(*owner->second)
                       : RunId();
        }
        // What comes before a branch's origin belongs to the run that it branched from.
        for (std::set<RunId> seen; seen.insert(id).second;) {
            const std::optional<history::Checkpoint> origin =
                history::findCheckpoint(target_, lookUp(id)->first.origin);
            id = origin && record.step() <= origin->step() && holds(origin->run, record) ? origin->run : id;
        }
        return id;
    }

    void addRecords(const history::Run& run) {
        for (const history::SegmentRange& range : history::lineageOf(source_, run)) {
            std::int64_t& step = recordedTo_.try_emplace(range.segment.id, -1).first->second;
            for (const history::Checkpoint& record :
                 step < range.endStep ? history::checkpointsOn(source_, {range}, history::Records::All)
                                      : std::vector<history::Checkpoint>()) {
                if (record.step() > step) {
                    addRecord(record);
                }
            }
            step = std::max(step, range.endStep);
        }
    }

    void addRecord(const history::Checkpoint& record) {
        const std::optional<history::Checkpoint> known = history::findCheckpoint(target_, record.id);
        RunId owner = known ? known->run : RunId();
        if (!known || released_.contains(record.id) || !living(owner) ||
            (record.stored() && !known->hasData() && !holds(owner, record))) {
            const bool stays = known && holds(owner, record);
            const bool alive = placed_.contains(record.run);
            const RunId better = stays && !alive ? RunId() : ownerFor(record);
            owner = stays && !living(better) ? owner : better;
        }
        if (!known) {
            history::Checkpoint copy = record;
            copy.run = owner.empty() ? record.run : owner;
            report_.other +=
                history::findSegment(target_, record.segment) && history::insertRecord(target_, copy) ? 1 : 0;
        } else if (!owner.empty() && owner != known->run) {
            history::transferCheckpoint(target_, record.id, owner);
        }
        if (owner.empty() || !record.hasData()) {
            return;
        }
        if (known && known->hasData() && record.pinned && !known->pinned && living(owner) &&
            !history::hasMark(target_, record.id, history::SyncMark::Unpinned)) {
            ++report_.other;
            history::pinRecord(target_, record.id);
        }
        if (known && known->stored()) {
            return;
        }
        if (known && !known->hasData() && (options_.undelete || needed_.contains(record.id))) {
            history::setMark(target_, record.id, history::SyncMark::Absent, true);
        }
        if (((known && known->hasData()) ||
             history::hasMark(target_, record.id, history::SyncMark::Absent)) &&
            (living(owner) ||
             target_.integer("SELECT 1 FROM runs WHERE origin = ? AND NOT deleted", record.id) != 0)) {
            wanted_.push_back(record);
        }
    }

    void annotate(const history::Run& run) {
        const history::Annotation& own = run.annotation;
        if (own != history::Annotation{.project = own.project}) {
            report_.other += target_.run("INSERT INTO annotations VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                                         placed_.at(run.id), joined(own.tags), own.notes, own.archived);
        }
        if (!own.project.empty()) {
            report_.other += target_.run("INSERT INTO projects VALUES (?, ?) ON CONFLICT DO NOTHING",
                                         placed_.at(run.id), own.project);
        }
    }

    history::Catalog& source_;
    history::Workspace& workspace_;
    history::Catalog& target_;
    const SourceSnapshot& snapshot_;
    const SyncOptions& options_;
    SyncReport& report_;

    // The next five members are keyed by the ids of the source's runs.
    Matches matches_; ///< The matches as they were before the merge began.
    std::set<RunId> leftOut_;
    std::map<RunId, const history::Run*> byId_;
    std::map<RunId, RunId> placed_;
    std::map<RunId, RunId> tombstones_;

    std::set<RunId> busy_; ///< The target's runs that a sweep keeps in place, or that have moved already.
    std::map<SegmentId, std::int64_t> addedTo_; ///< The last step copied, by segment; likewise below.
    std::map<SegmentId, std::int64_t> recordedTo_;
    std::set<CheckpointId>
        released_; ///< Checkpoints that have left their owner's lineage, and need a new owner.
    std::map<RunId, std::pair<history::Run, history::Lineage>>
        seen_; ///< Caches the target's runs while one run of the source is merged.
    std::set<CheckpointId> needed_;
    std::vector<history::Checkpoint> wanted_;
};

} // namespace

std::vector<history::Checkpoint> mergeRuns(history::Workspace& source, history::Workspace& target,
                                           const SourceSnapshot& snapshot, const SyncOptions& options,
                                           SyncReport& report) {
    return Merger(source, target, snapshot, options, report).merge();
}

} // namespace espalier::sync
