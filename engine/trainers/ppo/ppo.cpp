#include "engine/trainers/ppo/ppo.h"

#include "engine/nn/adam.h"
#include "engine/nn/meters.h"
#include "engine/nn/normalizer.h"
#include "engine/nn/schedule.h"
#include "engine/tasks/environments.h"
#include "engine/trainers/ppo/actor_critic.h"
#include "engine/trainers/ppo/advantages.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>
#include <c10/core/GradMode.h>

namespace espalier {
namespace {

std::vector<std::string> trainingMetrics() {
    std::vector<std::string> keys;
    for (const MetricInfo& metric : ppoMetrics()) {
        if (!isEvaluation(metric.key)) {
            keys.push_back(metric.key);
        }
    }
    return keys;
}

/// Samples to learn from, one in each row.
struct Batch {
    at::Tensor observations;
    at::Tensor actions;
    at::Tensor logProbabilities;
    at::Tensor advantages;
    at::Tensor returns;

    [[nodiscard]] Batch rows(const at::Tensor& indices) const {
        const auto pick = [&](const at::Tensor& all) { return all.index_select(0, indices); };
        return {pick(observations), pick(actions), pick(logProbabilities), pick(advantages), pick(returns)};
    }
};

class Ppo final : public Trainer {
public:
    Ppo(const Settings& settings, at::Device device, StateRegistry& state)
        : settings_(settings), device_(device), spec_(environmentSpec(settings.text("env.id"))),
          count_(settings.integer("env.count")), length_(settings.integer("ppo.rollout_steps")),
          model_(spec_, settings.integers("model.hidden"), settings.integer("seed"), device),
          adam_(model_.parameters(), settings.real("optimizer.epsilon"), state),
          environments_(spec_, count_, random("episodes"), -1, device),
          trajectory_(environments_.emptyTrajectory(length_)), meters_(trainingMetrics(), device) {
        model_.parameters().track(state, "model/", model_.parameters().flat());
        environments_.track(state, "env/");
        if (settings.flag("env.normalize_observations")) {
            observationStatistics_.emplace(spec_.observationSize, device, state, "model/normalizer.");
        }
        if (settings.flag("env.normalize_rewards")) {
            returnStatistics_.emplace(1, device, state, "rewards/");
            carriedReturn_ = trajectory_.reward.new_zeros({count_});
            trackTensor(state, "rewards/carried_return", carriedReturn_);
        }
    }

    void advance(Progress& progress) override {
        const double rate = learningRate(settings_, progress.step);
        meters_.add("optimizer/lr", rate);
        const Batch batch = collect(progress.step);

        std::map<std::string_view, std::vector<at::Tensor>> measured;
        const RandomStream shuffles = random("minibatches");
        for (std::int64_t epoch = 0; epoch < settings_.integer("ppo.epochs"); ++epoch) {
            const at::Tensor order =
                at::tensor(shuffles.permutation(progress.updates, count_ * length_)).to(device_);
            for (const at::Tensor& indices : order.tensor_split(settings_.integer("ppo.minibatches"))) {
                for (const auto& [key, value] : update(batch.rows(indices), rate, ++progress.updates)) {
                    measured[key].push_back(value.detach());
                }
            }
        }
        for (const auto& [key, values] : measured) {
            meters_.add(key, at::stack(values));
        }
        progress.step += count_ * length_;
    }

    [[nodiscard]] Sums windowSums() const override { return meters_.read(); }
    void setWindowSums(const Sums& sums) override { meters_.assign(sums); }

    [[nodiscard]] Samples evaluate(std::int64_t step, std::int64_t episodes) const override {
        const c10::NoGradGuard noGradients;
        const auto normalize = normalizer();
        Environments arena(spec_, episodes, random("evaluation"), step, device_);
        const Trajectory last = arena.emptyTrajectory(1);
        const at::Tensor over = last.ended.clone();
        at::Tensor returns = last.returnSoFar.clone();
        // Only each environment's first episode counts, or short episodes would count more often.
        for (std::int64_t t = 1; t <= spec_.longestEpisode; ++t) {
            arena.step(model_.forEnvironment(model_.act(normalize(arena.observation()))), step, last, 0);
            returns = returns.where(over, last.returnSoFar);
            over.logical_or_(last.ended);
            if (t % 50 == 0 && over.all().item<bool>()) {
                break;
            }
        }
        const at::Tensor host = returns.cpu();
        return {{"eval/return", {host.data_ptr<double>(), host.data_ptr<double>() + episodes}}};
    }

    [[nodiscard]] Episode play(std::int64_t seed) const override {
        const c10::NoGradGuard noGradients;
        const auto normalize = normalizer();
        Environments arena(spec_, 1, RandomStream(seed, "watch"), 0, device_);
        const Trajectory last = arena.emptyTrajectory(1);
        Episode episode{spec_.id, spec_.secondsPerStep};
        do {
            const at::Tensor state = arena.state().cpu().clone();
            const at::Tensor action = model_.forEnvironment(model_.act(normalize(arena.observation())));
            arena.step(action, 1, last, 0);
            episode.frames.push_back({{state.data_ptr<double>(), state.data_ptr<double>() + spec_.stateSize},
                                      action.item<double>(),
                                      last.returnSoFar.item<double>()});
        } while (!last.ended.item<bool>());
        return episode;
    }

private:
    [[nodiscard]] RandomStream random(std::string_view purpose) const {
        return {settings_.integer("seed"), purpose};
    }

