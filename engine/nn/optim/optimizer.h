#pragma once

#include "engine/nn/graphs/device_clock.h"
#include "engine/nn/optim/adam.h"
#include "engine/run/api/trainer.h"

namespace espalier::nn {

/// Declares optimizer.epsilon and optimizer.max_grad_norm.
std::vector<Setting> adamSettings(double epsilon, double gradientLimit);

run::MetricInfo gradientNormMetric();

/// Lowers a loss by the optimizer.* settings that the trainer has: with Adam, AdamW or SGD.
class Optimizer {
public:
    /// Registers the weights under "model/", and its own state.
    Optimizer(const Parameters& parameters, const run::TrainerInit& init);

    /// Does one update, for which `clock` must be set. Returns the gradient's norm before clipping.
    at::Tensor step(const at::Tensor& loss, const DeviceClock& clock) {
        return descend(parameters_.gradient(loss), clock);
    }

    /// Does what step() does, for a gradient that is already known. It may change `gradient`.
    at::Tensor descend(const at::Tensor& gradient, const DeviceClock& clock);

private:
    const Parameters& parameters_;
    Spans trained_;
    bool fused_;
    bool replayed_; ///< In a replayed graph, the rate has to come from the device.
    double gradientLimit_;
    double decay_;
    double momentum_;
    std::optional<Adam> adam_;
    at::Tensor velocity_; ///< SGD's momentum buffer.
};

} // namespace espalier::nn
