#pragma once

#include "engine/envs/dynamics/dynamics.h"

namespace espalier::dynamics {

/// A walker sees a sign at the start of a corridor, and must turn that way at the junction, 8 to 15 steps
/// later. It walks on whatever it does, so it cannot leave itself a note. Without memory, a policy therefore
/// has an expected return of zero. Actions: left, right. Observation: the sign or 0, and a flag for the
/// junction.
struct TMaze {
    /// A new episode draws the first two variables.
    enum Variable : std::uint8_t { Sign, Extent, Position };

    static constexpr int longestCorridor = 15;

    static constexpr int stateSize = 3;
    static constexpr int observationSize = 2;
    static constexpr int actionCount = 2;
    static constexpr double actionLimit = 0;
    static constexpr int longestEpisode = longestCorridor + 1;
    static constexpr double dt = 0.25; ///< Seconds per step.

    ESPALIER_HOST_DEVICE static double startRange(int variable) { return variable == Position ? 0 : 4; }

    ESPALIER_HOST_DEVICE static double junctionOf(const double* state) {
        return std::floor(state[Extent]) + longestCorridor - 3;
    }

    ESPALIER_HOST_DEVICE static Transition step(double* state, double action) {
        if (state[Position] < junctionOf(state)) {
            ++state[Position];
            return {0, false};
        }
        return {(action > 0) == (state[Sign] > 0) ? 1.0 : -1.0, true};
    }

    ESPALIER_HOST_DEVICE static void observe(const double* state, float* out) {
        out[0] = state[Position] > 0 ? 0.0F : state[Sign] > 0 ? 1.0F : -1.0F;
        out[1] = state[Position] < junctionOf(state) ? 0.0F : 1.0F;
    }
};

} // namespace espalier::dynamics
