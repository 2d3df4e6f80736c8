#pragma once

#include "engine/nn/graphs/device_clock.h"
#include "engine/nn/meters.h"
#include "engine/nn/network.h"
#include "engine/nn/target.h"
#include "engine/run/api/input_check.h"
#include "engine/trainers/off_policy/memory.h"

namespace espalier::trainers {

/// One gradient update. It may be replayed as a graph, so whatever changes from one to the next is on the
/// clock.
struct Update {
    const nn::DeviceClock& clock;
    nn::Measured& measured;
};

/// A way of learning from replayed transitions.
class Agent {
public:
    virtual ~Agent() = default;

    /// The weights that acting needs.
    [[nodiscard]] virtual const nn::Parameters& acting() const = 0;

    /// Returns [batch, action size] actions, continuous ones within ±1. They are the best actions, or samples
    /// if `noise` of that shape is given and the agent has a distribution to sample.
    using Policy = std::function<at::Tensor(const at::Tensor& observations, const at::Tensor& noise)>;

    /// `weights` are acting() or a copy of it.
    [[nodiscard]] virtual Policy policy(const nn::Parameters& weights, bool fused) const = 0;

    /// Copies the learning networks to the target networks. A new run begins with this.
    virtual void copyToTargets() {}

    /// Returns the number of updates between calls of copyToTargets(); 0 means never.
    [[nodiscard]] virtual std::int64_t copiesEvery() const { return 0; }

    /// Does one update. Returns the error of each sample, if priorities can be derived from it.
    virtual at::Tensor learn(const ReplayBatch& batch, const Update& update) = 0;
};

/// What is known of an agent without making one.
struct AgentType {
    enum class Actions : std::uint8_t { Discrete, Continuous, Either };

    std::string name;
    Actions actions;
    double learningRate;
    std::vector<Setting> settings;
    std::vector<run::MetricInfo> metrics;

    /// Describes the agent's networks. The network that acts comes first.
    std::function<std::vector<nn::NetworkShape>(const Settings&)> networks;

    /// Builds the exported policy, from an observation to action scores or continuous actions within ±1.
    std::function<std::string(const Settings&, run::PolicyGraph&, const std::string& seen)> build;

    std::function<std::unique_ptr<Agent>(const run::TrainerInit&)> make;
    std::function<void(const Settings&)> check = [](const Settings&) {};
    std::vector<store::ArrayInfo> otherWeights = {};
};

AgentType dqnAgent(); ///< Mnih et al., 2015
AgentType c51Agent(); ///< Bellemare et al., 2017
AgentType sacAgent(); ///< Haarnoja et al., 2018
AgentType bcAgent();  ///< Behaviour cloning
AgentType bcqAgent(); ///< Discrete batch-constrained Q-learning: Fujimoto et al., 2019

/// Describes a network on the environment's observation, by model.hidden and model.channels.
nn::NetworkShape networkOf(const Settings& settings, std::string name, std::int64_t outputs);

Setting discountSetting(std::string key);

/// Picks from [batch, actions, ...] each sample's part for its action.
at::Tensor forActions(const at::Tensor& values, const at::Tensor& actions);

/// The mean of `losses`, weighted as the batch asks.
at::Tensor meanOver(const ReplayBatch& batch, const at::Tensor& losses);

} // namespace espalier::trainers
