#pragma once

#include "engine/nn/graphs/tensor_graph.h"
#include "engine/nn/meters.h"

namespace espalier::nn {

/// Runs one gradient update after another, as a TensorGraph whose results are the update's metrics.
class UpdateGraph {
public:
    using Inputs = Tensors;

    /// TensorGraph::Work says what the work must be like to be replayed.
    using Work = std::function<void(const Inputs&, Measured&)>;

    UpdateGraph(at::Device device, bool replays) : graph_(device, replays) {}

    /// The inputs have the same shapes each time. Adds the update's values to `measured`.
    void run(const Work& work, const Inputs& inputs, Measured& measured);

private:
    TensorGraph graph_;
    std::vector<std::string_view> keys_; ///< The metric of each of the graph's values.
};

} // namespace espalier::nn
