#include "engine/nn/fused/rows.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

// Highway includes this file again for each instruction set.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL)
#define HWY_DISABLE_PCLMUL_AES
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/nn/fused/rows.cpp"
#include <hwy/foreach_target.h>

// This header must come after foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace espalier::nn::fused::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<float>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::int64_t lanes = hn::MaxLanes(tag);

HWY_INLINE Vector all(float value) {
    return hn::Set(tag, value);
}

HWY_INLINE float total(Vector vector) {
    return hn::GetLane(hn::SumOfLanes(tag, vector));
}

/// One vector's worth of a row. Beyond the row's end, it reads zeros and writes nothing.
struct Stretch {
    std::int64_t first;
    std::int64_t width;

    [[nodiscard]] bool inside() const { return first < width; }
    void advance() { first += lanes; }
    [[nodiscard]] auto mask() const { return hn::FirstN(tag, std::min(width - first, lanes)); }

    HWY_INLINE Vector operator()(const float* row) const {
        if (width - first >= lanes) {
            return hn::LoadU(tag, row + first);
        }
#if HWY_MEM_OPS_MIGHT_FAULT
        std::array<float, lanes> padded{};
        std::copy(row + first, row + width, padded.begin());
        return hn::LoadU(tag, padded.data());
#else
        return hn::MaskedLoad(mask(), tag, row + first);
#endif
    }

    HWY_INLINE void store(Vector values, float* row) const {
        if (width - first >= lanes) {
            hn::StoreU(values, tag, row + first);
        } else {
            hn::BlendedStore(values, mask(), tag, row + first);
        }
    }
};

/// e to the power of x, for x up to 87, to within a unit or two in the last place. It keeps a NaN, and is
/// about twice as fast as Highway's own, which covers every float.
HWY_INLINE Vector expOf(Vector x) {
    x = hn::IfThenElse(x < all(-87), all(-87), hn::IfThenElse(x > all(87), all(87), x));
    // The sum with 1.5 × 2²³ is rounded to a whole number, whose low bits are then the power of two.
    const Vector shifted = hn::MulAdd(x, all(std::numbers::log2e_v<float>), all(0x1.8p23F));
    const Vector power = shifted - all(0x1.8p23F);
    // ln 2 is taken off in two parts, of which the first has so few bits that its product is exact.
    constexpr float coarse = 355.0F / 512;
    const Vector rest = hn::MulAdd(power, all(2.12194440e-4F), hn::NegMulAdd(power, all(coarse), x));
    Vector series = all(1.0F / 720);
    for (const float term : {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F}) {
        series = hn::MulAdd(series, rest, all(term));
    }
    const hn::RebindToSigned<Tag> whole;
    return series * hn::BitCast(tag, hn::ShiftLeft<23>(hn::BitCast(whole, shifted) + hn::Set(whole, 127)));
}

HWY_INLINE Vector sigmoidOf(Vector x) {
    return all(1) / (all(1) + expOf(hn::Neg(x)));
}

HWY_INLINE Vector tanhOf(Vector x) {
    return hn::MulSub(all(2), sigmoidOf(x + x), all(1));
}

HWY_INLINE Vector sigmoidSlope(Vector result) {
    return hn::NegMulAdd(result, result, result);
}

HWY_INLINE Vector tanhSlope(Vector result) {
    return hn::NegMulAdd(result, result, all(1));
}

/// Rows are normalized so many at a time, so that the long waits for their roots overlap.
constexpr std::int64_t rowsAtOnce = 16;

HWY_INLINE std::array<float, rowsAtOnce> inverseNorms(const NormRows& given, std::int64_t first) {
    std::array<float, rowsAtOnce> inverses{};
    for (std::int64_t row = first; row < std::min(first + rowsAtOnce, given.rows); ++row) {
        Vector squares = hn::Zero(tag);
        for (Stretch at{0, given.width}; at.inside(); at.advance()) {
            const Vector x = at(given.input + row * given.width) + at(given.bias);
            squares = hn::MulAdd(x, x, squares);
        }
        inverses[row - first] = total(squares);
    }
    for (Stretch at{0, rowsAtOnce}; at.inside(); at.advance()) {
        const Vector mean =
            hn::MulAdd(at(inverses.data()), all(1 / static_cast<float>(given.width)), all(given.epsilon));
        at.store(all(1) / hn::Sqrt(mean), inverses.data());
    }
    return inverses;
}

