#pragma once

#include "engine/nn/recurrence.h"

// Differentiable operations of the fused path, each in place of many of LibTorch's operators. They take
// tensors of floats on the CPU, and work along the last axis.
namespace espalier::nn::fused {

/// Computes what nn::recur() does.
at::Tensor recur(const Recurrence& recurrence);

/// SiLU of `scale` times the RMS-normalized sum of `input` and `bias`.
at::Tensor normSilu(const at::Tensor& input, const at::Tensor& bias, const at::Tensor& scale, float epsilon);

/// The gated update of DreamerV3's recurrent state. `gates` are [blocks, batch, 3 × a block's units], with
/// the reset, the candidate and the update of each block.
at::Tensor gate(const at::Tensor& gates, const at::Tensor& state);

/// The softmax of each group of `classes` logits, of which `uniformShare` is spread evenly.
at::Tensor mixedSoftmax(const at::Tensor& logits, std::int64_t classes, float uniformShare);

/// Draws one class of each group, by its number in `uniform`, as one-hot values. The gradient passes straight
/// through to `probabilities`.
at::Tensor drawClasses(const at::Tensor& probabilities, const at::Tensor& uniform);

/// Softmax distributions over bins, which are an odd number, ascending and symmetric around zero.
struct Binned {
    Binned(const at::Tensor& scores, at::Tensor positions);

    /// For [kinds, rows] targets, the sum of the cross-entropies of their two-hot encodings.
    [[nodiscard]] at::Tensor loss(const at::Tensor& targets) const;

    at::Tensor logits;
    at::Tensor bins;
    at::Tensor mean; ///< It has no gradient.
    at::Tensor logTotals;
};

} // namespace espalier::nn::fused
