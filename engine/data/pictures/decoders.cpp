#include "engine/data/pictures/decoders.h"

#include "engine/data/reading.h"

#include <png.h>
#include <stb/stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>

// libjpeg's headers need <cstdio>, and this order.
#include <jpeglib.h>

#include <jerror.h>

// libpng and libjpeg report an error by calling a function that must not return. Here it throws.
namespace espalier::data {
namespace {

constexpr int mostScans = 500;

[[noreturn]] void refusePicture(const Path& path, const char* cause) {
    throwInvalidField("data.path", "%1 cannot be read as a picture: %2. Replace or remove it.", path, cause);
}

Picture blank(const Path& path, std::int64_t height, std::int64_t width, int channels) {
    if (height * width > maxPicturePixels) {
        throwInvalidField("data.path", "%1 has %2 × %3 pixels, and the limit is %4 in all.", path, width,
                          height, maxPicturePixels);
    }
    return {static_cast<int>(height), static_cast<int>(width), channels,
            std::vector<std::uint8_t>(height * width * channels)};
}

/// Removes the last channel, after `mix` has applied it to each of the others.
template <class Mix>
void mergeLastChannel(Picture& picture, Mix mix) {
    const std::size_t step = picture.channels--;
    std::size_t end = 0;
    for (std::size_t at = 0; at < picture.pixels.size(); at += step) {
        const int last = picture.pixels[at + step - 1];
        for (int channel = 0; channel < picture.channels; ++channel) {
            picture.pixels[end++] = static_cast<std::uint8_t>(mix(picture.pixels[at + channel], last));
        }
    }
    picture.pixels.resize(end);
}

void layOnWhite(Picture& picture) {
    if (picture.channels % 2 == 0) {
        mergeLastChannel(picture,
                         [](int value, int alpha) { return 255 - ((255 - value) * alpha + 127) / 255; });
    }
}

struct PngDecoder {
    PngDecoder(const Path& from, std::string_view file) : path(from), rest(file) {
        if (info == nullptr) {
            throw std::bad_alloc();
        }
        png_set_read_fn(png, this, [](png_structp self, png_bytep out, std::size_t size) {
            std::string_view& left = static_cast<PngDecoder*>(png_get_io_ptr(self))->rest;
            if (size > left.size()) {
                png_error(self, i18n("it is cut short").c_str());
            }
            std::memcpy(out, left.data(), size);
            left.remove_prefix(size);
        });
    }
    PngDecoder(PngDecoder&&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png, &info, nullptr); }

    const Path& path;
    std::string_view rest;
    png_structp png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, this,
        [](png_structp self, const char* cause) {
            refusePicture(static_cast<PngDecoder*>(png_get_error_ptr(self))->path, cause);
        },
        [](png_structp, const char*) {});
    png_infop info = png_create_info_struct(png);
};

/// The picture holds grey values of two bytes, each perhaps with an alpha. They become single bytes.
void narrow(Picture& picture, DeepGrey deepGrey) {
    picture.channels /= 2;
    const std::size_t count = picture.pixels.size() / 2;
    for (std::size_t i = 0; i < count; ++i) {
        const int value = picture.pixels[2 * i] * 256 + picture.pixels[2 * i + 1];
        const bool isGrey = i % picture.channels == 0;
        picture.deepestGrey = std::max(picture.deepestGrey, isGrey ? value : 0);
        picture.pixels[i] =
            isGrey && deepGrey == DeepGrey::Clipped ? std::min(value, 255) : (value + 128) / 257;
    }
    picture.pixels.resize(count);
}

struct JpegDecoder : jpeg_decompress_struct {
    explicit JpegDecoder(const Path& from) : jpeg_decompress_struct(), path(from) {
        err = jpeg_std_error(&errors);
        client_data = this;
        errors.error_exit = refuse;
        errors.emit_message = [](j_common_ptr self, int level) {
            // After these warnings, a part of the picture is made up. The others concern only the markers.
            constexpr std::array harmful{JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_MUST_RESYNC,
                                         JWRN_ARITH_BAD_CODE};
            if (level < 0 && std::ranges::count(harmful, self->err->msg_code) > 0) {
                refuse(self);
            }
        };
        jpeg_create_decompress(this);
        progress = &monitor;
        monitor.progress_monitor = [](j_common_ptr self) {
            if (const auto* decoder = static_cast<JpegDecoder*>(self->client_data);
                decoder->input_scan_number > mostScans) {
                refusePicture(decoder->path, i18n("it has more than %1 scans", mostScans).c_str());
            }
        };
    }
    JpegDecoder(JpegDecoder&&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(this); }

    static void refuse(j_common_ptr self) {
        std::array<char, JMSG_LENGTH_MAX> cause{};
        self->err->format_message(self, cause.data());
        refusePicture(static_cast<JpegDecoder*>(self->client_data)->path, cause.data());
    }

    const Path& path;
    jpeg_error_mgr errors{};
    jpeg_progress_mgr monitor{};
};

const std::uint8_t* bytesIn(std::string_view file) {
    return reinterpret_cast<const std::uint8_t*>(file.data());
}

} // namespace

