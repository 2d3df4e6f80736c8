#include "engine/core/declare.h"
#include "engine/nn/optim/optimizer.h"
#include "engine/trainers/off_policy/agent.h"

#include <ATen/ops/huber_loss.h>
#include <c10/core/GradMode.h>

// The two agents that learn which actions the data's policy takes.
namespace espalier::trainers {
namespace {

nn::NetworkShape shapeOf(const Settings& settings, const char* name) {
    return networkOf(settings, name, envs::environmentSpec(settings).outputCount());
}

at::Tensor crossEntropy(const at::Tensor& logits, const at::Tensor& actions) {
    return forActions(logits.log_softmax(1), actions).mean().neg();
}

class Cloner final : public Agent {
public:
    explicit Cloner(const run::TrainerInit& init)
        : shape_(shapeOf(init.settings, "actor")), discrete_(envs::environmentSpec(init.settings).discrete()),
          weights_(nn::freshWeights({shape_}, init.settings.integer("seed")), at::Device(init.device)),
          actor_(shape_, weights_, nn::Arithmetic::of(init)), optimizer_(weights_, init) {}

    [[nodiscard]] const nn::Parameters& acting() const override { return weights_; }

    [[nodiscard]] Policy policy(const nn::Parameters& weights, bool fused) const override {
        return [this, network = nn::Network(shape_, weights, {fused})](const at::Tensor& observations,
                                                                       const at::Tensor& /*noise*/) {
            const at::Tensor outputs = network(observations);
            return discrete_ ? outputs.argmax(1, true).to(at::kFloat) : outputs.clamp(-1, 1);
        };
    }

    at::Tensor learn(const ReplayBatch& batch, const Update& update) override {
        const at::Tensor outputs = actor_(batch.observations);
        const at::Tensor loss =
            discrete_ ? crossEntropy(outputs, batch.actions) : outputs.sub(batch.actions).square().mean();
        update.measured["optimizer/grad_norm"].push_back(optimizer_.step(loss, update.clock));
        update.measured["loss/imitation"].push_back(loss.detach());
        return {};
    }

private:
    nn::NetworkShape shape_;
    bool discrete_;
    nn::Parameters weights_;
    nn::Network actor_;
    nn::Optimizer optimizer_;
};

std::vector<nn::NetworkShape> constrainedShapes(const Settings& settings) {
    return {shapeOf(settings, "q"), shapeOf(settings, "actor")};
}

/// The logarithm of bcq.threshold.
double slackOf(const Settings& settings) {
    return std::log(std::max(settings.real("bcq.threshold"), 1e-30));
}

constexpr float ruledOut = -1e30F;

class ConstrainedQLearner final : public Agent {
public:
    explicit ConstrainedQLearner(const run::TrainerInit& init)
        : shapes_(constrainedShapes(init.settings)), slack_(slackOf(init.settings)),
          targetEvery_(init.settings.integer("bcq.target_every")),
          weights_(nn::freshWeights(shapes_, init.settings.integer("seed")), at::Device(init.device)),
          target_(weights_, init.state), online_(shapes_[0], weights_, nn::Arithmetic::of(init)),
          actor_(shapes_[1], weights_, nn::Arithmetic::of(init)),
          lagging_(shapes_[0], target_.parameters(), nn::Arithmetic::of(init)), optimizer_(weights_, init) {}

    [[nodiscard]] const nn::Parameters& acting() const override { return weights_; }

    [[nodiscard]] Policy policy(const nn::Parameters& weights, bool fused) const override {
        return [this, values = nn::Network(shapes_[0], weights, {fused}),
                actor = nn::Network(shapes_[1], weights, {fused})](const at::Tensor& observations,
                                                                   const at::Tensor& /*noise*/) {
            return best(values(observations), actor(observations)).to(at::kFloat);
        };
    }

    void copyToTargets() override { target_.follow(1); }
    [[nodiscard]] std::int64_t copiesEvery() const override { return targetEvery_; }

