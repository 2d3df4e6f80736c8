#include "engine/sync/sync.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/checkpoints/reclaim.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/history/db/marks.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/script/provenance.h"
#include "engine/sync/run_matching.h"
#include "engine/sync/segment_delta.h"

#include <algorithm>
#include <list>

namespace espalier::sync {
namespace {

void requireGoingOn(const SyncOptions& options) {
    if (options.cancelled()) {
        fail(Fault::Work,
             "The sync was stopped. What it has copied stays, and another one goes on from there.");
    }
}

/// A run that is training is taken as it would be after a stop at its last checkpoint.
void settle(history::Catalog& catalog, history::Run& run, const SyncOptions& options, SyncReport& report) {
    if (!options.resultsOnly) {
        history::Catalog::Rows row =
            catalog.query("SELECT step, updates, seconds FROM checkpoints WHERE (segment = ? OR"
                          " id = ?) AND status != 3 ORDER BY step DESC LIMIT 1",
                          run.head.id, run.head.start);
        run.progress =
            row.next() ? history::Progress{row.integer(), row.integer(), row.real()} : history::Progress{};
    }
    if (run.state == history::RunState::Running) {
        report.notices.push_back(
            i18n("'%1' is still training, so its copy ends at step %2.", run.name, run.progress.step));
    }
    run.state = history::RunState::Stopped;
    run.note.clear();
}

/// `holds` receives leases, which keep the runs that are training, or about to, from pruning their last
/// checkpoints before those are copied.
SourceSnapshot takeSnapshot(history::Workspace& source, const SyncOptions& options, SyncReport& report,
                            std::list<history::Lease>& holds) {
    history::Catalog& catalog = source.catalog();
    SourceSnapshot snapshot;
    std::set<CheckpointId> newest;
    catalog.read([&] {
        snapshot.sweeps = readSweepRows(source);
        std::set<RunId> inRunningSweeps;
        for (const SweepRows& sweep : snapshot.sweeps) {
            for (const SweepRows::Member& member : sweep.members) {
                if (sweep.running && !member.ended && member.run.empty()) {
                    newest.insert(member.donor);
                } else if (sweep.running && !member.ended) {
                    inRunningSweeps.insert(member.run);
                }
            }
        }
        for (const RunId& id :
             history::firstColumn<RunId>(catalog.query("SELECT id FROM runs ORDER BY rowid"))) {
            history::Run& run =
                snapshot.runs.emplace_back(history::findRun(source, id).value_or(history::Run()));
            if (run.active() || (inRunningSweeps.contains(id) && run.state == history::RunState::Stopped)) {
                newest.insert(history::newestValid(catalog, run).value_or(history::Checkpoint()).id);
            }
            if (run.active()) {
                settle(catalog, run, options, report);
            }
        }
        std::erase_if(newest, [&](const CheckpointId& id) {
            return options.resultsOnly ||
                   !history::findCheckpoint(catalog, id)
                        .value_or(history::Checkpoint{.status = history::Checkpoint::Status::Pruned})
                        .stored();
        });
    });
    for (const CheckpointId& id : newest) {
        try {
            holds.emplace_back(source, id);
        } catch (const Error& error) {
            if (error.fault() != Fault::Request) {
                throw;
            }
            // The checkpoint has been pruned just now, so there is a newer one.
            holds.clear();
            report.notices.clear();
            return takeSnapshot(source, options, report, holds);
        }
    }
    return snapshot;
}

/// Copies the metrics in many short transactions, so that runs which train in the target need not wait.
void copyMetrics(history::Workspace& source, history::Workspace& target, const SourceSnapshot& snapshot,
                 const SyncOptions& options, SyncReport& report) {
    const std::set<RunId> deleted =
        options.undelete ? std::set<RunId>() : deletedInTarget(source, target, snapshot);
    std::map<SegmentId, std::int64_t> copiedTo;
    for (const history::Run& run : snapshot.runs) {
        if (run.deleted || deleted.contains(run.id)) {
            continue;
        }
        for (const history::SegmentRange& range : history::lineageOf(source.catalog(), run)) {
            if (std::int64_t& step = copiedTo.try_emplace(range.segment.id, -1).first->second;
                step < range.endStep) {
                step = range.endStep;
                copyRange(source.catalog(), target.catalog(), range, options, report);
            }
        }
    }
}

class DataCopier {
public:
    DataCopier(history::Workspace& source, history::Workspace& target, const SyncOptions& options,
               SyncReport& report)
        : source_(source), target_(target), catalog_(target.catalog()), options_(options), report_(report) {}

