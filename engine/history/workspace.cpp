#include "engine/history/workspace.h"

#include "engine/core/error.h"
#include "engine/history/migrations.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstdlib>

namespace espalier {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view ownersName = "owners.lock";
constexpr std::string_view reserveName = "reserve";
constexpr off_t reserveSize = 512 << 10;
constexpr off_t reservePiece = 32 << 10;

/// An owner locks one byte of the owners file, chosen by its id. The kernel drops the lock when
/// the process dies, so there are no stale lock files and no process ids to be reused.
struct flock lockFor(const Id& owner, short type) {
    struct flock lock{.l_type = type, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1, .l_pid = 0};
    std::from_chars(owner.data(), owner.data() + std::min<std::size_t>(owner.size(), 15), lock.l_start, 16);
    return lock;
}

bool isLocked(const Descriptor& file, struct flock lock) {
    // When the answer cannot be had, "alive" is the one that loses nothing.
    return file && (fcntl(file.get(), F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK);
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
    if (meansDiskFull(error.value())) {
        failOnFile(error.value(), {}, root);
    }
    if (error) {
        refuse("The workspace %1 cannot be created: %2.", root, error.message());
    }
}

/// Starting a new catalog beside old packs would turn those into garbage.
void requireNoPacks(const Path& root) {
    std::error_code error;
    if (!fs::is_empty(root / Workspace::packFolderName, error) && !error) {
        fail(Fault::Damage,
             "The workspace %1 holds checkpoint data, but its catalog is missing or empty. Put %2 back, or "
             "run "
             "'espalier-cli recover' to rebuild it.",
             root, Workspace::catalogName);
    }
}

off_t reserveLeft(const Path& root) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(root / reserveName, error);
    return error ? 0 : static_cast<off_t>(size);
}

/// Takes as much as there is room for.
void fillReserve(const Path& root) {
    const Descriptor file(open((root / reserveName).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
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

} // namespace

struct Workspace::Shared {
    Path root;
    Files& files;
    Catalog::Mode mode;
    Descriptor owners;
    Id owner = newId();

    /// Closing the catalog has just freed some room, which the next process will need to open it.
    ~Shared() {
        if (mode == Catalog::Mode::ReadWrite) {
            fillReserve(root);
        }
    }
};

std::shared_ptr<const Workspace::Shared> Workspace::prepare(const Path& root, Access access, Files& files) {
    const Path file = root / catalogName;
    std::error_code ignored;
    if (espalier::exists(root) && !fs::is_directory(root, ignored)) {
        refuse("The workspace %1 is a file, not a folder.", root);
    }
    if (::access(root.c_str(), R_OK | X_OK) != 0 && errno == EACCES) {
        refuse("The workspace %1 cannot be read: permission is denied.", root);
    }
    const bool present = fs::file_size(file, ignored) > 0 && !ignored;
    if (!present) {
        requireNoPacks(root);
    }
    const bool writable = canWrite(root) && canWrite(file) && canWrite(root / packFolderName);
    if (!writable && access != Access::Read) {
        refuse("The workspace %1 is read-only. Make it writable, or choose another with --workspace.", root);
    }

    Catalog::Mode mode = Catalog::Mode::ReadWrite;
    if (!present && access != Access::Create) {
        mode = Catalog::Mode::Memory;
    } else if (!writable) {
        mode = espalier::exists(file.string() + "-wal") ? Catalog::Mode::ReadOnly : Catalog::Mode::Frozen;
    } else if (!present) {
        makeFolders(root);
    }

    // Switching a new database to WAL does not wait for locks, so processes take turns here.
    const Descriptor turn = lockOpening(root);
    if (mode == Catalog::Mode::ReadWrite) {
        spendingReserve(root, [&] {
            Catalog catalog(file, mode);
            if (formatVersion(catalog, file) == 0) {
                requireNoPacks(root);
            }
            migrate(catalog, file);
        });
        makeFolders(root);
    }

    const int flags = O_RDONLY | O_CLOEXEC | (mode == Catalog::Mode::ReadWrite ? O_CREAT : 0);
    const std::shared_ptr<const Shared> shared(
        new Shared{root, files, mode, Descriptor(open((root / ownersName).c_str(), flags, 0666))});
    struct flock lock = lockFor(shared->owner, F_RDLCK);
    if (mode == Catalog::Mode::ReadWrite &&
        (!shared->owners || fcntl(shared->owners.get(), F_OFD_SETLK, &lock) != 0)) {
        failOnFile(errno, "%1 cannot be locked: %2. Keep the workspace on a local disk.", root / ownersName);
    }
    if (!present && mode == Catalog::Mode::ReadWrite) {
        files.syncFolder(root);
    }
    return shared;
}

Catalog Workspace::openCatalog(const Shared& shared) {
    const Path file = shared.root / catalogName;
    return spendingReserve(shared.root, [&] {
        Catalog catalog(file, shared.mode);
        if (shared.mode == Catalog::Mode::Memory) {
            migrate(catalog, file);
        } else if (formatVersion(catalog, file) != migrations().size()) {
            refuse("The workspace %1 has an older format, and cannot be upgraded while it is read-only.",
                   shared.root);
        }
        catalog.script("PRAGMA journal_size_limit = 4000000");
        return catalog;
    });
}

Workspace::Workspace(const Path& root, Access access, Files& files)
    : Workspace(prepare(fs::absolute(root), access, files)) {}

Workspace::Workspace(std::shared_ptr<const Shared> shared)
    : shared_(std::move(shared)), catalog_(openCatalog(*shared_)) {}

Workspace Workspace::connect() const {
    return Workspace(shared_);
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

const Path& Workspace::root() const {
    return shared_->root;
}

Files& Workspace::files() const {
    return shared_->files;
}

bool Workspace::writable() const {
    return shared_->mode == Catalog::Mode::ReadWrite;
}

const Id& Workspace::owner() const {
    return shared_->owner;
}

bool Workspace::isAlive(const Id& owner) const {
    return owner == shared_->owner || (!owner.empty() && isLocked(shared_->owners, lockFor(owner, F_WRLCK)));
}

bool Workspace::owns(const Path& path) const {
    std::error_code ignored;
    const Path inside = fs::weakly_canonical(fs::absolute(path, ignored), ignored)
                            .lexically_relative(fs::weakly_canonical(root(), ignored));
    const std::string first = inside.empty() ? "" : inside.begin()->string();
    return first == packFolderName || first == ownersName || first == reserveName ||
           first.starts_with(catalogName);
}

Descriptor Workspace::lockOpening(const Path& root) {
    Descriptor folder(open(root.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    flock(folder.get(), LOCK_EX);
    return folder;
}

bool Workspace::inUse(const Path& root) {
    struct flock everything = lockFor({}, F_WRLCK);
    everything.l_len = 0;
    return isLocked(Descriptor(open((root / ownersName).c_str(), O_RDONLY | O_CLOEXEC)), everything);
}

void Workspace::writeEvenIfFull(const std::function<void()>& work) {
    spendingReserve(root(), [&] { catalog_.write(Catalog::Durable::Yes, work); });
}

void Workspace::restoreReserve() const {
    fillReserve(root());
}

std::string hostName() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

} // namespace espalier
