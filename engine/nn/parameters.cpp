#include "engine/nn/parameters.h"

#include "engine/core/error.h"

#include <ATen/ops/cat.h>

namespace espalier {

Parameters::Parameters(const NamedTensors& initial, at::Device device) : tensors_(initial) {
    std::vector<at::Tensor> parts;
    for (const auto& [name, tensor] : initial) {
        parts.push_back(tensor.flatten());
    }
    flat_ = at::cat(parts).to(device);
    tensors_ = split(flat_);
    for (auto& [name, tensor] : tensors_) {
        tensor = tensor.detach().requires_grad_();
    }
}

NamedTensors Parameters::split(const at::Tensor& buffer) const {
    NamedTensors views;
    std::int64_t offset = 0;
    for (const auto& [name, tensor] : tensors_) {
        views.emplace_back(name, buffer.narrow(0, offset, tensor.numel()).view(tensor.sizes()));
        offset += tensor.numel();
    }
    return views;
}

const at::Tensor& Parameters::at(std::string_view name) const {
    const auto found = std::ranges::find(tensors_, name, &NamedTensors::value_type::first);
    if (found == tensors_.end()) {
        fail(Fault::Work, "The model has no parameter '%1'.", name);
    }
    return found->second;
}

at::Tensor Parameters::gradient(const at::Tensor& loss) const {
    loss.backward();
    std::vector<at::Tensor> parts;
    for (const auto& [name, tensor] : tensors_) {
        at::Tensor& gradient = tensor.mutable_grad();
        parts.push_back(gradient.defined() ? gradient.flatten() : flat_.new_zeros({tensor.numel()}));
        gradient.reset();
    }
    return at::cat(parts);
}

void Parameters::track(StateRegistry& state, const std::string& prefix, const at::Tensor& buffer) const {
    for (const auto& [name, view] : split(buffer)) {
        trackTensor(state, prefix + name, view);
    }
}

} // namespace espalier
