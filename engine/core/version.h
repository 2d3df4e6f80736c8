#pragma once

#include <string_view>

namespace espalier {

std::string_view version();

/// Raise this when the same settings stop giving the same bits, and only then.
inline constexpr int numericsVersion = 1;

} // namespace espalier
