#include "engine/store/files.h"

#include "engine/core/error.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

namespace espalier::store {
namespace {

constexpr std::string_view cannotWrite = "%1 cannot be written: %2.";
constexpr std::string_view cannotRead = "%1 cannot be read: %2.";

class PosixWriteFile final : public WriteFile {
public:
    PosixWriteFile(Descriptor file, Path path) : file_(std::move(file)), path_(std::move(path)) {}

    void append(Bytes bytes) override {
        while (!bytes.empty()) {
            const ssize_t count = ::write(file_.get(), bytes.data(), bytes.size());
            if (count < 0 && errno != EINTR) {
                failOnFile(errno, cannotWrite, path_);
            }
            bytes = bytes.subspan(std::max<ssize_t>(count, 0));
            written_ += std::max<ssize_t>(count, 0);
        }
        // Starting the write-out early lets the disk work while the next chunks are hashed.
        if (written_ - started_ >= writeOutEvery) {
            sync_file_range(file_.get(), started_, written_ - started_, SYNC_FILE_RANGE_WRITE);
            started_ = written_;
        }
    }

    void sync() override {
        if (fdatasync(file_.get()) != 0) {
            failOnFile(errno, cannotWrite, path_);
        }
    }

private:
    static constexpr std::int64_t writeOutEvery = 4 << 20;

    Descriptor file_;
    Path path_;
    std::int64_t written_ = 0;
    std::int64_t started_ = 0;
};

class PosixReadFile final : public ReadFile {
public:
    PosixReadFile(Descriptor file, Path path) : file_(std::move(file)), path_(std::move(path)) {}

    [[nodiscard]] std::int64_t size() const override {
        struct stat status{};
        if (fstat(file_.get(), &status) != 0) {
            failOnFile(errno, cannotRead, path_);
        }
        return status.st_size;
    }

    void read(std::int64_t position, WritableBytes out) const override {
        while (!out.empty()) {
            const ssize_t count = pread(file_.get(), out.data(), out.size(), position);
            if (count == 0) {
                fail(Fault::Damage, "%1 is cut short", path_);
            }
            if (count < 0 && errno != EINTR) {
                failOnFile(errno, cannotRead, path_);
            }
            out = out.subspan(std::max<ssize_t>(count, 0));
            position += std::max<ssize_t>(count, 0);
        }
    }

private:
    Descriptor file_;
    Path path_;
};

class PosixFiles final : public Files {
public:
    std::unique_ptr<WriteFile> create(const Path& path) override {
        Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        if (!file) {
            failOnFile(errno, cannotWrite, path);
        }
        return std::make_unique<PosixWriteFile>(std::move(file), path);
    }

    std::unique_ptr<ReadFile> open(const Path& path) override {
        Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
        if (!file && errno != ENOENT) {
            failOnFile(errno, cannotRead, path);
        }
        return file ? std::make_unique<PosixReadFile>(std::move(file), path) : nullptr;
    }

    void rename(const Path& from, const Path& to, bool replace) override {
        int result = renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), replace ? 0 : RENAME_NOREPLACE);
        // Network file systems reject RENAME_NOREPLACE, so there the target is checked before a plain rename.
        if (result != 0 && errno == EINVAL && access(to.c_str(), F_OK) != 0) {
            result = std::rename(from.c_str(), to.c_str());
        }
        if (result != 0) {
            failOnFile(errno, cannotWrite, to);
        }
    }

    void syncFolder(const Path& folder) override {
        const Descriptor file(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
        // EINVAL: this file system has no way to sync a folder.
        if (!file || (fsync(file.get()) != 0 && errno != EINVAL)) {
            failOnFile(errno, cannotWrite, folder);
        }
    }

    bool remove(const Path& path) noexcept override { return unlink(path.c_str()) == 0 || errno == ENOENT; }
};

} // namespace

Files& Files::real() {
    static PosixFiles files;
    return files;
}

bool meansDiskFull(int errorNumber) {
    return errorNumber == ENOSPC || errorNumber == EDQUOT;
}

bool meansTooManyFiles(int errorNumber) {
    return errorNumber == EMFILE || errorNumber == ENFILE;
}

void requireFreeDescriptor() {
    if (const Descriptor file(::open("/", O_PATH | O_CLOEXEC)); !file && meansTooManyFiles(errno)) {
        failOnFile(errno, {}, {});
    }
}

void failOnFile(int errorNumber, std::string_view pattern, const Path& path) {
    if (rlimit limit{}; meansTooManyFiles(errorNumber) && getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        fail(Fault::Work,
             "There are too many open files: this process may have %1. Raise the limit with ulimit -n, or "
             "train fewer runs at once.",
             limit.rlim_cur);
    }
    if (meansDiskFull(errorNumber)) {
        fail(Fault::DiskFull, "The disk is full, so %1 cannot be written.", path);
    }
    fail(Fault::Work, pattern, path, std::generic_category().message(errorNumber));
}

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor::~Descriptor() {
    if (number_ >= 0) {
        close(number_);
    }
}

} // namespace espalier::store
