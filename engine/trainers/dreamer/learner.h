#pragma once

#include "engine/trainers/dreamer/agent.h"
#include "engine/trainers/dreamer/sequence_memory.h"

namespace espalier::trainers::dreamer {

/// Computes the losses of the world model, the critic and the actor, for one shard of a batch. The actor's
/// loss needs the range of the whole batch's returns, so this takes two stages.
class Learner {
public:
    /// The tensors that imagine() takes, each with the batch along its second axis. The first three come from
    /// SequenceMemory::read(), and the others from drawNoise().
    enum Input : std::uint8_t {
        Pictures,
        Rest,
        Context,
        PosteriorNoise,
        PriorNoise,
        IndexNoise,
        ContinuousNoise
    };

    /// The metrics whose values follow the gradient in the result of differentiate().
    static constexpr std::array<std::string_view, 10> metricKeys = {
        "loss/observation", "loss/reward",       "loss/continue", "loss/dynamics",  "world/kl",
        "loss/value",       "loss/replay_value", "loss/policy",   "policy/entropy", "imagined/return"};

    /// All but the settings must outlive this object.
    Learner(const Settings& settings, const Shape& shape, const nn::Parameters& weights,
            const nn::Parameters& slowCritic, nn::Arithmetic arithmetic);

    static nn::Tensors drawNoise(const Settings& settings, const Shape& shape, Counter counter,
                                 at::Device device);

    /// Follows the replayed sequences, and imagines onwards from each of their steps. Returns the imagined
    /// returns, and the packed states for SequenceMemory::writeBack().
    nn::Tensors imagine(const nn::Tensors& inputs);

    /// Returns the gradient of all losses, and a tensor of the metrics. Advantages are divided by
    /// `returnScale`.
    nn::Tensors differentiate(const at::Tensor& returnScale);

private:
    struct Replayed;
    struct Imagined;

    [[nodiscard]] Replayed observe(const Agent& agent, const Entries& entries,
                                   const nn::Tensors& inputs) const;
    void addWorldLosses(const Agent& agent, const Entries& entries, const Replayed& replayed);
    [[nodiscard]] Imagined rollOut(const Agent& agent, const State& start, const nn::Tensors& inputs) const;
    at::Tensor addCriticLosses(const Agent& agent, const Entries& entries, const Replayed& replayed,
                               const Imagined& imagined);
    void add(std::string_view metric, const at::Tensor& losses, double weight = 1);

    [[nodiscard]] TwoHot twoHot(const at::Tensor& logits) const { return {logits, bins_, arithmetic_.fused}; }

    Settings settings_;
    const Shape& shape_;
    const nn::Parameters& weights_;
    const nn::Parameters& slowCritic_;
    nn::Arithmetic arithmetic_;
    std::int64_t length_;
    std::int64_t horizon_;
    at::Tensor bins_;

    /// What the first stage leaves to the second.
    struct Pending {
        at::Tensor loss;
        std::map<std::string_view, at::Tensor> metrics;
        at::Tensor weights; ///< The discount of each imagined step. These four are [horizon × starts].
        at::Tensor advantages;
        at::Tensor logProbabilities;
        at::Tensor entropies;
    } pending_;
};

/// The λ-returns of [steps, batch] values, for all steps but the last. A step's return is the next reward,
/// and then `discounts` times a mix of the next value and, with the weight `lambdas`, the next return.
/// `rewards`, `discounts` and `lambdas` belong to the steps from the second on.
at::Tensor lambdaReturns(const at::Tensor& rewards, const at::Tensor& discounts, const at::Tensor& lambdas,
                         const at::Tensor& values);

} // namespace espalier::trainers::dreamer