    /// Always returns a new tensor.
    [[nodiscard]] std::function<at::Tensor(const at::Tensor&)> normalizer() const {
        if (observationStatistics_) {
            return observationStatistics_->freeze();
        }
        return [](const at::Tensor& observations) { return observations.clone(); };
    }

    /// Plays one rollout, with the statistics as they were at its start.
    Batch collect(std::int64_t step) {
        const c10::NoGradGuard noGradients;
        const auto normalize = normalizer();
        const std::vector<at::Tensor> noise = model_.noise(random("actions"), step, length_, count_).unbind();
        std::vector<at::Tensor> seen;
        std::vector<at::Tensor> taken;
        for (std::int64_t t = 0; t < length_; ++t) {
            seen.push_back(normalize(environments_.observation()));
            taken.push_back(model_.act(seen.back(), noise[t]));
            environments_.step(model_.forEnvironment(taken.back()), step + t * count_, trajectory_, t);
        }
        meters_.add("episode/return", trajectory_.returnSoFar, trajectory_.ended);
        meters_.add("episode/length", trajectory_.lengthSoFar, trajectory_.ended);

        const at::Tensor observations = at::stack(seen).flatten(0, 1);
        const at::Tensor actions = at::stack(taken).flatten();
        const at::Tensor values = model_.value(observations).view({length_, count_});
        const at::Tensor reachedValues =
            model_.value(normalize(trajectory_.reached.flatten(0, 1))).view_as(values);
        const at::Tensor advantage =
            advantages(scaledRewards(), values, reachedValues, trajectory_.terminated, trajectory_.ended,
                       settings_.real("ppo.gamma"), settings_.real("ppo.gae_lambda"));
        if (observationStatistics_) {
            observationStatistics_->update(trajectory_.reached);
        }
        return {observations, actions, model_.judge(observations, actions).logProbability,
                advantage.flatten(), (advantage + values).flatten()};
    }

    at::Tensor scaledRewards() {
        if (!returnStatistics_) {
            return trajectory_.reward;
        }
        returnStatistics_->update(runningReturns(trajectory_.reward, trajectory_.ended,
                                                 settings_.real("ppo.gamma"), carriedReturn_));
        return (trajectory_.reward / returnStatistics_->freeze().deviation)
            .clamp_(-Normalizer::limit, Normalizer::limit);
    }

    /// One gradient update. Returns its metrics.
    std::vector<std::pair<std::string_view, at::Tensor>> update(const Batch& batch, double rate,
                                                                std::int64_t number) {
        const double clip = settings_.real("ppo.clip");
        const auto [logProbabilities, entropy] = model_.judge(batch.observations, batch.actions);
        const at::Tensor logRatio = logProbabilities - batch.logProbabilities;
        const at::Tensor ratio = logRatio.exp();
        const at::Tensor advantage =
            (batch.advantages - batch.advantages.mean()) / (batch.advantages.std() + 1e-8);

        const at::Tensor policyLoss =
            -(advantage * ratio).minimum(advantage * ratio.clamp(1 - clip, 1 + clip)).mean();
        const at::Tensor valueLoss = 0.5 * (model_.value(batch.observations) - batch.returns).square().mean();
        const at::Tensor loss = policyLoss.add(valueLoss, settings_.real("ppo.value_weight"))
                                    .sub(entropy, settings_.real("ppo.entropy"));
        const at::Tensor gradient = model_.parameters().gradient(loss);

        const c10::NoGradGuard noGradients;
        const double limit = settings_.real("optimizer.max_grad_norm");
        const at::Tensor norm = limit > 0 ? clipNorm(gradient, limit) : gradient.norm();
        adam_.step(gradient, rate, number);
        const at::Tensor change = ratio - 1;
        return {{"loss/policy", policyLoss},
                {"loss/value", valueLoss},
                {"policy/entropy", entropy},
                {"policy/kl", (change - logRatio).mean()},
                {"policy/clipped", (change.abs() > clip).to(at::kFloat).mean()},
                {"optimizer/grad_norm", norm}};
    }

    Settings settings_;
    at::Device device_;
    EnvironmentSpec spec_;
    std::int64_t count_;
    std::int64_t length_;

    ActorCritic model_;
    Adam adam_;
    Environments environments_;
    std::optional<Normalizer> observationStatistics_;
    std::optional<Normalizer> returnStatistics_;
    at::Tensor carriedReturn_;

    Trajectory trajectory_;
    Meters meters_;
};

} // namespace

PolicyShape ppoPolicy(const Settings& settings) {
    const EnvironmentSpec& spec = environmentSpec(settings.text("env.id"));
    PolicyShape policy{.observationSize = spec.observationSize,
                       .activation = "Tanh",
                       .continuousActions = spec.discrete() ? 0 : 1,
                       .actionLimit = spec.actionLimit};
    if (settings.flag("env.normalize_observations")) {
        policy.normalizer = {"normalizer.", Normalizer::epsilon, Normalizer::limit};
    }
    for (std::size_t layer = 0; layer <= settings.integers("model.hidden").size(); ++layer) {
        policy.layers.push_back(Mlp::layerName("actor", layer));
    }
    return policy;
}

std::unique_ptr<Trainer> makePpo(const Settings& settings, const std::string& device, StateRegistry& state) {
    return std::make_unique<Ppo>(settings, at::Device(device), state);
}

} // namespace espalier
