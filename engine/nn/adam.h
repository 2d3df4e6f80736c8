#pragma once

#include "engine/nn/parameters.h"

namespace espalier {

/// Adam over a flat buffer. Its only state is the two moments: the rate and the count of updates
/// are given to each step, so loading a checkpoint cannot override them.
class Adam {
public:
    Adam(const Parameters& parameters, double epsilon, StateRegistry& state);

    /// `number` counts the updates from 1.
    void step(const at::Tensor& gradient, double rate, std::int64_t number);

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
