#pragma once

#include "engine/core/schema.h"
#include "engine/run/api/policy_graph.h"
#include "engine/store/array.h"

namespace espalier::nn {

/// A recurrent cell, with the weights and the order of gates of torch.nn.GRUCell or LSTMCell. Its state is
/// its output, which an LSTM's cell values follow. An episode begins with a state of zeros.
struct Memory {
    enum class Kind : std::uint8_t { None, Gru, Lstm };

    Kind kind = Kind::None;
    std::int64_t units = 0;

    /// Reads the settings that memorySettings() declares.
    static Memory of(const Settings& settings);

    explicit operator bool() const { return kind != Kind::None; }
    [[nodiscard]] std::int64_t gateCount() const { return (kind == Kind::Lstm ? 4 : 3) * units; }
    [[nodiscard]] std::int64_t stateSize() const { return (kind == Kind::Lstm ? 2 : 1) * units; }

    /// Lists the weight and the bias for the input, and then those for the cell's own output.
    [[nodiscard]] std::vector<store::ArrayInfo> arrays(const std::string& name, std::int64_t inputs) const;

    /// Adds one step to an export's graph, from the input "state" to the output "next_state". Returns the
    /// cell's output.
    std::string build(run::PolicyGraph& graph, const std::string& name, const std::string& x) const;
};

/// Declares model.memory and model.memory_units.
std::vector<Setting> memorySettings();

} // namespace espalier::nn
