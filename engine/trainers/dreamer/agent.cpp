#include "engine/trainers/dreamer/agent.h"

namespace espalier::trainers::dreamer {
namespace {

std::vector<Declaration> declaredBy(const std::function<void(const Scope&)>& make) {
    std::vector<Declaration> declarations;
    make(Scope(declarations));
    return declarations;
}

} // namespace

// A small last layer makes the first policy nearly uniform.
Player::Player(const Scope& scope, const Shape& sizes)
    : shape(sizes), fused(scope.arithmetic.fused), encoder(scope / "world.encoder", shape),
      rssm(scope / "world", shape),
      actor(scope / "actor", shape.features(), shape.units, shape.layers, shape.actorOutputs(), 0.01) {}

State Player::observe(const State& state, const at::Tensor& action, const Observations& observations,
                      const at::Tensor& uniform) const {
    const at::Tensor recurrent = rssm.advance(state, rssm.embedAction(action));
    return {recurrent,
            rssm.posterior(recurrent, rssm.embedObservation(encoder(observations))).sample(uniform)};
}

at::Tensor Player::act(const State& state, const ActionNoise& noise) const {
    return ActionDistribution(shape.spec, actor(state.features()), fused).sample(noise);
}

// The critic and the reward head begin by predicting zero, so that no made-up rewards delay learning.
Head criticIn(const Scope& scope, const Shape& shape) {
    return {scope / "critic", shape.features(), shape.units, shape.layers, shape.bins, 0};
}

Agent::Agent(const Scope& scope, const Shape& sizes)
    : Player(scope, sizes), decoder(scope / "world.decoder", shape),
      reward(scope / "world.reward", shape.features(), shape.units, 1, shape.bins, 0),
      continuation(scope / "world.continue", shape.features(), shape.units, 1, 1),
      critic(criticIn(scope, shape)) {}

std::vector<Declaration> playerWeights(const Shape& shape) {
    return declaredBy([&](const Scope& scope) { std::ignore = Player(scope, shape); });
}

std::vector<Declaration> criticWeights(const Shape& shape) {
    return declaredBy([&](const Scope& scope) { criticIn(scope, shape); });
}

std::vector<Declaration> allWeights(const Shape& shape) {
    return declaredBy([&](const Scope& scope) { std::ignore = Agent(scope, shape); });
}

} // namespace espalier::trainers::dreamer
