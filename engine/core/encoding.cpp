#include "engine/core/encoding.h"

#include "engine/core/error.h"

#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <memory>

namespace espalier {
namespace {

constexpr const char* western = "WINDOWS-1252";

/// Passes the converted text to `take` in pieces. Returns false if `text` is not in the encoding `from`.
template <class Take>
bool convert(std::string_view text, const char* from, const char* to, Take take) {
    iconv_t opened = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
        return false;
    }
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
    std::string piece(std::min<std::size_t>(text.size() * 4, 1 << 18), '\0');
    char* in = const_cast<char*>(text.data()); // iconv only reads it.
    for (std::size_t inLeft = text.size(); inLeft > 0;) {
        char* out = piece.data();
        std::size_t outLeft = piece.size();
        if (iconv(opened, &in, &inLeft, &out, &outLeft) == static_cast<std::size_t>(-1) && errno != E2BIG) {
            return false;
        }
        take(std::string_view(piece.data(), out));
    }
    return true;
}

/// Returns iconv's name for the file's encoding, or null for UTF-8.
const char* encodingOf(std::string_view file) {
    if (file.starts_with("\xFF\xFE") || (file.size() > 1 && file[0] != 0 && file[1] == 0)) {
        return "UTF-16LE";
    }
    if (file.starts_with("\xFE\xFF") || (file.size() > 1 && file[0] == 0 && file[1] != 0)) {
        return "UTF-16BE";
    }
    return isUtf8(file) ? nullptr : western;
}

bool toUtf8(std::string& file, const char* encoding) {
    if (encoding == nullptr) {
        return true;
    }
    std::string text;
    text.reserve(file.size() + file.size() / 8);
    const bool valid = convert(file, encoding, "UTF-8", [&](std::string_view piece) { text += piece; });
    file = std::move(text);
    return valid;
}

void unifyLineEnds(std::string& text) {
    std::size_t end = text.find('\r');
    if (end == std::string::npos) {
        return;
    }
    for (std::size_t at = end; at < text.size();) {
        const std::size_t next = std::min(text.find('\r', at + 1), text.size());
        text[at] = '\n';
        at += text[at + 1] == '\n' ? 1 : 0;
        std::memmove(&text[end], &text[at], next - at);
        end += next - at;
        at = next;
    }
    text.resize(end);
}

} // namespace

bool isUtf8(std::string_view text) {
    // WCHAR_T is built into the C library, so this works where no conversion modules are installed.
    return convert(text, "UTF-8", "WCHAR_T", [](std::string_view) {});
}

bool isKnownEncoding(const std::string& encoding) {
    // A suffix such as //IGNORE would let iconv drop what it cannot read.
    return !encoding.empty() && encoding.find('/') == std::string::npos &&
           convert({}, encoding.c_str(), "UTF-8", [](std::string_view) {});
}

bool decodeTextInPlace(std::string& file, const std::string& encoding) {
    const char* from = encoding.empty() ? encodingOf(file) : encoding.c_str();
    if (!toUtf8(file, from) || file.find('\0') != std::string::npos) {
        throwInvalid(encoding.empty() ? "it is not text in UTF-8, UTF-16 or Windows-1252"
                                      : "it is not text in %1",
                     encoding);
    }
    std::size_t marks = 0;
    while (std::string_view(file).substr(marks).starts_with("\xEF\xBB\xBF")) {
        marks += 3;
    }
    file.erase(0, marks);
    unifyLineEnds(file);
    return from == western;
}

std::string decodeText(std::string_view file) {
    std::string text(file);
    decodeTextInPlace(text);
    return text;
}

} // namespace espalier
