#include "engine/history/checkpoints/chunk_store.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoints.h"
#include "engine/history/series/journal.h"

#include <algorithm>

namespace espalier::history {
bool isListed(Catalog& catalog, const Hash& hash) {
    return catalog.integer("SELECT 1 FROM chunks WHERE hash = ?", hash) != 0;
}

Bytes ChunkReader::read(const Hash& hash) {
    // Another process may move the chunk to a new pack between the look-up and the open.
    for (std::string missing;; missing = openName_) {
        Catalog::Rows row = workspace_.catalog().query(
            "SELECT name, position FROM chunks JOIN packs ON n = pack WHERE hash = ?", hash);
        if (!row.next()) {
            fail(Fault::Damage, "the catalog does not know chunk %1", hash.hex());
        }
        const std::string name = row.text();
        const Path path = workspace_.packFolder() / name;
        if (name == missing) {
            fail(Fault::Damage, "%1 is missing", path);
        }
        if (name != openName_ || !open_) {
            open_ = workspace_.files().open(path);
            openName_ = name;
        }
        if (open_) {
            try {
                const store::ChunkCodec::Chunk chunk = codec_.read(*open_, row.integer());
                if (chunk.header.hash != hash) {
                    fail(Fault::Damage, "another chunk is in the place of %1", hash.hex());
                }
                return chunk.bytes;
            } catch (const Error& error) {
                if (error.fault() != Fault::Damage) {
                    throw;
                }
                fail(Fault::Damage, "in %1, %2", path, error.what());
            }
        }
    }
}

bool ChunkReader::hasValid(const Hash& hash) {
    if (!isListed(workspace_.catalog(), hash)) {
        return false;
    }
    try {
        read(hash);
        return true;
    } catch (const Error&) {
        return false;
    }
}

ChunkSink::ChunkSink(Workspace& workspace, bool share)
    : workspace_(workspace), share_(share), root_(workspace.root()), existing_(workspace),
      packs_(workspace.files(), root_ / Workspace::packFolderName, workspace.owner()) {}

void ChunkSink::add(store::ChunkKind kind, const Hash& hash, Bytes data) {
    // A resumed run makes the same chunks again, so a stored chunk is verified before it is shared.
    if (seen_.insert(hash).second && !(share_ && existing_.hasValid(hash))) {
        packs_.add(kind, hash, data);
    }
}

bool ChunkSink::commit(const Checkpoint& checkpoint, const store::Manifest& manifest,
                       const std::function<void()>& alongside, const std::function<void()>& afterwards) {
    const std::vector<store::Pack>& packs = packs_.finish();
    std::vector<Hash> needed = manifest.chunks();
    needed.push_back(checkpoint.manifest);
    std::set<Hash> written;
    for (const store::Pack& pack : packs) {
        std::ranges::transform(pack.entries, std::inserter(written, written.end()),
                               &store::Pack::Entry::hash);
    }

    Catalog& catalog = workspace_.catalog();
    bool complete = false;
    catalog.write(Catalog::Durable::Yes, [&] {
        workspace_.requireInPlace();
        complete = !moved() && std::ranges::all_of(needed, [&](const Hash& hash) {
            return written.contains(hash) || isListed(catalog, hash);
        });
        if (complete) {
            for (const store::Pack& pack : packs) {
                insertPack(catalog, pack);
            }
            alongside();
            insertCheckpoint(catalog, checkpoint);
            insertUses(catalog, checkpoint, manifest);
            afterwards();
            journalLineage(catalog, root_, checkpoint.segment);
            packs_.committing();
        }
    });
    if (complete) {
        packs_.committed();
    }
    return complete;
}

void addCheckpoint(Workspace& workspace, const std::function<bool(ChunkSink&)>& fillAndCommit) {
    for (const bool share : {true, false}) {
        ChunkSink sink(workspace, share);
        try {
            if (fillAndCommit(sink)) {
                return;
            }
        } catch (const Error&) {
            workspace.requireInPlace();
            if (!sink.moved() || !share) {
                throw;
            }
        }
    }
    fail(Fault::Damage, "Part of the checkpoint's data is missing.");
}

void insertPack(Catalog& catalog, const store::Pack& pack) {
    catalog.run("INSERT INTO packs (name, bytes) VALUES (?, ?)", pack.name, pack.bytes);
    const std::int64_t number = catalog.integer("SELECT last_insert_rowid()");
    for (const store::Pack::Entry& entry : pack.entries) {
        catalog.run("INSERT INTO chunks VALUES (?1, ?2, ?3, ?4)"
                    " ON CONFLICT DO UPDATE SET pack = ?2, position = ?3, length = ?4",
                    entry.hash, number, entry.position, entry.length);
    }
}

void insertUses(Catalog& catalog, const Checkpoint& checkpoint, const store::Manifest& manifest) {
    const std::int64_t number = catalog.integer("SELECT n FROM checkpoints WHERE id = ?", checkpoint.id);
    std::vector<Hash> chunks = manifest.chunks();
    chunks.push_back(checkpoint.manifest);
    for (const Hash& chunk : chunks) {
        catalog.run("INSERT INTO uses VALUES (?, ?) ON CONFLICT DO NOTHING", number, chunk);
    }
}

} // namespace espalier::history
