#include "engine/nn/adam.h"

#include "engine/devices/kernels.h"
#include "engine/nn/fused/simd.h"

#include <cmath>

namespace espalier {

Adam::Adam(const Parameters& parameters, double epsilon, StateRegistry& state, std::optional<Spans> trained)
    : weights_(parameters.flat()), mean_(weights_.new_zeros(weights_.sizes())), square_(mean_.clone()),
      epsilon_(epsilon), trained_(std::move(trained).value_or(Spans{{0, weights_.numel()}})) {
    parameters.track(state, "optimizer/exp_avg/", mean_);
    parameters.track(state, "optimizer/exp_avg_sq/", square_);
}

void Adam::step(const at::Tensor& gradient, const at::Tensor& factors) {
    for (const Span& span : trained_) {
        const at::Tensor slope = span.of(gradient);
        const at::Tensor mean = span.of(mean_).lerp_(slope, 1 - SetClock::beta1);
        const at::Tensor square =
            span.of(square_).mul_(SetClock::beta2).addcmul_(slope, slope, 1 - SetClock::beta2);
        span.of(weights_).addcdiv_(mean.mul(factors[0]), square.sqrt().div_(factors[1]).add_(epsilon_));
    }
}

float Adam::clipAndStepFused(const float* gradient, float limit, const float* factors) {
    double squares = 0;
    for (const Span& span : trained_) {
        squares += fused::simd().sumOfSquares(gradient + span.first, span.count);
    }
    const auto norm = static_cast<float>(std::sqrt(squares));
    for (const Span& span : trained_) {
        fused::simd().adam({.count = span.count,
                            .weights = weights_.data_ptr<float>() + span.first,
                            .mean = mean_.data_ptr<float>() + span.first,
                            .square = square_.data_ptr<float>() + span.first,
                            .gradient = gradient + span.first,
                            .gradientScale = limit > 0 ? std::min(limit / (norm + 1e-6F), 1.0F) : 1,
                            .beta1 = SetClock::beta1,
                            .beta2 = SetClock::beta2,
                            .stepSize = factors[0],
                            .correction = factors[1],
                            .epsilon = static_cast<float>(epsilon_)});
    }
    return norm;
}

at::Tensor clipNorm(const at::Tensor& gradient, double limit, const std::optional<Spans>& trained) {
    Spans spans = trained.value_or(Spans{{0, gradient.numel()}});
    spans.push_back({gradient.numel(), 0});
    std::int64_t end = 0;
    for (const Span& span : spans) {
        if (span.first > end) {
            gradient.slice(0, end, span.first).zero_();
        }
        end = span.first + span.count;
    }
    at::Tensor norm = gradient.norm();
    if (limit > 0) {
        gradient.mul_(norm.add(1e-6).reciprocal_().mul_(limit).clamp_max_(1));
    }
    return norm;
}

} // namespace espalier
