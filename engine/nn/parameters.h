#pragma once

#include "engine/nn/tensor_state.h"

namespace espalier {

using NamedTensors = std::vector<std::pair<std::string, at::Tensor>>;

/// A model's learnable tensors, as views of one flat buffer, so that clipping and the optimizer
/// cost a few operations however many layers there are.
class Parameters {
public:
    /// Copies the initial values to the device.
    Parameters(const NamedTensors& initial, at::Device device);

    /// Requires gradients.
    [[nodiscard]] const at::Tensor& at(std::string_view name) const;

    [[nodiscard]] const at::Tensor& flat() const { return flat_; }

    /// Where it begins in flat().
    [[nodiscard]] std::int64_t offsetOf(std::string_view name) const { return at(name).storage_offset(); }

    /// The gradient of `loss`, laid out like flat().
    [[nodiscard]] at::Tensor gradient(const at::Tensor& loss) const;

    /// Registers each parameter's part of `buffer`, which is laid out like flat(), as prefix + name.
    void track(StateRegistry& state, const std::string& prefix, const at::Tensor& buffer) const;

private:
    [[nodiscard]] NamedTensors split(const at::Tensor& buffer) const;

    at::Tensor flat_;
    NamedTensors tensors_;
};

} // namespace espalier
