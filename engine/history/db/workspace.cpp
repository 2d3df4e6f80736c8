#include "engine/history/db/workspace.h"

#include "engine/core/error.h"
#include "engine/history/db/commit_group.h"
#include "engine/history/db/migrations.h"
#include "engine/history/db/workspace_folder.h"
#include "engine/history/series/journal.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstdlib>

namespace espalier::history {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view ownersName = "owners.lock";
constexpr std::string_view reserveName = "reserve";
constexpr off_t reserveSize = 512 << 10;
constexpr off_t reservePiece = 32 << 10;

/// A lock is one byte of the owners file, chosen by an id. The kernel drops it when the process dies,
/// so there are no stale lock files and no process ids to be reused.
struct flock lockFor(const Id& id, short type) {
    struct flock lock{.l_type = type, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1, .l_pid = 0};
    std::from_chars(id.data(), id.data() + std::min<std::size_t>(id.size(), 15), lock.l_start, 16);
    return lock;
}

bool conflicts(const store::Descriptor& file, struct flock lock) {
    // If the query fails, the lock counts as taken, because treating an owner as alive loses nothing.
    return file && (fcntl(file.get(), F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK);
}

/// Where the workspace is not writable, nothing can be lost for want of the lock, so it is optional.
store::Descriptor takeLock(const Path& root, const Id& id, bool writable) {
    store::Descriptor file(
        open((root / ownersName).c_str(), O_RDONLY | O_CLOEXEC | (writable ? O_CREAT : 0), 0666));
    struct flock lock = lockFor(id, F_RDLCK);
    if ((!file || fcntl(file.get(), F_OFD_SETLK, &lock) != 0) && writable) {
        store::failOnFile(errno, "%1 cannot be locked: %2. Keep the workspace on a local disk.",
                          root / ownersName);
    }
    return file;
}

bool exists(const Path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

bool canWrite(const Path& path) {
    return access(path.c_str(), W_OK) == 0 || errno == ENOENT;
}

void makeFolders(const Path& root) {
    std::error_code error;
    fs::create_directories(root / Workspace::packFolderName, error);
    if (store::meansDiskFull(error.value())) {
        store::failOnFile(error.value(), {}, root);
    }
    if (error) {
        throwInvalid("The workspace %1 cannot be created: %2.", root, error.message());
    }
}

/// Refuses a folder that has packs, because starting a new catalog beside them would make them garbage.
void requireNoPacks(const Path& root) {
    std::error_code error;
    if (!fs::is_empty(root / Workspace::packFolderName, error) && !error) {
        fail(Fault::Damage,
             "The workspace %1 holds checkpoint data, but its catalog is missing or empty. Run "
             "'espalier-cli recover' to rebuild it; if you have a backup of %2, put that back first.",
             root, Workspace::catalogName);
    }
}

off_t reserveLeft(const Path& root) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(root / reserveName, error);
    return error ? 0 : static_cast<off_t>(size);
}

/// Grows the reserve file towards its full size, as far as there is room.
void fillReserve(const Path& root) {
    const store::Descriptor file(open((root / reserveName).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
    for (off_t size = reserveLeft(root);
         size < reserveSize && posix_fallocate(file.get(), size, reservePiece) == 0;) {
        size += reservePiece;
    }
}

/// Calls `work`. While the disk is full, gives up the reserve piece by piece and tries again.
template <class Work>
auto spendingReserve(const Path& root, Work work) {
    while (true) {
        try {
            return work();
        } catch (const Error& error) {
            const off_t left = reserveLeft(root);
            if (error.fault() != Fault::DiskFull || left == 0 ||
                truncate((root / reserveName).c_str(), std::max<off_t>(left - reservePiece, 0)) != 0) {
                throw;
            }
        }
    }
}

ino_t inodeOf(const Path& file) {
    struct stat status{};
    return stat(file.c_str(), &status) == 0 ? status.st_ino : 0;
}

/// Journals a catalog of an earlier format, and replaces it by a copy whose pages have checksums. Nobody may
/// have the catalog open. If there is no room or it is damaged, the catalog stays as it is.
void sealCatalog(const Path& file, store::Files& files) {
    const Path copy = file.string() + ".new";
    const auto removeCopy = [&] {
        for (const char* suffix : {"", "-journal", "-wal", "-shm"}) {
            files.remove(copy.string() + suffix);
        }
    };
    try {
        removeCopy();
        struct stat status{};
        if (std::error_code ignored;
            stat(file.c_str(), &status) != 0 ||
            fs::space(file, ignored).available < 2 * static_cast<std::uintmax_t>(status.st_size)) {
            return;
        }
        const store::Descriptor made(open(copy.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
        std::ignore = fchown(made.get(), status.st_uid, status.st_gid) == 0 ||
                      fchown(made.get(), -1, status.st_gid) == 0;
        fchmod(made.get(), status.st_mode);
        {
            Catalog catalog(file, Catalog::Mode::ReadWrite);
            journalEverything(catalog, file.parent_path());
            catalog.copySealed(copy);
        }
        Catalog(copy, Catalog::Mode::ReadWrite).script("PRAGMA journal_mode = WAL");
        // A log that is left means that some other program, such as a notebook, is reading.
        if (fsync(made.get()) == 0 && !history::exists(file.string() + "-wal")) {
            files.rename(copy, file, true);
            files.syncFolder(file.parent_path());
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the next opening tries again.
    }
    removeCopy();
}

/// Brings the catalog up to date. Returns whether its pages have checksums.
bool upgradeCatalog(const Path& root, bool wasPresent) {
    const Path file = root / Workspace::catalogName;
    Catalog catalog(file, Catalog::Mode::ReadWrite);
    // A new workspace was checked before its folders were made. Since then, a save of a workspace that has
    // just been moved away from here may have left a pending pack, which is harmless.
    if (formatVersion(catalog, file) == 0 && wasPresent) {
        requireNoPacks(root);
    }
    migrate(catalog, file);
    return catalog.sealed();
}

} // namespace

struct Workspace::Shared {
    HeldFolder folder;
    ino_t catalogFile;
    store::Files& files;
    Catalog::Mode mode;
    store::Descriptor owners;
    Id owner;

    mutable std::mutex mutex = {}; ///< Guards `writers`.
    mutable std::weak_ptr<CommitGroup> writers = {};

    void requireInPlace() const {
        // The second look is for a folder that has moved during the first.
        const auto inPlace = [this] { return inodeOf(folder.path() / catalogName) == catalogFile; };
        if (mode != Catalog::Mode::Memory && !inPlace() && !inPlace()) {
            fail(Fault::Work, "The workspace %1 has been deleted or replaced since it was opened.",
                 folder.path());
        }
    }

    /// Refills the reserve with the room that closing the catalog has just freed. The next process will need
    /// that room to open the catalog.
    ~Shared() {
        if (mode == Catalog::Mode::ReadWrite) {
            fillReserve(folder.path());
        }
    }
};

std::shared_ptr<const Workspace::Shared> Workspace::prepare(const Path& root, Access access,
                                                            store::Files& files) {
    const Path file = root / catalogName;
    std::error_code ignored;
    if (history::exists(root) && !fs::is_directory(root, ignored)) {
        throwInvalid("The workspace %1 is a file, not a folder.", root);
    }
    if (::access(root.c_str(), R_OK | X_OK) != 0 && errno == EACCES) {
        throwInvalid("The workspace %1 cannot be read: permission is denied.", root);
    }
    const bool present = fs::file_size(file, ignored) > 0 && !ignored;
    if (!present) {
        requireNoPacks(root);
    }
    const bool writable = canWrite(root) && canWrite(file) && canWrite(root / packFolderName);
    if (!writable && access != Access::Read) {
        throwInvalid("The workspace %1 is read-only. Make it writable, or choose another with --workspace.",
                     root);
    }

    Catalog::Mode mode = Catalog::Mode::ReadWrite;
    if (!present && access != Access::Create) {
        mode = Catalog::Mode::Memory;
    } else if (!writable) {
        mode = history::exists(file.string() + "-wal") ? Catalog::Mode::ReadOnly : Catalog::Mode::Frozen;
    } else if (!present) {
        makePrivateFolders(root);
        makeFolders(root);
    }

    // Switching a new database to WAL does not wait for locks, so processes take turns here.
    const process::FileLock turn = lockOpening(root);
    claimForThisMachine(root, inUse(root) || history::exists(file.string() + "-wal"),
                        mode == Catalog::Mode::ReadWrite);
    if (mode == Catalog::Mode::ReadWrite) {
        if (!spendingReserve(root, [&] { return upgradeCatalog(root, present); }) && !inUse(root)) {
            sealCatalog(file, files);
        }
        makeFolders(root);
    }

    if (!present && mode == Catalog::Mode::ReadWrite) {
        files.syncFolder(root);
    }
    const Id owner = newId();
    return std::shared_ptr<const Shared>(new Shared{HeldFolder(root), inodeOf(file), files, mode,
                                                    takeLock(root, owner, mode == Catalog::Mode::ReadWrite),
                                                    owner});
}

Catalog Workspace::openCatalog(const Shared& shared) {
    const Path root = shared.folder.path();
    const Path file = root / catalogName;
    shared.requireInPlace();
    return spendingReserve(root, [&] {
        Catalog catalog(file, shared.mode);
        if (shared.mode == Catalog::Mode::Memory) {
            migrate(catalog, file);
        } else if (formatVersion(catalog, file) != migrations().size()) {
            standInForMigrations(catalog, file);
        }
        catalog.script("PRAGMA journal_size_limit = 4000000");
        return catalog;
    });
}

Workspace::Workspace(const Path& root, Access access, store::Files& files)
    : Workspace(prepare(fs::absolute(root), access, files)) {}

Workspace::Workspace(std::shared_ptr<const Shared> shared)
    : shared_(std::move(shared)), catalog_(openCatalog(*shared_)) {}

Workspace Workspace::connect() const {
    return Workspace(shared_);
}

Workspace Workspace::connectToWrite() const {
    Workspace connected = connect();
    const std::scoped_lock lock(shared_->mutex);
    std::shared_ptr<CommitGroup> group = shared_->writers.lock();
    if (!group) {
        // The reference is safe: each member's Workspace keeps `Shared` alive for longer than its catalog.
        shared_->writers = group =
            std::make_shared<CommitGroup>([&shared = *shared_] { return openCatalog(shared); });
    }
    connected.catalog_.join(std::move(group));
    return connected;
}

Path Workspace::locate(const std::string& given) {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return Path(value != nullptr ? value : "");
    };
    if (!given.empty()) {
        return given;
    }
    if (Path chosen = variable("ESPALIER_WORKSPACE"); !chosen.empty()) {
        return chosen;
    }
    const Path data = variable("XDG_DATA_HOME");
    return (data.is_absolute() ? data : variable("HOME") / ".local/share") / "espalier";
}

Path Workspace::root() const {
    return shared_->folder.path();
}

void Workspace::requireInPlace() const {
    shared_->requireInPlace();
}

std::string Workspace::notice() const {
    const std::string system = networkFileSystem(root());
    return system.empty()
               ? ""
               : i18n("The workspace %1 is on a network disk (%2), where it is slower, and only one machine "
                      "at a "
                      "time can use it. To keep it on a local disk, set ESPALIER_WORKSPACE or --workspace.",
                      root(), system);
}

store::Files& Workspace::files() const {
    return shared_->files;
}

bool Workspace::writable() const {
    return shared_->mode == Catalog::Mode::ReadWrite;
}

Path Workspace::newScratchPath() const {
    return (writable() ? root() / scratchFolderName : fs::temp_directory_path()) / (owner() + "-" + newId());
}

const Id& Workspace::owner() const {
    return shared_->owner;
}

bool Workspace::isAlive(const Id& owner) const {
    return owner == shared_->owner || (!owner.empty() && isLocked(owner));
}

store::Descriptor Workspace::lock(const Id& id) const {
    return takeLock(root(), id, writable());
}

bool Workspace::isLocked(const Id& id) const {
    return conflicts(shared_->owners, lockFor(id, F_WRLCK));
}

bool Workspace::owns(const Path& path) const {
    std::error_code ignored;
    const Path inside = fs::weakly_canonical(fs::absolute(path, ignored), ignored)
                            .lexically_relative(fs::weakly_canonical(root(), ignored));
    const std::string first = inside.empty() ? "" : inside.begin()->string();
    return first == packFolderName || first == journalFolderName || first == scratchFolderName ||
           first == ownersName || first == reserveName || first.starts_with(catalogName);
}

bool Workspace::inUse(const Path& root) {
    struct flock everything = lockFor({}, F_WRLCK);
    everything.l_len = 0;
    return conflicts(store::Descriptor(open((root / ownersName).c_str(), O_RDONLY | O_CLOEXEC)), everything);
}

void Workspace::writeEvenIfFull(const std::function<void()>& work, Catalog::Durable durable) {
    spendingReserve(root(), [&] { catalog_.write(durable, work); });
}

void Workspace::restoreReserve() const {
    fillReserve(root());
}

std::string hostName() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

} // namespace espalier::history
