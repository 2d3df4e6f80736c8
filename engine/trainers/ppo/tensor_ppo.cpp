#include "engine/nn/fused/simd.h"
#include "engine/nn/graphs/pipeline.h"
#include "engine/nn/meters.h"
#include "engine/nn/optim/schedule.h"
#include "engine/nn/shards.h"
#include "engine/nn/shuffle.h"
#include "engine/run/api/shards.h"
#include "engine/trainers/ppo/advantages.h"
#include "engine/trainers/ppo/ppo.h"
#include "engine/trainers/ppo/ppo_base.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/stack.h>
#include <c10/core/GradMode.h>

namespace espalier::trainers {
namespace {

/// What there is to learn from. Each tensor has a row for each sample. With a memory, each is
/// [sequences, steps, ...], and the actor's and the critic's states before each sequence follow.
enum Column : std::uint8_t {
    Observations,
    Actions,
    LogProbabilities,
    Advantages,
    Returns,
    Starts,
    ActorState,
    CriticState
};

using Batch = nn::Tensors;

/// On a GPU, collect() and learn() are recorded once and replayed. So all that changes from one iteration to
/// the next reaches them through the state or the clock.
class TensorPpo final : public PpoBase {
public:
    explicit TensorPpo(const run::TrainerInit& init)
        : PpoBase(init), meters_(ppoMetrics(), device), shards_(init),
          replicas_(shards_.replicate(parameters)),
          pipeline_(device, init.path == "graphs", stopwatch,
                    {{device.is_cpu() ? history::Phase::Inference : history::Phase::Rollout,
                      [this] { batch_ = collect(); }},
                     {history::Phase::Update, [this] { learn(); }, shards_.count() == 1}}) {
        for (const nn::Parameters& replica : replicas_) {
            learners_.emplace_back(settings, replica, arithmetic);
        }
    }

    void advance(history::Progress& progress) override {
        const nn::fused::FlushSubnormals flush(arithmetic.fused && run::threadsInOperation(settings) == 1);
        env->beforeIteration(progress.step);
        clock.set(progress, nn::learningRate(settings, progress.step));
        pipeline_.iterate();
        progress.step += count * length;
        progress.updates += epochs * minibatches;
    }

    void catchUp() override { pipeline_.catchUp(); }
    [[nodiscard]] run::Sums windowSums() const override { return meters_.read(); }
    void setWindowSums(const run::Sums& sums) override { meters_.assign(sums); }
    run::ClosedWindow closeWindow() override { return meters_.close(); }

    [[nodiscard]] run::Samples evaluate(std::int64_t step, std::int64_t episodes) const override {
        return env->evaluate(policyFor(episodes), step, episodes);
    }

private:
    /// Enters `phase` only on the CPU. On a GPU, the pipeline divides the time among its stages.
    void timeOnCpu(history::Phase phase) {
        if (device.is_cpu()) {
            stopwatch.enter(phase);
        }
    }

    /// Plays one rollout, with the statistics as they were at its start.
    Batch collect() {
        const c10::NoGradGuard noGradients;
        const auto normalize = normalizer();
        const std::vector<at::Tensor> noise =
            model.noise(random("actions"), clock.step(), length, count).unbind();
        nn::Tensors seen;
        nn::Tensors taken;
        at::Tensor state = memory ? carriedState[0] : at::Tensor();
        for (std::int64_t t = 0; t < length; ++t) {
            seen.push_back(normalize(env->observation()));
            const auto [outputs, states] = model.actor(seen.back(), state);
            taken.push_back(model.act(outputs, noise[t]));
            timeOnCpu(history::Phase::Environment);
            env->step(model.forEnvironment(taken.back()), clock.step() + t * count, trajectory, t);
            timeOnCpu(history::Phase::Inference);
            state = memory ? states[0].masked_fill(trajectory.ended[t].unsqueeze(1), 0) : state;
        }

        const at::Tensor observations = at::stack(seen).flatten(0, 1);
        const at::Tensor actions = at::stack(taken).flatten(0, 1);
        // The carried state is cleared already where an episode starts with the rollout.
        const at::Tensor starts =
            memory ? at::cat({trajectory.ended.new_zeros({1, count}), trajectory.ended.slice(0, 0, -1)})
                   : at::Tensor();
        const auto critic = model.critic(observations, memory ? carriedState[1] : at::Tensor(), starts);
        const at::Tensor values = critic.outputs.view({length, count});
        const at::Tensor reachedValues = model
                                             .critic(normalize(trajectory.reached.flatten(0, 1)),
                                                     memory ? critic.states.flatten(0, 1) : at::Tensor())
                                             .outputs.view_as(values);
        const auto actor = model.actor(observations, memory ? carriedState[0] : at::Tensor(), starts);
        const at::Tensor logProbabilities = model.judge(actor.outputs, actions).logProbability;
        timeOnCpu(history::Phase::Update);
        const at::Tensor advantage =
            advantages(scaledRewards(), values, reachedValues, trajectory.terminated, trajectory.ended,
                       settings.real("ppo.gamma"), settings.real("ppo.gae_lambda"));
        if (observationStatistics && normalizerLearns) {
            observationStatistics->update(trajectory.reached.slice(2, ActorCritic::convolvedSize(settings)));
        }
        const Batch batch{observations, actions, logProbabilities, advantage.flatten(),
                          (advantage + values).flatten()};
        return memory ? cutIntoSequences(batch, starts, at::stack({actor.states, critic.states})) : batch;
    }

