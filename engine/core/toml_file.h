#pragma once

#include "engine/core/recipe.h"

// Some of the parser's assertions fail on a mere typing error, such as [=a], which it goes on to report
// properly.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

// Reading the user's TOML files. A refusal names the file and the line.
namespace espalier {

std::string readTomlFile(const std::string& path);
toml::table parseToml(std::string_view file, const std::string& source);

/// Formats a position as "file, line 3".
std::string placeIn(const std::string& source, std::int64_t line);

Value valueIn(const toml::node& node, const std::string& key, const std::string& source);

/// Adds all of the table's values to `recipe` by dotted key, with their line numbers.
void flattenInto(Recipe& recipe, const toml::table& table, const std::string& prefix = {});

} // namespace espalier
