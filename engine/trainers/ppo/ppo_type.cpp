#include "engine/trainers/ppo/ppo.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/nn/normalizer.h"
#include "engine/nn/optimizer.h"
#include "engine/nn/schedule.h"
#include "engine/run/code_path.h"
#include "engine/run/common_settings.h"
#include "engine/run/tracer.h"
#include "engine/run/transfer.h"
#include "engine/tasks/environment_settings.h"
#include "engine/trainers/ppo/actor_critic.h"
#include "engine/trainers/ppo/self_play.h"

#include <algorithm>

namespace espalier {
namespace {

std::vector<Setting> normalizationSettings() {
    return {
        declare::fixed({"env.normalize_observations", "Normalize observations", true,
                        "Shifts and scales observations by their running mean and deviation."}),
        declare::fixed(
            {"env.normalize_rewards", "Normalize rewards", true,
             "Scales rewards by the running deviation of the discounted return. Metrics show raw rewards."})};
}

Setting count(std::string key, std::string label, std::int64_t fallback, std::string help) {
    return declare::whole(std::move(key), std::move(label), fallback, 1, 1e6, std::move(help));
}

std::vector<Setting> algorithmSettings() {
    using declare::real;
    return {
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

std::vector<NetworkShape> networksOf(const Settings& settings) {
    return ActorCritic::shapes(environmentSpec(settings), settings.integers("model.hidden"));
}

struct NetworkSize {
    double weights = 0;
    double units = 0;
};

NetworkSize networkSize(const Settings& settings) {
    NetworkSize size;
    auto inputs = static_cast<double>(environmentSpec(settings).observationSize);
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
        return kernels < 250'000 && environmentSpec(settings).kind != EnvironmentKind::Gymnasium
                   ? std::vector<std::string>{"graphs", "eager"}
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
    const auto opponents = static_cast<double>(
        settings.contains("selfplay.pool_size") ? settings.integer("selfplay.pool_size") : 0);
    return {
        (40 + 4 * opponents) * size.weights,
        steps * (8 * size.units + 200 + 24 * static_cast<double>(environmentSpec(settings).observationSize)) +
            8 * updatesInIteration(settings),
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

std::vector<ArrayInfo> weightsOf(const Settings& settings) {
    const EnvironmentSpec spec = environmentSpec(settings);
    std::vector<ArrayInfo> weights = arraysOf(networksOf(settings));
    if (!spec.discrete()) {
        weights.push_back({"log_std", ElementType::F32, {spec.actionSize()}});
    }
    if (normalizes(settings, "env.normalize_observations")) {
        std::ranges::move(Normalizer::arrays(spec.observationSize, "normalizer."),
                          std::back_inserter(weights));
    }
    return weights;
}

void buildPolicy(const Settings& settings, PolicyGraph& graph) {
    const EnvironmentSpec spec = environmentSpec(settings);
    std::string seen = observationIn(graph, spec, {spec.observationSize});
    if (normalizes(settings, "env.normalize_observations")) {
        const std::string variance =
            graph.node("Add", {graph.weight("normalizer.var"), graph.wideNumber(Normalizer::epsilon)});
        seen = graph.node("Sub", {seen, graph.asFloats(graph.weight("normalizer.mean"))});
        seen = graph.clipped(graph.node("Div", {seen, graph.asFloats(graph.node("Sqrt", {variance}))}),
                             Normalizer::limit);
    }
    std::string outputs = networksOf(settings).front().build(graph, seen);
    if (spec.masked) {
        const std::string forbidden =
            graph.slice(seen, spec.observationSize - spec.actionCount, spec.observationSize);
        outputs =
            graph.node("Sub", {outputs, graph.node("Mul", {forbidden, graph.number(ActorCritic::penalty)})});
    }
    actionOut(graph, spec, outputs);
}

TrainerType typeWith(std::string name, const std::vector<Setting>& task,
                     const std::vector<MetricInfo>& metrics, void (*inspectTask)(Inspection&)) {
    const std::vector<Setting> settings = declare::all(
        {task,
         {declare::widths("model.hidden", "Hidden layers", {64, 64},
                          "The widths of the tanh layers. The actor and the critic each have their own.")},
         learningRateSettings(2.5e-4),
         adamSettings(1e-5, 0.5),
         algorithmSettings(),
         transferSettings(),
         computeSettings()});
    return {.name = std::move(name),
            .schema = withCommonSettings(settings, metrics, "eval/return", profileSettings()),
            .metrics = metrics,
            .schedules = {{"optimizer/lr", learningRate}},
            .paths = paths,
            .check = check,
            .prefersCpu = prefersCpu,
            .memoryNeeded = memoryNeeded,
            .shrinkAdvice = shrinkAdvice,
            .inspectors = {inspectTask, inspectTransfer},
            .weights = weightsOf,
            .policy = buildPolicy,
            .make = [](const Setup& setup) {
                return setup.path == "fused" ? makeFusedPpo(setup) : makeTensorPpo(setup);
            }};
}

} // namespace

bool normalizes(const Settings& settings, std::string_view key) {
    return settings.contains(key) && settings.flag(key);
}

std::vector<MetricInfo> ppoMetrics() {
    return {
        trainingReturnMetric(),
        evaluationReturnMetric(),
        learningRateMetric(),
        {"loss/value", "Half the critic's squared error.", true},
        {"loss/policy", "The clipped surrogate loss. It stays near zero.", true},
        {"policy/entropy", "How undecided the policy is, in nats. It falls as the policy settles."},
        {"policy/kl", "An estimate of how far an iteration has moved the policy.", true},
        {"policy/clipped", "The share of samples whose probability ratio was beyond the clip range.", true},
        gradientNormMetric(),
        episodeLengthMetric(),
    };
}

TrainerType ppoType() {
    return typeWith(
        "ppo",
        declare::all(
            {environmentSettings("CartPole-v1"), {environmentCountSetting(4)}, normalizationSettings()}),
        ppoMetrics(), inspectEnvironment);
}

TrainerType selfPlayType() {
    std::vector<MetricInfo> metrics = selfPlayEvaluations();
    std::ranges::copy_if(ppoMetrics(), std::back_inserter(metrics),
                         [](const MetricInfo& metric) { return !isEvaluation(metric.key); });
    std::vector<Setting> settings = selfPlaySettings();
    settings.insert(settings.begin() + 1, environmentCountSetting(64));
    return typeWith("selfplay", settings, metrics, inspectOpponent);
}

} // namespace espalier