    /// Also carries the last of the [2, steps, environments, size] `states` on to the next rollout.
    Batch cutIntoSequences(Batch batch, const at::Tensor& starts, const at::Tensor& states) {
        const std::int64_t steps = sequenceLength(settings);
        batch.push_back(starts.flatten());
        for (at::Tensor& column : batch) {
            column = column.unflatten(0, {-1, steps, count}).transpose(1, 2).flatten(0, 1);
        }
        const at::Tensor firsts =
            at::cat({carriedState.unsqueeze(1), states.slice(1, steps - 1, -1, steps)}, 1).flatten(1, 2);
        batch.insert(batch.end(), {firsts[0], firsts[1]});
        carriedState.copy_(states.select(1, -1)).masked_fill_(trajectory.ended[-1].unsqueeze(1), 0);
        return batch;
    }

    at::Tensor scaledRewards() {
        if (!returnStatistics) {
            return trajectory.reward;
        }
        returnStatistics->update(
            runningReturns(trajectory.reward, trajectory.ended, settings.real("ppo.gamma"), carriedReturn));
        return (trajectory.reward / returnStatistics->freeze().deviation)
            .clamp_(-nn::Normalizer::limit, nn::Normalizer::limit);
    }

    void learn() {
        nn::Measured measured;
        for (std::int64_t done = 0; done < epochs * minibatches;) {
            const at::Tensor order = nn::shuffledIndices(random("minibatches"), clock.updates() + done,
                                                         batch_.front().size(0), device);
            for (const at::Tensor& indices : order.tensor_split(minibatches)) {
                for (const auto& [key, value] : update(indices, clock.factors()[done++])) {
                    measured[key].push_back(value);
                }
            }
        }
        timeOnCpu(history::Phase::Metrics);
        meters_.add(measured);
        meters_.add("optimizer/lr", clock.rate());
        meters_.add("episode/return", trajectory.returnSoFar, trajectory.ended);
        meters_.add("episode/length", trajectory.lengthSoFar, trajectory.ended);
    }

    /// One gradient update, on these rows of the batch. Returns its metrics.
    std::vector<std::pair<std::string_view, at::Tensor>> update(const at::Tensor& rows,
                                                                const at::Tensor& adamFactors) {
        Batch batch;
        for (const at::Tensor& column : batch_) {
            batch.push_back(column.index_select(0, rows));
        }
        batch[Advantages] = (batch[Advantages] - batch[Advantages].mean()) / (batch[Advantages].std() + 1e-8);
        const nn::Shards::Results results =
            shards_.run(0, batch, 0, std::bind_front(&TensorPpo::learnPart, this));
        const at::Tensor gradient = results.mean(0);
        parameters.keep(gradient);
        const at::Tensor norm =
            nn::clipNorm(gradient, settings.real("optimizer.max_grad_norm"), adam.trained());
        adam.step(gradient, adamFactors);
        return {{"loss/policy", results.mean(1)},    {"loss/value", results.mean(2)},
                {"policy/entropy", results.mean(3)}, {"policy/kl", results.mean(4)},
                {"policy/clipped", results.mean(5)}, {"optimizer/grad_norm", norm}};
    }

    /// Returns the gradient for one shard of a minibatch, and then its metrics.
    [[nodiscard]] nn::Tensors learnPart(std::int64_t part, Batch batch) const {
        for (at::Tensor& column : std::span(batch).first(memory ? Starts + 1 : 0)) {
            column = &column == &batch[Starts] ? column.t() : column.transpose(0, 1).flatten(0, 1);
        }
        batch.resize(CriticState + 1);
        const ActorCritic& learner = learners_[part];
        const double clip = settings.real("ppo.clip");
        const auto [logProbabilities, entropy] = learner.judge(
            learner.actor(batch[Observations], batch[ActorState], batch[Starts]).outputs, batch[Actions]);
        const at::Tensor logRatio = logProbabilities - batch[LogProbabilities];
        const at::Tensor ratio = logRatio.exp();
        const at::Tensor& advantage = batch[Advantages];

        const at::Tensor policyLoss =
            -(advantage * ratio).minimum(advantage * ratio.clamp(1 - clip, 1 + clip)).mean();
        const at::Tensor values =
            learner.critic(batch[Observations], batch[CriticState], batch[Starts]).outputs;
        const at::Tensor valueLoss = 0.5 * (values - batch[Returns]).square().mean();
        const at::Tensor loss = policyLoss.add(valueLoss, settings.real("ppo.value_weight"))
                                    .sub(entropy, settings.real("ppo.entropy"));
        const at::Tensor gradient = replicas_[part].gradient(loss);

        const c10::NoGradGuard noGradients;
        const at::Tensor change = ratio - 1;
        return {gradient,         policyLoss.detach(),        valueLoss.detach(),
                entropy.detach(), (change - logRatio).mean(), (change.abs() > clip).to(at::kFloat).mean()};
    }

    nn::Meters meters_;
    nn::Shards shards_;
    const std::vector<nn::Parameters>& replicas_;
    std::vector<ActorCritic> learners_; ///< One for each shard.
    nn::Pipeline pipeline_;
    Batch batch_; ///< Follows the pipeline, because a graph's tensors must be destroyed before the graph.
};

} // namespace

std::unique_ptr<run::Trainer> makeTensorPpo(const run::TrainerInit& init) {
    return std::make_unique<TensorPpo>(init);
}

} // namespace espalier::trainers
