#include "engine/nn/memory_shape.h"

#include "engine/core/declare.h"

namespace espalier::nn {

Memory Memory::of(const Settings& settings) {
    if (!settings.contains("model.memory") || settings.text("model.memory") == "none") {
        return {};
    }
    return {settings.text("model.memory") == "gru" ? Kind::Gru : Kind::Lstm,
            settings.integer("model.memory_units")};
}

std::vector<store::ArrayInfo> Memory::arrays(const std::string& name, std::int64_t inputs) const {
    if (kind == Kind::None) {
        return {};
    }
    return {{name + ".weight_ih", store::ElementType::F32, {gateCount(), inputs}},
            {name + ".bias_ih", store::ElementType::F32, {gateCount()}},
            {name + ".weight_hh", store::ElementType::F32, {gateCount(), units}},
            {name + ".bias_hh", store::ElementType::F32, {gateCount()}}};
}

std::string Memory::build(run::PolicyGraph& graph, const std::string& name, const std::string& x) const {
    const auto part = [&](const std::string& all, std::int64_t index) {
        return graph.slice(all, index * units, (index + 1) * units);
    };
    const auto gates = [&](const std::string& from, const std::string& side) {
        const std::string weight = graph.weight(name + ".weight" + side);
        return graph.node("Gemm", {from, weight, graph.weight(name + ".bias" + side)},
                          {{"transB", std::int64_t{1}}});
    };
    const std::string state = graph.input("state", {stateSize()});
    const std::string fromInput = gates(x, "_ih");
    const std::string fromState = gates(part(state, 0), "_hh");
    const std::string sum = graph.node("Add", {fromInput, fromState});
    const auto gated = [&](std::int64_t gate, const std::string& value) {
        return graph.node("Mul", {graph.node("Sigmoid", {part(sum, gate)}), value});
    };
    std::vector<std::string> next;
    if (kind == Kind::Gru) {
        const std::string candidate =
            graph.node("Tanh", {graph.node("Add", {part(fromInput, 2), gated(0, part(fromState, 2))})});
        next = {graph.node("Add", {candidate, gated(1, graph.node("Sub", {state, candidate}))})};
    } else {
        const std::string added = gated(0, graph.node("Tanh", {part(sum, 2)}));
        const std::string cell = graph.node("Add", {added, gated(1, part(state, 1))});
        next = {gated(3, graph.node("Tanh", {cell})), cell};
    }
    graph.output("next_state", graph.joined(next), run::PolicyGraph::Of::Floats, {stateSize()});
    return next.front();
}

std::vector<Setting> memorySettings() {
    using namespace declare;
    return {
        fixed(choice("model.memory", "Memory", {"none", "gru", "lstm"},
                     "A recurrent cell before the hidden layers, which carries a state through an episode.")),
        fixed(whole("model.memory_units", "Memory's width", 64, 1, 1e5, "The units of that cell."))};
}

} // namespace espalier::nn
