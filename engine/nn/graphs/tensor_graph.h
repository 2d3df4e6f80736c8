#pragma once

#include "engine/devices/accelerator.h"

#include <ATen/core/Tensor.h>

namespace espalier::nn {

using Tensors = std::vector<at::Tensor>;

/// Runs the same work again and again on one device. With `replays`, the first call runs as written, which
/// lets the libraries set themselves up. The second is captured as a graph, and from then on that graph runs.
class TensorGraph {
public:
    /// To be replayed, the work must queue the same operations each time, take all that changes from its
    /// inputs, the state or a DeviceClock, and read nothing back. What it does on the host is not repeated.
    using Work = std::function<Tensors(const Tensors& inputs)>;

    TensorGraph(at::Device device, bool replays);

    [[nodiscard]] bool replays() const { return accelerator_ != nullptr; }

    /// The inputs may be on any device, and have the same shapes each time. The work gets copies of them. The
    /// next call may overwrite the results.
    Tensors run(const Work& work, const Tensors& inputs);

private:
    at::Device device_;
    const devices::Accelerator* accelerator_; ///< Null if the work is not replayed.
    bool warm_ = false;
    std::function<void()> replay_;

    // These members follow the graph, because a graph's tensors must be destroyed before it.
    Tensors inputs_;
    Tensors results_;
};

} // namespace espalier::nn
