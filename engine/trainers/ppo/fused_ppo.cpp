#include "engine/devices/kernels.h"
#include "engine/nn/optim/schedule.h"
#include "engine/trainers/ppo/fused_actor.h"
#include "engine/trainers/ppo/fused_loss.h"
#include "engine/trainers/ppo/ppo.h"
#include "engine/trainers/ppo/ppo_base.h"

#include <algorithm>

#include <ATen/ops/from_blob.h>

namespace espalier::trainers {
namespace {

using nn::fused::forEachBlock;
using nn::fused::Row;

/// PPO's fused path on the CPU, with TensorPpo as its reference.
///
/// Sample i is step i / count of environment i % count.
class FusedPpo final : public PpoBase {
public:
    explicit FusedPpo(const run::TrainerInit& init)
        : PpoBase(init), weights_(parameters.flat().data_ptr<float>()),
          actorAt_(parameters.offsetOf("actor.0.weight")), criticAt_(parameters.offsetOf("critic.0.weight")),
          deviationAt_(spec.discrete() ? 0 : parameters.offsetOf("log_std")),
          actor_(settings, weights_ + actorAt_),
          critic_(ActorCritic::shapes(settings).back().widths(), nn::fused::Activation::Tanh),
          loss_(spec.actionCount, spec.actionSize(),
                {real("ppo.clip"), real("ppo.entropy"), real("ppo.value_weight")}),
          gradientLimit_(real("optimizer.max_grad_norm")), size_(count * length),
          seen_(size_ * spec.observationSize), noise_(size_ * spec.outputCount()),
          outputs_(spec.outputCount()), actions_(size_ * spec.actionSize()), samples_(size_), rewards_(size_),
          values_(size_), reachedValues_(size_),
          moves_(trajectory.reward.new_zeros({count, spec.actionSize()})), order_(size_),
          gradient_(parameters.flat().numel()),
          gradientView_(at::from_blob(gradient_.data(), {std::ssize(gradient_)})) {}

    void advance(history::Progress& progress) override {
        const nn::fused::FlushSubnormals flush;
        stopwatch.enter(history::Phase::Inference);
        const double rate = nn::learningRate(settings, progress.step);
        clock.set(progress, rate);
        env->beforeIteration(progress.step);
        playRollout(progress.step);
        const dynamics::StepOutcome rollout = trajectory.row(0);
        estimateValues(rollout);

        stopwatch.enter(history::Phase::Update);
        scaleRewards(rollout);
        estimateAdvantages(rollout);
        if (observationStatistics && normalizerLearns) {
            observationStatistics->updateFused({rollout.reached, seen_.size()});
        }
        learn(progress.updates);

        stopwatch.enter(history::Phase::Metrics);
        sums_["optimizer/lr"].add(rate);
        for (std::int64_t i = 0; i < size_; ++i) {
            if (rollout.ended[i]) {
                sums_["episode/return"].add(rollout.returnSoFar[i]);
                sums_["episode/length"].add(rollout.lengthSoFar[i]);
            }
        }
        progress.step += size_;
        progress.updates += epochs * minibatches;
    }

    [[nodiscard]] run::Sums windowSums() const override { return sums_; }
    void setWindowSums(const run::Sums& sums) override { sums_ = sums; }

    [[nodiscard]] run::Samples evaluate(std::int64_t step, std::int64_t episodes) const override {
        return env->evaluate(fusedPolicy(), step, episodes);
    }

private:
    struct Sample {

        float logProbability;
        float advantage;
        float target;
    };

    [[nodiscard]] float real(std::string_view key) const { return static_cast<float>(settings.real(key)); }

    void loadAction(std::int64_t sample, int column) {
        nn::fused::writeColumn(&actions_[sample * spec.actionSize()], spec.actionSize(), loss_.action.data(),
                               column);
    }

    void playRollout(std::int64_t step) {
        if (observationStatistics) {
            observationStatistics->freeze(actor_.statistics);
        }
        devices::runOnHost(devices::DrawNoise{std::ssize(noise_),
                                              random("actions"),
                                              {step},
                                              spec.discrete() ? devices::DrawNoise::Kind::Gumbel
                                                              : devices::DrawNoise::Kind::Normal,
                                              noise_.data()});
        for (std::int64_t a = 0; !spec.discrete() && a < spec.actionSize(); ++a) {
            const float deviation = std::exp(weights_[deviationAt_ + a]);
            for (std::int64_t i = a; i < std::ssize(noise_); i += spec.actionSize()) {
                noise_[i] *= deviation;
            }
        }
        const auto* observations = env->observation().const_data_ptr<float>();
        for (std::int64_t t = 0; t < length; ++t) {
            forEachBlock(count, [&](std::int64_t first, int columns) {
                act(observations + first * spec.observationSize, first, t * count + first, columns);
            });
            stopwatch.enter(history::Phase::Environment);
            env->step(moves_, {step + t * count}, trajectory, t);
            stopwatch.enter(history::Phase::Inference);
        }
    }

