#include "engine/trainers/ppo/actor_critic.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/zeros.h>

namespace espalier::trainers {
namespace {

ActorCritic::Judgement judgeIndex(const at::Tensor& logits, const at::Tensor& actions) {
    const at::Tensor logs = logits.log_softmax(1);
    // This avoids gather(), whose deterministic gradient sorts the whole batch on a GPU.
    const at::Tensor others = actions.unsqueeze(1).ne(at::arange(logits.size(1), actions.options()));
    return {logs.masked_fill(others, 0).sum(1), logs.exp().mul(logs).sum().div(-logits.size(0))};
}

/// Splits the actor's outputs into the logits of each index, and the means of the continuous actions.
std::vector<at::Tensor> partsOf(const envs::EnvironmentSpec& spec, const at::Tensor& outputs) {
    Integers sizes = spec.factors;
    sizes.push_back(std::ssize(spec.low));
    return outputs.split_with_sizes(sizes, 1);
}

} // namespace

ActorCritic::ActorCritic(const Settings& settings, const nn::Parameters& weights, nn::Arithmetic arithmetic)
    : spec_(envs::environmentSpec(settings)), parameters_(weights),
      actor_(shapes(settings).front(), weights, arithmetic),
      critic_(shapes(settings).back(), weights, arithmetic) {}

std::int64_t ActorCritic::convolvedSize(const Settings& settings) {
    return settings.contains("model.channels") && !settings.integers("model.channels").empty()
               ? envs::environmentSpec(settings).pictureSize()
               : 0;
}

std::vector<nn::NetworkShape> ActorCritic::shapes(const Settings& settings) {
    const envs::EnvironmentSpec spec = envs::environmentSpec(settings);
    nn::NetworkShape actor{.name = "actor",
                           .input = {spec.observationSize},
                           .hidden = settings.integers("model.hidden"),
                           .outputs = spec.outputCount(),
                           .relu = false,
                           .memory = nn::Memory::of(settings)};
    if (convolvedSize(settings) > 0) {
        actor.input = spec.rawShape;
        actor.channels = settings.integers("model.channels");
        actor.pools = spec.needsPooling();
        actor.extras = spec.extras;
    }
    nn::NetworkShape critic = actor;
    critic.name = "critic";
    critic.outputs = 1;
    return {actor, critic};
}

nn::NamedTensors ActorCritic::freshWeights(const Settings& settings) {
    nn::NamedTensors weights;
    const std::vector<nn::NetworkShape> networks = shapes(settings);
    // A small last layer makes the first policy nearly uniform.
    nn::addOrthogonalWeights(weights, networks.front(), 0.01, settings.integer("seed"));
    nn::addOrthogonalWeights(weights, networks.back(), 1, settings.integer("seed"));
    if (const std::int64_t continuous = std::ssize(envs::environmentSpec(settings).low); continuous > 0) {
        weights.emplace_back("log_std", at::zeros({continuous}));
    }
    return weights;
}

at::Tensor ActorCritic::masked(const at::Tensor& logits, const at::Tensor& observations) {
    return logits.sub(observations.slice(1, -logits.size(1)), penalty);
}

nn::Network::Unrolled ActorCritic::actor(const at::Tensor& observations, const at::Tensor& state,
                                         const at::Tensor& starts) const {
    const auto [outputs, states] = actor_.unroll(observations, state, starts);
    return {spec_.masked ? masked(outputs, observations) : outputs, states};
}

nn::Network::Unrolled ActorCritic::critic(const at::Tensor& observations, const at::Tensor& state,
                                          const at::Tensor& starts) const {
    const auto [outputs, states] = critic_.unroll(observations, state, starts);
    return {outputs.squeeze(1), states};
}

at::Tensor ActorCritic::noise(const RandomStream& random, Counter counter, std::int64_t steps,
                              std::int64_t batch) const {
    const at::Device device = parameters_.flat().device();
    const std::int64_t continuous = std::ssize(spec_.low);
    std::vector<at::Tensor> parts;
    if (const std::int64_t logits = spec_.outputCount() - continuous; logits > 0) {
        parts.push_back(nn::gumbelNoise(random, counter, {steps, batch, logits}, device));
        // No step has a negative number, so the continuous part does not repeat these draws.
        counter = counter + std::numeric_limits<std::int64_t>::min();
    }
    if (continuous > 0) {
        parts.push_back(nn::normalNoise(random, counter, {steps, batch, continuous}, device)
                            .mul(parameters_.at("log_std").exp()));
    }
    return nn::joined(parts, 2);
}

at::Tensor ActorCritic::act(const at::Tensor& outputs, const at::Tensor& noise) const {
    const at::Tensor scores = noise.defined() ? outputs.add(noise) : outputs;
    if (spec_.factors.empty()) {
        return spec_.discrete() ? scores.argmax(1) : scores.squeeze(1);
    }
    std::vector<at::Tensor> parts = partsOf(spec_, scores);
    for (at::Tensor& logits : std::span(parts).first(spec_.factors.size())) {
        logits = logits.argmax(1, true).to(at::kFloat);
    }
    return at::cat(parts, 1);
}

at::Tensor ActorCritic::forEnvironment(const at::Tensor& actions) const {
    if (spec_.factors.empty()) {
        return spec_.discrete() ? actions : actions.clamp(-1, 1).mul_(spec_.actionLimit);
    }
    const std::int64_t indices = std::ssize(spec_.factors);
    return at::cat({actions.slice(1, 0, indices), actions.slice(1, indices).clamp(-1, 1)}, 1);
}

ActorCritic::Judgement ActorCritic::judge(const at::Tensor& outputs, const at::Tensor& actions) const {
    if (spec_.factors.empty()) {
        return spec_.discrete() ? judgeIndex(outputs, actions) : judgeContinuous(outputs, actions);
    }
    const std::int64_t indices = std::ssize(spec_.factors);
    const std::vector<at::Tensor> parts = partsOf(spec_, outputs);
    Judgement all = judgeIndex(parts.front(), actions.select(1, 0));
    for (std::int64_t i = 1; i < indices + (spec_.low.empty() ? 0 : 1); ++i) {
        const Judgement part = i < indices ? judgeIndex(parts[i], actions.select(1, i))
                                           : judgeContinuous(parts[i], actions.slice(1, i).squeeze(1));
        all = {all.logProbability.add(part.logProbability), all.entropy.add(part.entropy)};
    }
    return all;
}

ActorCritic::Judgement ActorCritic::judgeContinuous(const at::Tensor& means,
                                                    const at::Tensor& actions) const {
    const at::Tensor logDeviation = parameters_.at("log_std").squeeze(0);
    const double logRootTwoPi = std::log(2 * pi) / 2;
    const at::Tensor distance = actions.sub(means.squeeze(1)).div(logDeviation.exp());
    const Judgement each{distance.square().mul(-0.5).sub(logDeviation.add(logRootTwoPi)),
                         logDeviation.add(0.5 + logRootTwoPi)};
    return spec_.low.size() == 1 ? each : Judgement{each.logProbability.sum(1), each.entropy.sum()};
}

} // namespace espalier::trainers
