#pragma once

#include "engine/core/settings.h"

namespace espalier {

/// Returns [height, width, channels] bytes as a PPM file. One channel is grey, and three are red, green and
/// blue. With any other number, each channel adds a colour of its own.
std::string pictureFile(const Integers& shape, const std::uint8_t* pixels);

} // namespace espalier
