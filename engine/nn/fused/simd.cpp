#include "engine/nn/fused/simd.h"

#include <xmmintrin.h>

#include <algorithm>
#include <array>
#include <cmath>

// Highway includes this file again for each instruction set.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL)
#define HWY_DISABLE_PCLMUL_AES
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/nn/fused/simd.cpp"
#include <hwy/foreach_target.h>

// These two headers must come after foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace espalier::nn::fused::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<float>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::int64_t lanes = hn::MaxLanes(tag);
static_assert(lanes <= widestVector);

// NOLINTBEGIN(modernize-avoid-c-arrays): the compiler keeps these arrays in registers.

/// Highway's own functions promise nothing for a NaN, which has to survive to fail the run.
HWY_INLINE Vector keepingNaN(Vector x, Vector result) {
    return hn::IfThenElse(hn::IsNaN(x), x, result);
}

HWY_INLINE Vector clamped(Vector x, float low, float high) {
    const Vector result = hn::Min(hn::Set(tag, high), hn::Max(hn::Set(tag, low), x));
    // With the operands in this order, x86's own instructions keep a NaN.
    return HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 ? result : keepingNaN(x, result);
}

/// Approximates tanh by x·p(x²)/q(x²), fitted to the least greatest relative error up to 7.9. In single
/// precision it is within 4e-7 of tanh everywhere, and never beyond ±1.
HWY_INLINE Vector tanhOf(Vector x) {
    constexpr float p[] = {1.54897304e-8F, 2.20670081e-5F, 3.58164706e-3F, 0.134528622F, 1};
    constexpr float q[] = {8.62375714e-7F, 3.42799060e-4F, 2.62023527e-2F, 0.467861921F, 1};
    x = clamped(x, -7.9F, 7.9F);
    const Vector square = hn::Mul(x, x);
    Vector above = hn::Set(tag, p[0]);
    Vector below = hn::Set(tag, q[0]);
    for (int i = 1; i < 5; ++i) {
        above = hn::MulAdd(above, square, hn::Set(tag, p[i]));
        below = hn::MulAdd(below, square, hn::Set(tag, q[i]));
    }
    return hn::Div(hn::Mul(x, above), below);
}

/// A matrix that is read one number at a time.
struct Strided {
    const float* data;
    std::int64_t rowStep;
    std::int64_t columnStep;
    std::int64_t columns;
};

/// The start of each sum: a number for its row, or zero, or with `adds` what the output already holds.
struct Start {
    const float* values = nullptr;
    bool adds = false;
};

/// out = start + matrix × in, for Rows rows and Width vectors. Each sum runs in the order of `in`'s rows.
template <int Rows, int Width>
HWY_INLINE void multiplyTile(const Strided& matrix, const Start& start, const float* in, float* out) {
    Vector sums[Rows][Width];
    for (int r = 0; r < Rows; ++r) {
        for (int w = 0; w < Width; ++w) {
            sums[r][w] = start.adds                ? hn::Load(tag, out + r * planeStride + w * lanes)
                         : start.values != nullptr ? hn::Set(tag, start.values[r])
                                                   : hn::Zero(tag);
        }
    }
    const float* column = matrix.data;
    for (const float* end = in + matrix.columns * planeStride; in != end; in += planeStride) {
        Vector values[Width];
        for (int w = 0; w < Width; ++w) {
            values[w] = hn::Load(tag, in + w * lanes);
        }
        for (int r = 0; r < Rows; ++r) {
            const Vector factor = hn::Set(tag, column[r * matrix.rowStep]);
            for (int w = 0; w < Width; ++w) {
                sums[r][w] = hn::MulAdd(factor, values[w], sums[r][w]);
            }
        }
        column += matrix.columnStep;
    }
    for (int r = 0; r < Rows; ++r) {
        for (int w = 0; w < Width; ++w) {
            hn::Store(sums[r][w], tag, out + r * planeStride + w * lanes);
        }
    }
}

/// Twelve sums, two vectors and a factor fill the sixteen registers of AVX2.
constexpr int stripRows = 6;

