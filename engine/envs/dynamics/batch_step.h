#pragma once

#include "engine/envs/dynamics/breakout.h"
#include "engine/envs/dynamics/drone.h"
#include "engine/envs/dynamics/dynamics.h"
#include "engine/envs/dynamics/outcome.h"
#include "engine/envs/dynamics/t_maze.h"

namespace espalier::dynamics {

/// The kinds of environment. ConnectFour and Gymnasium have no dynamics type.
enum class EnvironmentKind : std::uint8_t {
    CartPole,
    Acrobot,
    Pendulum,
    Drone,
    Breakout,
    TMaze,
    ConnectFour,
    Gymnasium
};

/// Calls `visit` with a value of the kind's dynamics type. Connect Four and Gymnasium have none, and must not
/// be passed. The switch has no default, so that the compiler names a kind that is missing from it.
template <class Visit>
ESPALIER_HOST_DEVICE decltype(auto) withDynamics(EnvironmentKind kind, Visit visit) {
    switch (kind) {
    case EnvironmentKind::Acrobot:
        return visit(Acrobot());
    case EnvironmentKind::Pendulum:
        return visit(Pendulum());
    case EnvironmentKind::Drone:
        return visit(Drone());
    case EnvironmentKind::Breakout:
        return visit(Breakout());
    case EnvironmentKind::TMaze:
        return visit(TMaze());
    case EnvironmentKind::CartPole:
    case EnvironmentKind::ConnectFour:
    case EnvironmentKind::Gymnasium:
        break;
    }
    return visit(CartPole());
}

/// One step of a batch of environments, as a kernel: see engine/devices/kernels.h. Its arrays have a row for
/// each environment.
struct BatchStep {
    EnvironmentKind kind;
    std::int64_t count;
    RandomStream starts; ///< Draws the first state of new episodes.
    Counter counter;     ///< The position in `starts`; no two steps of a run share one.

    double* state;
    double* episodeReturn;
    std::int32_t* episodeLength;
    float* observation; ///< What to act on next: after an episode's end, the new episode's first.

    const float* action; ///< If null, all environments start new episodes, and `out` is not written.
    StepOutcome out;
    const bool* held = nullptr; ///< If not null, marks the environments that sit this step out.

    ESPALIER_HOST_DEVICE void operator()(std::int64_t i) const;
};

template <class Dynamics>
ESPALIER_HOST_DEVICE void stepOne(const BatchStep& batch, std::int64_t i) {
    double* state = batch.state + i * Dynamics::stateSize;
    if (batch.held != nullptr && batch.held[i]) {
        batch.out.reward[i] = 0;
        batch.out.terminated[i] = batch.out.ended[i] = false;
        return;
    }
    bool restart = true;
    if (batch.action != nullptr) {
        const Transition transition = Dynamics::step(state, batch.action[i]);
        Dynamics::observe(state, batch.out.reached + i * Dynamics::observationSize);
        batch.out.reward[i] = static_cast<float>(transition.reward);
        batch.out.returnSoFar[i] = batch.episodeReturn[i] += transition.reward;
        batch.out.lengthSoFar[i] = ++batch.episodeLength[i];
        restart = transition.terminated || batch.episodeLength[i] >= Dynamics::longestEpisode;
        batch.out.terminated[i] = transition.terminated;
        batch.out.ended[i] = restart;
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

} // namespace espalier::dynamics
