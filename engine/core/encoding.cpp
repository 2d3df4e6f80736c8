#include "engine/core/encoding.h"

#include "engine/core/error.h"

#include <iconv.h>

#include <cstdint>
#include <optional>

namespace espalier {
namespace {

std::optional<std::string> convert(std::string_view text, const char* from, const char* to) {
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    std::string input(text);
    std::string output(text.size() * 4, '\0');
    char* in = input.data();
    char* out = output.data();
    std::size_t inLeft = input.size();
    std::size_t outLeft = output.size();
    iconv(converter, &in, &inLeft, &out, &outLeft);
    iconv_close(converter);
    output.resize(output.size() - outLeft);
    return inLeft == 0 ? std::optional(output) : std::nullopt;
}

const char* encodingOf(std::string_view file) {
    if (file.starts_with("\xFF\xFE") || (file.size() > 1 && file[0] != 0 && file[1] == 0)) {
        return "UTF-16LE";
    }
    if (file.starts_with("\xFE\xFF") || (file.size() > 1 && file[0] == 0 && file[1] != 0)) {
        return "UTF-16BE";
    }
    return isUtf8(file) ? "UTF-8" : "WINDOWS-1252";
}

} // namespace

bool isUtf8(std::string_view text) {
    // WCHAR_T is built into the C library, so this works where no conversion modules are installed.
    return convert(text, "UTF-8", "WCHAR_T").has_value();
}

std::string decodeText(std::string_view file) {
    const std::optional<std::string> converted = convert(file, encodingOf(file), "UTF-8");
    if (!converted || converted->find('\0') != std::string::npos) {
        refuse("it is not text in UTF-8, UTF-16 or Windows-1252");
    }
    std::string_view text = *converted;
    while (text.starts_with("\xEF\xBB\xBF")) {
        text.remove_prefix(3);
    }
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\r') {
            result += text[i];
        } else if (!text.substr(i).starts_with("\r\n")) {
            result += '\n';
        }
    }
    return result;
}

} // namespace espalier
