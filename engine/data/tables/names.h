#pragma once

#include <string>
#include <string_view>
#include <vector>

// The names of columns, categories and classes.
namespace espalier::data {

/// Returns `text` without the spaces around it, including non-breaking and zero-width ones.
std::string_view stripped(std::string_view text);

/// Returns a key that is the same for names that differ only in letter case, spaces, a full stop at the end,
/// the width of their letters, or how their accents are encoded.
std::string nameKey(std::string_view name);

/// As nameKey(), but names that differ in letter case get different keys.
std::string casedKey(std::string_view name);

/// The names' keys. Only the names that would otherwise share a key keep their letter case.
std::vector<std::string> distinctKeys(const std::vector<std::string>& names);

/// Shortens `text` for a message, and puts it on one line.
std::string excerpt(std::string_view text);

/// Lists the first few names, with commas between them.
std::string someOf(const std::vector<std::string>& names);

} // namespace espalier::data
