#pragma once

#include "engine/nn/graphs/device_clock.h"
#include "engine/nn/graphs/pipeline.h"
#include "engine/nn/graphs/update_graph.h"
#include "engine/nn/meters.h"
#include "engine/nn/network_shape.h"

namespace espalier::nn {

/// A trainer whose iterations run through LibTorch, on any device, and keep their sums there. On the path
/// `graphs`, each of its updates is one graph, unless it has Shards, and the rest of an iteration runs as
/// written.
class MeteredTrainer : public run::Trainer {
public:
    MeteredTrainer(const run::TrainerInit& init, const std::vector<run::MetricInfo>& metrics);

    void advance(history::Progress& progress) final;
    void catchUp() override { pipeline_.catchUp(); }
    [[nodiscard]] run::Sums windowSums() const override { return meters.read(); }
    void setWindowSums(const run::Sums& sums) override { meters.assign(sums); }
    run::ClosedWindow closeWindow() override { return meters.close(); }

protected:
    virtual void iterate(history::Progress& progress, Measured& measured) = 0;

    /// Sets the clock, does one gradient update, and counts it. `work` must be the same for a whole run.
    void update(history::Progress& progress, Measured& measured, const UpdateGraph::Work& work,
                const UpdateGraph::Inputs& inputs = {});

    [[nodiscard]] RandomStream random(std::string_view purpose) const {
        return {settings.integer("seed"), purpose};
    }

    /// Enters `phase` only on the CPU. A GPU runs behind the host, so its time is counted as a whole.
    void timeOnCpu(history::Phase phase);

    const Settings settings;
    const at::Device device;
    const bool fused;
    const bool replays;
    bool flushes = fused; ///< Whether an iteration takes subnormal numbers for zero.
    Meters meters;
    DeviceClock clock;

private:
    void iterateAndMeter();

    run::Stopwatch& stopwatch_;
    Pipeline pipeline_;
    UpdateGraph graph_;
    double rate_ = 0;
    history::Progress* progress_ = nullptr; ///< During advance().
};

/// Declares compute.path and compute.precision.
std::vector<Setting> meteredComputeSettings();
std::vector<std::string> meteredPaths(const Settings& settings, bool onCpu);

/// A rough estimate of the work in one update of some networks.
struct Work {
    double multiplications = 0;
    double bytes = 0;

    /// Estimates the cost of a run with so many updates, and so many steps of a batch of environments.
    [[nodiscard]] run::Cost costOf(double updates, double actingSteps = 0) const;
};

Work workOf(const std::vector<NetworkShape>& networks, std::int64_t batch);

} // namespace espalier::nn
