#include "engine/nn/optim/optimizer.h"

#include "engine/core/declare.h"
#include "engine/run/api/transfer.h"

#include <c10/core/GradMode.h>

namespace espalier::nn {
namespace {

double realOrZero(const Settings& settings, std::string_view key) {
    return settings.contains(key) ? settings.real(key) : 0;
}

} // namespace

std::vector<Setting> adamSettings(double epsilon, double gradientLimit) {
    return {declare::real("optimizer.epsilon", "Adam's epsilon", epsilon, 1, "Added to Adam's denominator."),
            declare::real("optimizer.max_grad_norm", "Gradient limit", gradientLimit, 1e30,
                          "A longer gradient is scaled down to this norm; 0 turns this off.")};
}

run::MetricInfo gradientNormMetric() {
    return {"optimizer/grad_norm", "The gradient's norm before clipping.", true};
}

Optimizer::Optimizer(const Parameters& parameters, const run::TrainerInit& init)
    : parameters_(parameters), trained_(parameters.spansWithout(run::frozenBy(init.settings))),
      fused_(init.path == "fused"), replayed_(init.path == "graphs"),
      gradientLimit_(init.settings.real("optimizer.max_grad_norm")),
      decay_(realOrZero(init.settings, "optimizer.weight_decay")),
      momentum_(realOrZero(init.settings, "optimizer.momentum")) {
    parameters.track(init.state);
    if (init.settings.contains("optimizer.kind") && init.settings.text("optimizer.kind") == "sgd") {
        velocity_ = parameters.flat().new_zeros(parameters.flat().sizes());
        parameters.track(init.state, "optimizer/momentum_buffer/", velocity_);
    } else {
        adam_.emplace(parameters, init.settings.real("optimizer.epsilon"), init.state, trained_);
    }
}

at::Tensor Optimizer::descend(const at::Tensor& gradient, const DeviceClock& clock) {
    parameters_.keep(gradient);
    const c10::NoGradGuard noGradients;
    const at::Tensor& weights = parameters_.flat();
    for (const Span& span : adam_&& decay_ > 0 ? trained_ : Spans()) {
        replayed_ ? span.of(weights).mul_(clock.rate().mul(-decay_).add_(1))
                  : span.of(weights).mul_(1 - clock.rateOnHost() * decay_);
    }
    if (adam_ && fused_) {
        return weights.new_full({}, adam_->clipAndStepFused(gradient.data_ptr<float>(),
                                                            static_cast<float>(gradientLimit_),
                                                            clock.factors().const_data_ptr<float>()));
    }
    at::Tensor norm = clipNorm(gradient, gradientLimit_, trained_);
    if (adam_) {
        adam_->step(gradient, clock.factors()[0]);
        return norm;
    }
    for (const Span& span : trained_) {
        const at::Tensor velocity =
            span.of(velocity_).mul_(momentum_).add_(span.of(gradient).add_(span.of(weights), decay_));
        replayed_ ? span.of(weights).sub_(velocity.mul(clock.rate()))
                  : span.of(weights).sub_(velocity, clock.rateOnHost());
    }
    return norm;
}

} // namespace espalier::nn
