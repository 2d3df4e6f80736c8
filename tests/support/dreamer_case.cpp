#include "tests/support/dreamer_case.h"

#include "engine/trainers/dreamer/dreamer.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

#include <ATen/ops/arange.h>

namespace espalier::test {
namespace {

using namespace trainers::dreamer;

at::Tensor uniform(const std::string& purpose, at::IntArrayRef shape) {
    return nn::uniformNoise({1, purpose}, {}, shape, at::kCPU);
}

Settings settingsOf(const std::string& recipe) {
    const Schema schema = dreamerType().schema;
    return loadRecipe(recipe).resolve(schema).with(schema.accept(changes(
        "model.units=20 model.layers=2 model.recurrent_units=24 model.latents=3 model.classes=5 "
        "model.channels=8 "
        "model.kernel=3 model.bins=255 train.batch_size=3 train.sequence_steps=6 replay.latent_every=2 "
        "dreamer.horizon=4 dreamer.gamma=0.997 dreamer.free_nats=0.7 dreamer.entropy=0.05")));
}

/// Fresh heads predict nothing, so all weights are disturbed. Far bins stay unlikely, as they are after
/// training.
nn::NamedTensors disturbed(const std::vector<Declaration>& declarations, std::int64_t seed) {
    nn::NamedTensors weights = freshWeights(declarations, seed);
    for (auto& [name, values] : weights) {
        values.add_(nn::normalNoise({seed, name}, {}, values.sizes(), at::kCPU), 0.15);
        if (name == "critic.out.bias" || name == "world.reward.out.bias") {
            values.sub_(at::arange(values.numel()).sub(values.numel() / 2 + 3).abs(), 0.5);
        }
    }
    return weights;
}

nn::Tensors batchOf(const Settings& settings, const Shape& shape) {
    const std::int64_t steps = settings.integer("train.sequence_steps");
    const std::int64_t batch = settings.integer("train.batch_size");
    const std::int64_t rows = steps * batch;
    const envs::EnvironmentSpec& spec = shape.spec;
    const at::Tensor seen = uniform("seen", {rows, spec.observationSize});
    const at::Tensor actions = uniform("actions", {rows, 1});
    // One episode terminates, one is cut off, and one begins with its sequence.
    const at::Tensor places = at::arange(rows);
    const at::Tensor first =
        places.eq(3 * batch).logical_or(places.eq(4 * batch + 1)).logical_or(places.eq(2));
    nn::Tensors inputs =
        Entries{Observations::of(spec, spec.pictures ? seen.mul(255) : seen.mul(16).sub(8)),
                spec.discrete() ? actions.mul(spec.actionCount).floor() : actions.mul(4).sub(2),
                uniform("rewards", {rows}).mul(20).sub(12), first, places.eq(2 * batch)}
            .packed();
    for (at::Tensor& input : inputs) {
        input = input.defined() ? input.view({steps, batch, -1}) : input;
    }
    inputs.push_back(uniform("context", {1, batch, shape.recurrent + shape.latents}));
    inputs.back().slice(2, shape.recurrent).mul_(shape.classes).floor_();
    std::ranges::move(Learner::drawNoise(settings, shape, {}, at::kCPU), std::back_inserter(inputs));
    return inputs;
}

} // namespace

DreamerCase::DreamerCase(const std::string& recipe, bool fused)
    : settings(settingsOf(recipe)), shape(settings), weights(disturbed(allWeights(shape), 1), at::kCPU),
      slowCritic(disturbed(criticWeights(shape), 2), at::kCPU), inputs(batchOf(settings, shape)) {
    Learner learner(settings, shape, weights, slowCritic, {fused});
    learner.imagine(inputs);
    const nn::Tensors found = learner.differentiate(weights.flat().new_full({}, returnScale));
    gradient = found[0];
    for (std::int64_t i = 0; i < found[1].numel(); ++i) {
        results[std::string(Learner::metricKeys.at(i))] = found[1][i].item<double>();
    }
    for (const auto& [name, values] : weights.named()) {
        results["gradient/" + name] =
            gradient.narrow(0, weights.offsetOf(name), values.numel()).norm().item<double>();
    }
}

} // namespace espalier::test
