#pragma once

#include "engine/core/schema.h"
#include "engine/envs/environment_spec.h"

namespace espalier::trainers::dreamer {

/// The sizes of all networks, which follow from model.size unless a setting gives one.
struct Shape {
    explicit Shape(const Settings& settings);

    /// The recurrent weights connect units only within each of so many blocks.
    static constexpr std::int64_t blocks = 8;

    envs::EnvironmentSpec spec;
    std::int64_t units;     ///< Of each hidden layer.
    std::int64_t layers;    ///< Of the encoder and the decoder of vectors, the actor and the critic.
    std::int64_t recurrent; ///< The units of the recurrent state h.
    std::int64_t latents;   ///< The categorical variables of the stochastic state z.
    std::int64_t classes;   ///< Of each of those.
    std::int64_t bins;      ///< Of the distributions of rewards and returns.
    std::int64_t kernel;
    Integers channels; ///< Of each convolution. Empty if there are no pictures.

    [[nodiscard]] std::int64_t stochastic() const { return latents * classes; }
    [[nodiscard]] std::int64_t features() const { return stochastic() + recurrent; }

    /// The numbers in an observation that are not pixels.
    [[nodiscard]] std::int64_t numbers() const { return spec.observationSize - spec.pictureSize(); }

    /// The height, the width and the channels of a picture after so many convolutions.
    [[nodiscard]] Integers pictureAfter(std::size_t convolutions) const;

    /// The size of the encoder's output.
    [[nodiscard]] std::int64_t embedding() const;

    /// The actor gives the logits of each index, and then the means and the deviations of continuous actions.
    [[nodiscard]] std::int64_t actorOutputs() const { return spec.outputCount() + std::ssize(spec.low); }
};

/// Declares the settings that a Shape reads.
std::vector<Setting> shapeSettings();

/// Refuses sizes that do not fit together.
void checkShape(const Settings& settings);

} // namespace espalier::trainers::dreamer