/// A wide layer is taken this many rows of a plane at a time, which stay in the second-level cache.
constexpr std::int64_t sliceRows = 256;

template <int Rows = stripRows>
HWY_NOINLINE void multiplyStrip(std::int64_t rows, const Strided matrix, const Start start, const float* in,
                                float* out, int columns) {
    if constexpr (Rows > 1) {
        if (rows < Rows) {
            multiplyStrip<Rows - 1>(rows, matrix, start, in, out, columns);
            return;
        }
    }
    std::int64_t c = 0;
    for (; c + 2 * lanes <= columns; c += 2 * lanes) {
        multiplyTile<Rows, 2>(matrix, start, in + c, out + c);
    }
    if (c < columns) {
        multiplyTile<Rows, 1>(matrix, start, in + c, out + c);
    }
}

void activate(Activation activation, float* plane, std::int64_t rows, int columns) {
    for (float* row = plane; activation != Activation::None && row != plane + rows * planeStride;
         row += planeStride) {
        for (std::int64_t c = 0; c < columns; c += lanes) {
            const Vector x = hn::Load(tag, row + c);
            hn::Store(activation == Activation::Tanh ? tanhOf(x) : clamped(x, 0, HUGE_VALF), tag, row + c);
        }
    }
}

void forward(const Layer& layer, const float* input, Activation after, float* output, int columns) {
    const float* biases = layer.weights + layer.outputs * layer.inputs;
    for (std::int64_t from = 0; from < layer.inputs; from += sliceRows) {
        const std::int64_t depth = std::min(sliceRows, layer.inputs - from);
        for (std::int64_t first = 0; first < layer.outputs; first += stripRows) {
            const std::int64_t rows = std::min<std::int64_t>(stripRows, layer.outputs - first);
            float* strip = output + first * planeStride;
            multiplyStrip(rows, {layer.weights + first * layer.inputs + from, layer.inputs, 1, depth},
                          {biases + first, from > 0}, input + from * planeStride, strip, columns);
            activate(from + depth == layer.inputs ? after : Activation::None, strip, rows, columns);
        }
    }
}

void applySlope(Activation activation, const float* outputs, float* gradient, std::int64_t rows,
                int columns) {
    for (std::int64_t row = 0; activation != Activation::None && row < rows * planeStride;
         row += planeStride) {
        for (std::int64_t at = row; at < row + columns; at += lanes) {
            const Vector y = hn::Load(tag, outputs + at);
            const Vector slope = hn::Load(tag, gradient + at);
            hn::Store(activation == Activation::Tanh ? hn::Mul(slope, hn::NegMulAdd(y, y, hn::Set(tag, 1)))
                                                     : hn::IfThenElseZero(hn::Gt(y, hn::Zero(tag)), slope),
                      tag, gradient + at);
        }
    }
}

void backward(const Layer& layer, const float* outputGradient, const float* input, Activation before,
              float* inputGradient, int columns) {
    // The weights are read down their columns. Long rows would evict one another, so a band is copied first.
    constexpr std::int64_t band = 8L * stripRows;
    const bool copies = layer.inputs > 2 * band;
    float copy[sliceRows * band];
    for (std::int64_t from = 0; from < layer.outputs; from += sliceRows) {
        const std::int64_t depth = std::min(sliceRows, layer.outputs - from);
        for (std::int64_t first = 0; first < layer.inputs; first += stripRows) {
            const std::int64_t rows = std::min<std::int64_t>(stripRows, layer.inputs - first);
            const float* corner = layer.weights + from * layer.inputs + first;
            for (std::int64_t row = 0; copies && first % band == 0 && row < depth; ++row) {
                std::copy_n(corner + row * layer.inputs, std::min(band, layer.inputs - first),
                            copy + row * band);
            }
            float* strip = inputGradient + first * planeStride;
            multiplyStrip(rows,
                          copies ? Strided{copy + first % band, 1, band, depth}
                                 : Strided{corner, 1, layer.inputs, depth},
                          {nullptr, from > 0}, outputGradient + from * planeStride, strip, columns);
            applySlope(from + depth == layer.outputs ? before : Activation::None, input + first * planeStride,
                       strip, rows, columns);
        }
    }
}

