#pragma once

#include "engine/tasks/drone.h"
#include "engine/tasks/dynamics.h"

namespace espalier {

enum class EnvironmentKind : std::uint8_t { CartPole, Acrobot, Pendulum, Drone };

/// Calls `visit` with a value of the kind's dynamics type.
template <class Visit>
ESPALIER_HOST_DEVICE decltype(auto) withDynamics(EnvironmentKind kind, Visit visit) {
    switch (kind) {
    case EnvironmentKind::Acrobot:
        return visit(Acrobot());
    case EnvironmentKind::Pendulum:
        return visit(Pendulum());
    case EnvironmentKind::Drone:
        return visit(Drone());
    default:
        return visit(CartPole());
    }
}

/// One step of a batch of environments, as a kernel: see engine/devices/kernels.h. Its arrays have a row for
/// each environment.
struct BatchStep {
    EnvironmentKind kind;
    std::int64_t count;
    RandomStream starts; ///< For the first state of new episodes.
    Counter counter;     ///< Into that stream; no two steps of a run share one.

    double* state;
    double* episodeReturn;
    std::int32_t* episodeLength;
    float* observation; ///< What to act on next: after an episode's end, the new episode's first.

    const float* action; ///< Null starts new episodes everywhere, and writes nothing below.
    float* reached;      ///< The observation that the action led to, even if the episode then ended.
    float* reward;
    bool* terminated;
    bool* ended; ///< Terminated, or cut off at the time limit.
    double* returnSoFar;
    std::int32_t* lengthSoFar;

    ESPALIER_HOST_DEVICE void operator()(std::int64_t i) const;

    /// Moves what it writes of a transition on, in arrays that hold one step after another.
    void skipRows(std::int64_t rows, std::int64_t observationSize) {
        const std::int64_t skipped = rows * count;
        reached += skipped * observationSize;
        reward += skipped;
        terminated += skipped;
        ended += skipped;
        returnSoFar += skipped;
        lengthSoFar += skipped;
    }
};

template <class Dynamics>
ESPALIER_HOST_DEVICE void stepOne(const BatchStep& batch, std::int64_t i) {
    double* state = batch.state + i * Dynamics::stateSize;
    bool restart = true;
    if (batch.action != nullptr) {
        const Transition transition = Dynamics::step(state, batch.action[i]);
        Dynamics::observe(state, batch.reached + i * Dynamics::observationSize);
        batch.reward[i] = static_cast<float>(transition.reward);
        batch.returnSoFar[i] = batch.episodeReturn[i] += transition.reward;
        batch.lengthSoFar[i] = ++batch.episodeLength[i];
        restart = transition.terminated || batch.episodeLength[i] >= Dynamics::longestEpisode;
        batch.terminated[i] = transition.terminated;
        batch.ended[i] = restart;
    }
    if (restart) {
        for (int variable = 0; variable < Dynamics::stateSize; ++variable) {
            const double draw =
                batch.starts.uniform(batch.counter.value(), i * Dynamics::stateSize + variable);
            state[variable] = (2 * draw - 1) * Dynamics::startRange(variable);
        }
        batch.episodeReturn[i] = 0;
        batch.episodeLength[i] = 0;
    }
    Dynamics::observe(state, batch.observation + i * Dynamics::observationSize);
}

ESPALIER_HOST_DEVICE inline void BatchStep::operator()(std::int64_t i) const {
    withDynamics(kind, [this, i](auto dynamics) { stepOne<decltype(dynamics)>(*this, i); });
}

} // namespace espalier
