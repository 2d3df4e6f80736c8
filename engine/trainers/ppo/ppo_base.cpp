#include "engine/trainers/ppo/ppo_base.h"

#include "engine/run/api/transfer.h"
#include "engine/trainers/ppo/fused_actor.h"
#include "engine/trainers/ppo/ppo.h"
#include "engine/trainers/ppo/self_play.h"

#include <ATen/ops/cat.h>

namespace espalier::trainers {

namespace {

nn::Arithmetic arithmeticOf(const run::TrainerInit& init) {
    const at::ScalarType precision = nn::Arithmetic::of(init).precision;
    return {init.path == "fused" && !isPlain(init.settings), precision, precision};
}

} // namespace

PpoBase::PpoBase(const run::TrainerInit& init)
    : settings(init.settings), device(init.device), stopwatch(init.stopwatch),
      spec(envs::environmentSpec(settings)), count(settings.integer("env.count")),
      length(settings.integer("ppo.rollout_steps")), epochs(settings.integer("ppo.epochs")),
      minibatches(settings.integer("ppo.minibatches")), memory(nn::Memory::of(settings)),
      arithmetic(arithmeticOf(init)), parameters(ActorCritic::freshWeights(settings), device),
      model(settings, parameters, arithmetic),
      adam(parameters, settings.real("optimizer.epsilon"), init.state,
           parameters.spansWithout(run::frozenBy(settings))),
      env(spec.kind == dynamics::EnvironmentKind::ConnectFour
              ? makeSelfPlay(init, parameters)
              : envs::makeVecEnv(settings, count, device, init.state)),
      normalizerLearns(!run::frozenBy(settings)("normalizer.mean") &&
                       !run::frozenBy(settings)("normalizer.var") &&
                       !run::frozenBy(settings)("normalizer.count")),
      trajectory(envs::emptyTrajectory(spec, length, count, device)), clock(epochs * minibatches, device) {
    parameters.track(init.state);
    if (memory) {
        carriedState = trajectory.reward.new_zeros({2, count, memory.stateSize()});
        nn::trackTensor(init.state, "memory/actor", carriedState[0]);
        nn::trackTensor(init.state, "memory/critic", carriedState[1]);
    }
    if (normalizedSize(settings) > 0) {
        observationStatistics.emplace(normalizedSize(settings), device, init.state, "model/normalizer.");
    }
    if (normalizes(settings, "env.normalize_rewards")) {
        returnStatistics.emplace(1, device, init.state, "rewards/");
        carriedReturn = trajectory.reward.new_zeros({count});
        nn::trackTensor(init.state, "rewards/carried_return", carriedReturn);
    }
}

bool PpoBase::begin(run::TrainerContext& context, history::CheckpointReader* start) {
    if (env->begin(context, start != nullptr) == envs::VecEnv::Episodes::AreNew) {
        for (const at::Tensor& carried : {carriedReturn, carriedState}) {
            if (carried.defined()) {
                carried.zero_();
            }
        }
    }
    return true;
}

std::function<at::Tensor(const at::Tensor&)> PpoBase::normalizer() const {
    if (!observationStatistics) {
        return [](const at::Tensor& observations) { return observations.clone(); };
    }
    return [normalize = observationStatistics->freeze(),
            pixels = ActorCritic::convolvedSize(settings)](const at::Tensor& observations) {
        return pixels == 0
                   ? normalize(observations)
                   : at::cat({observations.slice(1, 0, pixels), normalize(observations.slice(1, pixels))}, 1);
    };
}

envs::Policy PpoBase::fusedPolicy() const {
    const at::Tensor weights = parameters.flat().cpu();
    const auto actor = std::make_shared<FusedActor>(settings, weights.data_ptr<float>() +
                                                                  parameters.offsetOf("actor.0.weight"));
    if (observationStatistics) {
        observationStatistics->freeze(actor->statistics);
    }
    return [weights, actor](const float* observations, std::span<float> actions) {
        actor->actGreedily(observations, actions);
    };
}

envs::Policy PpoBase::tensorPolicy() const {
    return envs::policyOf(
        spec, device,
        [this, normalize = normalizer(), state = at::Tensor()](const at::Tensor& observations) mutable {
            if (memory && !state.defined()) {
                state = observations.new_zeros({observations.size(0), memory.stateSize()});
            }
            const auto [outputs, states] = model.actor(normalize(observations), state);
            state = memory ? states[0] : state;
            return model.forEnvironment(model.act(outputs));
        });
}

envs::Policy PpoBase::policyFor(std::int64_t episodes) const {
    // The CPU does hundreds of small steps in turn sooner than a GPU can launch them.
    constexpr std::int64_t littleWork = 4'000'000;
    const bool little =
        !device.is_cpu() && hasPlainNetworks(settings) && parameters.flat().numel() * episodes < littleWork;
    return little ? fusedPolicy() : tensorPolicy();
}

Episode PpoBase::play(const Viewing& viewing) const {
    return env->play(tensorPolicy(), viewing);
}

} // namespace espalier::trainers
