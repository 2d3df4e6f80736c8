#include "engine/trainers/ppo/actor_critic.h"

#include "engine/devices/accelerator.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/zeros.h>

namespace espalier::trainers {
namespace {

nn::NamedTensors firstWeights(const envs::EnvironmentSpec& spec, const Integers& hidden, std::int64_t seed) {
    nn::NamedTensors weights;
    const std::vector<nn::NetworkShape> networks = ActorCritic::shapes(spec, hidden);
    // A small last layer makes the first policy nearly uniform.
    nn::addOrthogonalWeights(weights, networks.front(), 0.01, seed);
    nn::addOrthogonalWeights(weights, networks.back(), 1, seed);
    if (!spec.discrete()) {
        weights.emplace_back("log_std", at::zeros({spec.actionSize()}));
    }
    return weights;
}

} // namespace

ActorCritic::ActorCritic(const envs::EnvironmentSpec& spec, const Integers& hidden, std::int64_t seed,
                         at::Device device, at::ScalarType precision)
    : spec_(spec), parameters_(firstWeights(spec, hidden, seed), device),
      actor_(shapes(spec, hidden).front(), parameters_, {.precision = precision, .lastPrecision = precision}),
      critic_(shapes(spec, hidden).back(), parameters_,
              {.precision = precision, .lastPrecision = precision}) {}

std::vector<nn::NetworkShape> ActorCritic::shapes(const envs::EnvironmentSpec& spec, const Integers& hidden) {
    const auto shape = [&](const char* name, std::int64_t outputs) {
        return nn::NetworkShape{.name = name,
                                .input = {spec.observationSize},
                                .hidden = hidden,
                                .outputs = outputs,
                                .relu = false};
    };
    return {shape("actor", spec.outputCount()), shape("critic", 1)};
}

at::Tensor ActorCritic::masked(const at::Tensor& logits, const at::Tensor& observations) {
    return logits.sub(observations.slice(1, -logits.size(1)), penalty);
}

at::Tensor ActorCritic::outputs(const at::Tensor& observations) const {
    return spec_.masked ? masked(actor_(observations), observations) : actor_(observations);
}

at::Tensor ActorCritic::value(const at::Tensor& observations) const {
    return critic_(observations).squeeze(1);
}

at::Tensor ActorCritic::noise(const RandomStream& random, Counter counter, std::int64_t steps,
                              std::int64_t batch) const {
    const at::Tensor noise = parameters_.flat().new_empty({steps, batch, spec_.outputCount()});
    devices::launch(noise.device(), devices::DrawNoise{noise.numel(), random, counter,
                                                       spec_.discrete() ? devices::DrawNoise::Kind::Gumbel
                                                                        : devices::DrawNoise::Kind::Normal,
                                                       noise.data_ptr<float>()});
    return spec_.discrete() ? noise : noise.mul(parameters_.at("log_std").exp());
}

at::Tensor ActorCritic::act(const at::Tensor& observations, const at::Tensor& noise) const {
    const at::Tensor output = outputs(observations);
    if (noise.defined()) {
        output.add_(noise);
    }
    return spec_.discrete() ? output.argmax(1) : output.squeeze(1);
}

at::Tensor ActorCritic::forEnvironment(const at::Tensor& actions) const {
    return spec_.discrete() ? actions : actions.clamp(-1, 1).mul_(spec_.actionLimit);
}

ActorCritic::Judgement ActorCritic::judge(const at::Tensor& observations, const at::Tensor& actions) const {
    const at::Tensor output = outputs(observations);
    if (spec_.discrete()) {
        const at::Tensor logs = output.log_softmax(1);
        // This avoids gather(), whose deterministic gradient sorts the whole batch on a GPU.
        const at::Tensor others = actions.unsqueeze(1).ne(at::arange(spec_.actionCount, actions.options()));
        return {logs.masked_fill(others, 0).sum(1), logs.exp().mul(logs).sum().div(-output.size(0))};
    }
    const at::Tensor logDeviation = parameters_.at("log_std").squeeze(0);
    const double logRootTwoPi = std::log(2 * pi) / 2;
    const at::Tensor distance = actions.sub(output.squeeze(1)).div(logDeviation.exp());
    const Judgement each{distance.square().mul(-0.5).sub(logDeviation.add(logRootTwoPi)),
                         logDeviation.add(0.5 + logRootTwoPi)};
    return spec_.actionSize() == 1 ? each : Judgement{each.logProbability.sum(1), each.entropy.sum()};
}

} // namespace espalier::trainers
