#include "engine/nn/adam.h"

#include <cmath>

namespace espalier {

Adam::Adam(const Parameters& parameters, double epsilon, StateRegistry& state)
    : weights_(parameters.flat()), mean_(weights_.new_zeros(weights_.sizes())), square_(mean_.clone()),
      epsilon_(epsilon) {
    parameters.track(state, "optimizer/exp_avg/", mean_);
    parameters.track(state, "optimizer/exp_avg_sq/", square_);
}

void Adam::step(const at::Tensor& gradient, double rate, std::int64_t number) {
    constexpr double beta1 = 0.9;
    constexpr double beta2 = 0.999;
    mean_.lerp_(gradient, 1 - beta1);
    square_.mul_(beta2).addcmul_(gradient, gradient, 1 - beta2);
    const at::Tensor scale = square_.sqrt().div_(std::sqrt(1 - std::pow(beta2, number))).add_(epsilon_);
    weights_.addcdiv_(mean_, scale, -rate / (1 - std::pow(beta1, number)));
}

at::Tensor clipNorm(const at::Tensor& gradient, double limit) {
    at::Tensor norm = gradient.norm();
    gradient.mul_(norm.add(1e-6).reciprocal_().mul_(limit).clamp_max_(1));
    return norm;
}

} // namespace espalier
