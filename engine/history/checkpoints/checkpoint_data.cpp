#include "engine/history/checkpoints/checkpoint_data.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/history/db/record_codec.h"

namespace espalier::history {
namespace {

/// Hashes the snapshot into a manifest. If there is a sink, each block goes to it while still in the cache.
store::Manifest describe(const store::Snapshot& snapshot, const store::Manifest& previous, ChunkSink* sink) {
    store::Manifest manifest{.observer = snapshot.observer};
    for (const store::Snapshot::Array& array : snapshot.arrays) {
        store::StoredArray& stored = manifest.arrays.emplace_back(store::StoredArray{.info = array.info});
        const store::StoredArray* before = previous.find(array.info.name);
        for (const Bytes block : array.blocks) {
            if (block.empty()) {
                if (before == nullptr || stored.inlined() || stored.blocks.size() >= before->blocks.size()) {
                    fail(Fault::Work, "The snapshot leaves out a part of %1 that was never saved.",
                         array.info.name);
                }
                stored.blocks.push_back(before->blocks[stored.blocks.size()]);
                continue;
            }
            const std::size_t place = stored.blocks.size();
            stored.blocks.push_back(Hash::of(block));
            const bool trusted = snapshot.trustsPrevious && before != nullptr &&
                                 place < before->blocks.size() &&
                                 before->blocks[place] == stored.blocks.back();
            if (stored.inlined()) {
                stored.data = textOf(block);
            } else if (sink != nullptr && !(trusted && sink->shares())) {
                sink->add(store::ChunkKind::Block, stored.blocks.back(), block);
            }
        }
    }
    return manifest;
}

} // namespace

store::Manifest manifestOf(const store::Snapshot& snapshot) {
    return describe(snapshot, {}, nullptr);
}

Saved saveCheckpoint(Workspace& workspace, const Run& run, const Progress& progress,
                     const store::Snapshot& snapshot, const store::Manifest& previous,
                     const std::function<void(bool finite)>& alongside, const CheckpointId& id,
                     const std::function<void()>& afterwards) {
    Saved saved{.checkpoint = {.id = id,
                               .segment = run.head.id,
                               .run = run.id,
                               .progress = progress,
                               .created = wallTime()},
                .nonFinite = snapshot.firstNonFinite()};
    const auto digest = [&](ChunkSink* sink) {
        saved.manifest = describe(snapshot, previous, sink);
        saved.checkpoint.digest = saved.manifest.digest();
        saved.checkpoint.bytes = saved.manifest.stateBytes();
    };

    if (!saved.nonFinite.empty()) {
        digest(nullptr);
        saved.checkpoint.status = Checkpoint::Status::NonFinite;
        workspace.catalog().write(Catalog::Durable::Yes, [&] {
            alongside(false);
            insertCheckpoint(workspace.catalog(), saved.checkpoint);
        });
        return saved;
    }

    addCheckpoint(workspace, [&](ChunkSink& sink) {
        digest(&sink);
        saved.manifest.label = Label{saved.checkpoint, run.head, run.name, run.trainer, run.recipe}.encode();
        const std::string encoded = saved.manifest.encode();
        saved.checkpoint.manifest = Hash::of(encoded);
        sink.add(store::ChunkKind::Manifest, saved.checkpoint.manifest, bytesOf(encoded));
        return sink.commit(saved.checkpoint, saved.manifest, [&] { alongside(true); }, afterwards);
    });
    return saved;
}

CheckpointReader::CheckpointReader(Workspace& workspace, const CheckpointId& checkpoint)
    : workspace_(workspace), lease_(workspace, checkpoint),
      checkpoint_(requireData(workspace.catalog(), checkpoint)), chunks_(workspace) {
    bringHere(workspace, checkpoint);
    const Bytes encoded = readChunk(checkpoint_.manifest);
    try {
        manifest_ = store::Manifest::decode(textOf(encoded));
    } catch (const Error& error) {
        reportDamage(error.what());
    }
    if (manifest_.digest() != checkpoint_.digest) {
        reportDamage(i18n("its digest is not the one in the catalog"));
    }
}

void CheckpointReader::reportDamage(std::string_view cause) {
    markValid(workspace_, checkpoint_.id, false);
    fail(Fault::Damage, "The checkpoint at step %1 is damaged: %2.", checkpoint_.step(), cause);
}

Bytes CheckpointReader::readChunk(const Hash& hash) {
    try {
        return chunks_.read(hash);
    } catch (const Error& error) {
        if (error.fault() != Fault::Damage) {
            throw;
        }
        reportDamage(error.what());
    }
}

void CheckpointReader::read(const store::StoredArray& array, const std::function<void(Bytes)>& takeBlock) {
    for (std::int64_t i = 0; i < std::ssize(array.blocks); ++i) {
        const Bytes block = array.inlined() ? bytesOf(array.data) : readChunk(array.blocks[i]);
        if (std::ssize(block) != array.info.bytesInBlock(i)) {
            reportDamage(i18n("a block of %1 has the wrong size", array.info.name));
        }
        takeBlock(block);
    }
}

std::string CheckpointReader::readWhole(std::string_view name) {
    const store::StoredArray* array = manifest_.find(name);
    if (array == nullptr) {
        fail(Fault::Work, "The checkpoint lacks '%1'.", name);
    }
    std::string bytes;
    bytes.reserve(array->info.bytes());
    read(*array, [&](Bytes block) { bytes += textOf(block); });
    return bytes;
}

void CheckpointReader::verify(std::set<Hash>& knownValid) {
    for (const store::StoredArray& array : manifest_.arrays) {
        for (const Hash& block : array.blocks) {
            if (!array.inlined() && !knownValid.contains(block)) {
                readChunk(block);
                knownValid.insert(block);
            }
        }
    }
    if (!checkpoint_.stored()) {
        markValid(workspace_, checkpoint_.id, true);
        checkpoint_.status = Checkpoint::Status::Stored;
    }
}

Footprint footprintOf(Catalog& catalog, const CheckpointId& checkpoint) {
    Catalog::Rows row = catalog.query(
        "SELECT sum(length), sum(length * NOT EXISTS (SELECT 1 FROM uses o WHERE o.chunk = hash AND "
        "o.checkpoint != n))"
        " FROM checkpoints JOIN uses ON checkpoint = n JOIN chunks ON hash = chunk WHERE id = ?",
        checkpoint);
    return row.next() ? Footprint{row.integer(), row.integer()} : Footprint{};
}

} // namespace espalier::history
