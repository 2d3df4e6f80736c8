#include "engine/trainers/dreamer/perception.h"

#include "engine/trainers/dreamer/distributions.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/max_pool2d.h>

namespace espalier::trainers::dreamer {
namespace {

at::Tensor kernelOf(const Scope& scope, const Shape& shape, std::int64_t inputs, std::int64_t outputs) {
    return scope.weight("weight", {outputs, inputs, shape.kernel, shape.kernel},
                        inputs * shape.kernel * shape.kernel);
}

/// Takes channels last, and gives them first. Only the strides differ.
at::Tensor convolved(const at::Tensor& x, const at::Tensor& kernel, const at::Tensor& bias = {}) {
    return at::conv2d(x.to(kernel.scalar_type()).permute({0, 3, 1, 2}), kernel, bias, 1, kernel.size(2) / 2);
}

at::Tensor channelsLast(const at::Tensor& x) {
    return x.permute({0, 2, 3, 1});
}

/// Repeats each pixel 2 × 2 times, and cuts the result to `size`.
at::Tensor doubled(const at::Tensor& x, const Integers& size) {
    const at::Tensor twice = x.unsqueeze(2)
                                 .unsqueeze(4)
                                 .expand({-1, -1, 2, -1, 2, -1})
                                 .reshape({x.size(0), 2 * x.size(1), 2 * x.size(2), -1});
    return twice.size(1) == size[0] && twice.size(2) == size[1]
               ? twice
               : twice.slice(1, 0, size[0]).slice(2, 0, size[1]);
}

} // namespace

Observations Observations::of(const envs::EnvironmentSpec& spec, const at::Tensor& rows) {
    return {spec.pictures ? rows.slice(1, 0, spec.pictureSize()) : at::Tensor(),
            spec.onlyPictures() ? at::Tensor() : rows.slice(1, spec.pictureSize())};
}

Encoder::Encoder(const Scope& scope, const Shape& shape) : shape_(shape) {
    for (std::size_t i = 0; i < shape.channels.size(); ++i) {
        const Scope own = scope / "pictures" / std::to_string(i);
        const at::Tensor kernel = kernelOf(own, shape, shape.pictureAfter(i)[2], shape.channels[i]);
        convolutions_.emplace_back(kernel, Activation(own, shape.channels[i]));
    }
    if (shape.numbers() > 0) {
        numbers_.emplace(scope / "numbers", shape.numbers(), shape.units, shape.layers);
    }
}

at::Tensor Encoder::operator()(const Observations& observations) const {
    std::vector<at::Tensor> parts;
    if (!convolutions_.empty()) {
        at::Tensor x = (observations.pictures / 255 - 0.5).unflatten(1, shape_.spec.rawShape);
        for (const auto& [kernel, activation] : convolutions_) {
            x = activation(channelsLast(at::max_pool2d(convolved(x, kernel), 2, 2, 0, 1, true)));
        }
        parts.push_back(x.flatten(1));
    }
    if (numbers_) {
        parts.push_back((*numbers_)(symlog(observations.numbers)));
    }
    return nn::joined(parts);
}

Decoder::Pictures::Pictures(const Scope& scope, const Shape& shape)
    : shape_(shape), smallest_(shape.pictureAfter(shape.channels.size())),
      fromRecurrent_(scope.weight(
          "blocks",
          {Shape::blocks, shape.recurrent / Shape::blocks, nn::elementCount(smallest_) / Shape::blocks},
          shape.recurrent)),
      fromStochastic_(scope / "stochastic", shape.stochastic(), 2 * shape.units, 1,
                      nn::elementCount(smallest_)) {
    for (std::size_t i = shape.channels.size(); i-- > 0;) {
        const Scope own = scope / std::to_string(convolutions_.size());
        const Activation before(own / "input", shape.channels[i]);
        convolutions_.emplace_back(before, kernelOf(own, shape, shape.channels[i], shape.pictureAfter(i)[2]));
    }
    bias_ = scope.vector("bias", shape.spec.rawShape[2], 0);
}

at::Tensor Decoder::Pictures::operator()(const at::Tensor& features) const {
    const std::vector<at::Tensor> state =
        features.split_with_sizes({shape_.stochastic(), shape_.recurrent}, 1);
    // Each block of the recurrent state gives some of the channels, at every place.
    const at::Tensor blocks =
        inBlocks(state[1], Shape::blocks).bmm(fromRecurrent_).unflatten(2, {smallest_[0], smallest_[1], -1});
    at::Tensor x = fromStochastic_(state[0]).to(blocks.scalar_type()).unflatten(1, smallest_) +
                   blocks.permute({1, 2, 3, 0, 4}).flatten(3);
    std::size_t left = convolutions_.size();
    for (const auto& [activation, kernel] : convolutions_) {
        --left;
        x = channelsLast(convolved(doubled(activation(x), shape_.pictureAfter(left)), kernel,
                                   left == 0 ? bias_ : at::Tensor()));
    }
    return x.flatten(1).to(at::kFloat).sigmoid();
}

Decoder::Decoder(const Scope& scope, const Shape& shape) {
    if (shape.spec.pictures) {
        pictures_.emplace(scope / "pictures", shape);
    }
    if (shape.numbers() > 0) {
        numbers_.emplace(scope / "numbers", shape.features(), shape.units, shape.layers, shape.numbers());
    }
}

Observations Decoder::predict(const at::Tensor& features) const {
    return {pictures_ ? 255 * (*pictures_)(features) : at::Tensor(),
            numbers_ ? symexp((*numbers_)(features)) : at::Tensor()};
}

at::Tensor Decoder::loss(const at::Tensor& features, const Observations& observations) const {
    at::Tensor total = features.new_zeros({features.size(0)}, at::kFloat);
    if (pictures_) {
        total = total + ((*pictures_)(features)-observations.pictures / 255).square().sum(1);
    }
    if (numbers_) {
        total = total + ((*numbers_)(features)-symlog(observations.numbers)).square().sum(1);
    }
    return total;
}

} // namespace espalier::trainers::dreamer
