#pragma once

#include "engine/run/trainer.h"

#include <atomic>

// A LibTorch device that computes on the CPU, but is as strict as a GPU. It refuses host tensors in its
// operations. Its graphs are recordings: capturing does no work and allows no copy to or from the host, and a
// replay repeats the operations with the same tensors and numbers. It says nothing about streams or speed.
namespace espalier::test {

inline constexpr const char* standIn = "standin:0";

/// The built-in trainers on the CPU and the stand-in, as in a new process: no fault is set, and the stand-in
/// has yet to pass its first test.
Platform standInPlatform();

struct StandInFaults {
    std::atomic<bool> lost; ///< As after an illegal address.
    std::atomic<bool> cannotCapture;
    std::atomic<bool> replaysHalf;
    std::atomic<bool> skipsShuffles;
    std::atomic<std::size_t> largestAllocation;

    void reset() {
        lost = cannotCapture = replaysHalf = skipsShuffles = false;
        largestAllocation = std::numeric_limits<std::size_t>::max();
    }
};

StandInFaults& standInFaults();

struct StandInCounts {
    std::int64_t readBacks; ///< Times that the host has waited for data.
    std::int64_t uploads;
    std::int64_t replays;
};

StandInCounts standInCounts();

} // namespace espalier::test
