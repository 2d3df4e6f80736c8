#include "engine/trainers/dreamer/layers.h"

#include "engine/nn/fused/operators.h"

#include <ATen/ops/addmm.h>
#include <ATen/ops/full.h>
#include <ATen/ops/rms_norm.h>
#include <ATen/ops/silu.h>
#include <c10/core/GradMode.h>

#include <numbers>

namespace espalier::trainers::dreamer {

nn::NamedTensors freshWeights(const std::vector<Declaration>& declarations, std::int64_t seed) {
    // The values are normal, but cut off at two deviations, which leaves them this deviation.
    constexpr double remaining = 0.87962566;
    const double reach = std::erf(std::numbers::sqrt2);
    nn::NamedTensors weights;
    for (const auto& [array, mean, deviation] : declarations) {
        weights.emplace_back(array.name,
                             deviation == 0
                                 ? at::full(array.shape, mean, at::kFloat)
                                 : nn::uniformNoise({seed, "init/" + array.name}, {}, array.shape, at::kCPU)
                                       .mul_(2 * reach)
                                       .sub_(reach)
                                       .erfinv_()
                                       .mul_(std::numbers::sqrt2 * deviation / remaining));
    }
    return weights;
}

Scope Scope::operator/(const std::string& name) const {
    Scope inner = *this;
    inner.prefix_ += name + ".";
    return inner;
}

at::Tensor Scope::take(const Declaration& declaration) const {
    if (declarations_ != nullptr) {
        declarations_->push_back(declaration);
        return {};
    }
    const at::Tensor& stored = weights_->at(declaration.array.name);

    return (c10::GradMode::is_enabled() ? stored : stored.detach()).to(arithmetic.precision);
}

at::Tensor Scope::weight(const std::string& name, const Integers& shape, std::int64_t fanIn,
                         double gain) const {
    const at::Tensor stored = take(
        {{prefix_ + name, store::ElementType::F32, shape}, 0, gain / std::sqrt(static_cast<double>(fanIn))});
    return stored.defined() && shape.size() == 2 ? stored.t() : stored;
}

at::Tensor Scope::vector(const std::string& name, std::int64_t size, double first) const {
    return take({{prefix_ + name, store::ElementType::F32, {size}}, first});
}

Activation::Activation(const Scope& scope, std::int64_t width)
    : fused_(scope.arithmetic.fused), bias_(scope.vector("bias", width, 0)),
      scale_(scope.vector("scale", width, 1)) {}

at::Tensor Activation::operator()(const at::Tensor& x) const {
    return fused_ ? nn::fused::normSilu(x, bias_, scale_, epsilon)
                  : at::silu(at::rms_norm(x.add(bias_), scale_.sizes(), scale_, epsilon));
}

Mlp::Mlp(const Scope& scope, std::int64_t inputs, std::int64_t units, std::int64_t layers) {
    for (std::int64_t i = 0; i < layers; ++i, inputs = units) {
        const Scope own = scope / std::to_string(i);
        const at::Tensor weight = own.weight("weight", {units, inputs}, inputs);
        layers_.emplace_back(weight, Activation(own, units));
    }
}

at::Tensor Mlp::operator()(at::Tensor x) const {
    for (const auto& [weight, activation] : layers_) {
        x = activation(x.to(weight.scalar_type()).mm(weight));
    }
    return x;
}

Output::Output(const Scope& scope, std::int64_t inputs, std::int64_t outputs, double gain)
    : weight_(scope.weight("weight", {outputs, inputs}, inputs, gain)),
      bias_(scope.vector("bias", outputs, 0)) {}

at::Tensor Output::operator()(const at::Tensor& x) const {
    // On a GPU, the library's fused addition can need a bias that is aligned, and a parameter need not be.
    return (x.is_cpu() ? at::addmm(bias_, x, weight_) : x.mm(weight_).add_(bias_)).to(at::kFloat);
}

at::Tensor inBlocks(const at::Tensor& x, std::int64_t blocks) {
    return x.view({x.size(0), blocks, -1}).transpose(0, 1);
}

} // namespace espalier::trainers::dreamer
