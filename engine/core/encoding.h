#pragma once

#include <string>
#include <string_view>

namespace espalier {

bool isUtf8(std::string_view text);

/// Returns a text file's contents as UTF-8 with "\n" line ends and no byte-order mark, whether it was saved
/// as UTF-8, UTF-16 or Windows-1252.
std::string decodeText(std::string_view file);

/// Does what decodeText() does, in place. A large file that is already UTF-8 needs no further memory.
/// `encoding` is a name that iconv knows, or is empty. Returns true if Windows-1252 had to be assumed.
bool decodeTextInPlace(std::string& file, const std::string& encoding = {});

bool isKnownEncoding(const std::string& encoding);

} // namespace espalier