void normSilu(const NormRows& given, float* output) {
    std::array<float, rowsAtOnce> inverses{};
    for (std::int64_t row = 0; row < given.rows; ++row) {
        inverses = row % rowsAtOnce == 0 ? inverseNorms(given, row) : inverses;
        const Vector inverse = all(inverses[row % rowsAtOnce]);
        for (Stretch at{0, given.width}; at.inside(); at.advance()) {
            const Vector y =
                (at(given.input + row * given.width) + at(given.bias)) * inverse * at(given.scale);
            at.store(y / (all(1) + expOf(hn::Neg(y))), output + row * given.width);
        }
    }
}

void normSiluBackward(const NormRows& given, const float* byOutput, float* byInput, float* byBias,
                      float* byScale) {
    std::array<float, rowsAtOnce> inverses{};
    for (std::int64_t row = 0; row < given.rows; ++row, byOutput += given.width, byInput += given.width) {
        inverses = row % rowsAtOnce == 0 ? inverseNorms(given, row) : inverses;
        const Vector inverse = all(inverses[row % rowsAtOnce]);
        const float* input = given.input + row * given.width;
        Vector along = hn::Zero(tag);
        for (Stretch at{0, given.width}; at.inside(); at.advance()) {
            const Vector normal = (at(input) + at(given.bias)) * inverse;
            const Vector y = normal * at(given.scale);
            const Vector sigmoid = sigmoidOf(y);
            const Vector byY = at(byOutput) * hn::MulAdd(y, sigmoidSlope(sigmoid), sigmoid);
            at.store(hn::MulAdd(byY, normal, at(byScale)), byScale);
            at.store(byY * at(given.scale), byInput);
            along = hn::MulAdd(byY, y, along);
        }
        const Vector shrink = all(total(along) / static_cast<float>(given.width)) * inverse;
        for (Stretch at{0, given.width}; at.inside(); at.advance()) {
            const Vector byX = hn::NegMulAdd(at(input) + at(given.bias), shrink, at(byInput)) * inverse;
            at.store(byX, byInput);
            at.store(byX + at(byBias), byBias);
        }
    }
}

struct Gates {
    HWY_INLINE Gates(const Stretch& at, const float* gates)
        : reset(sigmoidOf(at(gates))), raw(at(gates + at.width)), candidate(tanhOf(reset * raw)),
          update(sigmoidOf(at(gates + 2 * at.width) - all(1))) {}

    Vector reset;
    Vector raw;
    Vector candidate;
    Vector update;
};

void gate(const GateRows& given, float* next) {
    for (std::int64_t i = 0; i < given.blocks * given.rows; ++i) {
        const std::int64_t place = (i % given.rows * given.blocks + i / given.rows) * given.width;
        for (Stretch at{0, given.width}; at.inside(); at.advance()) {
            const Gates gates(at, given.gates + 3 * i * given.width);
            const Vector state = at(given.state + place);
            at.store(hn::MulAdd(gates.update, gates.candidate - state, state), next + place);
        }
    }
}

void gateBackward(const GateRows& given, const float* byNext, float* byGates, float* byState) {
    for (std::int64_t i = 0; i < given.blocks * given.rows; ++i, byGates += 3 * given.width) {
        const std::int64_t place = (i % given.rows * given.blocks + i / given.rows) * given.width;
        for (Stretch at{0, given.width}; at.inside(); at.advance()) {
            const Gates gates(at, given.gates + 3 * i * given.width);
            const Vector slope = at(byNext + place);
            const Vector byProduct = slope * gates.update * tanhSlope(gates.candidate);
            at.store(byProduct * gates.raw * sigmoidSlope(gates.reset), byGates);
            at.store(byProduct * gates.reset, byGates + given.width);
            at.store(slope * (gates.candidate - at(given.state + place)) * sigmoidSlope(gates.update),
                     byGates + 2 * given.width);
            at.store(hn::NegMulAdd(slope, gates.update, slope), byState + place);
        }
    }
}

