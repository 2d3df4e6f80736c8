#include "engine/trainers/ppo/ppo.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/envs/environment_settings.h"
#include "engine/envs/space_graph.h"
#include "engine/nn/normalizer.h"
#include "engine/nn/optim/optimizer.h"
#include "engine/nn/optim/schedule.h"
#include "engine/run/api/common_settings.h"
#include "engine/run/api/shards.h"
#include "engine/run/api/transfer.h"
#include "engine/run/loop/profiler_capture.h"
#include "engine/trainers/ppo/actor_critic.h"
#include "engine/trainers/ppo/ppo_paths.h"
#include "engine/trainers/ppo/self_play.h"

#include <algorithm>

namespace espalier::trainers {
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
        declare::whole("ppo.sequence_steps", "Sequence length", 0, 0, 1e6,
                       "With a memory, each rollout is cut into sequences of this many steps, through which "
                       "gradients flow back; 0 leaves it whole."),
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

void check(const Settings& settings) {
    // Advantages are normalized within a minibatch, which takes two samples.
    if (rolloutSize(settings) / settings.integer("ppo.minibatches") < 2) {
        throwInvalidField(
            "ppo.minibatches",
            "ppo.minibatches is %1, but a rollout has only %2 steps (env.count × ppo.rollout_steps), "
            "and each "
            "minibatch needs at least 2.",
            settings.integer("ppo.minibatches"), rolloutSize(settings));
    }
    if (settings.integer("ppo.rollout_steps") % sequenceLength(settings) != 0) {
        throwInvalidField("ppo.sequence_steps",
                          "ppo.sequence_steps is %1, which does not divide ppo.rollout_steps, %2.",
                          sequenceLength(settings), settings.integer("ppo.rollout_steps"));
    }
    const std::int64_t sequences = rolloutSize(settings) / sequenceLength(settings);
    const std::int64_t minibatches = settings.integer("ppo.minibatches");
    if (sequences < minibatches) {
        throwInvalidField("ppo.minibatches",
                          "ppo.minibatches is %1, but the number of sequences in a rollout is %2. Lower it, "
                          "raise env.count, or cut the rollout with ppo.sequence_steps.",
                          minibatches, sequences);
    }
    if (run::shardCount(settings) > 1 && sequences % minibatches != 0) {
        throwInvalidField("ppo.minibatches",
                          "Shards need minibatches of one size, and ppo.minibatches, %1, does not divide %2.",
                          minibatches, sequences);
    }
    run::requireEqualShards(settings, sequences / minibatches,
                            !nn::Memory::of(settings) ? "env.count × ppo.rollout_steps / ppo.minibatches"
                            : sequences == settings.integer("env.count")
                                ? "env.count / ppo.minibatches"
                                : "env.count × ppo.rollout_steps / ppo.sequence_steps / ppo.minibatches");
}

std::vector<store::ArrayInfo> weightsOf(const Settings& settings) {
    const envs::EnvironmentSpec spec = envs::environmentSpec(settings);
    std::vector<store::ArrayInfo> weights = nn::arraysOf(ActorCritic::shapes(settings));
    if (!spec.low.empty()) {
        weights.push_back({"log_std", store::ElementType::F32, {std::ssize(spec.low)}});
    }
    if (normalizedSize(settings) > 0) {
        std::ranges::move(nn::Normalizer::arrays(normalizedSize(settings), "normalizer."),
                          std::back_inserter(weights));
    }
    return weights;
}

void buildPolicy(const Settings& settings, run::PolicyGraph& graph) {
    const envs::EnvironmentSpec spec = envs::environmentSpec(settings);
    std::string seen = envs::observationIn(graph, spec);
    if (normalizedSize(settings) > 0) {
        const std::int64_t pixels = ActorCritic::convolvedSize(settings);
        const std::string whole = seen;
        seen = pixels > 0 ? graph.slice(whole, pixels, spec.observationSize) : whole;
        const std::string variance =
            graph.node("Add", {graph.weight("normalizer.var"), graph.wideNumber(nn::Normalizer::epsilon)});
        seen = graph.node("Sub", {seen, graph.asFloats(graph.weight("normalizer.mean"))});
        seen = graph.clipped(graph.node("Div", {seen, graph.asFloats(graph.node("Sqrt", {variance}))}),
                             nn::Normalizer::limit);
        seen = pixels > 0 ? graph.joined({graph.slice(whole, 0, pixels), seen}) : seen;
    }
    std::string outputs = ActorCritic::shapes(settings).front().build(graph, seen);
    if (spec.masked) {
        const std::string forbidden =
            graph.slice(seen, spec.observationSize - spec.actionCount, spec.observationSize);
        outputs =
            graph.node("Sub", {outputs, graph.node("Mul", {forbidden, graph.number(ActorCritic::penalty)})});
    }
    envs::actionOut(graph, spec, outputs);
}

run::TrainerType typeWith(std::string name, const std::vector<Setting>& env,
                          const std::vector<Setting>& convolutions,
                          const std::vector<run::MetricInfo>& metrics, void (*inspectEnv)(run::InputCheck&),
                          std::int64_t usualWidth) {
    const std::vector<Setting> settings = declare::all(
        {env,
         {declare::widths("model.hidden", "Hidden layers", {64, 64},
                          "The widths of the tanh layers. The actor and the critic each have their own.")},
         convolutions,
         nn::memorySettings(),
         nn::learningRateSettings(2.5e-4),
         nn::adamSettings(1e-5, 0.5),
         algorithmSettings(),
         run::transferSettings(),
         ppoComputeSettings()});
    run::TrainerType type{
        .name = std::move(name),
        .schema = run::withCommonSettings(settings, metrics, "eval/return", run::profileSettings()),
        .metrics = metrics,
        .schedules = {{"optimizer/lr", nn::learningRate}},
        .check = check,
        .inputChecks = {inspectEnv, run::inspectTransfer},
        .weights = weightsOf,
        .policy = buildPolicy,
        .usualWidth = usualWidth};
    addPpoPaths(type);
    return type;
}

} // namespace

