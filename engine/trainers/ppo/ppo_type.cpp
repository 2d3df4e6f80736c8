#include "engine/trainers/ppo/ppo.h"

#include "engine/core/error.h"
#include "engine/nn/mlp.h"
#include "engine/nn/normalizer.h"
#include "engine/nn/schedule.h"
#include "engine/run/code_path.h"
#include "engine/run/common_settings.h"
#include "engine/run/tracer.h"
#include "engine/tasks/environment_spec.h"

#include <algorithm>

namespace espalier {
namespace {

std::vector<Setting> taskSettings() {
    std::vector<std::string> ids(environmentSpecs().size());
    std::ranges::transform(environmentSpecs(), ids.begin(), &EnvironmentSpec::id);
    return {
        {.key = "env.id",
         .label = "Environment",
         .fallback = ids.front(),
         .help = "The task to learn.",
         .change = Change::FreshWeights,
         .choices = ids},
        {.key = "env.count",
         .label = "Environments",
         .fallback = std::int64_t{4},
         .help = "How many copies of the environment step together.",
         .change = Change::FreshWeights,
         .min = 1,
         .max = 1'000'000,
         .scale = Scale::Log},
        {.key = "env.normalize_observations",
         .label = "Normalize observations",
         .fallback = true,
         .help = "Shifts and scales observations by their running mean and deviation.",
         .change = Change::FreshWeights},
        {.key = "env.normalize_rewards",
         .label = "Normalize rewards",
         .fallback = true,
         .help =
             "Scales rewards by the running deviation of the discounted return. Metrics show raw rewards.",
         .change = Change::FreshWeights},
        {.key = "model.hidden",
         .label = "Hidden layers",
         .fallback = Integers{64, 64},
         .help = "The widths of the tanh layers. The actor and the critic each have their own.",
         .change = Change::FreshWeights,
         .min = 1,
         .max = 1'000'000,
         .scale = Scale::Log},
    };
}

Setting count(std::string key, std::string label, std::int64_t fallback, std::string help) {
    return {.key = std::move(key),
            .label = std::move(label),
            .fallback = fallback,
            .help = std::move(help),
            .min = 1,
            .max = 1'000'000};
}

Setting real(std::string key, std::string label, double fallback, double max, std::string help) {
    return {.key = std::move(key),
            .label = std::move(label),
            .fallback = fallback,
            .help = std::move(help),
            .min = 0,
            .max = max};
}

std::vector<Setting> algorithmSettings() {
    return {
        real("optimizer.epsilon", "Adam's epsilon", 1e-5, 1, "Added to Adam's denominator."),
        real("optimizer.max_grad_norm", "Gradient limit", 0.5, 1e30,
             "A longer gradient is scaled down to this norm; 0 turns this off."),
        count("ppo.rollout_steps", "Rollout length", 128, "Steps of each environment in one iteration."),
        count("ppo.epochs", "Epochs", 4, "Passes over each rollout."),
        count("ppo.minibatches", "Minibatches", 4, "Gradient updates in each pass."),
        real("ppo.gamma", "Discount", 0.99, 1, "How much a reward counts for each step that it lies ahead."),
        real("ppo.gae_lambda", "GAE lambda", 0.95, 1,
             "Lower trusts the critic more; higher trusts the rewards seen."),
        real("ppo.clip", "Clip range", 0.2, 10,
             "How far one iteration may move the probability of an action, as a ratio."),
        real("ppo.entropy", "Entropy bonus", 0.01, 1000,
             "The weight of the policy's entropy; higher explores more."),
        real("ppo.value_weight", "Value weight", 0.5, 1000, "The weight of the critic's loss."),
    };
}

std::vector<Setting> computeSettings() {
    return {
        pathSetting(
            {"fused", "libtorch", "graphs", "eager"},
            "The CPU has fused, and the slower reference libtorch; a GPU has graphs and the slower eager. "
            "auto goes on as the checkpoint did, or else takes the fastest. Another path gives slightly "
            "different numbers."),
        {.key = "compute.precision",
         .label = "Precision",
         .fallback = std::string("fp32"),
         .help = "With bf16 the layers compute in 16 bits, which pays for wide ones on a GPU. Weights and "
                 "checkpoints stay in 32 bits.",
         .choices = {"fp32", "bf16"}}};
}

std::int64_t batchSize(const Settings& settings) {
    return settings.integer("env.count") * settings.integer("ppo.rollout_steps");
}

void check(const Settings& settings) {
    // Advantages are normalized within a minibatch, which takes two samples.
    if (batchSize(settings) / settings.integer("ppo.minibatches") < 2) {
        refuseField("ppo.minibatches",
                    "ppo.minibatches is %1, but a rollout has only %2 steps (env.count × ppo.rollout_steps), "
                    "and each "
                    "minibatch needs at least 2.",
                    settings.integer("ppo.minibatches"), batchSize(settings));
    }
}

struct NetworkSize {
    double weights = 0;
    double units = 0;
};

NetworkSize networkSize(const Settings& settings) {
    NetworkSize size;
    auto inputs = static_cast<double>(environmentSpec(settings.text("env.id")).observationSize);
    for (const std::int64_t width : settings.integers("model.hidden")) {
        size.weights += 2 * inputs * static_cast<double>(width);
        inputs = static_cast<double>(width);
        size.units += inputs;
    }
    return size;
}

/// Below this, launching a GPU's kernels takes longer than the CPU takes to compute.
bool prefersCpu(const Settings& settings) {
    return networkSize(settings).weights * static_cast<double>(settings.integer("env.count")) < 2e6;
}

double updatesInIteration(const Settings& settings) {
    return static_cast<double>(settings.integer("ppo.epochs") * settings.integer("ppo.minibatches"));
}

std::vector<std::string> paths(const Settings& settings, bool onCpu) {
    if (!onCpu) {
        // A graph holds each kernel of an iteration, at a few kilobytes apiece.
        const double kernels = 20 * static_cast<double>(settings.integer("ppo.rollout_steps")) +
                               200 * updatesInIteration(settings);
        return kernels < 250'000 ? std::vector<std::string>{"graphs", "eager"}
                                 : std::vector<std::string>{"eager"};
    }
    if (settings.text("compute.precision") != "fp32") {
        return {"libtorch"};
    }
    // The fused path has one thread. LibTorch gains from more only where the layers are wide.
    if (settings.integer("threads") > 1 && networkSize(settings).weights > 250'000) {
        return {"libtorch", "fused"};
    }
    return {"fused", "libtorch"};
}

/// In bytes, by what they grow with.
struct Memory {
    double weights;   ///< With two moments, the gradient and temporaries, and a snapshot.
    double rollout;   ///< With its activations.
    double minibatch; ///< Activations and their gradients.
};

Memory memoryOf(const Settings& settings) {
    const NetworkSize size = networkSize(settings);
    const auto steps = static_cast<double>(batchSize(settings));
    return {40 * size.weights, steps * (8 * size.units + 200) + 8 * updatesInIteration(settings),
            steps * 32 * size.units / static_cast<double>(settings.integer("ppo.minibatches"))};
}

double memoryNeeded(const Settings& settings) {
    const Memory memory = memoryOf(settings);
    return memory.weights + memory.rollout + memory.minibatch;
}

std::string shrinkAdvice(const Settings& settings) {
    const Memory memory = memoryOf(settings);
    if (memory.weights > memory.rollout + memory.minibatch) {
        return say("Most of it is for the weights: make model.hidden narrower, or stop other runs.");
    }
    return memory.minibatch > 2 * memory.rollout
               ? say("Most of it is for one minibatch: raise ppo.minibatches, or stop other runs.")
               : say("Most of it is for the rollout: lower ppo.rollout_steps or env.count, or stop other "
                     "runs.");
}

PolicyShape policyShape(const Settings& settings) {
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

} // namespace

std::vector<MetricInfo> ppoMetrics() {
    return {
        {"episode/return", "The total reward of each training episode that ended."},
        {"eval/return", "The total reward of each evaluation episode, played with the most likely action."},
        {"optimizer/lr", "The learning rate that was used."},
        {"loss/value", "Half the critic's squared error.", true},
        {"loss/policy", "The clipped surrogate loss. It stays near zero.", true},
        {"policy/entropy", "How undecided the policy is, in nats. It falls as the policy settles."},
        {"policy/kl", "An estimate of how far an iteration has moved the policy.", true},
        {"policy/clipped", "The share of samples whose probability ratio was beyond the clip range.", true},
        {"optimizer/grad_norm", "The gradient's norm before clipping.", true},
        {"episode/length", "The steps of each training episode that ended."},
    };
}

TrainerType ppoType() {
    std::vector<Setting> settings = taskSettings();
    for (const std::vector<Setting>& group :
         {learningRateSettings(2.5e-4), algorithmSettings(), computeSettings()}) {
        settings.insert(settings.end(), group.begin(), group.end());
    }
    return {.name = "ppo",
            .schema = withCommonSettings(std::move(settings), ppoMetrics(), "eval/return", profileSettings()),
            .metrics = ppoMetrics(),
            .schedules = {{"optimizer/lr", learningRate}},
            .paths = paths,
            .check = check,
            .prefersCpu = prefersCpu,
            .memoryNeeded = memoryNeeded,
            .shrinkAdvice = shrinkAdvice,
            .policy = policyShape,
            .make = [](const Setup& setup) {
                return setup.path == "fused" ? makeFusedPpo(setup) : makeTensorPpo(setup);
            }};
}

} // namespace espalier
