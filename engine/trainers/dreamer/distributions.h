#pragma once

#include "engine/envs/environment_spec.h"
#include "engine/nn/fused/operators.h"

namespace espalier::trainers::dreamer {

/// sign(x) ln(|x| + 1), and its inverse.
at::Tensor symlog(const at::Tensor& x);
at::Tensor symexp(const at::Tensor& x);

/// The bins of TwoHot: symexp of evenly spaced numbers from -20 to 20, on the CPU.
at::Tensor exponentialBins(std::int64_t count);

/// A distribution over a number of any scale: a softmax over exponentially spaced bins.
class TwoHot {
public:
    TwoHot(const at::Tensor& logits, const at::Tensor& bins, bool fused);

    /// The expected value, without a gradient.
    [[nodiscard]] at::Tensor mean() const;

    /// The sum of the cross-entropies for several targets. Each target is shared by its two nearest bins.
    [[nodiscard]] at::Tensor loss(const std::vector<at::Tensor>& targets) const;

private:
    at::Tensor logits_;
    at::Tensor bins_;
    std::optional<nn::fused::Binned> fused_;
};

/// Independent categorical variables, of whose probability 1% is uniform, so that no class is ever ruled out.
struct Categoricals {
    /// `logits` are [batch, variables × classes].
    static Categoricals of(const at::Tensor& logits, std::int64_t classes, bool fused);

    /// Draws one-hot classes by [batch, variables] uniform numbers. The gradient passes straight through to
    /// the probabilities. Without numbers, it takes the most likely classes.
    [[nodiscard]] at::Tensor sample(const at::Tensor& uniform) const;

    at::Tensor probabilities;
    std::int64_t classes;
    bool fused;
};

/// The random numbers for sampling actions. Each is undefined where there is nothing to sample.
struct ActionNoise {
    at::Tensor uniform; ///< [..., indices]
    at::Tensor normal;  ///< [..., continuous actions]

    static ActionNoise draw(const envs::EnvironmentSpec& spec, std::int64_t seed, const std::string& purpose,
                            Counter counter, std::int64_t steps, std::int64_t batch, at::Device device);

    /// The rows for one step, where the rows of all steps follow each other.
    [[nodiscard]] ActionNoise at(std::int64_t step, std::int64_t steps) const;
};

/// The actor's distribution: categorical for each index, and Gaussian for continuous actions. Its actions are
/// *encoded*: each index is one-hot, and the continuous actions follow, in units where the limits are ±1.
class ActionDistribution {
public:
    ActionDistribution(const envs::EnvironmentSpec& spec, const at::Tensor& outputs, bool fused);

    /// Without noise, it gives the most likely action. A sample may lie beyond the limits.
    [[nodiscard]] at::Tensor sample(const ActionNoise& noise) const;

    [[nodiscard]] at::Tensor logProbability(const at::Tensor& encoded) const;
    [[nodiscard]] at::Tensor entropy() const;

private:
    std::vector<Categoricals> indices_;
    at::Tensor mean_;
    at::Tensor deviation_;
};

/// Converts between encoded actions and [batch, action size] ones, which are in the environment's units.
at::Tensor decodeActions(const envs::EnvironmentSpec& spec, const at::Tensor& encoded);
at::Tensor encodeActions(const envs::EnvironmentSpec& spec, const at::Tensor& actions);

} // namespace espalier::trainers::dreamer
