#include "engine/core/declare.h"
#include "engine/nn/optim/optimizer.h"
#include "engine/trainers/off_policy/agent.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/softplus.h>
#include <ATen/ops/zeros.h>
#include <c10/core/GradMode.h>

#include <numbers>

namespace espalier::trainers {
namespace {

const std::string logTemperature = "log_temperature";

/// The actor gives each action's mean, and then the logarithms of their deviations.
std::vector<nn::NetworkShape> shapesOf(const Settings& settings) {
    const envs::EnvironmentSpec spec = envs::environmentSpec(settings);
    const auto critic = [&](const char* name) {
        nn::NetworkShape shape = networkOf(settings, name, 1);
        shape.extras += spec.actionSize();
        return shape;
    };
    return {networkOf(settings, "actor", 2 * spec.actionSize()), critic("critic1"), critic("critic2")};
}

/// A Gaussian sample, squashed into ±1.
struct Squashed {
    Squashed(const at::Tensor& outputs, const at::Tensor& unitNoise)
        : noise(unitNoise), logDeviation(outputs.slice(1, noise.size(1)).clamp(-20, 2)),
          raw(outputs.slice(1, 0, noise.size(1)).addcmul(logDeviation.exp(), noise)), action(raw.tanh()) {}

    [[nodiscard]] at::Tensor logProbability() const {
        // log(1 - tanh²(x)) is 2 (log 2 - x - softplus(-2x)), which stays finite.
        const at::Tensor squashing = 2 * (std::numbers::ln2 - raw - at::softplus(-2 * raw));
        return (-0.5 * noise.square() - std::log(2 * pi) / 2 - logDeviation - squashing).sum(1);
    }

    at::Tensor noise;
    at::Tensor logDeviation;
    at::Tensor raw;
    at::Tensor action;
};

class SoftActorCritic final : public Agent {
public:
    explicit SoftActorCritic(const run::TrainerInit& init)
        : settings_(init.settings), shapes_(shapesOf(settings_)), device_(init.device),
          actorWeights_(nn::freshWeights({shapes_[0]}, settings_.integer("seed")), device_),
          criticWeights_(nn::freshWeights({shapes_[1], shapes_[2]}, settings_.integer("seed")), device_),
          temperature_(
              {{logTemperature, at::zeros({1}).add_(std::log(settings_.real("sac.first_temperature")))}},
              device_),
          target_(criticWeights_, init.state), actor_(shapes_[0], actorWeights_, nn::Arithmetic::of(init)),
          actorOptimizer_(actorWeights_, init), criticOptimizer_(criticWeights_, init),
          temperatureOptimizer_(temperature_, init) {
        for (const nn::NetworkShape& shape : {shapes_[1], shapes_[2]}) {
            critics_.emplace_back(shape, criticWeights_, nn::Arithmetic::of(init));
            lagging_.emplace_back(shape, target_.parameters(), nn::Arithmetic::of(init));
        }
    }

    [[nodiscard]] const nn::Parameters& acting() const override { return actorWeights_; }

    [[nodiscard]] Policy policy(const nn::Parameters& weights, bool fused) const override {
        return [network = nn::Network(shapes_[0], weights, {fused})](const at::Tensor& observations,
                                                                     const at::Tensor& noise) {
            const at::Tensor outputs = network(observations);
            return noise.defined() ? Squashed(outputs, noise).action
                                   : outputs.slice(1, 0, outputs.size(1) / 2).tanh();
        };
    }

    void copyToTargets() override { target_.follow(1); }

