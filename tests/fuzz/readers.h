#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace espalier::test {

/// Feeds one input to a reader, and returns whether it was accepted. Anything but that or an Error is a bug.
///
/// The first byte picks the form of the rest. Where a format has checksums, the input gets valid ones here,
/// so that mutations pass them.
///
/// | byte | form |
/// | m | a manifest |
/// | b | a bundle, as a file |
/// | c, s | the chunks of a bundle and of a script's bundle, each as kind, length and bytes |
/// | e | the records of TensorBoard's event file, each as length and bytes |
/// | o, u, r | the contents of a job's order, update and requests |
/// | f | a filter |
/// | t | a recipe |
bool readAnything(std::string_view input);

/// One valid input of each form.
std::vector<std::string> validInputs();

} // namespace espalier::test
