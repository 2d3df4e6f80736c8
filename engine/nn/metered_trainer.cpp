#include "engine/nn/metered_trainer.h"

#include "engine/nn/fused/simd.h"
#include "engine/nn/schedule.h"
#include "engine/run/code_path.h"

namespace espalier {

MeteredTrainer::MeteredTrainer(const Setup& setup, const std::vector<MetricInfo>& metrics,
                               std::int64_t updatesInIteration)
    : settings(setup.settings), device(setup.device), fused(setup.path == "fused"), meters(metrics, device),
      clock(updatesInIteration, device), stopwatch_(setup.stopwatch),
      pipeline_(device, false, stopwatch_,
                {{device.is_cpu() ? Phase::Update : Phase::Training, [this] { iterateAndMeter(); }}}) {}

void MeteredTrainer::advance(Progress& progress) {
    std::optional<fused::FlushSubnormals> flush;
    if (fused) {
        flush.emplace();
    }
    rate = learningRate(settings, progress.step);
    clock.set(progress, rate);
    progress_ = &progress;
    pipeline_.iterate();
}

void MeteredTrainer::iterateAndMeter() {
    Measured measured;
    iterate(*progress_, measured);
    timeOnCpu(Phase::Metrics);
    meters.add(measured);
    if (!measured.empty()) {
        meters.add("optimizer/lr", clock.rate());
    }
}

void MeteredTrainer::timeOnCpu(Phase phase) {
    if (device.is_cpu()) {
        stopwatch_.enter(phase);
    }
}

Setting meteredPathSetting() {
    return pathSetting(
        {"fused", "libtorch", "eager"},
        "The CPU has fused, and the slower reference libtorch; a GPU has eager. auto goes on as the "
        "checkpoint did, or else takes the fastest. Another path gives slightly different numbers.");
}

std::vector<std::string> meteredPaths(const Settings& settings, bool onCpu) {
    using Paths = std::vector<std::string>;
    // The fused kernels have one thread.
    return !onCpu                            ? Paths{"eager"}
           : settings.integer("threads") > 1 ? Paths{"libtorch", "fused"}
                                             : Paths{"fused", "libtorch"};
}

Work workOf(const std::vector<NetworkShape>& networks, std::int64_t batch) {
    Work work;
    const auto samples = static_cast<double>(batch);
    for (const NetworkShape& network : networks) {
        // A convolution uses each weight at many places.
        const double again = network.convolutionCount() > 0 ? 50 * network.activationCount() : 0;
        work.multiplications += samples * (network.weightCount() + again);
        // Weights come with a target, two moments, gradients and a snapshot.
        work.bytes += 48 * network.weightCount() + 32 * std::max(samples, 256.0) * network.activationCount();
    }
    return work;
}

} // namespace espalier
