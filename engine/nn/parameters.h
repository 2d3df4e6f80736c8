#pragma once

#include "engine/core/random.h"
#include "engine/nn/tensor_state.h"

namespace espalier::nn {

using NamedTensors = std::vector<std::pair<std::string, at::Tensor>>;

/// A range of a flat buffer.
struct Span {
    std::int64_t first = 0;
    std::int64_t count = 0;

    [[nodiscard]] at::Tensor of(const at::Tensor& buffer) const {
        return count == buffer.numel() ? buffer : buffer.narrow(0, first, count);
    }
};

/// Spans in ascending order, of which none touches the next.
using Spans = std::vector<Span>;

/// A model's learnable tensors, as views of one flat buffer, so that clipping and the optimizer
/// cost a few operations however many layers there are.
class Parameters {
public:
    /// Copies the initial values to the device.
    Parameters(const NamedTensors& initial, at::Device device);

    /// Returns the named parameter, as a tensor that requires gradients.
    [[nodiscard]] const at::Tensor& at(std::string_view name) const;

    [[nodiscard]] const at::Tensor& flat() const { return flat_; }

    /// The same memory as one tensor that requires gradients, for an operation that takes many at once.
    [[nodiscard]] const at::Tensor& whole() const { return whole_; }

    [[nodiscard]] const NamedTensors& named() const { return tensors_; }

    [[nodiscard]] Parameters copyTo(at::Device device) const;

    /// Returns parameters over the same memory that have gradients of their own, so that another thread can
    /// differentiate by them. They are `count` of these, from the one at `first` on, or else all.
    [[nodiscard]] Parameters view(std::size_t first = 0, std::optional<std::size_t> count = {}) const;

    /// Returns the spans of all parameters except those for whose name `left` is true.
    [[nodiscard]] Spans spansWithout(const std::function<bool(const std::string&)>& left) const;

    /// Returns where the named parameter begins in flat().
    [[nodiscard]] std::int64_t offsetOf(std::string_view name) const { return offsetOf(at(name)); }

    /// The gradient of `loss`, laid out like flat().
    [[nodiscard]] at::Tensor gradient(const at::Tensor& loss) const;

    /// Registers the weights under "model/", and their gradients if the registry asks for those.
    void track(run::StateRegistry& state) const;

    /// Keeps a copy of the gradient. The first non-finite one is never overwritten.
    void keep(const at::Tensor& gradient) const;

    /// Returns the gradient that keep() stored. It is undefined unless the registry asks for gradients.
    [[nodiscard]] const at::Tensor& kept() const { return kept_; }

    /// Registers each parameter's part of `buffer`, which is laid out like flat(), as prefix + name.
    void track(run::StateRegistry& state, const std::string& prefix, const at::Tensor& buffer) const;

private:
    Parameters(NamedTensors layout, at::Tensor flat);

    [[nodiscard]] std::int64_t offsetOf(const at::Tensor& tensor) const {
        return tensor.storage_offset() - flat_.storage_offset();
    }
    [[nodiscard]] NamedTensors split(const at::Tensor& buffer) const;

    at::Tensor flat_;
    at::Tensor whole_;
    mutable at::Tensor kept_;
    NamedTensors tensors_;
};

} // namespace espalier::nn
