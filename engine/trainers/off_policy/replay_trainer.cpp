#include "engine/trainers/off_policy/replay_trainer.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/envs/environment_settings.h"
#include "engine/envs/space_graph.h"
#include "engine/nn/optim/optimizer.h"
#include "engine/nn/optim/schedule.h"
#include "engine/run/api/common_settings.h"
#include "engine/run/api/transfer.h"
#include "engine/run/loop/profiler_capture.h"

namespace espalier::trainers {
namespace {

void requireFit(const AgentType& agent, const Settings& settings) {
    const envs::EnvironmentSpec spec = envs::environmentSpec(settings);
    if (spec.kind == dynamics::EnvironmentKind::Gymnasium && settings.text("env.spaces").empty()) {
        return;
    }
    if (agent.actions == AgentType::Actions::Discrete && !spec.discrete()) {
        throwInvalidField(
            "env.id",
            "The trainer '%1' needs discrete actions, and those of %2 are continuous. Use sac, ppo or bc.",
            agent.name, spec.id);
    }
    if (agent.actions == AgentType::Actions::Continuous && spec.discrete()) {
        throwInvalidField(
            "env.id",
            "The trainer '%1' needs continuous actions, and those of %2 are discrete. Use dqn or ppo.",
            agent.name, spec.id);
    }
    agent.check(settings);
}

} // namespace

ReplayTrainer::ReplayTrainer(const run::TrainerInit& init, const AgentType& type, const Plan& plan)
    : nn::MeteredTrainer(init, plan.metrics), spec(envs::environmentSpec(settings)), agent(type.make(init)),
      env(envs::makeVecEnv(settings, plan.environments, plan.acting, init.state)) {}

bool ReplayTrainer::begin(run::TrainerContext& context, history::CheckpointReader* start) {
    if (env->begin(context, start != nullptr) == envs::VecEnv::Episodes::AreNew) {
        dropEpisodes();
    }
    if (start == nullptr) {
        agent->copyToTargets();
    }
    return true;
}

ReplayMemory::Draw ReplayTrainer::usualDraw() const {
    ReplayMemory::Draw draw{settings.integer("train.batch_size")};
    for (const auto& [key, value] : settings) {
        draw.gamma = key.ends_with(".gamma") ? std::get<double>(value) : draw.gamma;
        draw.horizon = key.ends_with(".n_step") ? std::get<std::int64_t>(value) : draw.horizon;
    }
    return draw;
}

void ReplayTrainer::learn(ReplayMemory& memory, const ReplayMemory::Draw& draw, history::Progress& progress,
                          nn::Measured& measured) {
    update(progress, measured, [&](const nn::UpdateGraph::Inputs& /*none*/, nn::Measured& own) {
        const ReplayBatch batch = memory.sample(random("replay"), clock.updates(), draw);
        const at::Tensor errors = agent->learn(batch, {clock, own});
        if (batch.weights.defined()) {
            // The floor lets a transition that is predicted perfectly still be drawn.
            constexpr double floor = 1e-3;
            memory.prioritize(batch.slots, errors.add(floor).pow_(settings.real("replay.alpha")));
        }
    });
    memory.markPriorities();
    if (agent->copiesEvery() > 0 && progress.updates % agent->copiesEvery() == 0) {
        agent->copyToTargets();
    }
}

at::Tensor ReplayTrainer::forEnvironment(const at::Tensor& actions) const {
    return spec.discrete() ? actions : actions.mul(spec.actionLimit);
}

/// The policy runs on the CPU, which does hundreds of small steps sooner than a GPU can launch them.
envs::Policy ReplayTrainer::policy() const {
    const auto weights = std::make_shared<nn::Parameters>(agent->acting().copyTo(at::kCPU));
    return envs::policyOf(
        spec, at::kCPU,
        [this, weights, act = agent->policy(*weights, fused)](const at::Tensor& observations) {
            return forEnvironment(act(observations, {}));
        });
}

run::Samples ReplayTrainer::evaluate(std::int64_t step, std::int64_t episodes) const {
    return env->evaluate(policy(), step, episodes);
}

Episode ReplayTrainer::play(const Viewing& viewing) const {
    return env->play(policy(), viewing);
}

nn::Work workOf(const AgentType& agent, const Settings& settings) {
    return nn::workOf(agent.networks(settings), settings.integer("train.batch_size"));
}

run::TrainerType replayType(const AgentType& agent, const std::vector<Setting>& environment,
                            const std::vector<Setting>& settings,
                            const std::vector<run::MetricInfo>& metrics) {
    const std::vector<Setting> model = {
        declare::widths("model.hidden", "Hidden layers", {256, 256},
                        "The widths of each network's ReLU layers."),
        nn::channelsSetting(agent.actions == AgentType::Actions::Continuous ? Integers() : Integers{16})};
    return {.name = agent.name,
            .schema = run::withCommonSettings(
                declare::all({environment, model, nn::learningRateSettings(agent.learningRate),
                              nn::adamSettings(1e-8, 0), agent.settings, settings, run::transferSettings(),
                              nn::meteredComputeSettings()}),
                metrics, "eval/return", run::profileSettings()),
            .metrics = metrics,
            .schedules = {{"optimizer/lr", nn::learningRate}},
            .paths = nn::meteredPaths,
            .check = [agent](const Settings& given) { requireFit(agent, given); },
            .memoryNeeded = [agent](const Settings& given) { return workOf(agent, given).bytes; },
            .inputChecks = {[](run::InputCheck& inputCheck) {
                                envs::inspectEnvironment(inputCheck, envs::ActionParts::Joint);
                            },
                            [agent](run::InputCheck& inputCheck) { requireFit(agent, inputCheck.settings); },
                            run::inspectTransfer},
            .weights =
                [agent](const Settings& given) {
                    std::vector<store::ArrayInfo> arrays = nn::arraysOf(agent.networks(given));
                    arrays.insert(arrays.end(), agent.otherWeights.begin(), agent.otherWeights.end());
                    return arrays;
                },
            .policy =
                [build = agent.build](const Settings& given, run::PolicyGraph& graph) {
                    const envs::EnvironmentSpec spec = envs::environmentSpec(given);
                    envs::actionOut(graph, spec, build(given, graph, envs::observationIn(graph, spec)));
                }};
}

} // namespace espalier::trainers
