#pragma once

#include "engine/nn/fused/mlp.h"

namespace espalier {

/// PPO's loss and its gradient at the networks' outputs, for one block of a minibatch at a time.
class FusedLoss {
public:
    struct Weights {
        float clip;
        float entropy;
        float value;
    };

    /// Over the samples so far.
    struct Totals {
        double policy = 0;
        double value = 0;
        double entropy = 0;
        double divergence = 0;
        double clipped = 0;
    };

    /// `actionCount` is 0 for a Gaussian policy.
    FusedLoss(std::int64_t actionCount, std::int64_t actionSize, Weights weights);

    /// Fills `logProbability` for `action`, from the actor's outputs.
    void judge(const fused::Row* outputs, const float* logDeviations, int count);

    /// After judge(). Each sample has the weight `share` in the loss. Adds to `ofLogDeviations`.
    void policyGradient(fused::Row* gradient, float* ofLogDeviations, float share, int count, Totals& totals);

    void valueGradient(const fused::Row& value, fused::Row& gradient, float share, int count,
                       Totals& totals) const;

    // The block's samples, which the caller fills.
    std::vector<fused::Row> action; ///< A row for each of its numbers.
    fused::Row oldLogProbability{};
    fused::Row advantage{}; ///< Normalized.
    fused::Row target{};

    fused::Row logProbability{};

private:
    void judgeCategorical(const fused::Row* logits, int count);
    void clippedObjective(float share, int count, Totals& totals);

    fused::Row entropy_{};
    std::vector<fused::Row> distance_; ///< Of a Gaussian action from the mean, in deviations.
    fused::Row slope_{};               ///< Of the loss, by the log-probability.
    std::vector<fused::Row> logs_;
    std::vector<fused::Row> probabilities_;
    const fused::Simd& simd_ = fused::simd();
    Weights weights_;
    std::vector<float> deviation_;
};

} // namespace espalier
