#pragma once

#include <string>
#include <vector>

namespace espalier::script {

/// Whether two runs of the same steps must log the same values under this key. Times, speeds and the use of
/// memory need not be the same, nor does what one of the shell's patterns in `excepted` matches.
bool mustRepeat(const std::string& key, const std::vector<std::string>& excepted);

} // namespace espalier::script