HWY_INLINE float total(Vector vector) {
    return hn::GetLane(hn::SumOfLanes(tag, vector));
}

#if HWY_TARGET != HWY_SCALAR
template <class V>
HWY_INLINE auto foldToFour(V vector) {
    using Whole = hn::DFromV<V>;
    if constexpr (hn::MaxLanes(Whole()) == 4) {
        return vector;
    } else {
        return foldToFour(hn::Add(hn::LowerHalf(vector), hn::UpperHalf(hn::Half<Whole>(), vector)));
    }
}
#endif

template <int Count>
HWY_INLINE void addTotals(const Vector (&sums)[Count], float* out) {
#if HWY_TARGET != HWY_SCALAR
    if constexpr (Count == 4) {
        // Transposing while adding takes a third of the steps of four separate totals.
        const Vector even =
            hn::Add(hn::InterleaveLower(tag, sums[0], sums[2]), hn::InterleaveUpper(tag, sums[0], sums[2]));
        const Vector odd =
            hn::Add(hn::InterleaveLower(tag, sums[1], sums[3]), hn::InterleaveUpper(tag, sums[1], sums[3]));
        const auto totals =
            foldToFour(hn::Add(hn::InterleaveLower(tag, even, odd), hn::InterleaveUpper(tag, even, odd)));
        const hn::Full128<float> four;
        hn::StoreU(hn::Add(hn::LoadU(four, out), totals), four, out);
        return;
    }
#endif
    for (int i = 0; i < Count; ++i) {
        out[i] += total(sums[i]);
    }
}

/// Adds the products of Rows rows of `left` with Count rows of `right`.
template <int Rows, int Count>
HWY_INLINE void dotTile(const float* left, const float* right, float* out, std::int64_t outStride,
                        int columns) {
    Vector sums[Rows][Count];
    for (int r = 0; r < Rows; ++r) {
        for (int i = 0; i < Count; ++i) {
            sums[r][i] = hn::Zero(tag);
        }
    }
    for (std::int64_t c = 0; c < columns; c += lanes) {
        Vector lefts[Rows];
        for (int r = 0; r < Rows; ++r) {
            lefts[r] = hn::Load(tag, left + r * planeStride + c);
        }
        for (int i = 0; i < Count; ++i) {
            const Vector value = hn::Load(tag, right + i * planeStride + c);
            for (int r = 0; r < Rows; ++r) {
                sums[r][i] = hn::MulAdd(lefts[r], value, sums[r][i]);
            }
        }
    }
    for (int r = 0; r < Rows; ++r) {
        addTotals(sums[r], out + r * outStride);
    }
}

template <int Rows>
HWY_NOINLINE void dotStrip(const float* left, const float* right, std::int64_t count, float* out,
                           std::int64_t outStride, int columns) {
    std::int64_t i = 0;
    for (; i + 4 <= count; i += 4) {
        dotTile<Rows, 4>(left, right + i * planeStride, out + i, outStride, columns);
    }
    for (; i < count; ++i) {
        dotTile<Rows, 1>(left, right + i * planeStride, out + i, outStride, columns);
    }
}

// NOLINTEND(modernize-avoid-c-arrays)

void accumulate(const Layer& layer, const float* outputGradient, const float* input, float* gradient,
                int columns) {
    constexpr std::array strips = {dotStrip<1>, dotStrip<2>, dotStrip<3>};
    for (std::int64_t from = 0; from < layer.inputs; from += sliceRows) {
        for (std::int64_t first = 0; first < layer.outputs; first += std::ssize(strips)) {
            strips[std::min(std::ssize(strips), layer.outputs - first) - 1](
                outputGradient + first * planeStride, input + from * planeStride,
                std::min(sliceRows, layer.inputs - from), gradient + first * layer.inputs + from,
                layer.inputs, columns);
        }
    }
    float* biases = gradient + layer.outputs * layer.inputs;
    for (std::int64_t row = 0; row < layer.outputs; ++row) {
        Vector sum = hn::Zero(tag);
        for (std::int64_t c = 0; c < columns; c += lanes) {
            sum = hn::Add(sum, hn::Load(tag, outputGradient + row * planeStride + c));
        }
        biases[row] += total(sum);
    }
}