    /// Acts for a block of environments. Once used, a sample's noise is replaced by the actor's outputs.
    void act(const float* observations, std::int64_t environment, std::int64_t sample, int columns) {
        const Row* outputs = actor_.see(observations, columns);
        float* moves = moves_.data_ptr<float>() + environment * spec.actionSize();
        for (int column = 0; column < columns; ++column, ++sample) {
            float* noise = &noise_[sample * spec.outputCount()];
            float* action = &actions_[sample * spec.actionSize()];
            actor_.act(outputs, column, noise, action);
            moves = std::transform(action, action + spec.actionSize(), moves,
                                   [this](float x) { return actor_.forEnvironment(x); });
            nn::fused::readColumn(outputs, column, spec.outputCount(), noise);
            nn::fused::readColumn(actor_.network.input(), column, spec.observationSize,
                                  &seen_[sample * spec.observationSize]);
        }
    }

    /// Estimates each sample's value, and the log-probability of the action that was taken.
    void estimateValues(const dynamics::StepOutcome& rollout) {
        forEachBlock(size_, [&](std::int64_t first, int columns) {
            for (int column = 0; column < columns; ++column) {
                const std::int64_t i = first + column;
                nn::fused::writeColumn(&seen_[i * spec.observationSize], spec.observationSize,
                                       critic_.input(), column);
                nn::fused::writeColumn(&noise_[i * spec.outputCount()], spec.outputCount(), outputs_.data(),
                                       column);
                loadAction(i, column);
            }
            std::copy_n(critic_.forward(weights_ + criticAt_, columns)->begin(), columns, &values_[first]);
            loss_.judge(outputs_.data(), weights_ + deviationAt_, columns);
            for (int column = 0; column < columns; ++column) {
                samples_[first + column].logProbability = loss_.logProbability[column];
            }
        });

        // Most steps reach what the next one sees, whose value is known. `order_` lists the others.
        std::int64_t unknown = 0;
        for (std::int64_t i = 0; i < size_; ++i) {
            if (rollout.terminated[i]) {
                reachedValues_[i] = 0;
            } else if (rollout.ended[i] || i + count >= size_) {
                order_[unknown++] = i;
            } else {
                reachedValues_[i] = values_[i + count];
            }
        }
        forEachBlock(unknown, [&](std::int64_t first, int columns) {
            for (int column = 0; column < columns; ++column) {
                actor_.normalize(rollout.reached + order_[first + column] * spec.observationSize,
                                 critic_.input(), column);
            }
            const Row& values = *critic_.forward(weights_ + criticAt_, columns);
            for (int column = 0; column < columns; ++column) {
                reachedValues_[order_[first + column]] = values[column];
            }
        });
    }

    void scaleRewards(const dynamics::StepOutcome& rollout) {
        if (!returnStatistics) {
            std::copy_n(rollout.reward, size_, rewards_.begin());
            return;
        }
        const float gamma = real("ppo.gamma");
        auto* carried = carriedReturn.data_ptr<float>();
        for (std::int64_t i = 0; i < size_;) {
            for (std::int64_t e = 0; e < count; ++e, ++i) {
                rewards_[i] = rollout.reward[i] + gamma * carried[e];
                carried[e] = rollout.ended[i] ? 0 : rewards_[i];
            }
        }
        returnStatistics->updateFused(rewards_);
        returnStatistics->freeze(returnScale_);
        constexpr auto limit = static_cast<float>(nn::Normalizer::limit);
        for (std::int64_t i = 0; i < size_; ++i) {
            rewards_[i] = std::clamp(rollout.reward[i] / returnScale_.deviation[0], -limit, limit);
        }
    }

    void estimateAdvantages(const dynamics::StepOutcome& rollout) {
        const float gamma = real("ppo.gamma");
        const float decay = gamma * real("ppo.gae_lambda");
        for (std::int64_t i = size_; i-- > 0;) {
            const float later = rollout.ended[i] || i + count >= size_ ? 0 : samples_[i + count].advantage;
            samples_[i].advantage = rewards_[i] + gamma * reachedValues_[i] - values_[i] + decay * later;
            samples_[i].target = samples_[i].advantage + values_[i];
        }
    }

