#include "engine/nn/lagged_weights.h"

#include "engine/core/declare.h"
#include "engine/devices/accelerator.h"

#include <ATen/ops/cat.h>

namespace espalier::nn {

std::vector<Setting> actingSettings() {
    using namespace declare;
    return {choice("act.device", "Acts on", {"same", "cpu"},
                   "With cpu, the environments and a copy of the policy stay there while a GPU learns."),
            fixed(whole("act.lag", "Lag", 0, 0, 64,
                        "The policy that acts is this many rounds old. From 1 on, the CPU acts while the GPU "
                        "is still learning."))};
}

at::Device actingDevice(const run::TrainerInit& init) {
    return {init.settings.text("act.device") == "cpu" ? "cpu" : init.device};
}

LaggedWeights::LaggedWeights(const Parameters& learning, at::Device acting, std::int64_t lag,
                             run::StateRegistry& state)
    : learning_(learning) {
    const at::Tensor& flat = learning.flat();
    if (lag > 0 || acting != flat.device()) {
        copy_.emplace(learning.copyTo(acting));
    }
    if (lag > 0) {
        past_ = flat.new_zeros({lag, flat.numel()});
        trackTensor(state, "acting/weights", past_);
    }
}

void LaggedWeights::begin(bool restored) {
    if (past_.defined()) {
        if (!restored) {
            past_.copy_(learning_.flat().expand_as(past_));
        }
        send(past_[0]);
    }
}

void LaggedWeights::advance() {
    if (past_.defined()) {
        receive_();
        past_.copy_(at::cat({past_.slice(0, 1), learning_.flat().unsqueeze(0)}));
        send(past_[0]);
    } else if (copy_) {
        send(learning_.flat());
        receive_();
    }
}

void LaggedWeights::send(const at::Tensor& weights) {
    const at::Tensor& to = this->weights().flat();
    if (to.device() == weights.device()) {
        receive_ = [to, weights] { to.copy_(weights); };
        return;
    }
    receive_ = [to, arrival = devices::acceleratorOf(weights.device())
                                  ->download(weights.const_data_ptr(), weights.nbytes(),
                                             devices::Accelerator::Lane::Own)] {
        std::memcpy(to.data_ptr(), arrival().data(), to.nbytes());
    };
}

} // namespace espalier::nn
