#pragma once

#include "engine/devices/replay_kernels.h"
#include "engine/envs/dynamics/batch_step.h"
#include "engine/envs/dynamics/connect_four.h"

#include <variant>

// The project's own kernels. Each is written once, as a function of one index below its `count`: the host
// loops over it, and a GPU gives each index a thread. Pointers are into the memory of the device that runs
// it.
namespace espalier::devices {

/// Sets the values that change from one replay of a graph to the next. Each index is one update.
struct SetClock {
    static constexpr double beta1 = 0.9;
    static constexpr double beta2 = 0.999;

    std::int64_t count;
    std::int64_t step;
    std::int64_t updates;
    double rate;

    std::int64_t* counters; ///< The step, and the count of updates before this iteration.
    double* rateOut;
    float* factors; ///< Two for each update: Adam's step size, and the correction of its deviation.

    ESPALIER_HOST_DEVICE void operator()(std::int64_t i) const {
        const auto number = static_cast<double>(updates + i + 1);
        factors[2 * i] = static_cast<float>(-rate / (1 - std::pow(beta1, number)));
        factors[2 * i + 1] = static_cast<float>(std::sqrt(1 - std::pow(beta2, number)));
        if (i == 0) {
            counters[0] = step;
            counters[1] = updates;
            *rateOut = rate;
        }
    }
};

struct DrawNoise {
    /// The largest of logits plus Gumbel noise is a sample of their softmax.
    enum class Kind : std::uint8_t { Normal, Gumbel, Uniform };

    std::int64_t count;
    RandomStream random;
    Counter counter;
    Kind kind;
    float* out;

    ESPALIER_HOST_DEVICE void operator()(std::int64_t i) const {
        if (kind == Kind::Normal) {
            out[i] = static_cast<float>(random.normal(counter.value(), i));
            return;
        }
        const double uniform = random.uniform(counter.value(), i);
        // Rounding to a float must not turn a uniform draw into 1.
        out[i] = static_cast<float>(kind == Kind::Gumbel ? -std::log(-std::log(uniform))
                                                         : std::fmin(uniform, 1 - 0x1p-24));
    }
};

/// Dropout's factors: 0 for a dropped unit, and for the others what keeps the mean. An index is four units,
/// which share one draw, because drawing would otherwise take longer than a small layer.
struct DrawDropout {
    static constexpr int unitsInDraw = 4;
    static constexpr int bitsInUnit = 13;
    static constexpr std::int64_t levels = 1 << bitsInUnit;

    std::int64_t count;
    std::int64_t units;
    RandomStream random;
    Counter counter;
    std::int64_t dropped; ///< How many of the `levels` drop a unit.
    float* out;

    ESPALIER_HOST_DEVICE void operator()(std::int64_t i) const {
        const float kept = static_cast<float>(levels) / static_cast<float>(levels - dropped);
        auto bits = static_cast<std::int64_t>(random.uniform(counter.value(), i) * 0x1p52);
        for (std::int64_t unit = unitsInDraw * i; unit < unitsInDraw * (i + 1) && unit < units; ++unit) {
            out[unit] = kept * static_cast<float>((bits & (levels - 1)) >= dropped);
            bits >>= bitsInUnit;
        }
    }
};

/// RandomStream::permute() swaps each place, from the last down, with a partner at or before it. These two
/// kernels find the same result without doing the swaps in turn. The first lists who swaps with each place.
struct ListSwaps {
    std::int64_t count;
    RandomStream random;
    Counter counter;
    std::int32_t* partner;
    std::int32_t* head; ///< The head of each place's list. It starts as zero, which ends a list.
    std::int32_t* next;

    ESPALIER_HOST_DEVICE void operator()(std::int64_t i) const {
        const auto place = static_cast<std::int32_t>(i);
        partner[i] = static_cast<std::int32_t>(random.swapPartner(counter.value(), i));
        if (i > 0) {
#ifdef __CUDA_ARCH__
            next[i] = atomicExch(&head[partner[i]], place);
#else
            next[i] = head[partner[i]];
            head[partner[i]] = place;
#endif
        }
    }
};

/// A place ends with what its partner held at their swap. That came from the last swap before it with the
/// same partner, and so on. Each link is a minimum, so the order within the lists does not matter.
struct FollowSwaps {
    std::int64_t count;
    const std::int32_t* partner;
    const std::int32_t* head;
    const std::int32_t* next;
    std::int64_t* order;

    ESPALIER_HOST_DEVICE void operator()(std::int64_t i) const {
        std::int64_t place = partner[i];
        for (std::int64_t time = i;; time = place) {
            std::int64_t writer = count;
            for (std::int64_t swap = head[place]; swap != 0; swap = next[swap]) {
                writer = swap > time && swap < writer ? swap : writer;
            }
            if (writer == count) {
                order[i] = place;
                return;
            }
            place = writer;
        }
    }
};

using Kernel = std::variant<dynamics::BatchStep, SetClock, DrawNoise, DrawDropout, ListSwaps, FollowSwaps,
                            dynamics::ConnectFourTurn, PickTransitions, SetPriorities, WriteLatents>;

template <class Body>
void runOnHost(const Body& kernel) {
    for (std::int64_t i = 0; i < kernel.count; ++i) {
        kernel(i);
    }
}

} // namespace espalier::devices