    void learn(std::int64_t updatesBefore) {
        const RandomStream shuffles = random("minibatches");
        const auto* factors = clock.factors().const_data_ptr<float>();
        for (std::int64_t done = 0; done < epochs * minibatches;) {
            shuffles.permute(updatesBefore + done, order_);
            std::span<const std::int64_t> rest = order_;
            for (std::int64_t part = 0; part < minibatches; ++part) {
                const std::int64_t size = size_ / minibatches + (part < size_ % minibatches ? 1 : 0);
                update(rest.first(size), factors + 2 * done++);
                rest = rest.subspan(size);
            }
        }
    }

    /// The mean of the advantages, and the factor that gives them a deviation of 1.
    [[nodiscard]] std::pair<float, float> advantageScale(std::span<const std::int64_t> indices) const {
        const double origin = samples_[indices.front()].advantage;
        double total = 0;
        double squares = 0;
        for (const std::int64_t i : indices) {
            const double value = samples_[i].advantage - origin;
            total += value;
            squares += value * value;
        }
        const auto size = static_cast<double>(indices.size());
        const double variance = std::max((squares - total * total / size) / (size - 1), 0.0);
        return {origin + total / size, 1 / (std::sqrt(variance) + 1e-8)};
    }

    void update(std::span<const std::int64_t> indices, const float* adamFactors) {
        const std::pair<float, float> scale = advantageScale(indices);
        const auto size = static_cast<double>(indices.size());
        const auto share = static_cast<float>(1 / size);
        nn::fused::Mlp& actor = actor_.network;
        FusedLoss::Totals totals;
        std::ranges::fill(gradient_, 0);
        forEachBlock(std::ssize(indices), [&](std::int64_t first, int columns) {
            for (int column = 0; column < columns; ++column) {
                const std::int64_t i = indices[first + column];
                nn::fused::writeColumn(&seen_[i * spec.observationSize], spec.observationSize, actor.input(),
                                       column);
                loadAction(i, column);
                loss_.oldLogProbability[column] = samples_[i].logProbability;
                loss_.advantage[column] = (samples_[i].advantage - scale.first) * scale.second;
                loss_.target[column] = samples_[i].target;
            }
            std::copy_n(actor.input(), spec.observationSize, critic_.input());

            loss_.judge(actor_.forward(columns), weights_ + deviationAt_, columns);
            loss_.policyGradient(actor.outputGradient(), &gradient_[deviationAt_], share, columns, totals);
            actor.backward(weights_ + actorAt_, &gradient_[actorAt_]);
            loss_.valueGradient(*critic_.forward(weights_ + criticAt_, columns), *critic_.outputGradient(),
                                share, columns, totals);
            critic_.backward(weights_ + criticAt_, &gradient_[criticAt_]);
        });
        parameters.keep(gradientView_);
        const float norm = adam.clipAndStepFused(gradient_.data(), gradientLimit_, adamFactors);

        sums_["loss/policy"].add(totals.policy / size);
        sums_["loss/value"].add(totals.value / size);
        sums_["policy/entropy"].add(totals.entropy / size);
        sums_["policy/kl"].add(totals.divergence / size);
        sums_["policy/clipped"].add(totals.clipped / size);
        sums_["optimizer/grad_norm"].add(norm);
    }

    float* weights_;
    std::int64_t actorAt_;
    std::int64_t criticAt_;
    std::int64_t deviationAt_;
    FusedActor actor_;
    nn::fused::Mlp critic_;
    FusedLoss loss_;
    float gradientLimit_;
    std::int64_t size_; ///< The samples in a rollout.

    std::vector<float> seen_; ///< Normalized observations.
    std::vector<float> noise_;
    std::vector<Row> outputs_;
    std::vector<float> actions_;
    std::vector<Sample> samples_;
    std::vector<float> rewards_;
    std::vector<float> values_;
    std::vector<float> reachedValues_;
    at::Tensor moves_; ///< One step's actions, in the environments' own units.
    std::vector<std::int64_t> order_;
    std::vector<float> gradient_;
    at::Tensor gradientView_;
    nn::Normalizer::Plain returnScale_;
    run::Sums sums_;
};

} // namespace

std::unique_ptr<run::Trainer> makeFusedPpo(const run::TrainerInit& init) {
    return std::make_unique<FusedPpo>(init);
}

} // namespace espalier::trainers
