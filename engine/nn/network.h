#pragma once

#include "engine/nn/network_shape.h"
#include "engine/nn/parameters.h"

namespace espalier::run {
struct TrainerInit;
} // namespace espalier::run

namespace espalier::nn {

namespace fused {
class Layers;
}

/// Fresh weights on the host, drawn as torch.nn's layers draw theirs.
NamedTensors freshWeights(const std::vector<NetworkShape>& networks, std::int64_t seed);

/// Appends fresh weights of a network, on the host: orthogonal, with a gain of √2 in the hidden layers and of
/// 1 in the memory, and zero biases.
void addOrthogonalWeights(NamedTensors& into, const NetworkShape& network, double outputGain,
                          std::int64_t seed);

/// How a network computes. Weights, gradients, input and output are always in single precision.
struct Arithmetic {
    /// The linear layers use the fused path's kernels, as one operation to autograd. Then only the latest
    /// call with gradients can be differentiated.
    bool fused = false;

    at::ScalarType precision = at::kFloat; ///< Of all layers but the last.

    /// Of the last layer, whose values and logits usually need their digits.
    at::ScalarType lastPrecision = at::kFloat;

    /// Chooses the arithmetic by the code path and compute.precision.
    static Arithmetic of(const run::TrainerInit& init);
};

/// A network over weights in Parameters, which must outlive it.
class Network {
public:
    Network(NetworkShape shape, const Parameters& parameters, Arithmetic arithmetic);

    /// Changes a hidden linear layer's output.
    using Dropout = std::function<at::Tensor(const at::Tensor& x, std::int64_t layer)>;

    /// Maps [batch, numbers in one input] of any type to [batch, outputs], in a network without memory.
    at::Tensor operator()(const at::Tensor& input, const Dropout& dropout = {}) const;

    /// Computes like operator(), but with the weights held fixed: only the input gets a gradient. Pixels
    /// never do.
    [[nodiscard]] at::Tensor held(const at::Tensor& input) const;

    struct Unrolled {
        at::Tensor outputs; ///< [steps × batch, outputs]
        at::Tensor states;  ///< [steps, batch, state size]: the memory's state after each step.
    };

    /// Runs over [steps × batch] inputs, in the order of time, from a [batch, state size] `state`. Before
    /// each step, the state is cleared where the [steps, batch] `starts` are true, if they are given. A
    /// network without memory needs neither.
    [[nodiscard]] Unrolled unroll(const at::Tensor& input, const at::Tensor& state,
                                  const at::Tensor& starts = {}) const;

private:
    [[nodiscard]] at::Tensor weight(std::size_t index, bool learns) const;
    [[nodiscard]] at::Tensor features(const at::Tensor& input, bool learns) const;
    [[nodiscard]] at::Tensor linearLayers(at::Tensor x, const Dropout& dropout, bool learns) const;

    NetworkShape shape_;
    const Parameters& parameters_;
    std::vector<at::Tensor> tensors_; ///< The weights, in the order of NetworkShape::arrays().
    at::ScalarType precision_;
    at::ScalarType lastPrecision_;
    std::shared_ptr<fused::Layers> fused_;
};

/// Draws uniform noise in the open interval (0, 1).
at::Tensor uniformNoise(const RandomStream& random, Counter counter, at::IntArrayRef shape,
                        at::Device device);
at::Tensor normalNoise(const RandomStream& random, Counter counter, at::IntArrayRef shape, at::Device device);

/// The largest of logits plus this noise is a sample of their softmax.
at::Tensor gumbelNoise(const RandomStream& random, Counter counter, at::IntArrayRef shape, at::Device device);

/// What to multiply by, so that about `share` of the values are dropped and the mean stays.
at::Tensor dropoutFactors(const RandomStream& random, Counter counter, double share, at::IntArrayRef shape,
                          at::Device device);

/// Concatenates the tensors. A single one is not copied.
at::Tensor joined(const std::vector<at::Tensor>& tensors, std::int64_t axis = 1);

/// Maps [batch] indices of any type to [batch, count] of truth values. Unlike gather(), it is safe for any
/// index, and its gradient is deterministic on a GPU without sorting.
at::Tensor oneHot(const at::Tensor& indices, std::int64_t count);

} // namespace espalier::nn