HWY_INLINE float largestOf(const float* row, std::int64_t width) {
    Vector largest = all(row[0]);
    for (Stretch at{0, width}; at.inside(); at.advance()) {
        largest = hn::IfThenElse(at.mask(), hn::Max(largest, at(row)), largest);
    }
    return hn::GetLane(hn::MaxOfLanes(tag, largest));
}

/// A row is usually shorter than a vector. So the powers are taken in a pass of their own, over all rows.
void mixedSoftmax(const ClassRows& given, const float* logits, float* probabilities) {
    const std::int64_t size = given.rows * given.classes;
    for (std::int64_t first = 0; first < size; first += given.classes) {
        const Vector largest = all(largestOf(logits + first, given.classes));
        for (Stretch at{0, given.classes}; at.inside(); at.advance()) {
            at.store(at(logits + first) - largest, probabilities + first);
        }
    }
    for (Stretch at{0, size}; at.inside(); at.advance()) {
        at.store(expOf(at(probabilities)), probabilities);
    }
    const Vector floor = all(given.uniformShare / static_cast<float>(given.classes));
    std::array<float, rowsAtOnce> factors{};
    for (std::int64_t first = 0; first < given.rows; first += rowsAtOnce) {
        const std::int64_t count = std::min(rowsAtOnce, given.rows - first);
        float* rows = probabilities + first * given.classes;
        for (std::int64_t row = 0; row < count; ++row) {
            Vector sum = hn::Zero(tag);
            for (Stretch at{0, given.classes}; at.inside(); at.advance()) {
                sum = sum + at(rows + row * given.classes);
            }
            factors[row] = (1 - given.uniformShare) / total(sum);
        }
        // A masked store holds up the next load that overlaps its whole vector, so the rows go backwards.
        for (std::int64_t row = count; row-- > 0;) {
            for (Stretch at{0, given.classes}; at.inside(); at.advance()) {
                at.store(hn::MulAdd(at(rows + row * given.classes), all(factors[row]), floor),
                         rows + row * given.classes);
            }
        }
    }
}

void mixedSoftmaxBackward(const ClassRows& given, const float* probabilities, const float* byProbabilities,
                          float* byLogits) {
    const Vector floor = all(given.uniformShare / static_cast<float>(given.classes));
    for (std::int64_t first = 0; first < given.rows * given.classes; first += given.classes) {
        Vector sum = hn::Zero(tag);
        for (Stretch at{0, given.classes}; at.inside(); at.advance()) {
            sum = hn::MulAdd(at(probabilities + first) - floor, at(byProbabilities + first), sum);
        }
        const Vector mean = all(total(sum) / (1 - given.uniformShare));
        for (Stretch at{0, given.classes}; at.inside(); at.advance()) {
            at.store((at(probabilities + first) - floor) * (at(byProbabilities + first) - mean),
                     byLogits + first);
        }
    }
}

void drawClasses(const ClassRows& given, const float* probabilities, const float* uniform, float* oneHot) {
    std::fill_n(oneHot, given.rows * given.classes, 0.0F);
    for (std::int64_t row = 0; row < given.rows; ++row, probabilities += given.classes) {
        std::int64_t drawn = 0;
        float below = 0;
        for (std::int64_t i = 0; i + 1 < given.classes; ++i) {
            below += probabilities[i];
            drawn += below < uniform[row] ? 1 : 0;
        }
        oneHot[row * given.classes + drawn] = 1;
    }
}

/// Opposite bins are huge, and must cancel exactly if they are equally likely. So they are taken in pairs.
void binMeans(const BinRows& given, float* means, float* logTotals) {
    const std::int64_t half = given.count / 2;
    for (std::int64_t row = 0; row < given.rows; ++row) {
        const float* middle = given.logits + row * given.count + half;
        const Vector largest = all(largestOf(middle - half, given.count));
        Vector sum = hn::Zero(tag);
        Vector weighted = hn::Zero(tag);
        for (Stretch at{0, half}; at.inside(); at.advance()) {
            std::array<float, lanes> padded{};
            const float* opposite = middle - at.first - lanes;
            if (const std::int64_t left = half - at.first; left < lanes) {
                std::copy_n(middle - half, left, padded.end() - left);
                opposite = padded.data();
            }
            const Vector above = hn::IfThenElseZero(at.mask(), expOf(at(middle + 1) - largest));
            const Vector below =
                hn::IfThenElseZero(at.mask(), expOf(hn::Reverse(tag, hn::LoadU(tag, opposite)) - largest));
            sum = sum + above + below;
            weighted = hn::MulAdd(above - below, at(given.bins + half + 1), weighted);
        }
        const float denominator = total(sum) + hn::GetLane(expOf(all(*middle) - largest));
        means[row] = total(weighted) / denominator;
        logTotals[row] = hn::GetLane(largest) + std::log(denominator);
    }
}

