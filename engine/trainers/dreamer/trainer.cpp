#include "engine/devices/host.h"
#include "engine/nn/lagged_weights.h"
#include "engine/nn/metered_trainer.h"
#include "engine/nn/optim/laprop.h"
#include "engine/nn/shards.h"
#include "engine/nn/target.h"
#include "engine/run/api/shards.h"
#include "engine/trainers/dreamer/dreamer.h"
#include "engine/trainers/dreamer/learner.h"
#include "engine/trainers/dreamer/viewer.h"

#include <ATen/ops/stack.h>
#include <ATen/ops/zeros.h>
#include <c10/core/GradMode.h>

namespace espalier::trainers::dreamer {
namespace {

/// What each environment's player carries from one step to the next.
struct Carried {
    Carried(const Shape& shape, std::int64_t count, at::Device device, run::StateRegistry& registry) {
        const auto tracked = [&](const char* name, const Integers& sizes, at::ScalarType type) {
            at::Tensor values = at::zeros(sizes, at::device(device).dtype(type));
            nn::trackTensor(registry, std::string("player/") + name, values);
            return values;
        };
        state = tracked("state", {count, shape.recurrent + shape.latents}, at::kFloat);
        action = tracked("action", {count, shape.spec.actionSize()}, at::kFloat);
        reward = tracked("reward", {count}, at::kFloat);
        reached = tracked("reached", {count, shape.spec.observationSize}, at::kFloat);
        terminal = tracked("terminal", {count}, at::kBool);
        last = tracked("last", {count}, at::kBool);
        first = tracked("first", {count}, at::kBool).fill_(true);
    }

    at::Tensor state; ///< Packed.
    at::Tensor action;
    at::Tensor reward;
    at::Tensor reached;
    at::Tensor terminal;

    /// The episode has ended in `reached`, and its environment waits while the player sees that.
    at::Tensor last;
    at::Tensor first;
};

/// Interpolates between the two sorted values around this share of them.
at::Tensor percentile(const at::Tensor& sorted, double share) {
    const double place = share * static_cast<double>(sorted.numel() - 1);
    const auto below = static_cast<std::int64_t>(place);
    return sorted[below].lerp(sorted[std::min(below + 1, sorted.numel() - 1)],
                              place - static_cast<double>(below));
}

/// An iteration is one round: every environment takes some steps, and then the agent makes some updates.
class Dreamer final : public nn::MeteredTrainer {
public:
    explicit Dreamer(const run::TrainerInit& init)
        : nn::MeteredTrainer(init, metrics()), shape_(settings), acting_(nn::actingDevice(init)),
          count_(settings.integer("env.count")), length_(settings.integer("train.every_steps")),
          weights_(freshWeights(allWeights(shape_), settings.integer("seed")), device),
          playerWeights_(weights_.view(0, playerWeights(shape_).size())),
          criticWeights_(weights_.view(weights_.named().size() - criticWeights(shape_).size())),
          slowCritic_(criticWeights_, init.state), optimizer_(weights_, init),
          returnRange_(weights_.flat().new_zeros({2})), memory_(settings, device, init.state), shards_(init),
          lagged_(playerWeights_, acting_, settings.integer("act.lag"), init.state),
          env_(envs::makeVecEnv(settings, count_, acting_, init.state)),
          carried_(shape_, count_, acting_, init.state),
          trajectory_(envs::emptyTrajectory(shape_.spec, length_, count_, acting_)) {
        nn::trackTensor(init.state, "returns/range", returnRange_);
        flushes = fused && run::threadsInOperation(settings) == 1;
        env_->hold(carried_.last);
        const std::vector<nn::Parameters>& replicas = shards_.replicate(weights_);
        const std::vector<nn::Parameters>& slow = shards_.replicate(slowCritic_.parameters());
        for (std::int64_t part = 0; part < shards_.count(); ++part) {
            learners_.emplace_back(settings, shape_, replicas[part], slow[part], nn::Arithmetic::of(init));
        }
        const c10::NoGradGuard noGradients;
        player_ = std::make_unique<Player>(Scope(lagged_.weights(), {fused || acting_ != device}), shape_);
    }

    bool begin(run::TrainerContext& context, history::CheckpointReader* start) override {
        memory_.restored();
        lagged_.begin(start != nullptr);
        if (env_->begin(context, start != nullptr) == envs::VecEnv::Episodes::AreNew) {
            carried_.first.fill_(true);
            for (const at::Tensor& values : {carried_.last, carried_.terminal, carried_.reward}) {
                values.zero_();
            }
        }
        if (start == nullptr) {
            slowCritic_.follow(1);
        }
        return true;
    }

    [[nodiscard]] run::Samples evaluate(std::int64_t step, std::int64_t episodes) const override {
        const c10::NoGradGuard noGradients;
        return env_->evaluate(greedyPolicy(Player(Scope(weights_, {fused}), shape_), device), step, episodes);
    }

