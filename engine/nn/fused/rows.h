#pragma once

#include "engine/nn/fused/simd.h"

// The fused path's kernels over tensors as LibTorch keeps them, with a row for each sample. They are compiled
// once for each instruction set. operators.h says what each computes. A name that begins with `by` is the
// gradient of the loss by that array, and has its layout.
namespace espalier::nn::fused {

struct NormRows {
    std::int64_t rows;
    std::int64_t width;
    const float* input;
    const float* bias;
    const float* scale;
    float epsilon;
};

struct GateRows {
    std::int64_t rows;
    std::int64_t blocks;
    std::int64_t width; ///< Of one block.
    const float* gates; ///< [blocks, rows, 3 × width]
    const float* state; ///< [rows, blocks × width]
};

struct ClassRows {
    std::int64_t rows;
    std::int64_t classes;
    float uniformShare;
};

struct BinRows {
    std::int64_t rows;
    std::int64_t count; ///< An odd number.
    const float* bins;  ///< Ascending, and symmetric around zero.
    const float* logits;
};

struct CellRows {
    bool lstm;
    std::int64_t rows;
    std::int64_t units;
    const float* inputGates;
    const float* ownGates;
    const float* state;
};

struct RowKernels {
    void (*normSilu)(const NormRows& given, float* output);

    /// Adds to `byBias` and `byScale`.
    void (*normSiluBackward)(const NormRows& given, const float* byOutput, float* byInput, float* byBias,
                             float* byScale);

    void (*gate)(const GateRows& given, float* next);
    void (*gateBackward)(const GateRows& given, const float* byNext, float* byGates, float* byState);

    void (*mixedSoftmax)(const ClassRows& given, const float* logits, float* probabilities);
    void (*mixedSoftmaxBackward)(const ClassRows& given, const float* probabilities,
                                 const float* byProbabilities, float* byLogits);
    void (*drawClasses)(const ClassRows& given, const float* probabilities, const float* uniform,
                        float* oneHot);

    /// Also gives the logarithm of each softmax's denominator.
    void (*binMeans)(const BinRows& given, float* means, float* logTotals);

    /// `targets` are [kinds, rows]. A row's loss is the sum of the cross-entropies for its targets.
    void (*twoHotLoss)(const BinRows& given, const float* logTotals, const float* targets, std::int64_t kinds,
                       float* losses);
    void (*twoHotBackward)(const BinRows& given, const float* logTotals, const float* targets,
                           std::int64_t kinds, const float* byLosses, float* byLogits);

    void (*cell)(const CellRows& given, float* next);

    /// `byState` gets only the part that does not pass through `ownGates`.
    void (*cellBackward)(const CellRows& given, const float* byNext, float* byInputGates, float* byOwnGates,
                         float* byState);

    void (*laProp)(const AdamStep& step);
};

/// Returns the kernels for an instruction set, which the CPU must have.
const RowKernels& rowsFor(Instructions instructions);

inline const RowKernels& rows() {
    static const RowKernels& best = rowsFor(bestInstructions());
    return best;
}

} // namespace espalier::nn::fused
