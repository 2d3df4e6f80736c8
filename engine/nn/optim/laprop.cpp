#include "engine/nn/optim/laprop.h"

#include "engine/core/declare.h"
#include "engine/nn/fused/rows.h"
#include "engine/run/api/transfer.h"

#include <ATen/ops/stack.h>

namespace espalier::nn {
namespace {

/// A tensor of zeros may still move, as if it had this norm.
constexpr double smallestNorm = 1e-3;

} // namespace

std::vector<Setting> laPropSettings() {
    return {{"optimizer.epsilon", "LaProp's epsilon", 1e-20, "Added to LaProp's denominator.",
             Change::NewSegment, 1e-30, 1},
            {"optimizer.agc", "Gradient limit", 0.3,
             "A tensor's gradient is scaled down to this share of that tensor's own norm.",
             Change::NewSegment, 1e-9, 1e9}};
}

LaProp::LaProp(const Parameters& parameters, const run::TrainerInit& init)
    : parameters_(parameters), trained_(parameters.spansWithout(run::frozenBy(init.settings))),
      fused_(init.path == "fused"), epsilon_(init.settings.real("optimizer.epsilon")),
      clipping_(init.settings.real("optimizer.agc")),
      momentum_(parameters.flat().new_zeros(parameters.flat().sizes())), square_(momentum_.clone()) {
    parameters.track(init.state);
    parameters.track(init.state, "optimizer/exp_avg/", momentum_);
    parameters.track(init.state, "optimizer/exp_avg_sq/", square_);
}

at::Tensor LaProp::clip(const at::Tensor& gradient) const {
    std::vector<at::Tensor> parts;
    std::vector<at::Tensor> gradientNorms;
    std::vector<at::Tensor> weightNorms;
    std::int64_t offset = 0;
    for (const auto& [name, tensor] : parameters_.named()) {
        parts.push_back(gradient.narrow(0, offset, tensor.numel()));
        gradientNorms.push_back(parts.back().norm());
        weightNorms.push_back(tensor.detach().norm());
        offset += tensor.numel();
    }
    const at::Tensor norms = at::stack(gradientNorms);
    const std::vector<at::Tensor> excess =
        norms.div(at::stack(weightNorms).clamp_min_(smallestNorm).mul_(clipping_)).clamp_min_(1).unbind();
    for (std::size_t i = 0; i < parts.size(); ++i) {
        parts[i].div_(excess[i]);
    }
    return norms.norm();
}

at::Tensor LaProp::descend(const at::Tensor& gradient, const DeviceClock& clock) {
    parameters_.keep(gradient);
    if (fused_) {
        return gradient.new_full(
            {}, descendFused(gradient.data_ptr<float>(), clock.factors().const_data_ptr<float>()));
    }
    at::Tensor norm = clip(gradient);
    const at::Tensor factors = clock.factors()[0];
    square_.mul_(devices::SetClock::beta2).addcmul_(gradient, gradient, 1 - devices::SetClock::beta2);
    momentum_.lerp_(gradient.div_(square_.sqrt().div_(factors[1]).add_(epsilon_)),
                    1 - devices::SetClock::beta1);
    for (const Span& span : trained_) {
        span.of(parameters_.flat()).addcmul_(span.of(momentum_), factors[0]);
    }
    return norm;
}

float LaProp::descendFused(float* gradient, const float* factors) const {
    double allSquares = 0;
    std::int64_t offset = 0;
    for (const auto& [name, tensor] : parameters_.named()) {
        float* weights = parameters_.flat().data_ptr<float>() + offset;
        const double squares = fused::simd().sumOfSquares(gradient + offset, tensor.numel());
        const double limit =
            clipping_ *
            std::max(std::sqrt(fused::simd().sumOfSquares(weights, tensor.numel())), smallestNorm);
        const bool trained = std::ranges::any_of(trained_, [&](const Span& span) {
            return offset >= span.first && offset < span.first + span.count;
        });
        fused::rows().laProp(
            {.count = tensor.numel(),
             .weights = weights,
             .mean = momentum_.data_ptr<float>() + offset,
             .square = square_.data_ptr<float>() + offset,
             .gradient = gradient + offset,
             .gradientScale = static_cast<float>(1 / std::max(std::sqrt(squares) / limit, 1.0)),
             .beta1 = devices::SetClock::beta1,
             .beta2 = devices::SetClock::beta2,
             .stepSize = trained ? factors[0] : 0,
             .correction = factors[1],
             .epsilon = static_cast<float>(epsilon_)});
        allSquares += squares;
        offset += tensor.numel();
    }
    return static_cast<float>(std::sqrt(allSquares));
}

} // namespace espalier::nn