    [[nodiscard]] Episode play(const Viewing& viewing) const override {
        const c10::NoGradGuard noGradients;
        return playAndDream(*env_, Agent(Scope(weights_, {fused}), shape_), device, viewing,
                            settings.integer("dreamer.horizon"));
    }

private:
    void iterate(history::Progress& progress, nn::Measured& measured) override {
        lagged_.advance();
        collect(progress.step);
        progress.step += count_ * length_;
        timeOnCpu(history::Phase::Update);
        const bool learns =
            progress.step > settings.integer("replay.warmup_steps") && memory_.holdsSequence();
        for (std::int64_t i = 0; learns && i < settings.integer("train.updates"); ++i) {
            update(progress, measured, std::bind_front(&Dreamer::learn, this),
                   {memory_.draw(random("replay"), progress.updates)});
        }
        timeOnCpu(history::Phase::Metrics);
        const at::Tensor ended = trajectory_.ended.to(device);
        meters.add("episode/return", trajectory_.returnSoFar.to(device), ended);
        meters.add("episode/length", trajectory_.lengthSoFar.to(device), ended);
        meters.add("replay/size", clock.rate().new_full({}, memory_.size()));
    }

    void collect(std::int64_t step) {
        const c10::NoGradGuard noGradients;
        const envs::EnvironmentSpec& spec = shape_.spec;
        const at::Tensor uniform =
            nn::uniformNoise(random("latents"), {step}, {length_, count_, shape_.latents}, acting_);
        const ActionNoise noise =
            ActionNoise::draw(spec, settings.integer("seed"), "actions", {step}, length_, count_, acting_);
        for (std::int64_t t = 0; t < length_; ++t) {
            timeOnCpu(history::Phase::Inference);
            const at::Tensor first = carried_.first.unsqueeze(1);
            const Observations seen = Observations::of(
                spec, carried_.reached.where(carried_.last.unsqueeze(1), env_->observation()));
            const State state = player_->observe(State::unpacked(shape_, carried_.state).restarted(first),
                                                 encodeActions(spec, carried_.action).masked_fill(first, 0),
                                                 seen, uniform[t]);
            carried_.state.copy_(state.packed(shape_));
            memory_.add({seen, carried_.action, carried_.reward, carried_.first, carried_.terminal},
                        carried_.state);
            carried_.action.copy_(decodeActions(spec, player_->act(state, noise.at(t, length_))));

            timeOnCpu(history::Phase::Environment);
            env_->step(carried_.action, {step + t * count_}, trajectory_, t);
            carried_.first.copy_(carried_.last);
            carried_.last.copy_(trajectory_.ended[t]);
            carried_.terminal.copy_(trajectory_.terminated[t]);
            carried_.reward.copy_(trajectory_.reward[t]);
            // The trajectory is not state, so nothing may be taken from the rows that a step leaves
            // unwritten.
            carried_.reached.copy_(trajectory_.reached[t])
                .masked_fill_(carried_.last.logical_not().unsqueeze(1), 0);
        }
    }

    /// Does one update. Its one input says where the sequences begin.
    void learn(const nn::Tensors& starts, nn::Measured& measured) {
        nn::Tensors batch = memory_.read(starts.front());
        std::ranges::move(Learner::drawNoise(settings, shape_, clock.updates(), device),
                          std::back_inserter(batch));
        const nn::Shards::Results imagined =
            shards_.run(0, batch, 1, [this](std::int64_t part, const nn::Tensors& inputs) {
                return learners_[part].imagine(inputs);
            });
        memory_.writeBack(starts.front(), imagined.joined(1, 1));

        // Large returns are scaled down to a range of 1, but small ones are not blown up into noise.
        const at::Tensor sorted = std::get<0>(imagined.joined(0, 1).flatten().sort());
        returnRange_.lerp_(at::stack({percentile(sorted, 0.05), percentile(sorted, 0.95)}), 0.01);
        const at::Tensor scale = returnRange_[1].sub(returnRange_[0]).clamp_min_(1);

        const nn::Shards::Results results =
            shards_.run(1, {scale}, 0, [this](std::int64_t part, const nn::Tensors& inputs) {
                return learners_[part].differentiate(inputs.front());
            });
        measured["optimizer/grad_norm"].push_back(optimizer_.descend(results.mean(0), clock));
        slowCritic_.follow(settings.real("dreamer.critic_rate"));
        const nn::Tensors values = results.mean(1).unbind();
        for (std::size_t i = 0; i < values.size(); ++i) {
            measured[Learner::metricKeys.at(i)].push_back(values[i]);
        }
        measured["imagined/return_scale"].push_back(scale);
    }

    std::shared_ptr<void> heap_ = device.is_cpu() ? devices::keepFreedMemory() : nullptr;
    Shape shape_;
    at::Device acting_;
    std::int64_t count_;  ///< The number of environments.
    std::int64_t length_; ///< The steps of each environment in a round.

    nn::Parameters weights_;
    nn::Parameters playerWeights_; ///< A view of `weights_`, as is the next.
    nn::Parameters criticWeights_;
    nn::Target slowCritic_;
    nn::LaProp optimizer_;
    at::Tensor returnRange_; ///< Moving averages of the 5th and the 95th percentile of the imagined returns.
    SequenceMemory memory_;
    nn::Shards shards_;
    std::vector<Learner> learners_; ///< One for each shard.

    nn::LaggedWeights lagged_;
    std::unique_ptr<const Player> player_;
    std::unique_ptr<envs::VecEnv> env_;
    Carried carried_;
    envs::Trajectory trajectory_;
};

} // namespace

std::unique_ptr<run::Trainer> makeTrainer(const run::TrainerInit& init) {
    return std::make_unique<Dreamer>(init);
}

} // namespace espalier::trainers::dreamer
