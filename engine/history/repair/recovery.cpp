#include "engine/history/repair/recovery.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoints.h"
#include "engine/history/checkpoints/chunk_store.h"
#include "engine/history/db/record_codec.h"
#include "engine/history/db/workspace_folder.h"
#include "engine/history/repair/salvage.h"
#include "engine/history/runs/runs.h"
#include "engine/history/series/journal.h"

#include <algorithm>

namespace espalier::history {
namespace {

namespace fs = std::filesystem;

class Rebuild {
public:
    explicit Rebuild(Catalog& catalog) : catalog_(catalog) {}

    void run(const Path& root) {
        replayJournals(catalog_, root);
        std::vector<std::pair<Path, store::Pack::Entry>> manifests;
        std::error_code ignored;
        for (const auto& file : fs::directory_iterator(root / Workspace::packFolderName, ignored)) {
            if (!store::Pack::writerOf(file.path().filename()).empty()) {
                store::Pack pack = store::Pack::scan(store::Files::real(), file.path());
                pack.bytes = std::max<std::int64_t>(pack.bytes, 1); // An empty pack must count as waste.
                insertPack(catalog_, pack);
                for (const store::Pack::Entry& entry : pack.entries) {
                    if (entry.kind == store::ChunkKind::Manifest) {
                        manifests.emplace_back(file.path(), entry);
                    }
                }
            }
        }
        // Each checkpoint counts as damaged until its manifest and all of its chunks are found, unless its
        // data is only on another machine.
        catalog_.run(
            "UPDATE checkpoints SET status = ? WHERE status = ? AND (n IN (SELECT checkpoint FROM uses) OR"
            " id NOT IN (SELECT checkpoint FROM remote_copies))",
            Checkpoint::Status::Damaged, Checkpoint::Status::Stored);
        for (const auto& [path, entry] : manifests) {
            adopt(store::Manifest::decode(
                      textOf(codec_.read(*store::Files::real().open(path), entry.position).bytes)),
                  entry.hash);
        }
        catalog_.script("DELETE FROM checkpoints WHERE segment NOT IN (SELECT id FROM segments);"
                        "DELETE FROM runs WHERE head NOT IN (SELECT id FROM segments)");
        giveEachARun();
        catalog_.script("DELETE FROM uses WHERE checkpoint NOT IN (SELECT n FROM checkpoints);"
                        "DELETE FROM chunks WHERE hash NOT IN (SELECT chunk FROM uses)");
    }

private:
    void adopt(const store::Manifest& manifest, const Hash& hash) {
        Label label = Label::decode(manifest.label);
        const std::optional<Checkpoint> known = findCheckpoint(catalog_, label.checkpoint.id);
        const bool whole = std::ranges::all_of(manifest.chunks(),
                                               [&](const Hash& chunk) { return isListed(catalog_, chunk); });
        // The manifest of a pruned checkpoint may linger in a pack that others still need.
        if (known ? !known->hasData() : !whole) {
            return;
        }
        Checkpoint checkpoint = known.value_or(label.checkpoint);
        checkpoint.manifest = hash;
        checkpoint.status = whole ? Checkpoint::Status::Stored : Checkpoint::Status::Damaged;
        insertSegment(catalog_, label.segment);
        insertCheckpoint(catalog_, checkpoint);
        insertUses(catalog_, checkpoint, manifest);
        labels_[checkpoint.id] = std::move(label);
    }

    /// Returns the checkpoints with data on the run's lineage, or none if there is no such run.
    std::vector<Checkpoint> onLineageOf(const RunId& run) {
        Catalog::Rows row = catalog_.query("SELECT head, step FROM runs WHERE id = ?", run);
        if (!row.next()) {
            return {};
        }
        const SegmentId head = row.text();
        return checkpointsOn(catalog_, lineageTo(catalog_, head, row.integer()), Records::WithData);
    }

    /// Restores the rule that a checkpoint is on its owner's lineage. A run ends at its newest checkpoint,
    /// and the checkpoints that do not lead there go to a side branch.
    void giveEachARun() {
        std::vector<Checkpoint> checkpoints = allCheckpoints(catalog_);
        std::ranges::sort(checkpoints, std::greater(), &Checkpoint::created);
        std::set<CheckpointId> placed;
        std::set<RunId> visited;
        std::vector<RunId> rebuilt;
        const auto place = [&](const RunId& formerOwner, const RunId& run) {
            for (const Checkpoint& checkpoint : onLineageOf(run)) {
                if (checkpoint.run == formerOwner && placed.insert(checkpoint.id).second) {
                    catalog_.run("UPDATE checkpoints SET run = ? WHERE id = ?", run, checkpoint.id);
                }
            }
        };
        for (const Checkpoint& checkpoint : checkpoints) {
            const bool newest = visited.insert(checkpoint.run).second;
            if (newest) {
                const std::vector<Checkpoint> lineage = onLineageOf(checkpoint.run);
                if (std::ranges::find(lineage, checkpoint.id, &Checkpoint::id) != lineage.end()) {
                    place(checkpoint.run, checkpoint.run);
                }
            }
            if (placed.contains(checkpoint.id)) {
                continue;
            }
            if (!labels_.contains(checkpoint.id)) {
                catalog_.run("DELETE FROM checkpoints WHERE id = ?", checkpoint.id);
                continue;
            }
            rebuilt.push_back(endRunAt(checkpoint, newest));
            place(checkpoint.run, rebuilt.back());
        }
        for (const RunId& run : rebuilt) {
            findOrigin(run);
        }
    }

