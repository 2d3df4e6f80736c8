#include "engine/core/bytes.h"

#include "engine/core/error.h"

namespace espalier {

std::string hex(Bytes bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const std::byte byte : bytes) {
        text += digits[std::to_integer<std::size_t>(byte) / 16];
        text += digits[std::to_integer<std::size_t>(byte) % 16];
    }
    return text;
}

std::string_view ByteReader::takeRaw(std::size_t size) {
    if (size > rest_.size()) {
        fail(Fault::Damage, "a record ends too early");
    }
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
}

} // namespace espalier
