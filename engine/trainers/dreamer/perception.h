#pragma once

#include "engine/trainers/dreamer/layers.h"
#include "engine/trainers/dreamer/shape.h"

namespace espalier::trainers::dreamer {

/// A batch of observations. Either part is undefined if the environment has none.
struct Observations {
    at::Tensor pictures; ///< [batch, pixels], of any type, from 0 to 255.
    at::Tensor numbers;

    /// Splits observations as a VecEnv gives them.
    static Observations of(const envs::EnvironmentSpec& spec, const at::Tensor& rows);
};

/// Embeds an observation: pictures by convolutions, and the symlog of other numbers by hidden layers.
class Encoder {
public:
    Encoder(const Scope& scope, const Shape& shape);
    at::Tensor operator()(const Observations& observations) const;

private:
    const Shape& shape_;
    std::vector<std::pair<at::Tensor, Activation>> convolutions_;
    std::optional<Mlp> numbers_;
};

/// Predicts the observation from the model's state.
class Decoder {
public:
    Decoder(const Scope& scope, const Shape& shape);

    [[nodiscard]] Observations predict(const at::Tensor& features) const;

    /// Each sample's squared error: of its pixels on a scale from 0 to 1, and of the symlog of its numbers.
    [[nodiscard]] at::Tensor loss(const at::Tensor& features, const Observations& observations) const;

private:
    /// Lays the state out as a small picture, and doubles its sides before each convolution.
    class Pictures {
    public:
        Pictures(const Scope& scope, const Shape& shape);

        /// Returns [batch, pixels] from 0 to 1.
        at::Tensor operator()(const at::Tensor& features) const;

    private:
        const Shape& shape_;
        Integers smallest_;
        at::Tensor fromRecurrent_;
        Head fromStochastic_;
        std::vector<std::pair<Activation, at::Tensor>> convolutions_;
        at::Tensor bias_;
    };

    std::optional<Pictures> pictures_;
    std::optional<Head> numbers_;
};

} // namespace espalier::trainers::dreamer
