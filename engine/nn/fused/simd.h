#pragma once

#include <cstdint>

// The arithmetic of the fused path, compiled once for each instruction set.
//
// Activations lie in *planes*: a row for each unit, and a column for each sample of a block. Vectors run
// along the rows, so a layer may have any width, and its weights are used where and as LibTorch keeps them.
namespace espalier::nn::fused {

inline constexpr int blockColumns = 128;

/// Rows are worked on in whole vectors, of at most this many floats.
inline constexpr int widestVector = 16;

/// The floats from one row to the next. An odd count of cache lines keeps a column from evicting itself.
inline constexpr std::int64_t planeStride = blockColumns + widestVector;

enum class Activation : std::uint8_t { None, Tanh, Relu };

struct Layer {
    std::int64_t inputs;
    std::int64_t outputs;
    const float* weights; ///< [outputs, inputs], and then the biases.
};

struct AdamStep {
    std::int64_t count;
    float* weights;
    float* mean;
    float* square;
    const float* gradient;
    float gradientScale;
    double beta1;
    double beta2;
    float stepSize;
    float correction;
    float epsilon;
};

/// `columns` is a multiple of `lanes`, and planes are aligned for the widest vector.
struct Simd {
    int lanes;

    void (*forward)(const Layer& layer, const float* input, Activation after, float* output, int columns);

    /// Turns the gradient before this layer's activation into the gradient before the previous layer's
    /// activation, which produced `input`.
    void (*backward)(const Layer& layer, const float* outputGradient, const float* input, Activation before,
                     float* inputGradient, int columns);

    /// Adds to `gradient`, which is laid out like the layer's weights.
    void (*accumulate)(const Layer& layer, const float* outputGradient, const float* input, float* gradient,
                       int columns);

    /// exp and log work in place, on one row.
    void (*exp)(float* row, int columns);
    void (*log)(float* row, int columns);

    double (*sumOfSquares)(const float* values, std::int64_t count);
    void (*adam)(const AdamStep& step);

    /// `count`, rounded up to whole vectors.
    [[nodiscard]] int padded(int count) const { return (count + lanes - 1) & -lanes; }
};

enum class Instructions : std::uint8_t { Plain, Avx2, Avx512 };

/// Returns the kernels for an instruction set, which the CPU must have.
const Simd& simdFor(Instructions instructions);

/// Returns the best instruction set that LibTorch finds on this CPU, as a segment's fingerprint records it.
Instructions bestInstructions();

inline const Simd& simd() {
    static const Simd& best = simdFor(bestInstructions());
    return best;
}

/// While this object lives, the calling thread takes subnormal numbers for zero. Adam's moments and the
/// gradients of a settled policy reach that range, where many CPUs are a hundred times slower.
/// OpenMP's workers keep the mode of the moment at which they began, so it is not wanted where they share the
/// work.
class FlushSubnormals {
public:
    explicit FlushSubnormals(bool wanted = true);
    FlushSubnormals(FlushSubnormals&&) = delete;
    ~FlushSubnormals();

private:
    unsigned before_;
};

} // namespace espalier::nn::fused
