#pragma once

#include "engine/store/files.h"

#include <vector>

namespace espalier::data {

inline constexpr std::int64_t maxPicturePixels = 200'000'000;

/// A decoded picture. Its pixels are stored row by row, with one channel or three.
struct Picture {
    int height = 0;
    int width = 0;
    int channels = 1;
    std::vector<std::uint8_t> pixels;

    int deepestGrey = -1;    ///< The greatest value of a grey picture with 16 bits; else -1.
    std::string corrected{}; ///< As in Examples.
};

/// How the values of a grey picture with 16 bits become bytes.
enum class DeepGrey : bool { Scaled, Clipped };

/// Reads a PNG, JPEG, WebP or BMP file, whatever its extension, to the values that Pillow gives. Transparent
/// parts become white.
Picture readPicture(const Path& path, DeepGrey deepGrey = DeepGrey::Scaled);

/// Scales the picture to a square of `side` pixels, without keeping its proportions.
Picture scaled(Picture picture, int side);

/// Repeats each grey value three times.
void makeColour(std::vector<std::uint8_t>& pixels);

} // namespace espalier::data
