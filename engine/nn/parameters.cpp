#include "engine/nn/parameters.h"

#include "engine/core/error.h"

#include <ATen/ops/cat.h>

namespace espalier::nn {

namespace {

at::Tensor joinedValues(const NamedTensors& tensors) {
    std::vector<at::Tensor> parts;
    for (const auto& [name, tensor] : tensors) {
        parts.push_back(tensor.detach().flatten());
    }
    return at::cat(parts);
}

} // namespace

Parameters::Parameters(const NamedTensors& initial, at::Device device)
    : Parameters(initial, joinedValues(initial).to(device)) {}

Parameters::Parameters(NamedTensors layout, at::Tensor flat)
    : flat_(std::move(flat)), tensors_(std::move(layout)) {
    whole_ = flat_.detach().requires_grad_();
    tensors_ = split(flat_);
    for (auto& [name, tensor] : tensors_) {
        tensor = tensor.detach().requires_grad_();
    }
}

Parameters Parameters::copyTo(at::Device device) const {
    return {tensors_, device};
}

Parameters Parameters::view(std::size_t first, std::optional<std::size_t> count) const {
    const auto some = std::span(tensors_).subspan(first, count.value_or(tensors_.size() - first));
    return {NamedTensors(some.begin(), some.end()),
            flat_.slice(0, offsetOf(some.front().second),
                        offsetOf(some.back().second) + some.back().second.numel())};
}

Spans Parameters::spansWithout(const std::function<bool(const std::string&)>& left) const {
    Spans spans;
    for (const auto& [name, tensor] : tensors_) {
        if (left(name)) {
            continue;
        }
        if (spans.empty() || spans.back().first + spans.back().count != offsetOf(tensor)) {
            spans.push_back({offsetOf(tensor), 0});
        }
        spans.back().count += tensor.numel();
    }
    return spans;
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
    if (at::Tensor all = std::exchange(whole_.mutable_grad(), {}); all.defined()) {
        for (const auto& [name, tensor] : tensors_) {
            if (const at::Tensor part = std::exchange(tensor.mutable_grad(), {}); part.defined()) {
                all.narrow(0, offsetOf(tensor), tensor.numel()).add_(part.flatten());
            }
        }
        return all;
    }
    std::vector<at::Tensor> parts;
    for (const auto& [name, tensor] : tensors_) {
        at::Tensor& gradient = tensor.mutable_grad();
        parts.push_back(gradient.defined() ? gradient.flatten() : flat_.new_zeros({tensor.numel()}));
        gradient.reset();
    }
    return at::cat(parts);
}

void Parameters::keep(const at::Tensor& gradient) const {
    if (kept_.defined()) {
        kept_.copy_(gradient.where(kept_.isfinite().all(), kept_));
    }
}

void Parameters::track(run::StateRegistry& state) const {
    track(state, "model/", flat_);
    if (state.gradients != nullptr) {
        kept_ = flat_.new_zeros(flat_.sizes());
        track(*state.gradients, "model/", kept_);
    }
}

void Parameters::track(run::StateRegistry& state, const std::string& prefix, const at::Tensor& buffer) const {
    for (const auto& [name, view] : split(buffer)) {
        trackTensor(state, prefix + name, view);
    }
}

} // namespace espalier::nn
