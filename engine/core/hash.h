#pragma once

#include "engine/core/bytes.h"

#include <array>
#include <compare>

namespace espalier {

/// XXH3-128, in its canonical byte order. It detects accidents; it is no defence against forgery.
struct Hash {
    std::array<std::byte, 16> bytes{};

    static Hash of(Bytes data);
    static Hash of(std::string_view data) { return of(bytesOf(data)); }

    [[nodiscard]] std::string hex() const { return espalier::hex(bytes); }

    auto operator<=>(const Hash&) const = default;
};

} // namespace espalier