Picture decodePng(const Path& path, std::string_view file, DeepGrey deepGrey) {
    const PngDecoder decoder(path, file);
    png_structp png = decoder.png;
    png_read_info(png, decoder.info);
    const bool deep = png_get_bit_depth(png, decoder.info) == 16;
    const bool deepAndGrey = deep && png_get_color_type(png, decoder.info) == PNG_COLOR_TYPE_GRAY;
    png_fixed_point gamma = 0;
    const bool hasGamma = png_get_gAMA_fixed(png, decoder.info, &gamma) != 0;
    png_set_expand(png);
    if (!deepAndGrey) {
        png_set_strip_16(png);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, decoder.info);
    Picture picture =
        blank(path, png_get_image_height(png, decoder.info), png_get_image_width(png, decoder.info),
              png_get_channels(png, decoder.info) * (deepAndGrey ? 2 : 1));
    const std::size_t rowBytes = png_get_rowbytes(png, decoder.info);
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t at = 0; at < picture.pixels.size(); at += rowBytes) {
            png_read_row(png, &picture.pixels[at], nullptr);
        }
    }
    if (deepAndGrey) {
        narrow(picture, deepGrey);
    }
    layOnWhite(picture);
    picture.corrected = deep       ? i18n("it changed the values of PNG files with 16 bits")
                        : hasGamma ? i18n("it applied the gamma of PNG files")
                                   : "";
    return picture;
}

Picture decodeJpeg(const Path& path, std::string_view file) {
    JpegDecoder decoder(path);
    jpeg_mem_src(&decoder, bytesIn(file), file.size());
    jpeg_read_header(&decoder, TRUE);
    jpeg_calc_output_dimensions(&decoder);
    Picture picture = blank(path, decoder.output_height, decoder.output_width, decoder.output_components);
    if (decoder.out_color_space == JCS_UNKNOWN) {
        refusePicture(path, i18n("its colour space is unknown").c_str());
    }
    jpeg_start_decompress(&decoder);
    while (decoder.output_scanline < decoder.output_height) {
        JSAMPROW row =
            &picture.pixels[std::size_t{decoder.output_scanline} * picture.width * picture.channels];
        jpeg_read_scanlines(&decoder, &row, 1);
    }
    jpeg_finish_decompress(&decoder);
    if (decoder.out_color_space == JCS_CMYK) { // Its values are stored inverted.
        mergeLastChannel(picture, [](int ink, int black) { return (ink * black + 127) / 255; });
    }
    return picture;
}

Picture decodeWebp(const Path& path, std::string_view file) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(bytesIn(file), file.size(), &features) == VP8_STATUS_OK) {
        if (features.has_animation != 0) {
            refusePicture(path, i18n("it is an animation").c_str());
        }
        Picture picture = blank(path, features.height, features.width, 4);
        if (WebPDecodeRGBAInto(bytesIn(file), file.size(), picture.pixels.data(), picture.pixels.size(),
                               4 * picture.width) != nullptr) {
            layOnWhite(picture);
            return picture;
        }
    }
    refusePicture(path, i18n("it is damaged or cut short").c_str());
}

Picture decodeBmp(const Path& path, std::string_view file) {
    // stb_image makes up what a file lacks, so these functions note whether it reads past the end.
    struct Input {
        std::string_view rest;
        bool exhausted = false;
    } input{file};
    const stbi_io_callbacks callbacks{
        [](void* user, char* out, int size) {
            Input& in = *static_cast<Input*>(user);
            const std::size_t count = in.rest.copy(out, size);
            in.rest.remove_prefix(count);
            in.exhausted |= count == 0;
            return static_cast<int>(count);
        },
        [](void* user, int size) {
            std::string_view& rest = static_cast<Input*>(user)->rest;
            rest.remove_prefix(std::min<std::size_t>(std::max(size, 0), rest.size()));
        },
        [](void* user) { return static_cast<Input*>(user)->rest.empty() ? 1 : 0; }};
    const auto refuse = [&] {
        refusePicture(path, i18n("it is damaged, cut short, or compressed by run lengths").c_str());
    };
    constexpr std::size_t depthAt = 28; // The bits of a pixel, and then the kind of compression.
    int width = 0;
    int height = 0;
    int channels = 0;
    if (file.size() < depthAt + 6 ||
        stbi_info_from_memory(bytesIn(file), static_cast<int>(file.size()), &width, &height, &channels) ==
            0 ||
        width <= 0 || height == 0 || std::abs(std::int64_t{height}) * width > 8 * std::ssize(file)) {
        refuse();
    }
    ByteReader header(file.substr(depthAt));
    const bool hasPalette = header.take<std::uint16_t>() <= 8;
    // Without bit fields, a pixel's fourth byte is padding.
    Picture picture = blank(path, std::abs(height), width, header.take<std::uint32_t>() == 0 ? 3 : channels);
    const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
        stbi_load_from_callbacks(&callbacks, &input, &width, &height, &channels, picture.channels),
        stbi_image_free);
    if (!pixels || input.exhausted) {
        refuse();
    }
    std::copy_n(pixels.get(), picture.pixels.size(), picture.pixels.begin());
    layOnWhite(picture);
    bool grey = hasPalette;
    for (std::size_t at = 0; grey && at < picture.pixels.size(); ++at) {
        grey = picture.pixels[at] == picture.pixels[at - at % 3];
    }
    while (grey && picture.channels > 1) {
        mergeLastChannel(picture, [](int value, int /*same*/) { return value; });
    }
    return picture;
}

} // namespace espalier::data
