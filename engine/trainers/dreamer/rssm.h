#pragma once

#include "engine/trainers/dreamer/distributions.h"
#include "engine/trainers/dreamer/layers.h"
#include "engine/trainers/dreamer/shape.h"

namespace espalier::trainers::dreamer {

/// The model's state, with a row for each sequence.
struct State {
    at::Tensor recurrent;  ///< h
    at::Tensor stochastic; ///< z, a one-hot class for each latent.

    /// What the heads, the actor and the critic take.
    [[nodiscard]] at::Tensor features() const;

    /// Converts to and from rows of floats that hold h, and then the class of each latent.
    [[nodiscard]] at::Tensor packed(const Shape& shape) const;
    static State unpacked(const Shape& shape, const at::Tensor& rows);

    /// Zeros where the [batch, 1] `first` is true, with which an episode begins.
    [[nodiscard]] State restarted(const at::Tensor& first) const;
};

/// The recurrent state-space model:
///
///     sequence model      h(t) = f(h(t-1), z(t-1), a(t-1))
///     encoder             z(t) ~ q(z(t) | h(t), x(t))
///     dynamics predictor  ẑ(t) ~ p(ẑ(t) | h(t))
///
/// Actions and observations enter through embedAction() and embedObservation(), which do not depend on the
/// state, and so can take a whole sequence at once.
class Rssm {
public:
    Rssm(const Scope& scope, const Shape& shape);

    [[nodiscard]] at::Tensor embedAction(const at::Tensor& encoded) const;
    [[nodiscard]] at::Tensor embedObservation(const at::Tensor& embedding) const;

    /// The sequence model, which is a GRU with block-diagonal weights.
    [[nodiscard]] at::Tensor advance(const State& state, const at::Tensor& action) const;

    [[nodiscard]] Categoricals posterior(const at::Tensor& recurrent, const at::Tensor& observation) const;
    [[nodiscard]] Categoricals prior(const at::Tensor& recurrent) const;

    /// Returns the next state without seeing its observation. Categoricals::sample() explains `uniform`.
    [[nodiscard]] State imagine(const State& state, const at::Tensor& encodedAction,
                                const at::Tensor& uniform) const;

    /// Converts a state to the model's precision.
    [[nodiscard]] State adopted(const State& state) const;

private:
    const Shape& shape_;
    nn::Arithmetic arithmetic_;

    Mlp fromRecurrent_;
    Mlp fromStochastic_;
    Mlp fromAction_;
    at::Tensor shared_; ///< Every block takes all of those three.
    at::Tensor own_;
    Activation hidden_;
    at::Tensor gates_;
    at::Tensor gateBias_;

    at::Tensor posteriorState_;
    at::Tensor posteriorObservation_;
    Activation posteriorHidden_;
    Output posterior_;

    Head prior_;
};

} // namespace espalier::trainers::dreamer