std::int64_t rolloutSize(const Settings& settings) {
    return settings.integer("env.count") * settings.integer("ppo.rollout_steps");
}

bool normalizes(const Settings& settings, std::string_view key) {
    return settings.contains(key) && settings.flag(key);
}

std::int64_t normalizedSize(const Settings& settings) {
    return normalizes(settings, "env.normalize_observations")
               ? envs::environmentSpec(settings).observationSize - ActorCritic::convolvedSize(settings)
               : 0;
}

std::int64_t sequenceLength(const Settings& settings) {
    return !nn::Memory::of(settings)                    ? 1
           : settings.integer("ppo.sequence_steps") > 0 ? settings.integer("ppo.sequence_steps")
                                                        : settings.integer("ppo.rollout_steps");
}

bool hasPlainNetworks(const Settings& settings) {
    return !nn::Memory::of(settings) && ActorCritic::convolvedSize(settings) == 0 &&
           envs::environmentSpec(settings).factors.empty();
}

bool isPlain(const Settings& settings) {
    return hasPlainNetworks(settings) && run::shardCount(settings) == 1;
}

std::vector<run::MetricInfo> ppoMetrics() {
    return {
        envs::trainingReturnMetric(),
        envs::evaluationReturnMetric(),
        nn::learningRateMetric(),
        {"loss/value", "Half the critic's squared error.", true},
        {"loss/policy", "The clipped surrogate loss. It stays near zero.", true},
        {"policy/entropy", "How undecided the policy is, in nats. It falls as the policy settles."},
        {"policy/kl", "An estimate of how far an iteration has moved the policy.", true},
        {"policy/clipped", "The share of samples whose probability ratio was beyond the clip range.", true},
        nn::gradientNormMetric(),
        envs::episodeLengthMetric(),
    };
}

run::TrainerType ppoType() {
    return typeWith(
        "ppo",
        declare::all({envs::environmentSettings("CartPole-v1"),
                      {envs::environmentCountSetting(4)},
                      normalizationSettings()}),
        {nn::channelsSetting({})}, ppoMetrics(),
        [](run::InputCheck& inputCheck) {
            envs::inspectEnvironment(inputCheck, envs::ActionParts::Separate);
        },
        8);
}

run::TrainerType selfPlayType() {
    std::vector<run::MetricInfo> metrics = selfPlayEvaluations();
    std::ranges::copy_if(ppoMetrics(), std::back_inserter(metrics),
                         [](const run::MetricInfo& metric) { return !history::isEvaluation(metric.key); });
    std::vector<Setting> settings = selfPlaySettings();
    settings.insert(settings.begin() + 1, envs::environmentCountSetting(64));
    return typeWith("selfplay", settings, {}, metrics, inspectOpponent, 128);
}

} // namespace espalier::trainers
