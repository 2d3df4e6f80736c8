#pragma once

#include "engine/core/id.h"
#include "engine/history/db/catalog.h"
#include "engine/process/file_lock.h"

namespace espalier::history {

/// One thread's handle on a workspace: a folder with the catalog and the packs.
///
/// A Workspace and the handles made from it by connect() are one *owner*. Runs and checkpoints
/// are claimed in the owner's name, and the claims lapse when it is gone, however that happened.
class Workspace {
public:
    enum class Access : std::uint8_t {
        Create, ///< Makes the workspace if there is none, and refuses a read-only one.
        Write,  ///< Refuses a read-only one. A missing one reads as empty, and is not made.
        Read,   ///< Also takes a read-only one.
    };

    static constexpr std::string_view catalogName = "catalog.sqlite";
    static constexpr std::string_view packFolderName = "packs";
    static constexpr std::string_view journalFolderName = "journals";
    static constexpr std::string_view runFoldersName = "files";
    static constexpr std::string_view scratchFolderName = "scratch";

    Workspace(const Path& root, Access access, store::Files& files = store::Files::real());

    /// Returns another handle on this workspace, for another thread. It is safe to call from any thread.
    [[nodiscard]] Workspace connect() const;

    /// Like connect(), for a run's writer: the handle commits together with this process's other writers.
    [[nodiscard]] Workspace connectToWrite() const;

    /// Chooses the workspace's folder: `given` if it is not empty, else $ESPALIER_WORKSPACE, else espalier in
    /// the XDG data folder.
    static Path locate(const std::string& given);

    /// Where the folder is now. A workspace that is moved while it is open goes on in its new place.
    [[nodiscard]] Path root() const;

    /// Fails if the folder has been deleted, or its catalog replaced, so that what is committed now would be
    /// lost.
    void requireInPlace() const;

    /// What a user who trains here should know about the folder. Usually empty.
    [[nodiscard]] std::string notice() const;

    [[nodiscard]] Path packFolder() const { return root() / packFolderName; }
    [[nodiscard]] Path traceFolder(const RunId& run) const { return root() / "traces" / run.c_str(); }

    /// The folder for the files that a run's script writes. The script makes it.
    [[nodiscard]] Path runFolder(const RunId& run) const { return root() / runFoldersName / run.c_str(); }

    [[nodiscard]] store::Files& files() const;
    [[nodiscard]] bool writable() const;
    Catalog& catalog() { return catalog_; }

    /// Returns a path for a temporary folder, without making it. If this owner dies, removeLeftovers()
    /// deletes the folder.
    [[nodiscard]] Path newScratchPath() const;

    [[nodiscard]] const Id& owner() const;
    [[nodiscard]] bool isAlive(const Id& owner) const;

    /// Takes a shared lock on `id`, seen by all processes, until the result is destroyed or this one dies.
    [[nodiscard]] store::Descriptor lock(const Id& id) const;
    [[nodiscard]] bool isLocked(const Id& id) const;

    /// Whether `path` is one of the workspace's own files, or lies among its packs.
    [[nodiscard]] bool owns(const Path& path) const;

    /// Until the result is destroyed, nobody else can open the workspace at `root`.
    static process::FileLock lockOpening(const Path& root) { return process::FileLock(root); }

    /// Whether any process has the workspace at `root` open.
    static bool inUse(const Path& root);

    /// Runs a write that has to succeed on a full disk, such as one that frees space or records that the disk
    /// is full. If it must, it shrinks a reserve file that is kept for the purpose, and calls `work` again.
    void writeEvenIfFull(const std::function<void()>& work, Catalog::Durable durable = Catalog::Durable::Yes);

    /// Grows the reserve file back, as far as there is room.
    void restoreReserve() const;

private:
    struct Shared;

    explicit Workspace(std::shared_ptr<const Shared> shared);
    static std::shared_ptr<const Shared> prepare(const Path& root, Access access, store::Files& files);
    static Catalog openCatalog(const Shared& shared);

    std::shared_ptr<const Shared> shared_;
    Catalog catalog_;
};

std::string hostName();

} // namespace espalier::history
