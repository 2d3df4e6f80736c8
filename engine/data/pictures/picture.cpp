#include "engine/data/pictures/picture.h"

#include "engine/data/pictures/decoders.h"
#include "engine/data/reading.h"

// The scaler is compiled here, because an assertion in the packaged library aborts for sizes that it scales
// rightly, such as 91 to 64.
#define STBIR_ASSERT(condition) static_cast<void>(condition)
#define STB_IMAGE_RESIZE_STATIC
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb/stb_image_resize.h>

namespace espalier::data {
namespace {

constexpr std::int64_t maxFileBytes = 1'000'000'000;

} // namespace

Picture readPicture(const Path& path, DeepGrey deepGrey) {
    if (const std::int64_t size = fileSize(path); size > maxFileBytes) {
        throwInvalidField("data.path", "%1 is %2, and the limit for a picture is %3.", path, byteSize(size),
                          byteSize(maxFileBytes));
    }
    const std::string file = fileStart(path, maxFileBytes);
    if (file.starts_with("\x89PNG")) {
        return decodePng(path, file, deepGrey);
    }
    if (file.starts_with("\xFF\xD8")) {
        return decodeJpeg(path, file);
    }
    if (file.starts_with("RIFF") && file.find("WEBP") == 8) {
        return decodeWebp(path, file);
    }
    if (file.starts_with("BM")) {
        return decodeBmp(path, file);
    }
    throwInvalidField("data.path", "%1 is not a PNG, JPEG, WebP or BMP picture. Convert or remove it.", path);
}

Picture scaled(Picture picture, int side) {
    if (picture.height == side && picture.width == side) {
        return picture;
    }
    Picture result{side, side, picture.channels};
    result.pixels.resize(static_cast<std::size_t>(side) * side * picture.channels);
    if (stbir_resize_uint8_generic(picture.pixels.data(), picture.width, picture.height, 0,
                                   result.pixels.data(), side, side, 0, picture.channels,
                                   STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP, STBIR_FILTER_TRIANGLE,
                                   STBIR_COLORSPACE_LINEAR, nullptr) == 0) {
        throw std::bad_alloc();
    }
    return result;
}

void makeColour(std::vector<std::uint8_t>& pixels) {
    pixels.resize(pixels.size() * 3);
    for (std::size_t i = pixels.size(); i-- > 0;) {
        pixels[i] = pixels[i / 3];
    }
}

} // namespace espalier::data
