#include "engine/history/checkpoints/checkpoints.h"

#include "engine/core/error.h"

#include <algorithm>

namespace espalier::history {
namespace {

template <class... Args>
std::vector<Checkpoint> select(Catalog& catalog, Records which, const std::string& condition,
                               const Args&... args) {
    constexpr std::array statuses = {" AND status = 0", " AND status IN (0, 1)", ""};
    const std::string sql =
        "SELECT id, segment, run, step, updates, seconds, digest, manifest, bytes, created, status, pinned"
        " FROM checkpoints WHERE " +
        condition + statuses.at(static_cast<std::size_t>(which)) + " ORDER BY step, n";
    return collect(catalog.query(sql, args...), [](Catalog::Rows& row) {
        return Checkpoint{.id = row.text(),
                          .segment = row.text(),
                          .run = row.text(),
                          .progress = {row.integer(), row.integer(), row.real()},
                          .digest = row.hash(),
                          .manifest = row.hash(),
                          .bytes = row.integer(),
                          .created = row.real(),
                          .status = static_cast<Checkpoint::Status>(row.integer()),
                          .pinned = row.flag()};
    });
}

} // namespace

std::optional<Checkpoint> findCheckpoint(Catalog& catalog, const CheckpointId& id) {
    const std::vector<Checkpoint> found = select(catalog, Records::All, "id = ?", id);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<Checkpoint> checkpointsOf(Catalog& catalog, const RunId& run, Records which) {
    return select(catalog, which, "run = ?", run);
}

std::vector<Checkpoint> checkpointsOn(Catalog& catalog, const Lineage& lineage, Records which) {
    std::vector<Checkpoint> result;
    for (const SegmentRange& range : lineage) {
        const auto found =
            select(catalog, which, "segment = ? AND step <= ?", range.segment.id, range.endStep);
        result.insert(result.end(), found.begin(), found.end());
    }
    return result;
}

std::optional<Checkpoint> newestValid(Catalog& catalog, const Run& run) {
    std::vector<Checkpoint> valid;
    searchBack(catalog, run.head.id, run.progress.step, [&](const Lineage& one) {
        valid = checkpointsOn(catalog, one, Records::Valid);
        return !valid.empty();
    });
    return valid.empty() ? std::nullopt : std::optional(valid.back());
}

std::optional<Checkpoint> newestValidUpTo(Catalog& catalog, const Run& run, std::int64_t step) {
    const std::vector<Checkpoint> valid = checkpointsOn(catalog, lineageOf(catalog, run), Records::Valid);
    const auto after = std::ranges::upper_bound(valid, step, {}, &Checkpoint::step);
    return after != valid.begin() ? std::optional(after[-1]) : std::nullopt;
}

std::vector<Checkpoint> allCheckpoints(Catalog& catalog) {
    return select(catalog, Records::WithData, "1");
}

void insertCheckpoint(Catalog& catalog, const Checkpoint& checkpoint) {
    catalog.run(
        "INSERT INTO checkpoints (id, segment, run, step, updates, seconds, digest, manifest, bytes, created,"
        " status, pinned) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
        " SET manifest = excluded.manifest, status = excluded.status, run = excluded.run",
        checkpoint.id, checkpoint.segment, checkpoint.run, checkpoint.progress.step,
        checkpoint.progress.updates, checkpoint.progress.seconds, checkpoint.digest, checkpoint.manifest,
        checkpoint.bytes, checkpoint.created, checkpoint.status, checkpoint.pinned);
}

Checkpoint requireData(Catalog& catalog, const CheckpointId& id) {
    const std::optional<Checkpoint> checkpoint = findCheckpoint(catalog, id);
    if (!checkpoint) {
        throwInvalid("There is no checkpoint %1.", id);
    }
    if (!checkpoint->hasData()) {
        throwInvalid(
            checkpoint->status == Checkpoint::Status::Pruned
                ? "The checkpoint at step %1 has been pruned. Choose one that is kept."
                : "The state at step %1 was not finite, so it was not saved. Choose an earlier checkpoint.",
            checkpoint->step());
    }
    return *checkpoint;
}

void markValid(Workspace& workspace, const CheckpointId& id, bool valid) {
    if (workspace.writable()) {
        workspace.writeEvenIfFull([&] {
            workspace.catalog().run("UPDATE checkpoints SET status = ? WHERE id = ? AND status IN (0, 1)",
                                    valid ? Checkpoint::Status::Stored : Checkpoint::Status::Damaged, id);
        });
    }
}

void setPinned(Workspace& workspace, const CheckpointId& id, bool pinned) {
    workspace.writeEvenIfFull([&] {
        requireData(workspace.catalog(), id);
        workspace.catalog().run("UPDATE checkpoints SET pinned = ? WHERE id = ?", pinned, id);
    });
}

int forksHolding(Catalog& catalog, const CheckpointId& checkpoint) {
    return static_cast<int>(catalog.integer(
        "SELECT count(*) FROM runs WHERE origin = ? AND holds_origin AND NOT deleted", checkpoint));
}

void releaseForkPoint(Workspace& workspace, const CheckpointId& id) {
    workspace.writeEvenIfFull([&] {
        if (workspace.catalog().run(
                "UPDATE runs SET holds_origin = 0 WHERE origin = ? AND holds_origin AND NOT deleted", id) ==
            0) {
            throwInvalid("No fork is keeping this checkpoint, so there is nothing to release.");
        }
    });
}

Lease::Lease(Workspace& workspace, const CheckpointId& checkpoint) : lock_(workspace.lock(checkpoint)) {
    Catalog& catalog = workspace.catalog();
    const auto look = [&] { requireData(catalog, checkpoint); };
    if (workspace.writable()) {
        // This writes nothing. It waits for any pruning that was planned before the lock was taken.
        catalog.write(Catalog::Durable::No, look);
    } else {
        look();
    }
}

} // namespace espalier::history