    at::Tensor learn(const ReplayBatch& batch, const Update& update) override {
        const at::Tensor temperature = temperature_.flat().exp().squeeze(0);
        const at::Tensor noise =
            nn::normalNoise({settings_.integer("seed"), "policy samples"}, update.clock.updates(),
                            {2, batch.actions.size(0), batch.actions.size(1)}, device_);
        at::Tensor errors = teachCritics(batch, targetsFor(batch, temperature, noise[0]), update);

        const Squashed sample(actor_(batch.observations), noise[1]);
        const at::Tensor logProbability = sample.logProbability();
        const at::Tensor judged = at::cat({batch.observations, sample.action}, 1);
        const at::Tensor loss = (temperature * logProbability -
                                 critics_[0].held(judged).minimum(critics_[1].held(judged)).squeeze(1))
                                    .mean();
        actorOptimizer_.step(loss, update.clock);

        const at::Tensor entropy = logProbability.detach().mean().neg();
        const double wanted = settings_.optionalReal("sac.target_entropy")
                                  .value_or(-static_cast<double>(batch.actions.size(1)));
        temperatureOptimizer_.step((temperature_.at(logTemperature) * (entropy - wanted)).sum(),
                                   update.clock);
        target_.follow(settings_.real("sac.tau"));

        update.measured["loss/policy"].push_back(loss.detach());
        update.measured["policy/entropy"].push_back(entropy);
        update.measured["policy/temperature"].push_back(temperature);
        return errors;
    }

private:
    [[nodiscard]] at::Tensor targetsFor(const ReplayBatch& batch, const at::Tensor& temperature,
                                        const at::Tensor& noise) const {
        const c10::NoGradGuard noGradients;
        const Squashed next(actor_(batch.reached), noise);
        const at::Tensor judged = at::cat({batch.reached, next.action}, 1);
        const at::Tensor value = lagging_[0](judged).minimum(lagging_[1](judged)).squeeze(1);
        return batch.rewards.addcmul(batch.discounts, value - temperature * next.logProbability());
    }

    at::Tensor teachCritics(const ReplayBatch& batch, const at::Tensor& wanted, const Update& update) {
        const at::Tensor taken = at::cat({batch.observations, batch.actions}, 1);
        const at::Tensor values = at::cat({critics_[0](taken), critics_[1](taken)}, 1);
        const at::Tensor errors = values - wanted.unsqueeze(1);
        const at::Tensor loss = meanOver(batch, errors.square().mean(1));
        update.measured["optimizer/grad_norm"].push_back(criticOptimizer_.step(loss, update.clock));
        update.measured["loss/q"].push_back(loss.detach());
        update.measured["q/mean"].push_back(values.detach().mean());
        return errors.detach().abs().mean(1);
    }

    Settings settings_;
    std::vector<nn::NetworkShape> shapes_;
    at::Device device_;
    nn::Parameters actorWeights_;
    nn::Parameters criticWeights_;
    nn::Parameters temperature_;
    nn::Target target_;
    nn::Network actor_;
    std::vector<nn::Network> critics_;
    std::vector<nn::Network> lagging_;
    nn::Optimizer actorOptimizer_;
    nn::Optimizer criticOptimizer_;
    nn::Optimizer temperatureOptimizer_;
};

} // namespace

AgentType sacAgent() {
    using namespace declare;
    return {
        .name = "sac",
        .actions = AgentType::Actions::Continuous,
        .learningRate = 3e-4,
        .settings = {discountSetting("sac.gamma"),
                     real("sac.tau", "Target rate", 0.005, 1,
                          "The share of the way that the target critics move in each update."),
                     fixed({"sac.first_temperature", "First temperature", 1.0,
                            "The weight of entropy, before it is learned.", Change::NewSegment, 1e-9, 1e6,
                            Scale::Log}),
                     {"sac.target_entropy",
                      "Target entropy",
                      {},
                      "What the temperature steers towards; if none, -1 for each action."}},
        .metrics = {{"loss/q", "The critics' mean squared error.", true},
                    {"loss/policy",
                     "Minus the value, entropy included, that the critics give the policy's actions.", true},
                    {"q/mean", "The value predicted for the replayed actions."},
                    {"policy/entropy",
                     "How undecided the policy is, in nats. It tends to sac.target_entropy."},
                    {"policy/temperature", "The learned weight of entropy against reward."}},
        .networks = shapesOf,
        .build =
            [](const Settings& settings, run::PolicyGraph& graph, const std::string& seen) {
                const nn::NetworkShape actor = shapesOf(settings).front();
                return graph.node("Tanh", {graph.slice(actor.build(graph, seen), 0, actor.outputs / 2)});
            },
        .make = [](const run::TrainerInit& init) { return std::make_unique<SoftActorCritic>(init); },

        .otherWeights = {{logTemperature, store::ElementType::F32, {1}}}};
}

} // namespace espalier::trainers
