#pragma once

#include "engine/nn/network.h"

namespace espalier::trainers::dreamer {

/// One array of weights, with the distribution of its fresh values.
struct Declaration {
    store::ArrayInfo array;
    double mean = 0;
    double deviation = 0;
};

nn::NamedTensors freshWeights(const std::vector<Declaration>& declarations, std::int64_t seed);

/// The place in the model from which a layer takes its weights. Making a layer in a declaring scope only
/// lists them, so the constructors are the one description of the model.
class Scope {
public:
    explicit Scope(std::vector<Declaration>& declarations) : declarations_(&declarations) {}

    /// The weights have gradients if the calling thread records those. In single precision they are the
    /// parameters themselves, and otherwise copies made at this moment.
    Scope(const nn::Parameters& weights, nn::Arithmetic how) : arithmetic(how), weights_(&weights) {}

    [[nodiscard]] Scope operator/(const std::string& name) const;

    /// Fresh values have a deviation of gain / √fanIn. A matrix is stored as [outputs, inputs], and returned
    /// transposed.
    [[nodiscard]] at::Tensor weight(const std::string& name, const Integers& shape, std::int64_t fanIn,
                                    double gain = 1) const;
    [[nodiscard]] at::Tensor vector(const std::string& name, std::int64_t size, double first) const;

    nn::Arithmetic arithmetic;

private:
    [[nodiscard]] at::Tensor take(const Declaration& declaration) const;

    std::vector<Declaration>* declarations_ = nullptr;
    const nn::Parameters* weights_ = nullptr;
    std::string prefix_;
};

/// What follows every hidden layer's product: its bias, RMS normalization along the last axis, and SiLU.
class Activation {
public:
    static constexpr float epsilon = 1e-4F;

    Activation(const Scope& scope, std::int64_t width);
    at::Tensor operator()(const at::Tensor& x) const;

private:
    bool fused_;
    at::Tensor bias_;
    at::Tensor scale_;
};

/// Hidden layers of one width.
class Mlp {
public:
    Mlp(const Scope& scope, std::int64_t inputs, std::int64_t units, std::int64_t layers);

    /// The result has the model's precision.
    at::Tensor operator()(at::Tensor x) const;

private:
    std::vector<std::pair<at::Tensor, Activation>> layers_;
};

/// A linear layer that ends a network.
class Output {
public:
    Output(const Scope& scope, std::int64_t inputs, std::int64_t outputs, double gain = 1);

    /// The result is in single precision.
    at::Tensor operator()(const at::Tensor& x) const;

private:
    at::Tensor weight_;
    at::Tensor bias_;
};

/// Hidden layers, and then an output.
class Head {
public:
    Head(const Scope& scope, std::int64_t inputs, std::int64_t units, std::int64_t layers,
         std::int64_t outputs, double gain = 1)
        : hidden_(scope, inputs, units, layers), output_(scope / "out", units, outputs, gain) {}

    at::Tensor operator()(const at::Tensor& x) const { return output_(hidden_(x)); }

private:
    Mlp hidden_;
    Output output_;
};

/// Views [batch, size] as [blocks, batch, size / blocks], for a product with a block-diagonal matrix.
at::Tensor inBlocks(const at::Tensor& x, std::int64_t blocks);

} // namespace espalier::trainers::dreamer
