#include "engine/nn/network_shape.h"

#include "engine/core/declare.h"

#include <algorithm>
#include <numeric>

namespace espalier::nn {
namespace {

/// Height, width and channels before the first convolution, and after each with its pooling.
std::vector<Integers> stagesOf(const NetworkShape& shape) {
    std::vector<Integers> stages = {shape.input};
    for (std::size_t i = 0; i < shape.convolutionCount(); ++i) {
        const auto side = [&](int axis) {
            return shape.pools ? (stages.back()[axis] + 1) / 2 : stages.back()[axis];
        };
        stages.push_back({side(0), side(1), shape.channels[i]});
    }
    return stages;
}

double realCount(const Integers& shape) {
    return std::accumulate(shape.begin(), shape.end(), 1.0, std::multiplies());
}

} // namespace

std::int64_t elementCount(const Integers& shape) {
    return std::accumulate(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies());
}

std::string NetworkShape::linearName(std::size_t layer) const {
    return name + "." + std::to_string(2 * layer);
}

std::string NetworkShape::convolutionName(std::size_t layer) const {
    return name + ".conv." + std::to_string((pools ? 3 : 2) * layer);
}

Setting channelsSetting(Integers fallback) {
    return declare::widths(
        "model.channels", "Convolutions", std::move(fallback),
        "For observations that are pictures, the channels of each 3 × 3 convolution before those.");
}

std::int64_t NetworkShape::featureCount() const {
    return elementCount(stagesOf(*this).back()) + extras;
}

Integers NetworkShape::widths() const {
    Integers all = hidden;
    all.insert(all.begin(), memory ? memory.units : featureCount());
    all.push_back(outputs);
    return all;
}

std::vector<store::ArrayInfo> NetworkShape::arrays() const {
    std::vector<store::ArrayInfo> all;
    const auto add = [&](const std::string& layer, const Integers& weight) {
        all.push_back({layer + ".weight", store::ElementType::F32, weight});
        all.push_back({layer + ".bias", store::ElementType::F32, {weight.front()}});
    };
    for (std::size_t i = 0; i < convolutionCount(); ++i) {
        add(convolutionName(i), {channels[i], i > 0 ? channels[i - 1] : input[2], 3, 3});
    }
    std::ranges::move(memory.arrays(memoryName(), featureCount()), std::back_inserter(all));
    const Integers sizes = widths();
    for (std::size_t i = 0; i + 1 < sizes.size(); ++i) {
        add(linearName(i), {sizes[i + 1], sizes[i]});
    }
    return all;
}

double NetworkShape::weightCount() const {
    double count = 0;
    for (const store::ArrayInfo& array : arrays()) {
        count += realCount(array.shape);
    }
    return count;
}

double NetworkShape::activationCount() const {
    double count =
        std::accumulate(hidden.begin(), hidden.end(), static_cast<double>(outputs + 3 * memory.gateCount()));
    for (const Integers& stage : stagesOf(*this)) {
        count += realCount(stage) * (pools ? 5 : 1);
    }
    return count;
}

std::string NetworkShape::build(run::PolicyGraph& graph, std::string x) const {
    if (takesPictures()) {
        const std::int64_t pixels = elementCount(input);
        const std::string whole = x;
        x = graph.node("Reshape", {extras > 0 ? graph.slice(whole, 0, pixels) : whole,
                                   graph.indices({0, input[0], input[1], input[2]})});
        x = graph.node("Transpose", {graph.node("Div", {x, graph.number(255)})},
                       {{"perm", Integers{0, 3, 1, 2}}});
        for (std::size_t i = 0; i < convolutionCount(); ++i) {
            x = graph.convolved(x, convolutionName(i) + ".weight", 3, convolutionName(i) + ".bias");
            x = graph.node("Relu", {pools ? graph.pooled(x) : x});
        }
        x = graph.node("Flatten", {x});
        x = extras > 0 ? graph.joined({x, graph.slice(whole, pixels, pixels + extras)}) : x;
    }
    x = memory ? memory.build(graph, memoryName(), x) : x;
    for (std::size_t i = 0; i <= hidden.size(); ++i) {
        x = graph.linear(x, linearName(i));
        x = i < hidden.size() ? graph.node(relu ? "Relu" : "Tanh", {x}) : x;
    }
    return x;
}

std::vector<store::ArrayInfo> arraysOf(const std::vector<NetworkShape>& networks) {
    std::vector<store::ArrayInfo> all;
    for (const NetworkShape& network : networks) {
        std::ranges::move(network.arrays(), std::back_inserter(all));
    }
    return all;
}

} // namespace espalier::nn
