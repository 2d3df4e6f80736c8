#pragma once

#include "engine/core/random.h"
#include "engine/history/records.h"

#include <ATen/core/Tensor.h>

namespace espalier {

/// The numbers that change from one iteration to the next, in a device's memory, so that the work which
/// reads them can be recorded once and replayed. They follow from the progress and the settings, and are
/// not state.
class DeviceClock {
public:
    DeviceClock(std::int64_t updatesInIteration, at::Device device);

    /// At the beginning of an iteration.
    void set(const Progress& progress, double rate);

    [[nodiscard]] Counter step() const { return {0, counters_.data_ptr<std::int64_t>()}; }
    [[nodiscard]] Counter updates() const { return {0, counters_.data_ptr<std::int64_t>() + 1}; }
    [[nodiscard]] const at::Tensor& rate() const { return rate_; }

    /// [updates in the iteration, 2], for Adam.
    [[nodiscard]] const at::Tensor& factors() const { return factors_; }

private:
    at::Tensor counters_;
    at::Tensor rate_;
    at::Tensor factors_;
};

} // namespace espalier
