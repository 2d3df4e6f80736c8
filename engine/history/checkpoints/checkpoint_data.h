#pragma once

#include "engine/history/checkpoints/checkpoints.h"
#include "engine/history/checkpoints/chunk_store.h"
#include "engine/store/snapshot.h"

// Saving and reading the data of checkpoints.
namespace espalier::history {

struct Saved {
    Checkpoint checkpoint;
    store::Manifest manifest;
    std::string nonFinite; ///< The name of the array with a NaN or an infinity, if there is one.
};

/// Stores `snapshot` as a checkpoint of the run's head, in one transaction with `alongside`. `previous`
/// supplies the blocks that the snapshot left out. If the state is not finite, only the record is written. If
/// `id` names a pruned checkpoint, that one gets its data back. `afterwards` runs last in the transaction
/// that lists the data.
Saved saveCheckpoint(
    Workspace& workspace, const Run& run, const Progress& progress, const store::Snapshot& snapshot,
    const store::Manifest& previous, const std::function<void(bool finite)>& alongside,
    const CheckpointId& id = newId(), const std::function<void()>& afterwards = [] {});

/// Hashes a snapshot into a manifest without storing it. The snapshot must leave no block out.
store::Manifest manifestOf(const store::Snapshot& snapshot);

/// Reads one checkpoint, a block at a time, and keeps a lease on it meanwhile. On finding damage it marks the
/// checkpoint as damaged in the catalog, and throws a Fault::Damage. It first fetches data that is on another
/// machine.
class CheckpointReader {
public:
    CheckpointReader(Workspace& workspace, const CheckpointId& checkpoint);

    [[nodiscard]] const Checkpoint& checkpoint() const { return checkpoint_; }
    [[nodiscard]] const store::Manifest& manifest() const { return manifest_; }

    void read(const store::StoredArray& array, const std::function<void(Bytes)>& takeBlock);

    /// Fails if the checkpoint has no array of this name.
    std::string readWhole(std::string_view name);

    /// The returned bytes are valid until the next read.
    Bytes readChunk(const Hash& hash);

    /// Reads every chunk, and clears an earlier mark of damage. It skips the chunks in `knownValid`, and adds
    /// those that it has read.
    void verify(std::set<Hash>& knownValid);

private:
    [[noreturn]] void reportDamage(std::string_view cause);

    Workspace& workspace_;
    Lease lease_;
    Checkpoint checkpoint_;
    ChunkReader chunks_;
    store::Manifest manifest_;
};

struct Footprint {
    std::int64_t stored = 0; ///< Bytes on disk that the checkpoint needs.
    std::int64_t own = 0;    ///< The part of `stored` that no other checkpoint needs.

    bool operator==(const Footprint&) const = default;
};

Footprint footprintOf(Catalog& catalog, const CheckpointId& checkpoint);

} // namespace espalier::history
