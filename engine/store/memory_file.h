#pragma once

#include "engine/core/bytes.h"
#include "engine/store/files.h"

#include <algorithm>

namespace espalier::store {

/// Bytes that are already in memory, for a reader of files.
class MemoryFile final : public ReadFile {
public:
    explicit MemoryFile(std::string bytes) : bytes_(std::move(bytes)) {}

    [[nodiscard]] std::int64_t size() const override { return std::ssize(bytes_); }

    void read(std::int64_t position, WritableBytes out) const override {
        ByteReader in(bytes_);
        in.takeRaw(position);
        std::ranges::copy(bytesOf(in.takeRaw(out.size())), out.begin());
    }

private:
    std::string bytes_;
};

} // namespace espalier::store
