#include "engine/history/db/catalog_file.h"

#include "engine/core/hash.h"
#include "engine/process/suspension.h"

#include <sqlite3.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

namespace espalier::history {
namespace {

constexpr int headerBytes = 100;
constexpr int reserveField = 20;
constexpr unsigned wholeFile =
    1U << SQLITE_SHM_NLOCK; ///< Among the exclusive locks, that on the database itself.

/// What this layer adds to an open database. The file's methods point to the first member.
struct Layer {
    sqlite3_io_methods methods;
    const sqlite3_io_methods* inner;
    const char* name;
    bool sealed;
    bool mends;
    std::set<sqlite3_int64> beyondMending = {}; ///< The positions of pages that have been searched in vain.
    unsigned locks = 0;
    std::optional<process::SuspensionHold> hold = {};

    static Layer& of(sqlite3_file* file) {
        return *reinterpret_cast<Layer*>(const_cast<sqlite3_io_methods*>(file->pMethods));
    }

    /// `change` takes or releases the exclusive locks in `mask`.
    template <class Change>
    int changeLocks(unsigned mask, bool takes, Change change) {
        if (takes && !hold) {
            hold.emplace();
        }
        const int result = change();
        locks = !takes ? locks & ~mask : result == SQLITE_OK ? locks | mask : locks;
        if (locks == 0) {
            hold.reset();
        }
        return result;
    }
};

bool isPage(int size, sqlite3_int64 position) {
    return size >= 512 && std::has_single_bit(static_cast<unsigned>(size)) && position % size == 0;
}

/// The header is left out, so that a newer format is still recognized as such.
std::uint64_t checksumOf(Bytes page, sqlite3_int64 position) {
    const Hash hash =
        Hash::of(page.first(page.size() - pageChecksumBytes).subspan(position == 0 ? headerBytes : 0));
    std::uint64_t checksum = 0;
    std::memcpy(&checksum, hash.bytes.data(), sizeof checksum);
    return checksum ^ static_cast<std::uint64_t>(position);
}

bool isIntact(Bytes page, sqlite3_int64 position) {
    const std::uint64_t checksum = checksumOf(page, position);
    return std::memcmp(&checksum, page.last(pageChecksumBytes).data(), sizeof checksum) == 0;
}

bool mendOneBit(WritableBytes page, sqlite3_int64 position) {
    for (std::size_t bit = 0; bit < page.size() * 8; ++bit) {
        page[bit / 8] ^= std::byte{1} << bit % 8;
        if (isIntact(page, position)) {
            return true;
        }
        page[bit / 8] ^= std::byte{1} << bit % 8;
    }
    return false;
}

int read(sqlite3_file* file, void* out, int size, sqlite3_int64 position) {
    Layer& layer = Layer::of(file);
    const WritableBytes bytes(static_cast<std::byte*>(out), size);
    // The first page is read before any lock is taken, so another process may be in the middle of writing it.
    for (int attempts = position == 0 && !layer.mends ? 5 : 1; attempts > 0; --attempts) {
        const int result = layer.inner->xRead(file, out, size, position);
        layer.sealed |=
            position == 0 && size >= headerBytes && bytes[reserveField] == std::byte{pageChecksumBytes};
        if (result != SQLITE_OK || !layer.sealed || !isPage(size, position) || isIntact(bytes, position)) {
            return result;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(attempts - 1));
    }
    if (layer.mends && !layer.beyondMending.contains(position)) {
        if (mendOneBit(bytes, position)) {
            return SQLITE_OK;
        }
        layer.beyondMending.insert(position);
    }
    return SQLITE_CORRUPT;
}

int write(sqlite3_file* file, const void* data, int size, sqlite3_int64 position) {
    Layer& layer = Layer::of(file);
    const Bytes bytes(static_cast<const std::byte*>(data), size);
    layer.sealed |=
        position == 0 && size >= headerBytes && bytes[reserveField] == std::byte{pageChecksumBytes};
    if (!layer.sealed || !isPage(size, position)) {
        return layer.inner->xWrite(file, data, size, position);
    }
    thread_local std::array<std::byte, 1 << 16> page;
    const std::uint64_t checksum = checksumOf(bytes, position);
    std::memcpy(page.data(), data, size);
    std::memcpy(&page.at(size - pageChecksumBytes), &checksum, sizeof checksum);
    return layer.inner->xWrite(file, page.data(), size, position);
}

sqlite3_io_methods layered(sqlite3_io_methods methods) {
    methods.iVersion = std::min(methods.iVersion, 2); // Later versions can map the file into memory.
    methods.xRead = read;
    methods.xWrite = write;
#ifdef SQLITE_IOCAP_SUBPAGE_READ
    methods.xDeviceCharacteristics = [](sqlite3_file* file) {
        return Layer::of(file).inner->xDeviceCharacteristics(file) & ~SQLITE_IOCAP_SUBPAGE_READ;
    };
#endif
    methods.xLock = [](sqlite3_file* file, int level) {
        Layer& layer = Layer::of(file);
        return layer.changeLocks(level > SQLITE_LOCK_SHARED ? wholeFile : 0, true,
                                 [&] { return layer.inner->xLock(file, level); });
    };
    methods.xUnlock = [](sqlite3_file* file, int level) {
        Layer& layer = Layer::of(file);
        return layer.changeLocks(wholeFile, false, [&] { return layer.inner->xUnlock(file, level); });
    };
    methods.xShmLock = [](sqlite3_file* file, int first, int count, int flags) {
        Layer& layer = Layer::of(file);
        const unsigned mask = (flags & SQLITE_SHM_EXCLUSIVE) != 0 ? ((1U << count) - 1) << first : 0;
        return layer.changeLocks(mask, (flags & SQLITE_SHM_LOCK) != 0,
                                 [&] { return layer.inner->xShmLock(file, first, count, flags); });
    };
    methods.xShmUnmap = [](sqlite3_file* file, int removes) {
        // SQLite would remove the file by the name under which this process first opened it. If the workspace
        // has moved since, that is another workspace's file.
        Layer& layer = Layer::of(file);
        const int result =
            layer.changeLocks(wholeFile - 1, false, [&] { return layer.inner->xShmUnmap(file, 0); });
        if (removes != 0) {
            unlink((std::string(layer.name) + "-shm").c_str());
        }
        return result;
    };
    methods.xClose = [](sqlite3_file* file) {
        const std::unique_ptr<Layer> layer(&Layer::of(file));
        file->pMethods = layer->inner;
        return layer->inner->xClose(file);
    };
    return methods;
}

struct Vfs {
    sqlite3_vfs own;
    sqlite3_vfs* inner;
    std::string name;
};

int open(sqlite3_vfs* self, const char* name, sqlite3_file* file, int flags, int* outFlags) {
    sqlite3_vfs* inner = static_cast<Vfs*>(self->pAppData)->inner;
    const int result = inner->xOpen(inner, name, file, flags, outFlags);
    if (result == SQLITE_OK && name != nullptr && (flags & SQLITE_OPEN_MAIN_DB) != 0) {
        const auto* layer =
            new Layer{layered(*file->pMethods), file->pMethods, name,
                      sqlite3_uri_boolean(name, "seal", 0) != 0, sqlite3_uri_boolean(name, "mend", 0) != 0};
        file->pMethods = &layer->methods;
    }
    return result;
}

} // namespace

const char* catalogVfs() {
    static std::mutex mutex;
    static auto& byInner = *new std::map<sqlite3_vfs*, Vfs>; // SQLite refers to these until the process ends.
    const std::scoped_lock lock(mutex);
    sqlite3_vfs* inner = sqlite3_vfs_find(nullptr);
    const auto [entry, added] =
        byInner.try_emplace(inner, Vfs{*inner, inner, std::string("espalier-") + inner->zName});
    Vfs& vfs = entry->second;
    if (added) {
        vfs.own.zName = vfs.name.c_str();
        vfs.own.pAppData = &vfs;
        vfs.own.xOpen = open;
        sqlite3_vfs_register(&vfs.own, 0);
    }
    return vfs.own.zName;
}

} // namespace espalier::history