void exp(float* row, int columns) {
    for (std::int64_t c = 0; c < columns; c += lanes) {
        const Vector x = hn::Load(tag, row + c);
        // From 89 on the result is infinite.
        hn::Store(keepingNaN(x, hn::Exp(tag, hn::Min(x, hn::Set(tag, 89)))), tag, row + c);
    }
}

void log(float* row, int columns) {
    for (std::int64_t c = 0; c < columns; c += lanes) {
        const Vector x = hn::Load(tag, row + c);
        hn::Store(keepingNaN(x, hn::Log(tag, x)), tag, row + c);
    }
}

double sumOfSquares(const float* values, std::int64_t count) {
    // Each short block is summed in single precision, and the blocks are added in double precision.
    constexpr std::int64_t block = 16 * lanes;
    double sum = 0;
    std::int64_t i = 0;
    for (; i + block <= count; i += block) {
        Vector squares = hn::Zero(tag);
        for (std::int64_t at = i; at < i + block; at += lanes) {
            const Vector value = hn::LoadU(tag, values + at);
            squares = hn::MulAdd(value, value, squares);
        }
        sum += total(squares);
    }
    for (; i < count; ++i) {
        sum += values[i] * values[i];
    }
    return sum;
}

template <class D>
HWY_INLINE void adamOver(D d, const AdamStep step, std::int64_t from, std::int64_t to) {
    const auto constant = [](double value) { return static_cast<float>(value); };
    for (std::int64_t i = from; i < to; i += hn::MaxLanes(d)) {
        const auto gradient = hn::Mul(hn::LoadU(d, step.gradient + i), hn::Set(d, step.gradientScale));
        auto mean = hn::LoadU(d, step.mean + i);
        mean = hn::MulAdd(hn::Sub(gradient, mean), hn::Set(d, constant(1 - step.beta1)), mean);
        const auto square =
            hn::MulAdd(hn::Mul(gradient, hn::Set(d, constant(1 - step.beta2))), gradient,
                       hn::Mul(hn::LoadU(d, step.square + i), hn::Set(d, constant(step.beta2))));
        const auto scale =
            hn::MulAdd(hn::Sqrt(square), hn::Set(d, 1 / step.correction), hn::Set(d, step.epsilon));
        hn::StoreU(mean, d, step.mean + i);
        hn::StoreU(square, d, step.square + i);
        hn::StoreU(
            hn::MulAdd(hn::Div(mean, scale), hn::Set(d, step.stepSize), hn::LoadU(d, step.weights + i)), d,
            step.weights + i);
    }
}

void adam(const AdamStep& step) {
    const std::int64_t whole = step.count / lanes * lanes;
    adamOver(tag, step, 0, whole);
    adamOver(hn::CappedTag<float, 1>(), step, whole, step.count);
}

constexpr Simd table{lanes, forward, backward, accumulate, exp, log, sumOfSquares, adam};

} // namespace
} // namespace espalier::nn::fused::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace espalier::nn::fused {

const Simd& simdFor(Instructions instructions) {
    const Simd* chosen = instructions == Instructions::Avx512 ? HWY_CHOOSE_AVX3(table)
                         : instructions == Instructions::Avx2 ? HWY_CHOOSE_AVX2(table)
                                                              : nullptr;
    return chosen != nullptr ? *chosen : HWY_STATIC_DISPATCH(table);
}

FlushSubnormals::FlushSubnormals(bool wanted) : before_(_mm_getcsr()) {
    constexpr unsigned results = 1U << 15;
    constexpr unsigned operands = 1U << 6;
    _mm_setcsr(wanted ? before_ | results | operands : before_);
}

FlushSubnormals::~FlushSubnormals() {
    _mm_setcsr(before_);
}

} // namespace espalier::nn::fused
#endif
