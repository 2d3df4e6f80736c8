#include "engine/trainers/ppo/actor_critic.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/zeros.h>

namespace espalier {
namespace {

std::int64_t outputCount(const EnvironmentSpec& spec) {
    return spec.discrete() ? spec.actionCount : 1;
}

NamedTensors freshWeights(const EnvironmentSpec& spec, Integers widths, std::int64_t seed) {
    NamedTensors weights;
    widths.insert(widths.begin(), spec.observationSize);
    widths.push_back(outputCount(spec));
    // A small last layer makes the first policy nearly uniform.
    Mlp::initialize(weights, "actor", widths, 0.01, seed);
    widths.back() = 1;
    Mlp::initialize(weights, "critic", widths, 1, seed);
    if (!spec.discrete()) {
        weights.emplace_back("log_std", at::zeros({1}));
    }
    return weights;
}

} // namespace

ActorCritic::ActorCritic(const EnvironmentSpec& spec, const Integers& hidden, std::int64_t seed,
                         at::Device device)
    : spec_(spec), parameters_(freshWeights(spec, hidden, seed), device),
      actor_(parameters_, "actor", hidden.size() + 1), critic_(parameters_, "critic", hidden.size() + 1) {}

at::Tensor ActorCritic::value(const at::Tensor& observations) const {
    return critic_(observations).squeeze(1);
}

at::Tensor ActorCritic::noise(const RandomStream& random, std::int64_t counter, std::int64_t steps,
                              std::int64_t batch) const {
    const at::Tensor host = at::empty({steps, batch, outputCount(spec_)});
    auto* values = host.data_ptr<float>();
    for (std::int64_t i = 0; i < host.numel(); ++i) {
        // The largest of logits plus Gumbel noise is a sample of their softmax.
        values[i] = static_cast<float>(spec_.discrete() ? -std::log(-std::log(random.uniform(counter, i)))
                                                        : random.normal(counter, i));
    }
    const at::Tensor noise = host.to(parameters_.flat().device());
    return spec_.discrete() ? noise : noise.mul(parameters_.at("log_std").exp());
}

at::Tensor ActorCritic::act(const at::Tensor& observations, const at::Tensor& noise) const {
    const at::Tensor output = actor_(observations);
    if (noise.defined()) {
        output.add_(noise);
    }
    return spec_.discrete() ? output.argmax(1) : output.squeeze(1);
}

at::Tensor ActorCritic::forEnvironment(const at::Tensor& actions) const {
    return spec_.discrete() ? actions : actions.clamp(-1, 1).mul_(spec_.actionLimit);
}

ActorCritic::Judgement ActorCritic::judge(const at::Tensor& observations, const at::Tensor& actions) const {
    const at::Tensor output = actor_(observations);
    if (spec_.discrete()) {
        const at::Tensor logs = output.log_softmax(1);
        return {logs.gather(1, actions.unsqueeze(1)).squeeze(1),
                logs.exp().mul(logs).sum().div(-output.size(0))};
    }
    const at::Tensor logDeviation = parameters_.at("log_std").squeeze(0);
    const double logRootTwoPi = std::log(2 * pi) / 2;
    const at::Tensor distance = actions.sub(output.squeeze(1)).div(logDeviation.exp());
    return {distance.square().mul(-0.5).sub(logDeviation.add(logRootTwoPi)),
            logDeviation.add(0.5 + logRootTwoPi)};
}

} // namespace espalier
