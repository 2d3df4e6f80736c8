#include "engine/nn/graphs/update_graph.h"

#include <ATen/ops/stack.h>

namespace espalier::nn {

void UpdateGraph::run(const Work& work, const Inputs& inputs, Measured& measured) {
    if (!graph_.replays()) {
        work(inputs, measured);
        return;
    }
    const auto stacked = [&](const Inputs& copies) {
        Measured own;
        work(copies, own);
        keys_.clear();
        Tensors values;
        for (const auto& [key, some] : own) {
            keys_.insert(keys_.end(), some.size(), key);
            values.insert(values.end(), some.begin(), some.end());
        }
        return Tensors{at::stack(values)};
    };
    const Tensors values = graph_.run(stacked, inputs).front().clone().unbind();
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        measured[keys_[i]].push_back(values[i]);
    }
}

} // namespace espalier::nn
