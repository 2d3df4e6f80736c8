#include "engine/envs/space_graph.h"

#include "engine/nn/network_shape.h"

#include <numeric>

namespace espalier::envs {
namespace {

using Names = std::vector<std::string>;

std::string shapedLike(run::PolicyGraph& graph, const std::string& x, const SpacePart& part) {
    Integers shape = part.shape;
    shape.insert(shape.begin(), 0);
    return graph.node("Reshape", {x, graph.indices(shape)});
}

/// Returns a column for each index of an action, counted from zero.
Names chosenIndices(run::PolicyGraph& graph, const EnvironmentSpec& spec, const Integers& counts,
                    const std::string& x) {
    const auto largest = [&](const std::string& scores) {
        return graph.node("ArgMax", {scores}, {{"axis", std::int64_t{1}}});
    };
    Names columns;
    std::int64_t first = 0;
    std::int64_t combinations = spec.actionCount;
    for (const std::int64_t count : counts) {
        if (spec.discrete()) {
            // The first index is the most significant digit of the combination's number.
            combinations /= count;
            columns.push_back(
                graph.node("Mod", {graph.node("Div", {largest(x), graph.indices({combinations})}),
                                   graph.indices({count})}));
        } else {
            columns.push_back(largest(graph.slice(x, first, first + count)));
            first += count;
        }
    }
    return columns;
}

} // namespace

std::string observationIn(run::PolicyGraph& graph, const EnvironmentSpec& spec) {
    Names pictures;
    Names columns;
    for (const SpacePart& part : spec.observationLayout()) {
        const std::string raw = graph.input("obs" + part.name, part.shape);
        if (part.picture) {
            pictures.push_back(
                part.channelsFirst ? graph.node("Transpose", {raw}, {{"perm", Integers{0, 2, 3, 1}}}) : raw);
            continue;
        }
        const std::string row = graph.node("Flatten", {raw});
        if (part.counts.empty()) {
            columns.push_back(row);
        }
        for (std::int64_t i = 0; i < std::ssize(part.counts); ++i) {
            std::vector<float> values(part.counts[i]);
            std::iota(values.begin(), values.end(), static_cast<float>(part.firsts[i]));
            columns.push_back(
                graph.asFloats(graph.node("Equal", {graph.slice(row, i, i + 1), graph.numbers(values)})));
        }
    }
    if (!pictures.empty()) {
        columns.insert(columns.begin(), graph.node("Flatten", {graph.joined(pictures, 3)}));
    }
    return graph.joined(columns);
}

void actionOut(run::PolicyGraph& graph, const EnvironmentSpec& spec, const std::string& x) {
    using Of = run::PolicyGraph::Of;
    const std::vector<SpacePart> parts = spec.actionLayout();
    Integers counts;
    for (const SpacePart& part : parts) {
        counts.insert(counts.end(), part.counts.begin(), part.counts.end());
    }
    const Names indices = chosenIndices(graph, spec, counts, x);
    auto index = indices.begin();
    std::int64_t number = 0;
    const std::int64_t scores = spec.outputCount() - std::ssize(spec.low);
    for (const SpacePart& part : parts) {
        if (!part.counts.empty()) {
            const std::string own = graph.joined({index, index + std::ssize(part.counts)});
            index += std::ssize(part.counts);
            graph.output("action" + part.name,
                         shapedLike(graph, graph.node("Add", {own, graph.indices(part.firsts)}), part),
                         Of::Indices, part.shape);
            continue;
        }
        std::vector<float> middle;
        std::vector<float> reach;
        const std::int64_t first = number;
        for (; number < first + nn::elementCount(part.shape); ++number) {
            middle.push_back((spec.high.at(number) + spec.low.at(number)) / 2);
            reach.push_back((spec.high.at(number) - spec.low.at(number)) / 2);
        }
        const std::string scaled = graph.node(
            "Mul", {graph.clipped(graph.slice(x, scores + first, scores + number), 1), graph.numbers(reach)});
        graph.output("action" + part.name,
                     shapedLike(graph, graph.node("Add", {scaled, graph.numbers(middle)}), part), Of::Floats,
                     part.shape);
    }
}

} // namespace espalier::envs
