#include "engine/data/tables/names.h"

#include "engine/core/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>

namespace espalier::data {
namespace {

constexpr std::array<std::string_view, 9> spaces{" ",      "\t",     "\n",     "\u00A0", "\u2009",
                                                 "\u200B", "\u202F", "\u3000", "\uFEFF"};

bool isVisibleAscii(char c) {
    return c > ' ' && c < '\x7F';
}

std::size_t leadingSpace(std::string_view text) {
    if (text.empty() || isVisibleAscii(text.front())) {
        return 0;
    }
    const auto* found = std::ranges::find_if(spaces, [&](auto space) { return text.starts_with(space); });
    return found != spaces.end() ? found->size() : 0;
}

std::size_t trailingSpace(std::string_view text) {
    if (text.empty() || isVisibleAscii(text.back())) {
        return 0;
    }
    const auto* found = std::ranges::find_if(spaces, [&](auto space) { return text.ends_with(space); });
    return found != spaces.end() ? found->size() : 0;
}

std::string withSingleSpaces(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t space = leadingSpace(text);
        if (space == 0 || !result.ends_with(' ')) {
            result += space == 0 ? text.front() : ' ';
        }
        text.remove_prefix(std::max<std::size_t>(space, 1));
    }
    return result;
}

/// Maps full-width letters, which East Asian keyboards type, to ASCII.
utf8proc_int32_t narrowed(utf8proc_int32_t letter, void* /*unused*/) {
    return letter >= 0xFF01 && letter <= 0xFF5E ? letter - 0xFEE0 : letter;
}

std::string keyOf(std::string_view name, bool foldsCase) {
    std::string text = withSingleSpaces(stripped(name));
    if (text.ends_with('.') && text.find_first_not_of('.') != std::string::npos) {
        text.pop_back();
    }
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) {
        return foldsCase ? lowered(text) : text;
    }
    utf8proc_uint8_t* mapped = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
                            static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE |
                                                           (foldsCase ? UTF8PROC_CASEFOLD : 0)),
                            narrowed, nullptr);
    const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
    if (size < 0) { // A folder's name need not be UTF-8.
        return foldsCase ? lowered(text) : text;
    }
    return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
}

} // namespace

std::string_view stripped(std::string_view text) {
    while (const std::size_t size = leadingSpace(text)) {
        text.remove_prefix(size);
    }
    while (const std::size_t size = trailingSpace(text)) {
        text.remove_suffix(size);
    }
    return text;
}

std::string nameKey(std::string_view name) {
    return keyOf(name, true);
}

std::string casedKey(std::string_view name) {
    return keyOf(name, false);
}

std::vector<std::string> distinctKeys(const std::vector<std::string>& names) {
    std::vector<std::string> keys(names.size());
    std::ranges::transform(names, keys.begin(), nameKey);
    std::map<std::string, int> counts;
    for (const std::string& key : keys) {
        ++counts[key];
    }
    for (std::size_t i = 0; i < keys.size(); ++i) {
        keys[i] = counts[keys[i]] > 1 ? casedKey(names[i]) : keys[i];
    }
    return keys;
}

std::string excerpt(std::string_view text) {
    std::size_t end = std::min<std::size_t>(text.size(), 60);
    while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) {
        --end;
    }
    return withSingleSpaces(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

std::string someOf(const std::vector<std::string>& names) {
    constexpr std::size_t most = 20;
    std::vector<std::string> shown;
    for (std::size_t i = 0; i < std::min(names.size(), most); ++i) {
        shown.push_back(excerpt(names[i]));
    }
    return joined(shown) + (names.size() > most ? ", …" : "");
}

} // namespace espalier::data