    RunId endRunAt(const Checkpoint& checkpoint, bool isOwner) {
        const Label& label = labels_.at(checkpoint.id);
        Run run{.id = isOwner ? checkpoint.run : RunId(newId()),
                .name = freeName(catalog_, label.runName + (isOwner ? "" : "-branch")),
                .trainer = label.trainer,
                .recipe = label.recipe,
                .head = label.segment,
                .settings = label.segment.settings,
                .state = checkpoint.step() >= label.segment.settings.integer("steps") ? RunState::Finished
                                                                                      : RunState::Stopped,
                .progress = checkpoint.progress,
                .sideBranch = !isOwner,
                .created = label.segment.created};
        if (catalog_.integer("SELECT 1 FROM runs WHERE id = ?", run.id) != 0) {
            moveRun(catalog_, run);
        } else {
            insertRun(catalog_, run);
        }
        // Pins and changes of policy were only in the catalog, so nothing found here may be pruned unasked.
        for (const Checkpoint& found : onLineageOf(run.id)) {
            catalog_.run("UPDATE checkpoints SET pinned = 1 WHERE id = ? AND run = ?", found.id,
                         checkpoint.run);
        }
        return run.id;
    }

    void findOrigin(const RunId& run) {
        for (const Checkpoint& checkpoint : onLineageOf(run)) {
            if (checkpoint.run == run) {
                break;
            }
            catalog_.run("UPDATE runs SET origin = ?, holds_origin = NOT archived WHERE id = ?",
                         checkpoint.id, run);
        }
    }

    Catalog& catalog_;
    store::ChunkCodec codec_;
    std::map<CheckpointId, Label> labels_;
};

void removeCompanions(const Path& catalog) {
    for (const char* suffix : {"-wal", "-shm"}) {
        store::Files::real().remove(catalog.string() + suffix);
    }
}

/// Copies the catalog and its log into a new folder, durably.
Path setAside(const Path& catalog) {
    const Path folder = catalog.parent_path() / ("old-catalog-" + newId().substr(0, 8));
    for (const Path& file : {catalog, Path(catalog.string() + "-wal")}) {
        if (const std::unique_ptr<store::ReadFile> from = store::Files::real().open(file)) {
            fs::create_directory(folder, catalog.parent_path() / Workspace::packFolderName);
            const std::unique_ptr<store::WriteFile> to =
                store::Files::real().create(folder / file.filename());
            std::string block;
            for (std::int64_t position = 0; position < from->size(); position += std::ssize(block)) {
                block.resize(std::min(store::blockSize, from->size() - position));
                from->read(position, writableBytesOf(block));
                to->append(bytesOf(block));
            }
            to->sync();
            store::Files::real().syncFolder(folder);
        }
    }
    return fs::exists(folder) ? folder : Path();
}

} // namespace

Recovery recoverWorkspace(const Path& root) {
    const Path file = fs::absolute(root) / Workspace::catalogName;
    const Path fresh = file.string() + ".new";
    if (!fs::is_directory(root / Workspace::packFolderName)) {
        throwInvalid("%1 is not a workspace: it has no %2 folder.", root, Workspace::packFolderName);
    }
    const process::FileLock turn = Workspace::lockOpening(root);
    claimForThisMachine(root, fs::exists(file.string() + "-wal"), true);
    if (Workspace::inUse(root)) {
        throwInvalid("The workspace %1 is open in another program. Close that first.", root);
    }
    store::Files::real().remove(fresh);
    removeCompanions(fresh);

    Recovery recovery;
    try {
        // The new catalog is no easier to read than the packs beside it.
        store::Files::real().create(fresh);
        fs::permissions(fresh, fs::status(root / Workspace::packFolderName).permissions() &
                                   static_cast<fs::perms>(0666));
        Catalog catalog(fresh, Catalog::Mode::ReadWrite);
        salvage(catalog, file);
        catalog.write(Catalog::Durable::Yes, [&] { Rebuild(catalog).run(root); });
        catalog.script("PRAGMA wal_checkpoint(TRUNCATE)");
        recovery = {
            setAside(file), catalog.integer("SELECT count(*) FROM runs WHERE NOT deleted"),
            catalog.integer("SELECT count(*) FROM checkpoints WHERE status = ?", Checkpoint::Status::Stored),
            catalog.integer("SELECT count(*) FROM checkpoints WHERE status = ?", Checkpoint::Status::Damaged),
            catalog.integer("SELECT count(*) FROM points")};
    } catch (...) {
        store::Files::real().remove(fresh);
        throw;
    }
    // The old write-ahead log must be gone before the new catalog takes the old one's name.
    removeCompanions(file);
    store::Files::real().syncFolder(root);
    store::Files::real().rename(fresh, file, true);
    store::Files::real().syncFolder(root);
    return recovery;
}

} // namespace espalier::history
