#include "engine/history/checkpoints/pruning.h"

#include "engine/core/error.h"
#include "engine/history/runs/runs.h"
#include "engine/history/series/journal.h"

#include <algorithm>
#include <set>

namespace espalier::history {
namespace {

std::vector<std::pair<Hash, std::int64_t>> chunksOf(Catalog& catalog, const CheckpointId& checkpoint) {
    return collect(catalog.query("SELECT hash, length FROM checkpoints JOIN uses ON checkpoint = n"
                                 " JOIN chunks ON hash = chunk WHERE id = ?",
                                 checkpoint),
                   [](Catalog::Rows& row) { return std::pair{row.hash(), row.integer()}; });
}

/// A clone that has not been launched yet is listed with an empty id.
std::vector<RunId> forksNeeding(Catalog& catalog, const CheckpointId& checkpoint) {
    return firstColumn<RunId>(catalog.query(
        "SELECT id FROM runs r WHERE origin = ?1 AND NOT deleted AND (holds_origin OR NOT EXISTS"
        " (SELECT 1 FROM checkpoints WHERE run = r.id AND status = 0"
        " UNION ALL SELECT 1 FROM members WHERE run = r.id AND ended))"
        " UNION ALL SELECT '' FROM members WHERE donor = ?1 AND segment = ''",
        checkpoint));
}

} // namespace

bool startsFork(Catalog& catalog, const CheckpointId& checkpoint) {
    return !forksNeeding(catalog, checkpoint).empty();
}

std::vector<SegmentId> dropUnreachableRecords(Catalog& catalog) {
    catalog.script(R"sql(
        CREATE TEMP TABLE unreachable AS
        WITH RECURSIVE reached (id) AS (
            SELECT head FROM runs WHERE NOT deleted
            UNION SELECT c.segment FROM members m JOIN checkpoints c ON c.id = donor WHERE m.segment = ''
            UNION SELECT parent FROM segments JOIN reached USING (id))
        SELECT id FROM segments WHERE id NOT IN reached;
        DELETE FROM points WHERE series IN (SELECT n FROM series WHERE segment IN unreachable);
        DELETE FROM summaries WHERE series IN (SELECT n FROM series WHERE segment IN unreachable);
        DELETE FROM cut_short WHERE id IN unreachable;
        -- The consent to a job's command is kept with its stand-in, which is on no lineage.
        DELETE FROM trusted WHERE segment NOT IN (SELECT id FROM segments WHERE id NOT IN unreachable
            UNION SELECT j.segment FROM jobs j JOIN runs r ON r.id = j.run WHERE NOT r.deleted);)sql");
    // The schema says which other tables describe a segment. The first three exceptions only refer to one.
    for (const std::string& table : firstColumn(catalog.query(
             "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'"
             " AND c.name = 'segment' AND t.name NOT IN ('checkpoints', 'members', 'jobs', 'trusted')"))) {
        catalog.run("DELETE FROM " + table + " WHERE segment IN unreachable");
    }
    std::vector<SegmentId> dropped = firstColumn<SegmentId>(catalog.query("SELECT id FROM unreachable"));
    catalog.script("DROP TABLE unreachable; PRAGMA incremental_vacuum");
    return dropped;
}

std::vector<CheckpointId> PrunePlan::expired() const {
    std::vector<CheckpointId> ids;
    for (const Entry& entry : entries) {
        if (entry.expired()) {
            ids.push_back(entry.checkpoint.id);
        }
    }
    return ids;
}

PrunePlan planPruning(Workspace& workspace, const Run& run, Records which) {
    Catalog& catalog = workspace.catalog();
    const RetentionPolicy policy =
        run.deleted ? RetentionPolicy{.keepNewest = false} : RetentionPolicy::of(run.settings);

    const std::vector<Checkpoint> checkpoints = checkpointsOf(catalog, run.id, which);
    std::map<SegmentId, std::int64_t> ends;
    searchBack(catalog, run.head.id, run.progress.step, [&](const Lineage& one) {
        ends[one.front().segment.id] = one.front().endStep;
        return checkpoints.empty() || one.front().segment.startStep < checkpoints.front().step();
    });

    PrunePlan plan;
    std::vector<Candidate> candidates;
    for (const Checkpoint& checkpoint : checkpoints) {
        // The record of a failure stays with the run, but leaves its lineage when the run is resumed.
        if (const auto end = ends.find(checkpoint.segment);
            end == ends.end() || checkpoint.step() > end->second) {
            continue;
        }
        plan.entries.push_back({checkpoint, policy.ranking.scoreOf(catalog, checkpoint)});
        if (checkpoint.stored()) {
            candidates.push_back({checkpoint.step(), plan.entries.back().score, checkpoint.pinned,
                                  startsFork(catalog, checkpoint.id), workspace.isLocked(checkpoint.id)});
            if (policy.maxBytes > 0) {
                candidates.back().chunks = chunksOf(catalog, checkpoint.id);
            }
        }
    }
    const Verdict now = retain(candidates, policy, run.originStep);
    candidates.push_back(
        {.step = std::max(run.progress.step, candidates.empty() ? 0 : candidates.back().step) + 1});
    const Verdict afterNextSave = retain(candidates, policy, run.originStep);

    std::size_t candidate = 0;
    for (PrunePlan::Entry& entry : plan.entries) {
        if (entry.checkpoint.stored()) {
            entry.keptFor = now.reasons[candidate];
            entry.nextToGo = afterNextSave.reasons[candidate++].empty();
        }
    }
    if (now.protectedBytes > 0) {
        plan.warning =
            i18n("The checkpoints of '%1' that are always kept take %2, which exceeds its disk budget of %3. "
                 "They are kept: unpin or release some, or raise checkpoint.max_bytes.",
                 run.name, byteSize(now.protectedBytes), byteSize(policy.maxBytes));
    }
    return plan;
}

std::string PolicyLoss::sentence() const {
    return i18n("Under the new policy, %1 of the run's checkpoints (%2) go at the next save or prune.",
                expired.size(), byteSize(bytes));
}

PolicyLoss lossUnder(Workspace& workspace, const Run& run, const Settings& changes) {
    if (RetentionPolicy::of(run.settings.with(changes)) == RetentionPolicy::of(run.settings)) {
        return {};
    }
    const auto expiredUnder = [&](const Settings& settings) {
        Run changed = run;
        changed.settings = settings;
        PrunePlan plan = planPruning(workspace, changed);
        // A checkpoint that is kept only because it is in use will still be lost later.
        for (PrunePlan::Entry& entry : plan.entries) {
            std::erase(entry.keptFor, KeptFor::InUse);
        }
        return plan.expired();
    };
    const std::vector<CheckpointId> expired = expiredUnder(run.settings.with(changes));
    const std::vector<CheckpointId> anyway = expiredUnder(run.settings);
    if (std::ranges::all_of(expired,
                            [&](const CheckpointId& id) { return std::ranges::count(anyway, id) > 0; })) {
        return {};
    }
    return {expired, bytesFreedBy(workspace.catalog(), expired)};
}

std::int64_t bytesNeededBy(Catalog& catalog, std::span<const CheckpointId> checkpoints) {
    std::set<Hash> counted;
    std::int64_t bytes = 0;
    for (const CheckpointId& checkpoint : checkpoints) {
        for (const auto& [hash, length] : chunksOf(catalog, checkpoint)) {
            bytes += counted.insert(hash).second ? length : 0;
        }
    }
    return bytes;
}

std::int64_t bytesFreedBy(Catalog& catalog, std::span<const CheckpointId> checkpoints) {
    std::map<Hash, std::int64_t> usesLeft;
    std::int64_t freed = 0;
    for (const CheckpointId& checkpoint : checkpoints) {
        for (const auto& [hash, length] : chunksOf(catalog, checkpoint)) {
            const auto [entry, isNew] = usesLeft.try_emplace(hash);
            if (isNew) {
                entry->second = catalog.integer("SELECT count(*) FROM uses WHERE chunk = ?", hash);
            }
            freed += --entry->second == 0 ? length : 0;
        }
    }
    return freed;
}

std::int64_t bytesOfRun(Catalog& catalog, const RunId& run) {
    return catalog.integer("SELECT sum(length) FROM chunks WHERE hash IN"
                           " (SELECT chunk FROM checkpoints JOIN uses ON checkpoint = n WHERE run = ?)",
                           run);
}

std::int64_t bytesFreedByDeleting(Catalog& catalog, const std::set<RunId>& runs) {
    std::vector<CheckpointId> going;
    for (const RunId& run : runs) {
        for (const Checkpoint& checkpoint : checkpointsOf(catalog, run, Records::WithData)) {
            if (std::ranges::all_of(forksNeeding(catalog, checkpoint.id),
                                    [&](const RunId& fork) { return runs.contains(fork); })) {
                going.push_back(checkpoint.id);
            }
        }
    }
    return bytesFreedBy(catalog, going);
}

void forgetCheckpoints(Catalog& catalog, std::span<const CheckpointId> checkpoints) {
    for (const CheckpointId& id : checkpoints) {
        catalog.run("UPDATE checkpoints SET status = ?, pinned = 0 WHERE id = ?", Checkpoint::Status::Pruned,
                    id);
        catalog.run("DELETE FROM uses WHERE checkpoint = (SELECT n FROM checkpoints WHERE id = ?)", id);
    }
}

void forgetExpired(Workspace& workspace, const RunId& run) {
    Catalog& catalog = workspace.catalog();
    std::vector<RunId> owners = firstColumn<RunId>(
        catalog.query("SELECT id FROM runs r WHERE deleted AND"
                      " EXISTS (SELECT 1 FROM checkpoints WHERE run = r.id AND status = 0)"));
    owners.push_back(run);
    for (const RunId& owner : owners) {
        if (const std::optional<Run> found = findRun(workspace, owner)) {
            forgetCheckpoints(catalog, planPruning(workspace, *found).expired());
        }
    }
}

void prune(Workspace& workspace, const RunId& run, Reclaim effort) {
    workspace.writeEvenIfFull([&] { forgetExpired(workspace, run); });
    reclaimSpace(workspace, effort);
}

std::vector<RunId> runsWithData(Catalog& catalog) {
    return firstColumn<RunId>(
        catalog.query("SELECT id FROM runs r WHERE EXISTS (SELECT 1 FROM checkpoints WHERE run = r.id"
                      " AND status IN (0, 1)) ORDER BY rowid"));
}

void deleteRuns(Workspace& workspace, std::span<const RunId> ids, bool evenPinned) {
    Catalog& catalog = workspace.catalog();
    const auto bury = [&](const RunId& id) {
        const Run run = readRun(workspace, id);
        if (run.active()) {
            throwInvalid("'%1' is %2. Stop it before deleting it.", run.name,
                         translated(stateName(run.state)));
        }
        const std::vector<Checkpoint> checkpoints = checkpointsOf(catalog, id, Records::WithData);
        const auto pinned = std::ranges::find_if(checkpoints, &Checkpoint::pinned);
        if (pinned != checkpoints.end() && !evenPinned) {
            throwInvalid(
                "'%1' has a pinned checkpoint at step %2. Unpin it first, or delete it too with --force.",
                run.name, pinned->step());
        }
        catalog.run("UPDATE runs SET deleted = 1 WHERE id = ?", id);
        catalog.run("DELETE FROM annotations WHERE run = ?", id);
        catalog.run("DELETE FROM projects WHERE run = ?", id);
        catalog.run("UPDATE checkpoints SET pinned = 0 WHERE run = ?", id);
        for (const Checkpoint& checkpoint : checkpoints) {
            if (!checkpoint.stored() && !startsFork(catalog, checkpoint.id)) {
                forgetCheckpoints(catalog, {&checkpoint.id, 1});
            }
        }
    };
    workspace.writeEvenIfFull([&] {
        std::ranges::for_each(ids, bury);
        forgetExpired(workspace, {});
    });
    reclaimSpace(workspace, Reclaim::Thorough);
    for (const RunId& id : ids) {
        std::error_code ignored;
        std::filesystem::remove_all(workspace.traceFolder(id), ignored);
        std::filesystem::remove_all(workspace.runFolder(id), ignored);
    }
    try {
        std::vector<SegmentId> dropped;
        workspace.writeEvenIfFull([&] { dropped = dropUnreachableRecords(catalog); });
        for (const SegmentId& segment : dropped) {
            removeJournal(workspace.root(), segment);
        }
    } catch (const Error& error) {
        // The run is deleted either way, and the next deletion removes its metrics.
        if (error.fault() != Fault::DiskFull) {
            throw;
        }
    }
}

} // namespace espalier::history
