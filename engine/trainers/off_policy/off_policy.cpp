#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/envs/environment_settings.h"
#include "engine/nn/lagged_weights.h"
#include "engine/nn/optim/optimizer.h"
#include "engine/nn/optim/schedule.h"
#include "engine/trainers/off_policy/replay_trainer.h"
#include "engine/trainers/replay_room.h"

#include <ATen/ops/cat.h>
#include <c10/core/GradMode.h>

namespace espalier::trainers {
namespace {

double shareOf(std::int64_t step, std::int64_t steps) {
    return step < steps ? static_cast<double>(step) / static_cast<double>(steps) : 1;
}

/// The share of actions that are random.
double epsilonAt(const Settings& settings, std::int64_t step) {
    if (step < settings.integer("replay.warmup_steps")) {
        return 1;
    }
    return settings.contains("explore.steps")
               ? std::lerp(settings.real("explore.start"), settings.real("explore.end"),
                           shareOf(step, settings.integer("explore.steps")))
               : 0;
}

std::int64_t stepsInRound(const Settings& settings) {
    return settings.integer("env.count") * settings.integer("train.every_steps");
}

/// Short rounds are taken several at a time, so that the run loop costs little.
std::int64_t roundsInIteration(const Settings& settings) {
    constexpr std::int64_t fewestSteps = 32;
    return (fewestSteps + stepsInRound(settings) - 1) / stepsInRound(settings);
}

std::vector<run::MetricInfo> metricsOf(const AgentType& agent) {
    std::vector<run::MetricInfo> metrics = {envs::trainingReturnMetric(), envs::evaluationReturnMetric(),
                                            nn::learningRateMetric()};
    metrics.insert(metrics.end(), agent.metrics.begin(), agent.metrics.end());
    if (agent.actions == AgentType::Actions::Discrete) {
        metrics.push_back({"explore/epsilon", "The share of actions that were taken at random."});
    }
    metrics.insert(metrics.end(), {{"replay/size", "The transitions in the replay memory."},
                                   nn::gradientNormMetric(),
                                   envs::episodeLengthMetric()});
    return metrics;
}

/// In each round, every environment takes some steps, and then the agent makes some updates.
class OffPolicy final : public ReplayTrainer {
public:
    OffPolicy(const run::TrainerInit& init, const AgentType& type)
        : ReplayTrainer(init, type,
                        {metricsOf(type), nn::actingDevice(init), init.settings.integer("env.count")}),
          acting_(nn::actingDevice(init)), count_(settings.integer("env.count")),
          length_(settings.integer("train.every_steps")),
          memory_(spec, settings.integer("replay.capacity"), count_, settings.flag("replay.prioritized"),
                  device),
          lagged_(agent->acting(), acting_, settings.integer("act.lag"), init.state),
          policy_(agent->policy(lagged_.weights(), fused || acting_ != device)),
          trajectory_(envs::emptyTrajectory(spec, roundsInIteration(settings) * length_, count_, acting_)) {
        memory_.track(init.state);
        if (replays && settings.flag("replay.prioritized")) {
            correction_ = clock.rate().new_empty({}, at::kFloat);
        }
    }

    bool begin(run::TrainerContext& context, history::CheckpointReader* start) override {
        memory_.restored();
        lagged_.begin(start != nullptr);
        return ReplayTrainer::begin(context, start);
    }

private:
    void dropEpisodes() override { memory_.endEpisodes(); }

    void iterate(history::Progress& progress, nn::Measured& measured) override {
        const double epsilon = epsilonAt(settings, progress.step);
        const std::int64_t updates =
            progress.step < settings.integer("replay.warmup_steps") ? 0 : settings.integer("train.updates");
        ReplayMemory::Draw draw = usualDraw();
        draw.correction =
            std::lerp(settings.real("replay.beta"), 1.0, shareOf(progress.step, settings.integer("steps")));
        if (correction_.defined()) {
            draw.replayedCorrection = correction_.fill_(draw.correction);
        }
        for (std::int64_t round = 0; round < roundsInIteration(settings); ++round) {
            lagged_.advance();
            collect(progress.step, round * length_, epsilon);
            progress.step += count_ * length_;
            timeOnCpu(history::Phase::Update);
            for (std::int64_t i = 0; i < updates; ++i) {
                learn(memory_, draw, progress, measured);
            }
        }
        timeOnCpu(history::Phase::Metrics);
        const at::Tensor ended = trajectory_.ended.to(device);
        meters.add("episode/return", trajectory_.returnSoFar.to(device), ended);
        meters.add("episode/length", trajectory_.lengthSoFar.to(device), ended);
        meters.add("replay/size", clock.rate().new_full({}, memory_.size()));
        if (spec.discrete()) {
            meters.add("explore/epsilon", clock.rate().new_full({}, epsilon));
        }
    }

