#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/nn/optim/optimizer.h"
#include "engine/trainers/off_policy/agent.h"
#include "engine/trainers/off_policy/value_distribution.h"

#include <ATen/ops/huber_loss.h>
#include <c10/core/GradMode.h>

namespace espalier::trainers {
namespace {

/// How the network's outputs are laid out: for the state's value if it is dueling, and then for each action,
/// one number or one logit for each atom.
struct Head {
    explicit Head(const Settings& settings)
        : actions(envs::environmentSpec(settings).actionCount), dueling(settings.flag("dqn.dueling")),
          support(settings.contains("c51.atoms")
                      ? Support{settings.integer("c51.atoms"), settings.real("c51.min_value"),
                                settings.real("c51.max_value")}
                      : Support()) {}

    [[nodiscard]] std::int64_t rows() const { return actions + (dueling ? 1 : 0); }

    /// Reshapes the outputs to [batch, actions] of values, or [batch, actions, atoms] of logits.
    [[nodiscard]] at::Tensor shaped(const at::Tensor& outputs) const {
        at::Tensor all = support.atoms > 1 ? outputs.view({-1, rows(), support.atoms}) : outputs;
        if (!dueling) {
            return all;
        }
        const at::Tensor advantages = all.slice(1, 1);
        return advantages.add(all.slice(1, 0, 1).sub(advantages.mean(1, true)));
    }

    /// Returns each action's value, from the result of shaped().
    [[nodiscard]] at::Tensor values(const at::Tensor& shaped) const {
        return support.atoms > 1 ? support.mean(shaped.softmax(-1)) : shaped;
    }

    std::int64_t actions;
    bool dueling;
    Support support;
};

nn::NetworkShape shapeOf(const Settings& settings) {
    const Head head(settings);
    return networkOf(settings, "q", head.rows() * head.support.atoms);
}

class QLearner final : public Agent {
public:
    explicit QLearner(const run::TrainerInit& init)
        : head_(init.settings), shape_(shapeOf(init.settings)), doubled_(init.settings.flag("dqn.double")),
          targetEvery_(init.settings.integer("dqn.target_every")),
          weights_(nn::freshWeights({shape_}, init.settings.integer("seed")), at::Device(init.device)),
          target_(weights_, init.state), online_(shape_, weights_, nn::Arithmetic::of(init)),
          lagging_(shape_, target_.parameters(), nn::Arithmetic::of(init)), optimizer_(weights_, init) {}

    [[nodiscard]] const nn::Parameters& acting() const override { return weights_; }

    [[nodiscard]] Policy policy(const nn::Parameters& weights, bool fused) const override {
        return [head = head_, network = nn::Network(shape_, weights, {fused})](const at::Tensor& observations,
                                                                               const at::Tensor& /*noise*/) {
            return head.values(head.shaped(network(observations))).argmax(1, true).to(at::kFloat);
        };
    }

    void copyToTargets() override { target_.follow(1); }
    [[nodiscard]] std::int64_t copiesEvery() const override { return targetEvery_; }

    at::Tensor learn(const ReplayBatch& batch, const Update& update) override {
        const at::Tensor wanted = targetsFor(batch);
        const at::Tensor predicted = forActions(head_.shaped(online_(batch.observations)), batch.actions);
        const bool distributional = head_.support.atoms > 1;
        const at::Tensor losses = distributional ? predicted.log_softmax(1).mul(wanted).sum(1).neg()
                                                 : at::huber_loss(predicted, wanted, at::Reduction::None);
        const at::Tensor loss = meanOver(batch, losses);
        update.measured["optimizer/grad_norm"].push_back(optimizer_.step(loss, update.clock));
        update.measured["loss/q"].push_back(loss.detach());
        update.measured["q/mean"].push_back(head_.values(predicted.detach()).mean());
        if (!batch.weights.defined()) {
            return {};
        }
        return distributional ? losses.detach() : predicted.detach().sub(wanted).abs_();
    }

private:
    [[nodiscard]] at::Tensor targetsFor(const ReplayBatch& batch) const {
        const c10::NoGradGuard noGradients;
        const at::Tensor next = head_.shaped(lagging_(batch.reached));
        const at::Tensor best =
            head_.values(doubled_ ? head_.shaped(online_(batch.reached)) : next).argmax(1);
        const at::Tensor later = forActions(next, best);
        return head_.support.atoms > 1
                   ? head_.support.project(later.softmax(1), batch.rewards, batch.discounts)
                   : batch.rewards.addcmul(batch.discounts, later);
    }