    void copy(const history::Checkpoint& checkpoint) {
        const std::string name = history::findRun(source_, checkpoint.run).value_or(history::Run()).name;
        bool reading = true;
        try {
            history::CheckpointReader reader(source_, checkpoint.id);
            bool shares = true;
            history::addCheckpoint(target_, [&](history::ChunkSink& sink) {
                reading = true;
                fill(sink, reader, std::exchange(shares, false));
                reading = false;
                return commit(sink, reader);
            });
        } catch (const Error& error) {
            const bool unfetched = !history::awayAt(source_.catalog(), checkpoint.id).empty();
            if (!reading ||
                (!unfetched && error.fault() != Fault::Damage && error.fault() != Fault::Request)) {
                throw;
            }
            // A Fault::Request means that the checkpoint has been pruned since the sync began.
            if (error.fault() != Fault::Request) {
                report_.problems.push_back(i18n("'%1': %2 It was not copied.", name, error.what()));
            }
        }
    }

private:
    /// A chunk that the target has is not read from the source. The target's copy is verified once per sync.
    void fill(history::ChunkSink& sink, history::CheckpointReader& reader, bool shares) {
        history::ChunkReader existing(target_);
        const auto take = [&](store::ChunkKind kind, const Hash& hash) {
            requireGoingOn(options_);
            if (!shares ||
                !(valid_.contains(hash) ? history::isListed(catalog_, hash) : existing.hasValid(hash))) {
                const Bytes data = reader.readChunk(hash);
                sink.add(kind, hash, data);
                report_.bytes += std::ssize(data);
            }
        };
        take(store::ChunkKind::Manifest, reader.checkpoint().manifest);
        for (const Hash& hash : reader.manifest().chunks()) {
            take(store::ChunkKind::Block, hash);
        }
    }

    bool commit(history::ChunkSink& sink, const history::CheckpointReader& reader) {
        history::Checkpoint record = reader.checkpoint();
        record.status = history::Checkpoint::Status::Stored;
        const bool done = sink.commit(record, reader.manifest(), [&] { acceptData(target_, record); });
        if (done) {
            const std::vector<Hash> chunks = reader.manifest().chunks();
            valid_.insert(chunks.begin(), chunks.end());
            ++report_.checkpoints;
        }
        return done;
    }

