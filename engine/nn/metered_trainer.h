#pragma once

#include "engine/nn/device_clock.h"
#include "engine/nn/meters.h"
#include "engine/nn/network_shape.h"
#include "engine/nn/pipeline.h"

namespace espalier {

/// A trainer whose iterations run through LibTorch as written, on any device, and keep their sums there.
class MeteredTrainer : public Trainer {
public:
    MeteredTrainer(const Setup& setup, const std::vector<MetricInfo>& metrics,
                   std::int64_t updatesInIteration);

    void advance(Progress& progress) final;
    void catchUp() override { pipeline_.catchUp(); }
    [[nodiscard]] Sums windowSums() const override { return meters.read(); }
    void setWindowSums(const Sums& sums) override { meters.assign(sums); }
    ClosedWindow closeWindow() override { return meters.close(); }

protected:
    /// The clock and the rate are set for it.
    virtual void iterate(Progress& progress, Measured& measured) = 0;

    [[nodiscard]] RandomStream random(std::string_view purpose) const {
        return {settings.integer("seed"), purpose};
    }

    /// A GPU's time is not the host's, and is counted as a whole.
    void timeOnCpu(Phase phase);

    const Settings settings;
    const at::Device device;
    const bool fused;
    Meters meters;
    DeviceClock clock;
    double rate = 0;

private:
    void iterateAndMeter();

    Stopwatch& stopwatch_;
    Pipeline pipeline_;
    Progress* progress_ = nullptr; ///< During advance().
};

Setting meteredPathSetting();
std::vector<std::string> meteredPaths(const Settings& settings, bool onCpu);

/// Roughly, for one update of some networks.
struct Work {
    double multiplications = 0;
    double bytes = 0;

    /// Whether launching a GPU's kernels takes longer than the CPU takes to compute.
    [[nodiscard]] bool suitsCpu() const { return multiplications < 1e8; }
};

Work workOf(const std::vector<NetworkShape>& networks, std::int64_t batch);

} // namespace espalier
