#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace espalier::test {

/// Feeds one input to a reader, and returns whether it was accepted. Anything but that or an Error is a bug.
///
/// The first byte picks the form of the rest: 'm' a manifest, 'b' a bundle, and otherwise a bundle's
/// chunks as kind, length and bytes, which get valid headers here so that mutations pass the hashes.
bool readAnything(std::string_view input);

/// One valid input of each form.
std::vector<std::string> validInputs();

} // namespace espalier::test
