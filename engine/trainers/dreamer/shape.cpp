#include "engine/trainers/dreamer/shape.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/nn/network_shape.h"

namespace espalier::trainers::dreamer {
namespace {

/// The paper derives all sizes from the width of the hidden layers.
struct Size {
    const char* name;
    std::int64_t units;
    std::int64_t recurrent = 8 * units;
    std::int64_t classes = units / 16;
    std::int64_t depth = units / 16; ///< The convolutions have multiples of this many channels.
    std::int64_t latents = 32;
    std::int64_t layers = 3;
};

constexpr std::array<Size, 8> sizes = {{{"tiny", 48, 128, 8, 4, 8, 2},
                                        {"1M", 64},
                                        {"12M", 256},
                                        {"25M", 384},
                                        {"50M", 512},
                                        {"100M", 768},
                                        {"200M", 1024},
                                        {"400M", 1536}}};

/// The paper's four convolutions, or the last of them for a picture that is down to a few pixels sooner.
Integers usualChannels(const Integers& picture, std::int64_t depth) {
    const Integers all = {2 * depth, 3 * depth, 4 * depth, 4 * depth};
    std::int64_t count = 1;
    while (count < std::ssize(all) && std::min(picture[0], picture[1]) >> count > 5) {
        ++count;
    }
    return {all.end() - count, all.end()};
}

} // namespace

Shape::Shape(const Settings& settings)
    : spec(envs::environmentSpec(settings)), bins(settings.integer("model.bins")),
      kernel(settings.integer("model.kernel")) {
    const Size& size = *std::ranges::find(sizes, settings.text("model.size"), &Size::name);
    const auto chosen = [&](const char* key, std::int64_t usual) {
        return settings.integer(key) > 0 ? settings.integer(key) : usual;
    };
    units = chosen("model.units", size.units);
    layers = chosen("model.layers", size.layers);
    recurrent = chosen("model.recurrent_units", size.recurrent);
    latents = chosen("model.latents", size.latents);
    classes = chosen("model.classes", size.classes);
    if (spec.pictures) {
        channels = settings.integers("model.channels");
        channels = channels.empty() ? usualChannels(spec.rawShape, size.depth) : channels;
    }
}

Integers Shape::pictureAfter(std::size_t convolutions) const {
    Integers picture = spec.rawShape;
    for (std::size_t i = 0; i < convolutions; ++i) {
        picture = {(picture[0] + 1) / 2, (picture[1] + 1) / 2, channels[i]};
    }
    return picture;
}

std::int64_t Shape::embedding() const {
    return (spec.pictures ? nn::elementCount(pictureAfter(channels.size())) : 0) +
           (numbers() > 0 ? units : 0);
}

std::vector<Setting> shapeSettings() {
    using namespace declare;
    std::vector<std::string> names;
    std::ranges::transform(sizes, std::back_inserter(names), &Size::name);
    const auto bySize = [](Setting setting) {
        setting.fallbackName = "auto";
        return fixed(std::move(setting));
    };
    return {prominent(fixed(choice("model.size", "Size", names,
                                   "tiny trains on a CPU. The others are the paper's sizes, named by their "
                                   "weights for pictures of 64 × 64."))),
            bySize(whole("model.units", "Hidden units", 0, 0, 1e5,
                         "The width of each hidden layer; 0 takes that of model.size.")),
            bySize(whole("model.layers", "Hidden layers", 0, 0, 64,
                         "The layers of the actor, the critic, and the encoder and decoder of numbers; 0 "
                         "takes those of model.size.")),
            bySize(whole("model.recurrent_units", "Recurrent units", 0, 0, 1e6,
                         "The size of the recurrent state, a multiple of 8; 0 takes that of model.size.")),
            bySize(whole("model.latents", "Latents", 0, 0, 4096,
                         "The categorical variables of the stochastic state; 0 takes those of model.size.")),
            bySize(whole("model.classes", "Classes", 0, 0, 2048,
                         "The classes of each latent; 0 takes those of model.size.")),
            widths("model.channels", "Convolutions", {},
                   "For pictures, the channels of each convolution, which halves their sides; if empty, "
                   "those of model.size."),
            fixed(whole("model.kernel", "Kernel size", 5, 1, 15,
                        "The side of each convolution's kernel, an odd number.")),
            fixed(whole("model.bins", "Bins", 255, 3, 4095,
                        "The values over which rewards and returns are predicted, an odd number."))};
}

void checkShape(const Settings& settings) {
    const Shape shape(settings);
    for (const char* key : {"model.kernel", "model.bins"}) {
        if (settings.integer(key) % 2 == 0) {
            throwInvalidField(key, "%1 must be an odd number, not %2.", key, settings.integer(key));
        }
    }
    if (shape.recurrent % Shape::blocks != 0) {
        throwInvalidField("model.recurrent_units", "model.recurrent_units must be a multiple of %1, not %2.",
                          Shape::blocks, shape.recurrent);
    }
    if (!shape.channels.empty() && shape.channels.back() % Shape::blocks != 0) {
        throwInvalidField("model.channels", "The last of model.channels must be a multiple of %1, not %2.",
                          Shape::blocks, shape.channels.back());
    }
}

} // namespace espalier::trainers::dreamer
