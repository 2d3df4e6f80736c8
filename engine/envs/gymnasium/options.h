#pragma once

#include <string>
#include <vector>

namespace espalier::envs {

/// Splits env.options into words of the form name=value, whose values are Python literals or plain text.
/// Spaces or commas separate the options, except within quotes and brackets.
std::vector<std::string> optionWords(const std::string& options);

} // namespace espalier::envs
