#pragma once

#include "engine/history/db/records.h"
#include "engine/history/db/workspace.h"
#include "engine/store/manifest.h"
#include "engine/store/pack.h"

#include <set>

// Chunks by hash: the packs hold them, and the catalog says where.
namespace espalier::history {

bool isListed(Catalog& catalog, const Hash& hash);

class ChunkReader {
public:
    explicit ChunkReader(Workspace& workspace) : workspace_(workspace) {}

    /// Returns verified bytes, valid until the next call. A missing or altered chunk is a Fault::Damage.
    Bytes read(const Hash& hash);

    /// Whether read() would succeed.
    bool hasValid(const Hash& hash);

private:
    Workspace& workspace_;
    store::ChunkCodec codec_;
    std::string openName_;
    std::unique_ptr<store::ReadFile> open_;
};

/// Takes the chunks of one checkpoint, and writes those that the workspace lacks.
class ChunkSink {
public:
    ChunkSink(Workspace& workspace, bool share);

    [[nodiscard]] bool shares() const { return share_; }

    /// Whether the workspace has moved since this sink began, so that its packs may be in the wrong folder.
    [[nodiscard]] bool moved() const { return workspace_.root() != root_; }

    void add(store::ChunkKind kind, const Hash& hash, Bytes data);

    /// Makes the chunks durable, then lists `checkpoint` in one transaction. `alongside` runs first in that
    /// transaction and may still complete the record; `afterwards` runs last. Returns false, with nothing
    /// changed, if the workspace has moved, or lacks a chunk that the manifest needs.
    bool commit(
        const Checkpoint& checkpoint, const store::Manifest& manifest, const std::function<void()>& alongside,
        const std::function<void()>& afterwards = [] {});

private:
    Workspace& workspace_;
    bool share_;
    Path root_;
    ChunkReader existing_;
    store::PackWriter packs_;
    std::set<Hash> seen_;
};

/// Adds a checkpoint through a sink. This never blocks pruning: if pruning removes a shared chunk or the
/// workspace moves before the commit, `fillAndCommit` is called again, with a sink that shares nothing.
void addCheckpoint(Workspace& workspace, const std::function<bool(ChunkSink&)>& fillAndCommit);

/// Lists a pack in the catalog, and records it as the location of each chunk in it.
void insertPack(Catalog& catalog, const store::Pack& pack);

/// Records that the checkpoint needs its manifest and the manifest's chunks.
void insertUses(Catalog& catalog, const Checkpoint& checkpoint, const store::Manifest& manifest);

} // namespace espalier::history
