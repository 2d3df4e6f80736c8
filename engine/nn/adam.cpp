#include "engine/nn/adam.h"

#include "engine/devices/kernels.h"
#include "engine/nn/fused/simd.h"

#include <cmath>

namespace espalier {

Adam::Adam(const Parameters& parameters, double epsilon, StateRegistry& state)
    : weights_(parameters.flat()), mean_(weights_.new_zeros(weights_.sizes())), square_(mean_.clone()),
      epsilon_(epsilon) {
    parameters.track(state, "optimizer/exp_avg/", mean_);
    parameters.track(state, "optimizer/exp_avg_sq/", square_);
}

void Adam::step(const at::Tensor& gradient, const at::Tensor& factors) {
    mean_.lerp_(gradient, 1 - SetClock::beta1);
    square_.mul_(SetClock::beta2).addcmul_(gradient, gradient, 1 - SetClock::beta2);
    weights_.addcdiv_(mean_.mul(factors[0]), square_.sqrt().div_(factors[1]).add_(epsilon_));
}

float Adam::clipAndStepFused(const float* gradient, float limit, const float* factors) {
    const auto norm = static_cast<float>(std::sqrt(fused::simd().sumOfSquares(gradient, weights_.numel())));
    fused::simd().adam({.count = weights_.numel(),
                        .weights = weights_.data_ptr<float>(),
                        .mean = mean_.data_ptr<float>(),
                        .square = square_.data_ptr<float>(),
                        .gradient = gradient,
                        .gradientScale = limit > 0 ? std::min(limit / (norm + 1e-6F), 1.0F) : 1,
                        .beta1 = SetClock::beta1,
                        .beta2 = SetClock::beta2,
                        .stepSize = factors[0],
                        .correction = factors[1],
                        .epsilon = static_cast<float>(epsilon_)});
    return norm;
}

at::Tensor clipNorm(const at::Tensor& gradient, double limit) {
    at::Tensor norm = gradient.norm();
    gradient.mul_(norm.add(1e-6).reciprocal_().mul_(limit).clamp_max_(1));
    return norm;
}

} // namespace espalier
