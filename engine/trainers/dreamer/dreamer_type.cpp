#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/envs/environment_settings.h"
#include "engine/nn/lagged_weights.h"
#include "engine/nn/metered_trainer.h"
#include "engine/nn/optim/laprop.h"
#include "engine/nn/optim/optimizer.h"
#include "engine/nn/optim/schedule.h"
#include "engine/run/api/common_settings.h"
#include "engine/run/api/shards.h"
#include "engine/run/api/transfer.h"
#include "engine/run/loop/profiler_capture.h"
#include "engine/trainers/dreamer/agent.h"
#include "engine/trainers/dreamer/dreamer.h"
#include "engine/trainers/dreamer/sequence_memory.h"
#include "engine/trainers/replay_room.h"

#include <numeric>

namespace espalier::trainers::dreamer {
namespace {

std::vector<Setting> algorithmSettings() {
    using namespace declare;
    return {whole("dreamer.horizon", "Horizon", 15, 1, 1000,
                  "The steps that are imagined from each replayed state."),
            real("dreamer.gamma", "Discount", 0.997, 1,
                 "How much a reward counts for each step that it lies ahead."),
            real("dreamer.lambda", "Return lambda", 0.95, 1,
                 "Lower trusts the critic more; higher trusts the rewards seen."),
            real("dreamer.entropy", "Entropy bonus", 3e-4, 1000,
                 "The weight of the policy's entropy; higher explores more."),
            real("dreamer.free_nats", "Free nats", 1, 1e6,
                 "Below this divergence, the prior and the posterior are no longer pulled together."),
            real("dreamer.critic_rate", "Slow critic's rate", 0.02, 1,
                 "The share of the way that the critic's slow copy moves in each update."),
            whole("train.batch_size", "Batch size", 16, 1, 1e4, "Sequences in one gradient update."),
            whole("train.sequence_steps", "Sequence length", 64, 2, 1e4, "The steps of each of those."),
            whole("train.every_steps", "Round length", 4, 1, 1e6, "Steps of each environment in one round."),
            whole("train.updates", "Updates in a round", 1, 1, 1e5, "Gradient updates after those steps."),
            fixed(whole("replay.capacity", "Capacity", 1'000'000, 1, 2e9,
                        "How many of the newest transitions are remembered.")),
            fixed(whole("replay.latent_every", "Latent state every", 8, 1, 1e4,
                        "The replay memory keeps the model's state at one in so many steps, and sequences "
                        "begin only there.")),
            steps("replay.warmup_steps", "Learning starts", 1024,
                  "Until this step it only acts, and does not learn.")};
}

void check(const Settings& settings) {
    checkShape(settings);
    run::requireEqualShards(settings, settings.integer("train.batch_size"), "train.batch_size");
    if (settings.integer("replay.latent_every") > settings.integer("train.sequence_steps")) {
        throwInvalidField("train.sequence_steps",
                          "train.sequence_steps is %1, and must be at least replay.latent_every, which is %2 "
                          "and can change only in a new run.",
                          settings.integer("train.sequence_steps"), settings.integer("replay.latent_every"));
    }
    if (const std::int64_t least = SequenceMemory::leastCapacity(settings);
        least > settings.integer("replay.capacity")) {
        throwInvalidField("replay.capacity",
                          "A sequence of %1 steps, with the steps back to the state before it, is longer "
                          "than the replay memory holds for each of %2 environments. Raise replay.capacity "
                          "to %3 or more, or lower train.sequence_steps.",
                          settings.integer("train.sequence_steps"), settings.integer("env.count"), least);
    }
}

double realOf(const Settings& settings, const char* key) {
    return static_cast<double>(settings.integer(key));
}

double weightCount(const Shape& shape) {
    double weights = 0;
    for (const Declaration& declaration : allWeights(shape)) {
        weights += std::accumulate(declaration.array.shape.begin(), declaration.array.shape.end(), 1.0,
                                   std::multiplies());
    }
    return weights;
}

/// The work of the shards in one update: their activations, and a gradient for each.
nn::Work workOf(const Settings& settings) {
    const Shape shape(settings);
    double pixels = 0;
    for (std::size_t i = 0; i < shape.channels.size(); ++i) {
        pixels +=
            static_cast<double>(shape.pictureAfter(i)[0] * shape.pictureAfter(i)[1] * shape.channels[i]);
    }
    const double steps = realOf(settings, "train.batch_size") * realOf(settings, "train.sequence_steps");
    const double horizon = realOf(settings, "dreamer.horizon");
    const auto imagined =
        static_cast<double>(3 * shape.features() + 6 * shape.layers * shape.units + 8 * shape.bins);
    const auto replayed =
        static_cast<double>(16 * shape.features() + 6 * shape.spec.observationSize) + 6 * pixels;
    // Most of imagination has no backward pass.
    return {steps * (weightCount(shape) * (1 + horizon / 3) + 400 * pixels),
            8 * realOf(settings, "compute.shards") * weightCount(shape) +
                4 * steps * (replayed + horizon * imagined)};
}

double memoryNeeded(const Settings& settings) {
    const Shape shape(settings);
    const double round = realOf(settings, "env.count") * realOf(settings, "train.every_steps") *
                         static_cast<double>(shape.spec.observationSize + shape.latents + 8);
    // The weights come with two moments, temporaries and a snapshot.
    return workOf(settings).bytes + (32 + 8 * realOf(settings, "act.lag")) * weightCount(shape) + 8 * round;
}

Settings forViewing(const Settings& settings) {
    const Value one = std::int64_t{1};
    const Settings small = settings.with({{"train.batch_size", one},
                                          {"train.sequence_steps", one},
                                          {"replay.latent_every", one},
                                          {"compute.shards", one}});
    return small.with({{"replay.capacity", SequenceMemory::leastCapacity(small)}});
}

/// The fused path leads with any number of threads, since its matrix products use them too.
std::vector<std::string> pathsOf(const Settings& settings, bool onCpu) {
    return nn::meteredPaths(settings.with({{"threads", std::int64_t{1}}}), onCpu);
}

run::Cost costOf(const Settings& settings) {
    // An update has about as many operators as one of a feed-forward agent has, for each step that it
    // follows.
    const double parts = realOf(settings, "train.sequence_steps") + realOf(settings, "dreamer.horizon");
    const double ticks = realOf(settings, "steps") / realOf(settings, "env.count");
    const double updates = ticks / realOf(settings, "train.every_steps") * realOf(settings, "train.updates");
    return nn::Work{workOf(settings).multiplications / parts}.costOf(
        updates * parts, settings.text("act.device") == "cpu" ? 0 : 8 * ticks);
}

} // namespace

std::vector<run::MetricInfo> metrics() {
    return {envs::trainingReturnMetric(),
            envs::evaluationReturnMetric(),
            nn::learningRateMetric(),
            {"loss/observation",
             "The squared error of the decoded observation, summed over its pixels and numbers.", true},
            {"loss/reward", "The cross-entropy of the predicted reward.", true},
            {"loss/continue", "The cross-entropy of the prediction that the episode goes on.", true},
            {"loss/dynamics",
             "The divergence of the prior from the posterior, or the free nats if those are more.", true},
            {"world/kl", "How much an observation tells the model that it had not predicted, in nats.", true},
            {"loss/value", "The critic's cross-entropy on the imagined steps.", true},
            {"loss/replay_value", "The critic's cross-entropy on the replayed steps.", true},
            {"loss/policy", "The actor's Reinforce loss, with its entropy bonus. It stays near zero.", true},
            {"policy/entropy", "How undecided the policy is, in nats. It falls as the policy settles."},
            {"imagined/return", "The discounted return that the agent expects in its imagination."},
            {"imagined/return_scale",
             "The range of the imagined returns, by which advantages are divided. It is at least 1."},
            {"replay/size", "The transitions in the replay memory."},
            nn::gradientNormMetric(),
            envs::episodeLengthMetric()};
}

run::TrainerType dreamerType() {
    std::vector<Setting> rate = nn::learningRateSettings(4e-5);
    std::ranges::find(rate, "optimizer.schedule", &Setting::key)->fallback = std::string("constant");
    const std::vector<Setting> own = declare::all({envs::environmentSettings("Pendulum-v1"),
                                                   {envs::environmentCountSetting(4)},
                                                   shapeSettings(),
                                                   rate,
                                                   nn::laPropSettings(),
                                                   algorithmSettings(),
                                                   nn::actingSettings(),
                                                   run::transferSettings(),
                                                   nn::meteredComputeSettings(),
                                                   {run::shardsSetting()}});
    run::TrainerType type{
        .name = "dreamer",
        .schema = run::withCommonSettings(own, metrics(), "eval/return", run::profileSettings()),
        .metrics = metrics(),
        .schedules = {{"optimizer/lr", nn::learningRate}},
        .paths = pathsOf,
        .cost = costOf,
        .check = check,
        .memoryNeeded = memoryNeeded,
        .memoryInShards = [](const Settings& settings) { return workOf(settings).bytes; },
        .forViewing = forViewing,
        .inputChecks = {[](run::InputCheck& inputCheck) {
                            envs::inspectEnvironment(inputCheck, envs::ActionParts::Separate);
                            checkShape(inputCheck.settings);
                        },
                        run::inspectTransfer},
        .weights =
            [](const Settings& settings) {
                std::vector<store::ArrayInfo> arrays;
                std::ranges::transform(allWeights(Shape(settings)), std::back_inserter(arrays),
                                       &Declaration::array);
                return arrays;
            },
        .policy = buildPolicy,
        .make = makeTrainer,
        .usualWidth = 16};
    addReplayMemory(type, SequenceMemory::bytesFor);
    return type;
}

} // namespace espalier::trainers::dreamer
