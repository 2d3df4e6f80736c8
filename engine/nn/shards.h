#pragma once

#include "engine/nn/graphs/tensor_graph.h"
#include "engine/nn/parameters.h"
#include "engine/run/api/trainer.h"

#include <deque>

namespace espalier::nn {

class Crew;

/// Splits a batch into compute.shards equal parts, and computes them on the run's GPUs, or on its threads of
/// the CPU. A part sees only its own inputs and its own replica of the weights, and results are combined in
/// the parts' order. So the numbers do not depend on where a part runs.
///
/// A single shard is computed in place, inside whatever graph its caller captures. Several are each a graph
/// of their own, so their caller must not be captured.
class Shards {
public:
    explicit Shards(const run::TrainerInit& init);
    Shards(Shards&&) = delete;
    ~Shards();

    [[nodiscard]] std::int64_t count() const { return count_; }

    /// Returns a replica for each part, on its device. `weights` must outlive this object.
    const std::vector<Parameters>& replicate(const Parameters& weights);

    /// What the parts have returned. The combined values are on the run's first device.
    struct Results {
        std::vector<Tensors> parts;
        at::Device device;

        /// The mean of the parts' results at this index, added in their order.
        [[nodiscard]] at::Tensor mean(std::size_t index) const;
        [[nodiscard]] at::Tensor joined(std::size_t index, std::int64_t axis) const;
    };

    /// It may draw no random numbers and read no clock, and has to be a TensorGraph::Work.
    using Work = std::function<Tensors(std::int64_t part, const Tensors& inputs)>;

    /// Splits the inputs along `axis`, apart from single numbers, and does the work for each part. An update
    /// that needs a statistic of the whole batch takes several stages, numbered from 0. A part stays on its
    /// thread, so it can leave tensors for its next stage. Stage 0 brings the replicas up to date.
    Results run(std::size_t stage, const Tensors& inputs, std::int64_t axis, const Work& work);

private:
    struct Replicas {
        const Parameters& original;
        std::vector<Parameters> parts;
    };

    [[nodiscard]] at::Device deviceOf(std::int64_t part) const { return devices_[part % devices_.size()]; }

    std::int64_t count_;
    bool fused_;
    bool replays_;
    std::vector<at::Device> devices_;
    std::deque<Replicas> replicas_;
    std::vector<std::vector<TensorGraph>> graphs_; ///< By stage and part.
    std::unique_ptr<Crew> crew_;
};

} // namespace espalier::nn
