#include "engine/nn/graphs/tensor_graph.h"

#include "engine/devices/capture_gate.h"

namespace espalier::nn {

TensorGraph::TensorGraph(at::Device device, bool replays)
    : device_(device), accelerator_(replays ? devices::acceleratorOf(device) : nullptr) {}

Tensors TensorGraph::run(const Work& work, const Tensors& inputs) {
    // Even the first call reads copies of the inputs. A library may choose its kernel by the input's
    // alignment, and a resumed run starts at another update than an uninterrupted one.
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (i == inputs_.size()) {
            inputs_.push_back(inputs[i].defined() ? inputs[i].new_empty(inputs[i].sizes(),
                                                                        inputs[i].options().device(device_))
                                                  : at::Tensor());
        }
        if (inputs[i].defined()) {
            inputs_[i].copy_(inputs[i]);
        }
    }
    if (!replays() || !std::exchange(warm_, true)) {
        return work(inputs_);
    }
    if (!replay_) {
        devices::CaptureGate::instance().alone(
            [&] { replay_ = accelerator_->capture([&] { results_ = work(inputs_); }); });
    }
    replay_();
    return results_;
}

} // namespace espalier::nn