    at::Tensor learn(const ReplayBatch& batch, const Update& update) override {
        const at::Tensor wanted = [&] {
            const c10::NoGradGuard noGradients;
            return batch.rewards.addcmul(
                batch.discounts,
                forActions(lagging_(batch.reached), best(online_(batch.reached), actor_(batch.reached))));
        }();
        const at::Tensor predicted = forActions(online_(batch.observations), batch.actions);
        const at::Tensor logits = actor_(batch.observations);
        const at::Tensor valueLoss = at::huber_loss(predicted, wanted);
        const at::Tensor imitationLoss = crossEntropy(logits, batch.actions);
        const at::Tensor loss = valueLoss.add(imitationLoss).add(logits.square().mean(), 0.01);
        update.measured["optimizer/grad_norm"].push_back(optimizer_.step(loss, update.clock));
        update.measured["loss/q"].push_back(valueLoss.detach());
        update.measured["loss/imitation"].push_back(imitationLoss.detach());
        update.measured["q/mean"].push_back(predicted.detach().mean());
        return {};
    }

private:
    /// Returns the best-valued action among those that are likely enough.
    [[nodiscard]] at::Tensor best(const at::Tensor& values, const at::Tensor& logits) const {
        return values.masked_fill(logits.sub(logits.amax(1, true)).lt(slack_), ruledOut).argmax(1, true);
    }

    std::vector<nn::NetworkShape> shapes_;
    double slack_;
    std::int64_t targetEvery_;
    nn::Parameters weights_;
    nn::Target target_;
    nn::Network online_;
    nn::Network actor_;
    nn::Network lagging_;
    nn::Optimizer optimizer_;
};

std::string buildConstrained(const Settings& settings, run::PolicyGraph& graph, const std::string& seen) {
    const std::vector<nn::NetworkShape> shapes = constrainedShapes(settings);
    const std::string logits = shapes[1].build(graph, seen);
    const std::string gaps =
        graph.node("Sub", {logits, graph.node("ReduceMax", {logits}, {{"axes", Integers{1}}})});
    const std::string unlikely =
        graph.node("Less", {gaps, graph.number(static_cast<float>(slackOf(settings)))});
    return graph.node("Where", {unlikely, graph.number(ruledOut), shapes[0].build(graph, seen)});
}

run::MetricInfo imitationMetric() {
    return {"loss/imitation",
            "How badly it predicts the data's actions: the cross-entropy, or for continuous ones the squared "
            "error.",
            true};
}

} // namespace

AgentType bcAgent() {
    return {.name = "bc",
            .actions = AgentType::Actions::Either,
            .learningRate = 1e-3,
            .metrics = {imitationMetric()},
            .networks = [](const Settings& settings) { return std::vector{shapeOf(settings, "actor")}; },
            .build = [](const Settings& settings, run::PolicyGraph& graph,
                        const std::string& seen) { return shapeOf(settings, "actor").build(graph, seen); },
            .make = [](const run::TrainerInit& init) { return std::make_unique<Cloner>(init); }};
}

AgentType bcqAgent() {
    std::vector<run::MetricInfo> metrics = dqnAgent().metrics;
    metrics.push_back(imitationMetric());
    return {.name = "bcq",
            .actions = AgentType::Actions::Discrete,
            .learningRate = 1e-3,
            .settings = {discountSetting("bcq.gamma"),
                         declare::real("bcq.threshold", "Threshold", 0.3, 1,
                                       "An action is allowed if the data's player is at least this share as "
                                       "likely to take it as its favourite. 0 is DQN, and 1 is cloning."),
                         declare::whole("bcq.target_every", "Target update", 100, 1, 1e9,
                                        "Gradient updates between copies to the target network.")},
            .metrics = metrics,
            .networks = constrainedShapes,
            .build = buildConstrained,
            .make = [](const run::TrainerInit& init) { return std::make_unique<ConstrainedQLearner>(init); }};
}

} // namespace espalier::trainers
