#include "engine/trainers/ppo/ppo_base.h"

#include "engine/trainers/ppo/fused_actor.h"

#include <c10/core/GradMode.h>

namespace espalier {

PpoBase::PpoBase(const Setup& setup)
    : settings(setup.settings), device(setup.device), stopwatch(setup.stopwatch),
      spec(environmentSpec(settings.text("env.id"))), count(settings.integer("env.count")),
      length(settings.integer("ppo.rollout_steps")), epochs(settings.integer("ppo.epochs")),
      minibatches(settings.integer("ppo.minibatches")),
      model(spec, settings.integers("model.hidden"), settings.integer("seed"), device,
            settings.text("compute.precision") == "bf16" ? at::kBFloat16 : at::kFloat),
      adam(model.parameters(), settings.real("optimizer.epsilon"), setup.state),
      environments(spec, count, random("episodes"), -1, device),
      trajectory(environments.emptyTrajectory(length)), clock(epochs * minibatches, device) {
    model.parameters().track(setup.state, "model/", model.parameters().flat());
    environments.track(setup.state, "env/");
    if (settings.flag("env.normalize_observations")) {
        observationStatistics.emplace(spec.observationSize, device, setup.state, "model/normalizer.");
    }
    if (settings.flag("env.normalize_rewards")) {
        returnStatistics.emplace(1, device, setup.state, "rewards/");
        carriedReturn = trajectory.reward.new_zeros({count});
        trackTensor(setup.state, "rewards/carried_return", carriedReturn);
    }
}

std::function<at::Tensor(const at::Tensor&)> PpoBase::normalizer() const {
    if (observationStatistics) {
        return observationStatistics->freeze();
    }
    return [](const at::Tensor& observations) { return observations.clone(); };
}

Samples PpoBase::evaluateFused(std::int64_t step, std::int64_t episodes) const {
    const at::Tensor weights = model.parameters().flat().cpu();
    FusedActor actor(spec, settings.integers("model.hidden"),
                     weights.data_ptr<float>() + model.parameters().offsetOf("actor.0.weight"));
    if (observationStatistics) {
        observationStatistics->freeze(actor.statistics);
    }
    const Environments arena(spec, episodes, random("evaluation"), step, at::kCPU);
    const Trajectory last = arena.emptyTrajectory(1);
    std::vector<float> actions(episodes);
    const BatchStep stepper = arena.stepper(actions.data(), {step}, last, 0);

    // Only each environment's first episode counts, or short episodes would count more often.
    for (std::int64_t playing = episodes; playing > 0;) {
        actor.actGreedily(stepper.observation, actions);
        for (std::int64_t i = 0; i < episodes; ++i) {
            if (!stepper.ended[i]) {
                stepper(i);
                playing -= stepper.ended[i] ? 1 : 0;
            }
        }
    }
    return {{"eval/return", {stepper.returnSoFar, stepper.returnSoFar + episodes}}};
}

Episode PpoBase::play(std::int64_t seed) const {
    const c10::NoGradGuard noGradients;
    const auto normalize = normalizer();
    Environments arena(spec, 1, RandomStream(seed, "watch"), 0, device);
    const Trajectory last = arena.emptyTrajectory(1);
    Episode episode{spec.id, spec.secondsPerStep};
    do {
        const at::Tensor state = arena.state().cpu().clone();
        const at::Tensor action = model.forEnvironment(model.act(normalize(arena.observation())));
        arena.step(action, {1}, last, 0);
        episode.frames.push_back({{state.data_ptr<double>(), state.data_ptr<double>() + spec.stateSize},
                                  action.item<double>(),
                                  last.returnSoFar.item<double>()});
    } while (!last.ended.item<bool>());
    return episode;
}

} // namespace espalier
