#pragma once

#include "engine/core/random.h"

// The kernels of a replay memory: see kernels.h. Priorities lie in a tree whose root is at 1, whose node n is
// the sum of 2n and 2n + 1, and whose leaves begin at `leaves`.
namespace espalier::devices {

/// Draws a batch of transitions. Each index is one sample.
struct PickTransitions {
    /// A transition's row begins with these columns, and its action follows.
    enum Column : std::uint8_t { Reward, Terminated, Ended, Action };

    std::int64_t count;
    RandomStream random;
    Counter counter;

    const float* steps;
    std::int64_t width;        ///< The floats in a row of `steps`.
    const std::int64_t* added; ///< The count of transitions so far, those that were overwritten included.
    std::int64_t capacity;
    std::int64_t stride; ///< The rows from a transition to the next one of its environment.
    const float* tree;   ///< If null, transitions are drawn uniformly.
    std::int64_t leaves;
    std::int64_t horizon; ///< The most rewards to add up.
    float gamma;

    std::int64_t* first;
    std::int64_t* last; ///< The transition whose outcome is to be valued.
    float* reward;
    float* discount; ///< The discount for the value of the last transition's outcome.

    [[nodiscard]] ESPALIER_HOST_DEVICE std::int64_t draw(std::int64_t i) const {
        const std::int64_t size = *added < capacity ? *added : capacity;
        const double chance = random.uniform(counter.value(), i);
        if (tree == nullptr) {
            return static_cast<std::int64_t>(chance * static_cast<double>(size));
        }
        // Each sample comes from its own equal share of the total.
        double mass = (static_cast<double>(i) + chance) / static_cast<double>(count) * tree[1];
        std::int64_t node = 1;
        while (node < leaves) {
            node *= 2;
            if (mass >= tree[node] && tree[node + 1] > 0) {
                mass -= tree[node++];
            }
        }
        return node - leaves < size ? node - leaves : size - 1;
    }

    ESPALIER_HOST_DEVICE void operator()(std::int64_t i) const {
        const std::int64_t newest = (*added - 1) % capacity;
        std::int64_t slot = first[i] = draw(i);
        float total = 0;
        float factor = 1;
        for (std::int64_t taken = 1;; ++taken, slot = (slot + stride) % capacity) {
            total += factor * steps[slot * width + Reward];
            factor *= gamma;
            if (taken == horizon || steps[slot * width + Ended] != 0 ||
                (newest - slot + capacity) % capacity < stride) {
                break;
            }
        }
        last[i] = slot;
        reward[i] = total;
        discount[i] = steps[slot * width + Terminated] != 0 ? 0 : factor;
    }
};

/// Changes priorities in the tree. On the host, one index makes all changes in turn, so the last change to a
/// slot counts. A GPU comes to the same result with a block of threads: see cuda/block_kernels.cuh.
struct SetPriorities {
    std::int64_t count;
    std::int64_t changes;
    const std::int64_t* slots; ///< If null, the slots from `firstSlot` on get the largest priority so far.
    std::int64_t firstSlot;
    const float* priorities;

    float* tree;
    std::int64_t leaves;
    float* largest;

    ESPALIER_HOST_DEVICE void operator()(std::int64_t /*index*/) const {
        for (std::int64_t i = 0; i < changes; ++i) {
            std::int64_t node = leaves + (slots != nullptr ? slots[i] : firstSlot + i);
            tree[node] = slots != nullptr ? priorities[i] : *largest;
            *largest = tree[node] > *largest ? tree[node] : *largest;
            while ((node /= 2) > 0) {
                tree[node] = tree[2 * node] + tree[2 * node + 1];
            }
        }
    }
};

/// Writes the latent states that training has computed back to a SequenceMemory. Where two sequences overlap,
/// the later one counts. An index is one stretch of one latent state.
struct WriteLatents {
    static constexpr std::int64_t stretch = 64;

    std::int64_t count;
    std::int64_t sequences;
    std::int64_t inSequence; ///< The latent states of each sequence.
    std::int64_t width;      ///< The numbers in a latent state.
    std::int64_t environments;
    std::int64_t slots;
    const std::int64_t* starts; ///< For each sequence, the number of the latent state before its first.
    const std::uint16_t* from;  ///< [inSequence, sequences, width]
    std::uint16_t* to;          ///< [slots, width]

    ESPALIER_HOST_DEVICE void operator()(std::int64_t i) const {
        const std::int64_t stretches = (width + stretch - 1) / stretch;
        const std::int64_t row = i / stretches;
        const std::int64_t number = starts[row % sequences] + (row / sequences + 1) * environments;
        for (std::int64_t later = row % sequences + 1; later < sequences; ++later) {
            const std::int64_t ahead = number - starts[later];
            if (ahead > 0 && ahead <= inSequence * environments && ahead % environments == 0) {
                return;
            }
        }
        const std::int64_t first = i % stretches * stretch;
        for (std::int64_t column = first; column < first + stretch && column < width; ++column) {
            to[number % slots * width + column] = from[row * width + column];
        }
    }
};

} // namespace espalier::devices
