#include "engine/history/checkpoints/reclaim.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/chunk_store.h"

namespace espalier::history {
namespace {

bool isListedPack(Catalog& catalog, const std::string& name) {
    return catalog.integer("SELECT 1 FROM packs WHERE name = ?", name) != 0;
}

/// A pack loses its last chunk in a durable commit, and never gains another. Its row outlives its
/// file, so that a crash in between leaves nothing that looks like data the catalog has missed.
void removeUnusedPacks(Workspace& workspace) {
    Catalog& catalog = workspace.catalog();
    std::vector<std::string> names =
        firstColumn(catalog.query("SELECT name FROM packs WHERE live < bytes AND live = 0"
                                  " AND NOT EXISTS (SELECT 1 FROM chunks WHERE pack = n)"));
    std::erase_if(names, [&](const std::string& name) {
        return store::Pack::writerOf(name).empty() ||
               !workspace.files().remove(workspace.packFolder() / name);
    });
    if (!names.empty()) {
        workspace.files().syncFolder(workspace.packFolder());
        workspace.writeEvenIfFull(
            [&] {
                for (const std::string& name : names) {
                    catalog.run("DELETE FROM packs WHERE name = ?", name);
                }
            },
            Catalog::Durable::No);
    }
}

/// Copies the chunks that are still needed into a new pack, which leaves the old pack unused.
void rewrite(Workspace& workspace, std::int64_t number, const std::string& name) {
    Catalog& catalog = workspace.catalog();
    const std::unique_ptr<store::ReadFile> file = workspace.files().open(workspace.packFolder() / name);
    if (!file) {
        return;
    }
    store::ChunkCodec codec;
    const Path folder = workspace.packFolder();
    store::PackWriter writer(workspace.files(), folder, workspace.owner());
    for (const std::int64_t position :
         collect(catalog.query("SELECT position FROM chunks WHERE pack = ? ORDER BY 1", number),
                 std::mem_fn(&Catalog::Rows::integer))) {
        const auto [header, bytes] = codec.read(*file, position);
        writer.add(header.kind, header.hash, bytes);
    }
    std::vector<store::Pack> packs = writer.finish();
    catalog.write(Catalog::Durable::Yes, [&] {
        if (workspace.packFolder() != folder) {
            fail(Fault::Damage, "The workspace has moved while a pack was rewritten.");
        }
        for (store::Pack& pack : packs) {
            // Meanwhile, another process may have pruned or moved some of the chunks.
            std::erase_if(pack.entries, [&](const store::Pack::Entry& entry) {
                return catalog.integer("SELECT pack FROM chunks WHERE hash = ?", entry.hash) != number;
            });
            insertPack(catalog, pack);
        }
        writer.committing();
    });
    writer.committed();
}

} // namespace

void reclaimSpace(Workspace& workspace, Reclaim effort) {
    removeUnusedPacks(workspace);
    if (effort == Reclaim::Thorough) {
        removeLeftovers(workspace);
    }
    const auto wasteful =
        collect(workspace.catalog().query(
                    "SELECT n, name FROM packs WHERE live < bytes AND live <= bytes * ? ORDER BY live",
                    effort == Reclaim::Quick ? 0.75 : 1.0),
                [](Catalog::Rows& row) { return std::pair{row.integer(), row.text()}; });
    for (const auto& [number, name] : wasteful) {
        try {
            rewrite(workspace, number, name);
        } catch (const Error& error) {
            // A damaged pack stays for `check` to report, and one that does not fit waits for room.
            if (error.fault() != Fault::Damage && error.fault() != Fault::DiskFull) {
                throw;
            }
        }
        removeUnusedPacks(workspace);
    }
}

void removeLeftovers(Workspace& workspace) {
    if (!workspace.writable()) {
        return;
    }
    Catalog& catalog = workspace.catalog();
    std::error_code ignored;
    for (const auto& entry :
         std::filesystem::directory_iterator(workspace.root() / Workspace::scratchFolderName, ignored)) {
        const std::string name = entry.path().filename();
        const std::size_t length = workspace.owner().size();
        if (name.size() == 2 * length + 1 && name[length] == '-' &&
            !workspace.isAlive(name.substr(0, length))) {
            std::filesystem::remove_all(entry.path(), ignored);
        }
    }
    for (const auto& entry : std::filesystem::directory_iterator(workspace.packFolder(), ignored)) {
        const Path pack = Path(entry.path()).replace_extension();
        const Id writer = store::Pack::writerOf(pack.filename());
        // The writer is checked before the catalog: once it is dead, an unlisted pack will never be listed.
        if (entry.path().extension() != store::Pack::pendingSuffix || writer.empty() ||
            workspace.isAlive(writer)) {
            continue;
        }
        // A damaged index could hide a pack that is needed.
        catalog.requireIntegrity("packs");
        if (isListedPack(catalog, pack.filename()) || workspace.files().remove(pack)) {
            workspace.files().remove(entry.path());
        }
    }
}

std::vector<Path> strayPacks(Workspace& workspace) {
    std::vector<Path> strays;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(workspace.packFolder(), ignored)) {
        // The order of these checks leaves out a pack that another process is adding or removing.
        const Path& pack = entry.path();
        if (!store::Pack::writerOf(pack.filename()).empty() &&
            !std::filesystem::exists(pack.string() + std::string(store::Pack::pendingSuffix), ignored) &&
            !isListedPack(workspace.catalog(), pack.filename()) && std::filesystem::exists(pack, ignored)) {
            strays.push_back(pack);
        }
    }
    return strays;
}

std::int64_t workspaceBytes(Catalog& catalog) {
    return catalog.integer("SELECT sum(bytes) FROM packs") +
           catalog.integer("PRAGMA page_count") * catalog.integer("PRAGMA page_size");
}

} // namespace espalier::history
