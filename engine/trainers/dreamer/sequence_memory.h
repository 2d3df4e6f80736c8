#pragma once

#include "engine/nn/graphs/tensor_graph.h"
#include "engine/nn/tensor_state.h"
#include "engine/trainers/dreamer/perception.h"

namespace espalier::trainers::dreamer {

/// One moment of each of several episodes: an observation, and what led to it. An episode's first entry has
/// no action and no reward.
struct Entries {
    Observations observations;
    at::Tensor actions; ///< [rows, action size], in the environment's units.
    at::Tensor rewards;
    at::Tensor first;
    at::Tensor terminal;

    /// Converts to and from the pictures, as bytes, and rows of floats with all the rest.
    [[nodiscard]] nn::Tensors packed() const;
    static Entries unpacked(const envs::EnvironmentSpec& spec, const at::Tensor& pictures,
                            const at::Tensor& rest);
};

/// A ring of entries, with a row for each step of all environments. It serves sequences of one environment's
/// consecutive entries, which may span episodes.
///
/// Every replay.latent_every-th row also keeps the model's state, as the player or an update last computed
/// it. A sequence begins after such a row, from that state. States are numbered by row, and then by
/// environment.
class SequenceMemory {
public:
    /// Registers its state under "replay/".
    SequenceMemory(const Settings& settings, at::Device device, run::StateRegistry& state);
    SequenceMemory(SequenceMemory&&) = delete;

    static double bytesFor(const Settings& settings);

    /// The smallest replay.capacity that always holds a whole sequence.
    static std::int64_t leastCapacity(const Settings& settings);

    /// Call this after the state registry has loaded the memory.
    void restored() const;

    /// Adds a row, from any device, with the packed states that its observations led to.
    void add(const Entries& entries, const at::Tensor& states);

    [[nodiscard]] std::int64_t size() const { return size_; }
    [[nodiscard]] bool holdsSequence() const { return rows() > length_; }

    /// Returns the numbers of the states after which the next batch's sequences begin. Stretches that no
    /// update has seen come first, and the rest is uniform. Call this before each update, outside any graph.
    at::Tensor draw(const RandomStream& random, std::int64_t counter);

    /// Returns the packed entries as [steps, batch, ...], and then the [1, batch, ...] states before them.
    /// This can be replayed in a graph, as can writeBack().
    [[nodiscard]] nn::Tensors read(const at::Tensor& starts) const;

    /// Takes the packed states after the rows that keep one: [steps / replay.latent_every, batch, ...].
    void writeBack(const at::Tensor& starts, const at::Tensor& states);

private:
    /// A marked array whose oldest rows are overwritten.
    struct Ring {
        at::Tensor values;
        run::ChangeMarks* marks = nullptr;

        void mark(std::int64_t slot, std::int64_t count) const;
        void write(std::int64_t number, const at::Tensor& rows) const;
    };

    [[nodiscard]] std::int64_t rows() const { return added_ / count_; }
    [[nodiscard]] std::int64_t statesIn(std::int64_t entries) const;

    std::int64_t count_;  ///< The number of environments.
    std::int64_t length_; ///< Of a sequence.
    std::int64_t batch_;
    std::int64_t spacing_;
    std::int64_t capacity_;
    std::int64_t size_ = 0;
    std::int64_t stateCount_ = 0;
    std::int64_t added_ = 0;
    std::int64_t fresh_ = 0; ///< The number of the first state from which no update has begun in turn.
    Ring pictures_;
    Ring rest_;
    Ring states_;
};

} // namespace espalier::trainers::dreamer
