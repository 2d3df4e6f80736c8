#include "engine/nn/metered_trainer.h"

#include "engine/nn/fused/simd.h"
#include "engine/nn/optim/schedule.h"
#include "engine/run/api/code_path.h"
#include "engine/run/api/shards.h"

namespace espalier::nn {

MeteredTrainer::MeteredTrainer(const run::TrainerInit& init, const std::vector<run::MetricInfo>& metrics)
    : settings(init.settings), device(init.device), fused(init.path == "fused"),
      replays(init.path == "graphs"), meters(metrics, device), clock(1, device), stopwatch_(init.stopwatch),
      pipeline_(device, false, stopwatch_,
                {{device.is_cpu() ? history::Phase::Update : history::Phase::Training,
                  [this] { iterateAndMeter(); }}}),
      graph_(device, replays && run::shardCount(settings) == 1) {}

void MeteredTrainer::advance(history::Progress& progress) {
    const fused::FlushSubnormals flush(flushes);
    rate_ = learningRate(settings, progress.step);
    progress_ = &progress;
    pipeline_.iterate();
}

void MeteredTrainer::update(history::Progress& progress, Measured& measured, const UpdateGraph::Work& work,
                            const UpdateGraph::Inputs& inputs) {
    clock.set(progress, rate_);
    graph_.run(work, inputs, measured);
    ++progress.updates;
}

void MeteredTrainer::iterateAndMeter() {
    Measured measured;
    iterate(*progress_, measured);
    timeOnCpu(history::Phase::Metrics);
    meters.add(measured);
    if (!measured.empty()) {
        meters.add("optimizer/lr", clock.rate());
    }
}

void MeteredTrainer::timeOnCpu(history::Phase phase) {
    if (device.is_cpu()) {
        stopwatch_.enter(phase);
    }
}

std::vector<Setting> meteredComputeSettings() {
    return {run::pathSetting(
                {"fused", "libtorch", "graphs", "eager"},
                "The CPU has fused, and the slower reference libtorch; a GPU has graphs and the slower "
                "eager. auto goes on as the checkpoint did, or else takes the fastest. Another path "
                "gives slightly different numbers."),
            run::precisionSetting()};
}

std::vector<std::string> meteredPaths(const Settings& settings, bool onCpu) {
    using Paths = std::vector<std::string>;
    // The fused kernels have one thread, and one precision.
    return !onCpu                                         ? Paths{"graphs", "eager"}
           : settings.text("compute.precision") != "fp32" ? Paths{"libtorch"}
           : run::threadsInOperation(settings) > 1        ? Paths{"libtorch", "fused"}
                                                          : Paths{"fused", "libtorch"};
}

run::Cost Work::costOf(double updates, double actingSteps) const {
    constexpr double passes = 3;
    constexpr double operatorsInUpdate = 120;
    constexpr double operatorsInStep = 12;
    return {
        updates * (passes * multiplications / run::costs::ofCore + operatorsInUpdate * run::costs::onCpu) +
            actingSteps * operatorsInStep * run::costs::onCpu,
        updates * (passes * multiplications / run::costs::ofGpu + operatorsInUpdate * run::costs::inGraph) +
            actingSteps * operatorsInStep * run::costs::launched};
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

} // namespace espalier::nn