    Head head_;
    nn::NetworkShape shape_;
    bool doubled_;
    std::int64_t targetEvery_;
    nn::Parameters weights_;
    nn::Target target_;
    nn::Network online_;
    nn::Network lagging_;
    nn::Optimizer optimizer_;
};

std::string buildValues(const Settings& settings, run::PolicyGraph& graph, const std::string& seen) {
    const Head head(settings);
    std::string x = graph.node("Reshape", {shapeOf(settings).build(graph, seen),
                                           graph.indices({0, head.rows(), head.support.atoms})});
    if (head.dueling) {
        const std::string advantages = graph.slice(x, 1, head.rows());
        const std::string mean = graph.node("ReduceMean", {advantages}, {{"axes", Integers{1}}});
        x = graph.node("Add", {advantages, graph.node("Sub", {graph.slice(x, 0, 1), mean})});
    }
    if (head.support.atoms > 1) {
        x = graph.node("Mul", {graph.node("Softmax", {x}), graph.numbers(head.support.values())});
    }
    return graph.node("ReduceSum", {x, graph.indices({2})}, {{"keepdims", std::int64_t{0}}});
}

} // namespace

AgentType dqnAgent() {
    using namespace declare;
    return {.name = "dqn",
            .actions = AgentType::Actions::Discrete,
            .learningRate = 1e-3,
            .settings = {discountSetting("dqn.gamma"),
                         whole("dqn.target_every", "Target update", 500, 1, 1e9,
                               "Gradient updates between copies to the target network."),
                         {"dqn.double", "Double", true,
                          "The learning network picks the next action, and the target network values it."},
                         fixed({"dqn.dueling", "Dueling", false,
                                "The last layer gives the state's value and each action's advantage apart."}),
                         whole("dqn.n_step", "N-step", 1, 1, 1000,
                               "How many rewards are added up before the target network's value.")},
            .metrics = {{"loss/q", "The Huber loss of the predicted value against its target.", true},
                        {"q/mean", "The value predicted for the replayed actions. If it grows past any "
                                   "possible return, learning has diverged."}},
            .networks = [](const Settings& settings) { return std::vector{shapeOf(settings)}; },
            .build = buildValues,
            .make = [](const run::TrainerInit& init) { return std::make_unique<QLearner>(init); }};
}

AgentType c51Agent() {
    using namespace declare;
    AgentType type = dqnAgent();
    type.name = "c51";
    const auto bound = [](std::string key, std::string label, double fallback, std::string help) {
        return fixed(
            {std::move(key), std::move(label), fallback, std::move(help), Change::NewSegment, -1e9, 1e9});
    };
    type.settings = all({type.settings,
                         {fixed(whole("c51.atoms", "Atoms", 51, 2, 1000,
                                      "The evenly spaced returns over which it predicts a distribution.")),
                          bound("c51.min_value", "Lowest return", -10, "The first of those, discounted."),
                          bound("c51.max_value", "Highest return", 10, "The last of those, discounted.")}});
    type.metrics.front().help =
        "The cross-entropy of the predicted distribution of returns against its target.";
    type.check = [](const Settings& settings) {
        if (settings.real("c51.min_value") >= settings.real("c51.max_value")) {
            throwInvalidField("c51.max_value", "c51.max_value must be above c51.min_value, which is %1.",
                              settings.real("c51.min_value"));
        }
    };
    return type;
}

} // namespace espalier::trainers
