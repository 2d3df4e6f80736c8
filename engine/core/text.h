#pragma once

#include "engine/core/numbers.h"

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace espalier {

/// Makes all later messages go through `translate`, which must be safe to call from any thread.
void setTranslator(std::string (*translate)(std::string_view english));
std::string translated(std::string_view english);

/// Replaces %1 to %9 in one pass, so an argument that holds "%1" stays as it is.
std::string substitute(std::string_view pattern, std::initializer_list<std::string> args);

/// Builds a message for a person. Whole numbers are grouped: 200,192.
template <class... Args>
std::string i18n(std::string_view pattern, const Args&... args) {
    [[maybe_unused]] const auto word = []<class T>(const T& value) {
        if constexpr (std::integral<T>) {
            return groupedNumber(static_cast<std::int64_t>(value));
        } else if constexpr (std::floating_point<T>) {
            return shortNumber(value);
        } else {
            return std::string(value);
        }
    };
    return substitute(translated(pattern), {word(args)...});
}

std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);
std::string joined(const std::vector<std::string>& words, std::string_view separator = ", ");

/// Joins at most `most` words. If there are more, the last one counts the rest: a, b, +7.
std::string someOf(std::vector<std::string> words, std::size_t most);

/// Returns " Did you mean 'x'?" for the candidate nearest to `word`, or an empty string if none is close.
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

} // namespace espalier
