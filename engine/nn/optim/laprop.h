#pragma once

#include "engine/nn/graphs/device_clock.h"
#include "engine/nn/parameters.h"
#include "engine/run/api/trainer.h"

namespace espalier::nn {

/// Declares optimizer.epsilon and optimizer.agc.
std::vector<Setting> laPropSettings();

/// LaProp (Ziyin et al., 2020), which normalizes a gradient as RMSProp does and only then adds momentum.
/// Before that, adaptive gradient clipping (Brock et al., 2021) limits each tensor's gradient by that
/// tensor's norm.
class LaProp {
public:
    /// Registers the weights under "model/", and its own state.
    LaProp(const Parameters& parameters, const run::TrainerInit& init);

    /// Does one update, for which `clock` must be set, and overwrites `gradient`. Returns the gradient's norm
    /// before clipping.
    at::Tensor descend(const at::Tensor& gradient, const DeviceClock& clock);

private:
    at::Tensor clip(const at::Tensor& gradient) const;
    float descendFused(float* gradient, const float* factors) const;

    const Parameters& parameters_;
    Spans trained_;
    bool fused_;
    double epsilon_;
    double clipping_;
    at::Tensor momentum_;
    at::Tensor square_;
};

} // namespace espalier::nn
