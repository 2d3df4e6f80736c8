#include "engine/nn/network.h"

#include "engine/devices/accelerator.h"
#include "engine/nn/fused/layers.h"
#include "engine/nn/fused/operators.h"
#include "engine/nn/recurrence.h"
#include "engine/run/api/trainer.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/linalg_qr.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/max_pool2d.h>
#include <ATen/ops/zeros.h>

#include <numbers>

namespace espalier::nn {
namespace {

at::Tensor noise(devices::DrawNoise::Kind kind, const RandomStream& random, Counter counter,
                 at::IntArrayRef shape, at::Device device) {
    at::Tensor drawn = at::empty(shape, at::device(device).dtype(at::kFloat));
    devices::launch(device,
                    devices::DrawNoise{drawn.numel(), random, counter, kind, drawn.data_ptr<float>()});
    return drawn;
}

at::Tensor orthogonal(std::int64_t rows, std::int64_t columns, const RandomStream& random) {
    const at::Tensor noise = at::empty({std::max(rows, columns), std::min(rows, columns)}, at::kDouble);
    auto* values = noise.data_ptr<double>();
    for (std::int64_t i = 0; i < noise.numel(); ++i) {
        values[i] = random.normal(0, i);
    }
    const auto [q, r] = at::linalg_qr(noise);
    // Fixing the signs makes the factorization unique, and the result uniformly distributed.
    const at::Tensor tall = q.mul(r.diagonal().sign());
    return (rows >= columns ? tall : tall.t()).to(at::kFloat).contiguous();
}

at::Tensor linearLayer(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias,
                       at::ScalarType precision) {
    // A view may lie anywhere in the flat buffer, and cuBLASLt can choose a kernel that needs an aligned
    // bias.
    const bool copies = !x.is_cpu() && bias.storage_offset() % 4 != 0;
    return at::linear(x.to(precision), weight.to(precision), bias.to(precision, false, copies));
}

} // namespace

at::Tensor uniformNoise(const RandomStream& random, Counter counter, at::IntArrayRef shape,
                        at::Device device) {
    return noise(devices::DrawNoise::Kind::Uniform, random, counter, shape, device);
}

at::Tensor normalNoise(const RandomStream& random, Counter counter, at::IntArrayRef shape,
                       at::Device device) {
    return noise(devices::DrawNoise::Kind::Normal, random, counter, shape, device);
}

at::Tensor gumbelNoise(const RandomStream& random, Counter counter, at::IntArrayRef shape,
                       at::Device device) {
    return noise(devices::DrawNoise::Kind::Gumbel, random, counter, shape, device);
}

at::Tensor dropoutFactors(const RandomStream& random, Counter counter, double share, at::IntArrayRef shape,
                          at::Device device) {
    at::Tensor factors = at::empty(shape, at::device(device).dtype(at::kFloat));
    const std::int64_t units = factors.numel();
    devices::launch(device,
                    devices::DrawDropout{
                        (units + devices::DrawDropout::unitsInDraw - 1) / devices::DrawDropout::unitsInDraw,
                        units, random, counter,
                        std::min<std::int64_t>(std::llround(share * devices::DrawDropout::levels),
                                               devices::DrawDropout::levels - 1),
                        factors.data_ptr<float>()});
    return factors;
}

at::Tensor joined(const std::vector<at::Tensor>& tensors, std::int64_t axis) {
    return tensors.size() == 1 ? tensors.front() : at::cat(tensors, axis);
}

at::Tensor oneHot(const at::Tensor& indices, std::int64_t count) {
    return indices.unsqueeze(1).eq(at::arange(count, indices.options()));
}

NamedTensors freshWeights(const std::vector<NetworkShape>& networks, std::int64_t seed) {
    NamedTensors weights;
    double bound = 0;
    for (const store::ArrayInfo& array : arraysOf(networks)) {
        // A bias follows its weight, and shares its bound.
        if (array.shape.size() > 1) {
            bound = std::sqrt(static_cast<double>(array.shape.front()) /
                              static_cast<double>(elementCount(array.shape)));
        }
        weights.emplace_back(array.name, uniformNoise({seed, "init/" + array.name}, {}, array.shape, at::kCPU)
                                             .mul_(2)
                                             .sub_(1)
                                             .mul_(bound));
    }
    return weights;
}

void addOrthogonalWeights(NamedTensors& into, const NetworkShape& network, double outputGain,
                          std::int64_t seed) {
    const std::string last = network.linearName(network.hidden.size());
    for (const store::ArrayInfo& array : network.arrays()) {
        if (array.shape.size() == 1) {
            into.emplace_back(array.name, at::zeros(array.shape));
            continue;
        }
        const bool inMemory = array.name.starts_with(network.memoryName());
        const std::string layer = inMemory ? array.name : array.name.substr(0, array.name.rfind('.'));
        const double gain = inMemory ? 1 : layer == last ? outputGain : std::numbers::sqrt2;
        const std::int64_t rows = array.shape.front();
        into.emplace_back(array.name, orthogonal(rows, elementCount(array.shape) / rows,
                                                 RandomStream(seed, "init/" + layer))
                                          .mul(gain)
                                          .view(array.shape));
    }
}

Arithmetic Arithmetic::of(const run::TrainerInit& init) {
    return {init.path == "fused",
            init.settings.text("compute.precision") == "bf16" ? at::kBFloat16 : at::kFloat};
}

Network::Network(NetworkShape shape, const Parameters& parameters, Arithmetic arithmetic)
    : shape_(std::move(shape)), parameters_(parameters), precision_(arithmetic.precision),
      lastPrecision_(arithmetic.lastPrecision) {
    for (const store::ArrayInfo& array : shape_.arrays()) {
        tensors_.push_back(parameters.at(array.name));
    }
    if (arithmetic.fused) {
        fused_ = std::make_shared<fused::Layers>(
            shape_.widths(), shape_.relu ? fused::Activation::Relu : fused::Activation::Tanh,
            parameters.offsetOf(shape_.linearName(0) + ".weight"));
    }
}

at::Tensor Network::operator()(const at::Tensor& input, const Dropout& dropout) const {
    return linearLayers(features(input, true), dropout, true);
}

at::Tensor Network::held(const at::Tensor& input) const {
    return linearLayers(features(input, false), {}, false);
}

Network::Unrolled Network::unroll(const at::Tensor& input, const at::Tensor& state,
                                  const at::Tensor& starts) const {
    if (!shape_.memory) {
        return {(*this)(input)};
    }
    const std::size_t first = 2 * shape_.convolutionCount();
    const at::Tensor gates =
        linearLayer(features(input, true), tensors_[first], tensors_[first + 1], precision_)
            .to(at::kFloat)
            .view({-1, state.size(0), shape_.memory.gateCount()});
    const Recurrence recurrence{shape_.memory,       gates, tensors_[first + 2],
                                tensors_[first + 3], state, starts};
    const at::Tensor states = fused_ ? fused::recur(recurrence) : recur(recurrence);
    return {linearLayers(states.flatten(0, 1).slice(1, 0, shape_.memory.units), {}, true), states};
}

at::Tensor Network::weight(std::size_t index, bool learns) const {
    return learns ? tensors_[index] : tensors_[index].detach();
}

at::Tensor Network::features(const at::Tensor& input, bool learns) const {
    at::Tensor whole = input.to(at::kFloat);
    if (!shape_.takesPictures()) {
        return whole;
    }
    const std::int64_t pixels = elementCount(shape_.input);
    // Only the strides change, so the convolutions get channels last, as they like it.
    at::Tensor x = whole.detach()
                       .slice(1, 0, pixels)
                       .div(255)
                       .view({-1, shape_.input[0], shape_.input[1], shape_.input[2]})
                       .permute({0, 3, 1, 2});
    for (std::size_t next = 0; next < 2 * shape_.convolutionCount(); next += 2) {
        x = at::conv2d(x.to(precision_), weight(next, learns).to(precision_),
                       weight(next + 1, learns).to(precision_), 1, 1);
        x = (shape_.pools ? at::max_pool2d(x, 2, 2, 0, 1, true) : x).relu();
    }
    x = x.flatten(1);
    return shape_.extras > 0 ? at::cat({x, whole.slice(1, pixels).to(x.scalar_type())}, 1) : x;
}

at::Tensor Network::linearLayers(at::Tensor x, const Dropout& dropout, bool learns) const {
    if (fused_ && !dropout) {
        return fused::apply(fused_, x, learns ? parameters_.whole() : parameters_.flat());
    }
    std::size_t next = tensors_.size() - 2 * (shape_.hidden.size() + 1);
    for (std::int64_t layer = 0; next < tensors_.size(); next += 2, ++layer) {
        const bool hidden = next + 2 < tensors_.size();
        x = linearLayer(x, weight(next, learns), weight(next + 1, learns),
                        hidden ? precision_ : lastPrecision_);
        if (hidden) {
            x = shape_.relu ? x.relu() : x.tanh();
            x = dropout ? dropout(x, layer) : x;
        }
    }
    return x.to(at::kFloat);
}

} // namespace espalier::nn
