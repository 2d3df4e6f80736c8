#include "engine/nn/shards.h"

#include "engine/nn/crew.h"
#include "engine/nn/fused/simd.h"
#include "engine/nn/network.h"
#include "engine/run/api/shards.h"

#include <c10/core/DeviceGuard.h>

namespace espalier::nn {
namespace {

/// Only contiguous memory can be copied between GPUs.
at::Tensor movedTo(at::Device device, const at::Tensor& tensor) {
    return !tensor.defined() || tensor.device() == device ? tensor : tensor.contiguous().to(device);
}

} // namespace

Shards::Shards(const run::TrainerInit& init)
    : count_(run::shardCount(init.settings)), fused_(init.path == "fused"), replays_(init.path == "graphs"),
      devices_{at::Device(init.device)} {
    devices_.insert(devices_.end(), init.otherDevices.begin(), init.otherDevices.end());
    // One thread feeds all GPUs, since queueing a graph takes next to no time.
    crew_ = std::make_unique<Crew>(
        devices_.front().is_cpu() ? std::min(count_, init.settings.integer("threads")) : 1);
}

Shards::~Shards() = default;

const std::vector<Parameters>& Shards::replicate(const Parameters& weights) {
    std::vector<Parameters>& parts = replicas_.emplace_back(Replicas{weights}).parts;
    for (std::int64_t part = 0; part < count_; ++part) {
        parts.push_back(part == 0                     ? weights.view()
                        : part < std::ssize(devices_) ? weights.copyTo(deviceOf(part))
                                                      : parts[part % devices_.size()].view());
    }
    return parts;
}

Shards::Results Shards::run(std::size_t stage, const Tensors& inputs, std::int64_t axis, const Work& work) {
    if (count_ == 1) {
        return {{work(0, inputs)}, devices_.front()};
    }
    for (const Replicas& replicas : replicas_) {
        for (std::size_t i = 1; stage == 0 && i < std::min(devices_.size(), replicas.parts.size()); ++i) {
            replicas.parts[i].flat().copy_(replicas.original.flat());
        }
    }
    if (stage == graphs_.size()) {
        graphs_.emplace_back();
        for (std::int64_t part = 0; part < count_; ++part) {
            graphs_.back().emplace_back(deviceOf(part), replays_);
        }
    }
    // A copy between two GPUs waits for both. So all parts have their inputs before the first begins.
    std::vector<Tensors> given(count_);
    for (const at::Tensor& input : inputs) {
        const Tensors pieces =
            input.defined() && input.dim() > 0 ? input.chunk(count_, axis) : Tensors(count_, input);
        for (std::int64_t part = 0; part < count_; ++part) {
            given[part].push_back(movedTo(deviceOf(part), pieces.at(part)));
        }
    }
    Results results{std::vector<Tensors>(count_), devices_.front()};
    crew_->forEach(count_, [&](std::int64_t part) {
        const fused::FlushSubnormals flush(fused_);
        const c10::DeviceGuard there(deviceOf(part));
        results.parts[part] = graphs_[stage][part].run(std::bind_front(std::cref(work), part), given[part]);
    });
    return results;
}

at::Tensor Shards::Results::mean(std::size_t index) const {
    if (parts.size() == 1) {
        return parts.front()[index];
    }
    const at::Tensor total = parts[0][index].add(movedTo(device, parts[1][index]));
    for (const Tensors& part : std::span(parts).subspan(2)) {
        total.add_(movedTo(device, part[index]));
    }
    return total.div_(std::ssize(parts));
}

at::Tensor Shards::Results::joined(std::size_t index, std::int64_t axis) const {
    Tensors all;
    for (const Tensors& part : parts) {
        all.push_back(movedTo(device, part[index]));
    }
    return nn::joined(all, axis);
}

} // namespace espalier::nn