    history::Workspace& source_;
    history::Workspace& target_;
    history::Catalog& catalog_;
    const SyncOptions& options_;
    SyncReport& report_;
    std::set<Hash> valid_;
};

std::vector<history::Checkpoint> copyRecords(history::Workspace& source, history::Workspace& target,
                                             const SourceSnapshot& snapshot, const SyncOptions& options,
                                             SyncReport& report) {
    history::removeLeftovers(target);
    target.restoreReserve();
    copyMetrics(source, target, snapshot, options, report);
    std::vector<history::Checkpoint> wanted;
    target.catalog().write(history::Catalog::Durable::Yes,
                           [&] { wanted = mergeRuns(source, target, snapshot, options, report); });
    if (report.leftOut > 0) {
        report.notices.push_back(
            i18n("Runs left out because they were deleted there: %1. --undelete brings them back.",
                 report.leftOut));
    }
    return options.resultsOnly ? std::vector<history::Checkpoint>() : wanted;
}

} // namespace

std::string SyncReport::summary() const {
    return copiedNothing()
               ? i18n("Nothing to copy.")
               : i18n("New runs: %1. Runs moved forward: %2. Sweeps: %3. Metric points: %4. Checkpoints: %5, "
                      "with %6 of new data.",
                      added, advanced, sweeps, points, checkpoints, byteSize(bytes));
}

void copyRange(history::Catalog& source, history::Catalog& target, const history::SegmentRange& range,
               const SyncOptions& options, SyncReport& report) {
    const SegmentId& segment = range.segment.id;
    for (bool more = true; more;) {
        requireGoingOn(options);
        SyncCursor cursor = cursorOf(target, segment);
        const auto before = cursor.points;
        const SegmentDelta delta = readDelta(source, segment, range.endStep, cursor);
        if (delta.empty()) {
            return;
        }
        target.write(history::Catalog::Durable::No, [&] {
            // A deletion in the target may just have dropped the earlier points, and these would leave a gap.
            if (cursorOf(target, segment).points == before) {
                storeDelta(target, delta);
                report.points += std::ssize(delta.points);
                report.other += std::ssize(delta.artifacts) + std::ssize(delta.output);
                more = delta.partial;
            }
        });
    }
}

void requireSource(const history::Workspace& source) {
    if (std::error_code ignored;
        !std::filesystem::exists(source.root() / history::Workspace::catalogName, ignored)) {
        throwInvalid("There is no workspace in %1, so there is nothing to copy.", source.root());
    }
}

history::Workspace openSyncTarget(const history::Workspace& source, const Path& folder) {
    requireSource(source);
    std::error_code ignored;
    if (folder.empty() || std::filesystem::equivalent(source.root(), folder, ignored) ||
        source.owns(folder)) {
        throwInvalid("'%1' is not another workspace than %2. Name the folder to copy to.", folder,
                     source.root());
    }
    return {folder, history::Workspace::Access::Create, source.files()};
}

SyncReport sync(history::Workspace& source, history::Workspace& target, const SyncOptions& options) {
    SyncReport report;
    std::list<history::Lease> holds;
    const SourceSnapshot snapshot = takeSnapshot(source, options, report, holds);
    DataCopier copier(source, target, options, report);
    forEachWanted(copyRecords(source, target, snapshot, options, report), options,
                  [&](const history::Checkpoint& checkpoint) { copier.copy(checkpoint); });
    return report;
}

std::shared_ptr<void> copyCatalog(history::Workspace& source, const Path& folder, const SyncOptions& options,
                                  SyncReport& report) {
    const auto holds = std::make_shared<std::list<history::Lease>>();
    const SourceSnapshot snapshot = takeSnapshot(source, options, report, *holds);
    const Path file = folder / history::Workspace::catalogName;
    source.catalog().copyPages(file);
    history::Catalog copy(file, history::Catalog::Mode::ReadWrite);
    for (const history::Run& run : snapshot.runs) {
        if (copy.integer("SELECT 1 FROM runs WHERE id = ? AND state IN ('queued', 'running')", run.id) != 0) {
            history::moveRun(copy, run);
        }
    }
    copy.script("PRAGMA wal_checkpoint(TRUNCATE)");
    return holds;
}

std::vector<history::Checkpoint> syncRecords(history::Workspace& source, history::Workspace& target,
                                             const SyncOptions& options, SyncReport& report) {
    std::list<history::Lease> holds;
    return copyRecords(source, target, takeSnapshot(source, options, report, holds), options, report);
}

void forEachWanted(std::vector<history::Checkpoint> wanted, const SyncOptions& options,
                   const std::function<void(const history::Checkpoint&)>& copy) {
    // Each run's newest checkpoint goes first, so that an interrupted sync leaves the most runs resumable.
    std::map<RunId, std::int64_t> newest;
    std::int64_t total = 0;
    for (const history::Checkpoint& checkpoint : wanted) {
        newest[checkpoint.run] = std::max(newest[checkpoint.run], checkpoint.step());
        total += checkpoint.bytes;
    }
    std::ranges::stable_partition(
        wanted, [&](const history::Checkpoint& each) { return each.step() == newest[each.run]; });
    std::int64_t done = 0;
    for (const history::Checkpoint& checkpoint : wanted) {
        options.progress(done, total);
        requireGoingOn(options);
        copy(checkpoint);
        done += checkpoint.bytes;
    }
}

void acceptData(history::Workspace& target, history::Checkpoint& record) {
    history::Catalog& catalog = target.catalog();
    const history::Checkpoint known =
        history::findCheckpoint(catalog, record.id).value_or(history::Checkpoint());
    if (known.digest != record.digest) {
        fail(Fault::Damage, "The checkpoint %1 has another digest in %2.", record.id, target.root());
    }
    record.run = known.run;
    if (record.pinned) {
        history::pinRecord(catalog, record.id);
    }
    history::setMark(catalog, record.id, history::SyncMark::Absent, false);
    script::distrust(catalog, record.segment);
}

} // namespace espalier::sync
