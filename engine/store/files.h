#pragma once

#include "engine/core/bytes.h"
#include "engine/core/path.h"

#include <memory>

namespace espalier::store {

/// A file being written. Its contents are durable after sync(), and its name after Files::syncFolder().
class WriteFile {
public:
    virtual ~WriteFile() = default;
    virtual void append(Bytes bytes) = 0;
    virtual void sync() = 0;
};

class ReadFile {
public:
    virtual ~ReadFile() = default;
    [[nodiscard]] virtual std::int64_t size() const = 0;

    /// Fills all of `out`; a file that ends before then is a Fault::Damage.
    virtual void read(std::int64_t position, WritableBytes out) const = 0;
};

/// All checkpoint data and exports pass through here, so that a test can fail a write or cut the
/// power. Failures are thrown as Error, with the path and the system's reason.
class Files {
public:
    virtual ~Files() = default;

    /// Fails if the file exists.
    virtual std::unique_ptr<WriteFile> create(const Path& path) = 0;

    /// Returns null if there is no such file.
    virtual std::unique_ptr<ReadFile> open(const Path& path) = 0;

    virtual void rename(const Path& from, const Path& to, bool replace) = 0;
    virtual void syncFolder(const Path& folder) = 0;

    /// Returns whether the file is gone. A file that stays only wastes space, so this does not throw.
    virtual bool remove(const Path& path) noexcept = 0;

    static Files& real();
};

bool meansDiskFull(int errorNumber);
bool meansTooManyFiles(int errorNumber);

/// Fails if this process can open no further file, for a caller whose library does not say why it has failed.
void requireFreeDescriptor();

/// Throws the Error for a system call that failed. In `pattern`, %1 is the path and %2 the reason.
[[noreturn]] void failOnFile(int errorNumber, std::string_view pattern, const Path& path);

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept;
    Descriptor& operator=(Descriptor&&) = delete;
    ~Descriptor();

    [[nodiscard]] int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }

private:
    int number_;
};

} // namespace espalier::store
