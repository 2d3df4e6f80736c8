#pragma once

#include "engine/nn/parameters.h"

namespace espalier {

/// Adam over a flat buffer. Its only state is the two moments: the rate and the count of updates
/// are given to each step, so loading a checkpoint cannot override them.
class Adam {
public:
    Adam(const Parameters& parameters, double epsilon, StateRegistry& state);

    /// `factors` are DeviceClock's for this update.
    void step(const at::Tensor& gradient, const at::Tensor& factors);

    /// clipNorm(), unless `limit` is 0, and then step(), in two passes over the host's memory.
    float clipAndStepFused(const float* gradient, float limit, const float* factors);

private:
    at::Tensor weights_;
    at::Tensor mean_;
    at::Tensor square_;
    double epsilon_;
};

/// Scales `gradient` down to a norm of at most `limit`, and returns its norm before that. Reads
/// nothing back from the device.
at::Tensor clipNorm(const at::Tensor& gradient, double limit);

} // namespace espalier
