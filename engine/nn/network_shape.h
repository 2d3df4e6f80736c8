#pragma once

#include "engine/nn/memory_shape.h"
#include "engine/store/array.h"

namespace espalier::nn {

/// What is known of a network without making one. Pictures pass through 3 × 3 convolutions with ReLU that
/// keep their size. Then, like any other input, they pass through the memory, if there is one, and linear
/// layers.
struct NetworkShape {
    std::string name;
    Integers input; ///< [size], or [height, width, channels] for a picture with values from 0 to 255.
    Integers hidden;
    std::int64_t outputs = 0;
    Integers channels = {};  ///< Each convolution's channels. Ignored unless the input is a picture.
    bool pools = false;      ///< Each convolution is followed by a 2 × 2 maximum, which rounds the size up.
    bool relu = true;        ///< If false, the linear layers' activation is tanh.
    std::int64_t extras = 0; ///< So many more numbers follow the input, and bypass the convolutions.
    Memory memory = {};

    [[nodiscard]] bool takesPictures() const { return input.size() == 3; }
    [[nodiscard]] std::size_t convolutionCount() const { return takesPictures() ? channels.size() : 0; }

    /// Layers are named as in a torch.nn.Sequential with an activation after each: name.0, name.2 and so on.
    [[nodiscard]] std::string linearName(std::size_t layer) const;
    [[nodiscard]] std::string convolutionName(std::size_t layer) const;

    [[nodiscard]] std::string memoryName() const { return name + ".memory"; }

    /// The numbers that leave the convolutions, with the extras.
    [[nodiscard]] std::int64_t featureCount() const;

    /// Returns the widths of the linear layers, from their input to the output.
    [[nodiscard]] Integers widths() const;

    /// Lists each layer's weight, and then its bias.
    [[nodiscard]] std::vector<store::ArrayInfo> arrays() const;

    [[nodiscard]] double weightCount() const;

    /// Estimates how many activations one input produces.
    [[nodiscard]] double activationCount() const;

    /// Adds the network to an export's graph, and returns its output. `x` has the input's shape, or is one
    /// row. A memory adds the input "state" and the output "next_state".
    std::string build(run::PolicyGraph& graph, std::string x) const;
};

std::vector<store::ArrayInfo> arraysOf(const std::vector<NetworkShape>& networks);

std::int64_t elementCount(const Integers& shape);

/// Declares an agent's model.channels.
Setting channelsSetting(Integers fallback);

} // namespace espalier::nn