    void collect(std::int64_t step, std::int64_t firstRow, double epsilon) {
        const c10::NoGradGuard noGradients;
        timeOnCpu(history::Phase::Inference);
        const Integers shape = {length_, count_, spec.actionSize()};
        const at::Tensor chance =
            nn::uniformNoise(random("exploring"), {step}, {length_, count_, 1}, acting_).lt(epsilon);
        const at::Tensor draws = nn::uniformNoise(random("random actions"), {step}, shape, acting_);
        const at::Tensor wild = spec.discrete()
                                    ? draws.mul_(spec.actionCount).floor_().clamp_max_(spec.actionCount - 1)
                                    : draws.mul_(2).sub_(1);
        const at::Tensor noise =
            spec.discrete() ? at::Tensor() : nn::normalNoise(random("actions"), {step}, shape, acting_);
        std::vector<at::Tensor> seen;
        std::vector<at::Tensor> taken;
        for (std::int64_t t = 0; t < length_; ++t) {
            seen.push_back(env->observation().clone());
            taken.push_back(
                epsilon >= 1
                    ? wild[t]
                    : wild[t].where(chance[t], policy_(seen.back(), noise.defined() ? noise[t] : noise)));
            timeOnCpu(history::Phase::Environment);
            env->step(forEnvironment(taken.back()), {step + t * count_}, trajectory_, firstRow + t);
            timeOnCpu(history::Phase::Inference);
        }
        const auto rows = [&](const at::Tensor& all) {
            return all.narrow(0, firstRow, length_).flatten(0, 1);
        };
        memory_.add({at::cat(seen), at::cat(taken), rows(trajectory_.reward), rows(trajectory_.reached),
                     rows(trajectory_.terminated), rows(trajectory_.ended)});
    }

    at::Device acting_;
    std::int64_t count_;  ///< The number of environments.
    std::int64_t length_; ///< The steps of each environment in a round.
    ReplayMemory memory_;
    nn::LaggedWeights lagged_;
    Agent::Policy policy_;
    envs::Trajectory trajectory_;
    at::Tensor correction_; ///< Defined only where a graph needs it.
};

std::vector<Setting> settingsOf(const AgentType& agent) {
    using namespace declare;
    const bool discrete = agent.actions == AgentType::Actions::Discrete;
    const std::vector<Setting> exploring = {
        real("explore.start", "First epsilon", 1, 1, "The share of random actions at step 0."),
        real("explore.end", "Last epsilon", 0.05, 1, "The share to which that falls."),
        steps("explore.steps", "Falls over", 20'000, "The step at which it gets there.")};
    return all(
        {discrete ? exploring : std::vector<Setting>(),
         {whole("train.batch_size", "Batch size", discrete ? 64 : 256, 1, 1e6,
                "Transitions in one gradient update."),
          whole("train.every_steps", "Round length", discrete ? 4 : 1, 1, 1e6,
                "Steps of each environment in one round."),
          whole("train.updates", "Updates in a round", 1, 1, 1e5, "Gradient updates after those steps."),
          fixed(whole("replay.capacity", "Capacity", 100'000, 1, 2e9,
                      "How many of the newest transitions are remembered.")),
          steps("replay.warmup_steps", "Learning starts", 1000,
                "Until this step it acts at random, and does not learn."),
          fixed({"replay.prioritized", "Prioritized", false,
                 "Draws a transition more often the more wrongly it was last predicted."}),
          real("replay.alpha", "Priority exponent", 0.6, 1,
               "How strongly priorities count; 0 draws uniformly."),
          real("replay.beta", "First correction", 0.4, 1,
               "How far the loss undoes the bias of priorities. It rises to 1 at the last step.")},
         nn::actingSettings()});
}

double memoryBytes(const Settings& settings) {
    return ReplayMemory::bytesFor(envs::environmentSpec(settings),
                                  static_cast<double>(settings.integer("replay.capacity")),
                                  settings.flag("replay.prioritized"));
}

} // namespace

run::TrainerType offPolicyType(const AgentType& agent) {
    const bool discrete = agent.actions == AgentType::Actions::Discrete;
    run::TrainerType type =
        replayType(agent,
                   declare::all({envs::environmentSettings(discrete ? "CartPole-v1" : "Pendulum-v1"),
                                 {envs::environmentCountSetting(1)}}),
                   settingsOf(agent), metricsOf(agent));
    if (discrete) {
        type.schedules.push_back({"explore/epsilon", epsilonAt});
    }
    type.check = [shared = type.check](const Settings& settings) {
        shared(settings);
        if (stepsInRound(settings) > settings.integer("replay.capacity")) {
            throwInvalidField(
                "replay.capacity",
                "replay.capacity must hold a round, which has %1 steps (env.count × train.every_steps).",
                stepsInRound(settings));
        }
    };
    type.usualWidth = 8;
    type.cost = [agent](const Settings& settings) {
        const auto real = [&](const char* key) { return static_cast<double>(settings.integer(key)); };
        const double rounds = real("steps") / static_cast<double>(stepsInRound(settings));
        const bool actsOnGpu = settings.text("act.device") != "cpu";
        return workOf(agent, settings)
            .costOf(rounds * real("train.updates"), actsOnGpu ? rounds * real("train.every_steps") : 0);
    };
    type.memoryNeeded = [shared = type.memoryNeeded, networks = agent.networks](const Settings& settings) {
        const double round = static_cast<double>(stepsInRound(settings)) * 24 *
                             static_cast<double>(envs::environmentSpec(settings).observationSize + 4);
        const double lagging =
            12 * static_cast<double>(settings.integer("act.lag")) * networks(settings).front().weightCount();
        return shared(settings) + round + lagging;
    };
    addReplayMemory(type, memoryBytes);
    type.forViewing = [](const Settings& settings) {
        return settings.with({{"replay.capacity", stepsInRound(settings)}});
    };
    type.make = [agent](const run::TrainerInit& init) { return std::make_unique<OffPolicy>(init, agent); };
    return type;
}

} // namespace espalier::trainers
