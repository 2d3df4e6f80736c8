#include "engine/core/picture_file.h"

#include <algorithm>
#include <array>

namespace espalier {

std::string pictureFile(const Integers& shape, const std::uint8_t* pixels) {
    using Colour = std::array<double, 3>;
    const std::vector<Colour> colours =
        shape[2] == 1   ? std::vector<Colour>{{1, 1, 1}}
        : shape[2] == 3 ? std::vector<Colour>{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
                        : std::vector<Colour>{{0.1, 0.4, 0.7}, {0.6, 0.5, 0.1}, {0.3, 0.1, 0}, {0, 0.3, 0.2}};
    std::string file = "P6 " + std::to_string(shape[1]) + " " + std::to_string(shape[0]) + " 255\n";
    // The colours repeat for more channels, and are dimmed so that their sum stays near white.
    const double dimming = std::max(static_cast<double>(shape[2]) / static_cast<double>(colours.size()), 1.0);
    for (std::int64_t pixel = 0; pixel < shape[0] * shape[1]; ++pixel, pixels += shape[2]) {
        for (std::size_t primary = 0; primary < 3; ++primary) {
            double sum = 0;
            for (std::int64_t channel = 0; channel < shape[2]; ++channel) {
                sum += colours[channel % colours.size()][primary] * pixels[channel];
            }
            file += static_cast<char>(static_cast<std::uint8_t>(std::min(sum / dimming, 255.0)));
        }
    }
    return file;
}

} // namespace espalier
