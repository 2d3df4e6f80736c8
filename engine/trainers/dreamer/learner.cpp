#include "engine/trainers/dreamer/learner.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/softplus.h>
#include <ATen/ops/stack.h>
#include <c10/core/GradMode.h>

namespace espalier::trainers::dreamer {
namespace {

constexpr double representationWeight = 0.1;
constexpr double replayValueWeight = 0.3;

State joined(const std::vector<State>& states) {
    nn::Tensors recurrent;
    nn::Tensors stochastic;
    for (const State& state : states) {
        recurrent.push_back(state.recurrent);
        stochastic.push_back(state.stochastic);
    }
    return {at::cat(recurrent), at::cat(stochastic)};
}

} // namespace

/// Each tensor has a row for each step of each sequence, in the order of time.
struct Learner::Replayed {
    State states;
    at::Tensor features;
    at::Tensor posterior;
};

struct Learner::Imagined {
    at::Tensor features; ///< [horizon + 1, starts, features], without gradients.
    at::Tensor actions;  ///< [horizon × starts, ...], as are the actor's outputs.
    at::Tensor actorOutputs;
};

at::Tensor lambdaReturns(const at::Tensor& rewards, const at::Tensor& discounts, const at::Tensor& lambdas,
                         const at::Tensor& values) {
    at::Tensor returns = rewards + discounts * (1 - lambdas) * values.slice(0, 1);
    const nn::Tensors rows = returns.unbind();
    const nn::Tensors onwards = (discounts * lambdas).unbind();
    for (std::size_t t = rows.size(); t-- > 0;) {
        rows[t].addcmul_(onwards[t], t + 1 < rows.size() ? rows[t + 1] : values[-1]);
    }
    return returns;
}

Learner::Learner(const Settings& settings, const Shape& shape, const nn::Parameters& weights,
                 const nn::Parameters& slowCritic, nn::Arithmetic arithmetic)
    : settings_(settings), shape_(shape), weights_(weights), slowCritic_(slowCritic), arithmetic_(arithmetic),
      length_(settings.integer("train.sequence_steps")), horizon_(settings.integer("dreamer.horizon")),
      bins_(exponentialBins(shape.bins).to(weights.flat().device())) {}

nn::Tensors Learner::drawNoise(const Settings& settings, const Shape& shape, Counter counter,
                               at::Device device) {
    const std::int64_t seed = settings.integer("seed");
    const std::int64_t batch = settings.integer("train.batch_size");
    const std::int64_t steps = settings.integer("train.sequence_steps");
    const std::int64_t imagined = settings.integer("dreamer.horizon") * steps;
    const ActionNoise actions =
        ActionNoise::draw(shape.spec, seed, "imagined actions", counter, imagined, batch, device);
    return {nn::uniformNoise({seed, "posterior"}, counter, {steps, batch, shape.latents}, device),
            nn::uniformNoise({seed, "prior"}, counter, {imagined, batch, shape.latents}, device),
            actions.uniform, actions.normal};
}

nn::Tensors Learner::imagine(const nn::Tensors& inputs) {
    const Agent agent(Scope(weights_, arithmetic_), shape_);
    const Entries entries = Entries::unpacked(shape_.spec, inputs[Pictures], inputs[Rest]);
    pending_ = {};

    const Replayed replayed = observe(agent, entries, inputs);
    addWorldLosses(agent, entries, replayed);

    const State starts{replayed.states.recurrent.detach(), replayed.states.stochastic.detach()};
    const Imagined imagined = rollOut(agent, starts, inputs);
    const at::Tensor returns = addCriticLosses(agent, entries, replayed, imagined);
    const ActionDistribution policy(shape_.spec, imagined.actorOutputs, arithmetic_.fused);
    pending_.logProbabilities = policy.logProbability(imagined.actions);
    pending_.entropies = policy.entropy();

    const std::int64_t spacing = settings_.integer("replay.latent_every");
    return {returns,
            starts.packed(shape_).unflatten(0, {length_, -1}).slice(0, spacing - 1, length_, spacing)};
}

Learner::Replayed Learner::observe(const Agent& agent, const Entries& entries,
                                   const nn::Tensors& inputs) const {
    const Rssm& rssm = agent.rssm;
    const at::Tensor first = entries.first.unsqueeze(1);
    const nn::Tensors firsts = first.chunk(length_);
    const nn::Tensors actions =
        rssm.embedAction(encodeActions(shape_.spec, entries.actions).masked_fill(first, 0)).chunk(length_);
    const nn::Tensors observations =
        rssm.embedObservation(agent.encoder(entries.observations)).chunk(length_);
    State state = rssm.adopted(State::unpacked(shape_, inputs[Context][0]));
    std::vector<State> states;
    nn::Tensors posteriors;
    for (std::int64_t t = 0; t < length_; ++t) {
        // Episodes begin at few steps. Only the CPU can look without waiting.
        const bool restarts = !arithmetic_.fused || firsts[t].any().item<bool>();
        const at::Tensor recurrent = rssm.advance(restarts ? state.restarted(firsts[t]) : state, actions[t]);
        const Categoricals posterior = rssm.posterior(recurrent, observations[t]);
        states.push_back(state = rssm.adopted({recurrent, posterior.sample(inputs[PosteriorNoise][t])}));
        posteriors.push_back(posterior.probabilities);
    }
    const State all = joined(states);
    return {all, all.features(), at::cat(posteriors)};
}

void Learner::addWorldLosses(const Agent& agent, const Entries& entries, const Replayed& replayed) {
    // The prediction loss.
    add("loss/observation", agent.decoder.loss(replayed.features, entries.observations));
    add("loss/reward", twoHot(agent.reward(replayed.features)).loss({entries.rewards}));
    const at::Tensor logit = agent.continuation(replayed.features).squeeze(1);
    add("loss/continue",
        at::softplus(logit) - logit * entries.terminal.logical_not() * settings_.real("dreamer.gamma"));

    // The dynamics loss moves the prior to the posterior, and the representation loss does the reverse. Free
    // bits turn each off once they are close.
    const at::Tensor& posterior = replayed.posterior;
    const at::Tensor logPosterior = posterior.log();
    const at::Tensor logPrior = agent.rssm.prior(replayed.states.recurrent).probabilities.log();
    const at::Tensor dynamics = (posterior.detach() * (logPosterior.detach() - logPrior)).sum(1);
    const at::Tensor representation = (posterior * (logPosterior - logPrior.detach())).sum(1);
    const double free = settings_.real("dreamer.free_nats");
    add("loss/dynamics", dynamics.clamp_min(free));
    pending_.loss = pending_.loss.add(representation.clamp_min(free).mean(), representationWeight);
    pending_.metrics["world/kl"] = dynamics.detach().mean();
}

Learner::Imagined Learner::rollOut(const Agent& agent, const State& start, const nn::Tensors& inputs) const {
    const ActionNoise noise{inputs[IndexNoise], inputs[ContinuousNoise]};
    const at::Tensor uniform = inputs[PriorNoise].view({horizon_, -1, shape_.latents});
    State state = start;
    nn::Tensors features = {state.features()};
    nn::Tensors actions;
    nn::Tensors outputs;
    for (std::int64_t t = 0; t < horizon_; ++t) {
        // Only the actor records gradients: it learns by Reinforce, not through the world model.
        outputs.push_back(agent.actor(features.back()));
        const c10::NoGradGuard noGradients;
        actions.push_back(
            ActionDistribution(shape_.spec, outputs.back(), arithmetic_.fused).sample(noise.at(t, horizon_)));
        state = agent.rssm.imagine(state, actions.back(), uniform[t]);
        features.push_back(state.features());
    }
    return {at::stack(features), at::cat(actions), at::cat(outputs)};
}

/// Also leaves the weights and the advantages for the actor's loss. Returns the imagined returns.
at::Tensor Learner::addCriticLosses(const Agent& agent, const Entries& entries, const Replayed& replayed,
                                    const Imagined& imagined) {
    const double lambda = settings_.real("dreamer.lambda");
    const at::Tensor acted = imagined.features.slice(0, 0, -1).flatten(0, 1);
    const TwoHot value = twoHot(agent.critic(acted));
    const TwoHot replayValue =
        twoHot(agent.critic(replayed.features.slice(0, 0, -replayed.features.size(0) / length_)));

    std::optional<c10::NoGradGuard> noGradients(std::in_place);
    const at::Tensor values =
        at::cat({value.mean(), twoHot(agent.critic(imagined.features[-1])).mean()}).view({horizon_ + 1, -1});
    const at::Tensor slowValues = twoHot(criticIn(Scope(slowCritic_, arithmetic_), shape_)(acted)).mean();
    const at::Tensor rewards =
        twoHot(agent.reward(imagined.features.slice(0, 1).flatten(0, 1))).mean().view({horizon_, -1});
    const at::Tensor discounts =
        agent.continuation(imagined.features.flatten(0, 1)).sigmoid().view_as(values);
    at::Tensor returns = lambdaReturns(rewards, discounts.slice(0, 1), rewards.new_full({}, lambda), values);
    nn::Tensors weights = discounts.slice(0, 0, -1).unbind();
    for (std::size_t t = 1; t < weights.size(); ++t) {
        weights[t] = weights[t] * weights[t - 1];
    }
    pending_.weights = at::cat(weights);
    pending_.advantages = (returns - values.slice(0, 0, -1)).flatten();
    pending_.metrics["imagined/return"] = returns.mean();

    // The replayed steps' returns follow the real rewards, and take the imagined returns as their values.
    const auto bySteps = [&](const at::Tensor& rows) { return rows.view({length_, -1}).slice(0, 1); };
    const at::Tensor goesOn = bySteps(entries.first).logical_not();
    const at::Tensor nextGoesOn = at::cat({goesOn.slice(0, 1), goesOn.slice(0, 0, 1)});
    const at::Tensor replayReturns =
        lambdaReturns(bySteps(entries.rewards),
                      bySteps(entries.terminal).logical_not() * settings_.real("dreamer.gamma"),
                      nextGoesOn * lambda, returns[0].view({length_, -1}))
            .flatten();
    noGradients.reset();

    // The critic also learns the values of its slow copy, which steadies it.
    add("loss/value", pending_.weights * value.loss({returns.flatten(), slowValues}));
    add("loss/replay_value",
        goesOn.flatten() * replayValue.loss({replayReturns, slowValues.slice(0, 0, replayReturns.size(0))}),
        replayValueWeight);
    return returns;
}

nn::Tensors Learner::differentiate(const at::Tensor& returnScale) {
    add("loss/policy", -pending_.weights * (pending_.logProbabilities * (pending_.advantages / returnScale) +
                                            settings_.real("dreamer.entropy") * pending_.entropies));
    pending_.metrics["policy/entropy"] = pending_.entropies.detach().mean();
    const Pending done = std::exchange(pending_, {});
    nn::Tensors values;
    for (const std::string_view key : metricKeys) {
        values.push_back(done.metrics.at(key));
    }
    return {weights_.gradient(done.loss), at::stack(values)};
}

void Learner::add(std::string_view metric, const at::Tensor& losses, double weight) {
    const at::Tensor mean = losses.mean();
    pending_.loss = pending_.loss.defined() ? pending_.loss.add(mean, weight) : mean * weight;
    pending_.metrics[metric] = mean.detach();
}

} // namespace espalier::trainers::dreamer