/// The lower of the two bins that share a value, and the upper one's share.
std::pair<std::int64_t, float> twoHotOf(const BinRows& given, float value) {
    const std::int64_t lower =
        std::upper_bound(given.bins + 1, given.bins + given.count - 1, value) - given.bins - 1;
    return {lower, std::clamp((value - given.bins[lower]) / (given.bins[lower + 1] - given.bins[lower]), 0.0F,
                              1.0F)};
}

void twoHotLoss(const BinRows& given, const float* logTotals, const float* targets, std::int64_t kinds,
                float* losses) {
    for (std::int64_t row = 0; row < given.rows; ++row) {
        const float* logits = given.logits + row * given.count;
        losses[row] = 0;
        for (std::int64_t kind = 0; kind < kinds; ++kind) {
            const auto [lower, share] = twoHotOf(given, targets[kind * given.rows + row]);
            losses[row] += logTotals[row] - ((1 - share) * logits[lower] + share * logits[lower + 1]);
        }
    }
}

void twoHotBackward(const BinRows& given, const float* logTotals, const float* targets, std::int64_t kinds,
                    const float* byLosses, float* byLogits) {
    for (std::int64_t row = 0; row < given.rows; ++row, byLogits += given.count) {
        const Vector factor = all(byLosses[row] * static_cast<float>(kinds));
        for (Stretch at{0, given.count}; at.inside(); at.advance()) {
            at.store(factor * expOf(at(given.logits + row * given.count) - all(logTotals[row])), byLogits);
        }
        for (std::int64_t kind = 0; kind < kinds; ++kind) {
            const auto [lower, share] = twoHotOf(given, targets[kind * given.rows + row]);
            byLogits[lower] -= byLosses[row] * (1 - share);
            byLogits[lower + 1] -= byLosses[row] * share;
        }
    }
}

/// One row of a cell, whose arrays hold its gates, or the halves of its state, one after another.
struct CellRow {
    CellRow(const CellRows& given, std::int64_t row)
        : gatesAt(row * given.units * (given.lstm ? 4 : 3)),
          stateAt(row * given.units * (given.lstm ? 2 : 1)), input(given.inputGates + gatesAt),
          own(given.ownGates + gatesAt), state(given.state + stateAt) {}

    [[nodiscard]] HWY_INLINE Vector sum(const Stretch& at, std::int64_t gate) const {
        return at(input + gate * at.width) + at(own + gate * at.width);
    }

    std::int64_t gatesAt;
    std::int64_t stateAt;
    const float* input;
    const float* own;
    const float* state;
};

struct Gru {
    HWY_INLINE Gru(const Stretch& at, const CellRow& row)
        : reset(sigmoidOf(row.sum(at, 0))), keep(sigmoidOf(row.sum(at, 1))), own(at(row.own + 2 * at.width)),
          candidate(tanhOf(hn::MulAdd(reset, own, at(row.input + 2 * at.width)))) {}

    Vector reset;
    Vector keep;
    Vector own;
    Vector candidate;
};

struct Lstm {
    HWY_INLINE Lstm(const Stretch& at, const CellRow& row)
        : admit(sigmoidOf(row.sum(at, 0))), keep(sigmoidOf(row.sum(at, 1))),
          candidate(tanhOf(row.sum(at, 2))), emit(sigmoidOf(row.sum(at, 3))),
          value(hn::MulAdd(keep, at(row.state + at.width), admit * candidate)), squashed(tanhOf(value)) {}

    Vector admit;
    Vector keep;
    Vector candidate;
    Vector emit;
    Vector value;
    Vector squashed;
};

void cell(const CellRows& given, float* next) {
    for (std::int64_t index = 0; index < given.rows; ++index) {
        const CellRow row(given, index);
        for (Stretch at{0, given.units}; at.inside(); at.advance()) {
            if (given.lstm) {
                const Lstm lstm(at, row);
                at.store(lstm.emit * lstm.squashed, next + row.stateAt);
                at.store(lstm.value, next + row.stateAt + given.units);
            } else {
                const Gru gru(at, row);
                at.store(hn::MulAdd(gru.keep, at(row.state) - gru.candidate, gru.candidate),
                         next + row.stateAt);
            }
        }
    }
}

void cellBackward(const CellRows& given, const float* byNext, float* byInputGates, float* byOwnGates,
                  float* byState) {
    for (std::int64_t index = 0; index < given.rows; ++index) {
        const CellRow row(given, index);
        for (Stretch at{0, given.units}; at.inside(); at.advance()) {
            const auto store = [&](std::int64_t gate, Vector slope) HWY_ATTR {
                at.store(slope, byInputGates + row.gatesAt + gate * given.units);
                at.store(slope, byOwnGates + row.gatesAt + gate * given.units);
            };
            const Vector byOutput = at(byNext + row.stateAt);
            if (given.lstm) {
                const Lstm lstm(at, row);
                const Vector byValue = hn::MulAdd(byOutput * lstm.emit, tanhSlope(lstm.squashed),
                                                  at(byNext + row.stateAt + given.units));
                store(0, byValue * lstm.candidate * sigmoidSlope(lstm.admit));
                store(1, byValue * at(row.state + given.units) * sigmoidSlope(lstm.keep));
                store(2, byValue * lstm.admit * tanhSlope(lstm.candidate));
                store(3, byOutput * lstm.squashed * sigmoidSlope(lstm.emit));
                at.store(hn::Zero(tag), byState + row.stateAt);
                at.store(byValue * lstm.keep, byState + row.stateAt + given.units);
            } else {
                const Gru gru(at, row);
                const Vector bySum = hn::NegMulAdd(byOutput, gru.keep, byOutput) * tanhSlope(gru.candidate);
                store(0, bySum * gru.own * sigmoidSlope(gru.reset));
                store(1, byOutput * (at(row.state) - gru.candidate) * sigmoidSlope(gru.keep));
                at.store(bySum, byInputGates + row.gatesAt + 2 * given.units);
                at.store(bySum * gru.reset, byOwnGates + row.gatesAt + 2 * given.units);
                at.store(byOutput * gru.keep, byState + row.stateAt);
            }
        }
    }
}

void laProp(const AdamStep& step) {
    const Vector fresh = all(static_cast<float>(1 - step.beta1));
    const Vector freshSquare = all(static_cast<float>(1 - step.beta2));
    for (Stretch at{0, step.count}; at.inside(); at.advance()) {
        const Vector gradient = at(step.gradient) * all(step.gradientScale);
        const Vector square = hn::MulAdd(gradient * freshSquare, gradient,
                                         at(step.square) * all(static_cast<float>(step.beta2)));
        const Vector normal =
            gradient / hn::MulAdd(hn::Sqrt(square), all(1 / step.correction), all(step.epsilon));
        const Vector mean = hn::MulAdd(normal - at(step.mean), fresh, at(step.mean));
        at.store(square, step.square);
        at.store(mean, step.mean);
        at.store(hn::MulAdd(mean, all(step.stepSize), at(step.weights)), step.weights);
    }
}

constexpr RowKernels rowTable{normSilu,     normSiluBackward,     gate,        gateBackward,
                              mixedSoftmax, mixedSoftmaxBackward, drawClasses, binMeans,
                              twoHotLoss,   twoHotBackward,       cell,        cellBackward,
                              laProp};

} // namespace
} // namespace espalier::nn::fused::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace espalier::nn::fused {

const RowKernels& rowsFor(Instructions instructions) {
    const RowKernels* chosen = instructions == Instructions::Avx512 ? HWY_CHOOSE_AVX3(rowTable)
                               : instructions == Instructions::Avx2 ? HWY_CHOOSE_AVX2(rowTable)
                                                                    : nullptr;
    return chosen != nullptr ? *chosen : HWY_STATIC_DISPATCH(rowTable);
}

} // namespace espalier::nn::fused
#endif
