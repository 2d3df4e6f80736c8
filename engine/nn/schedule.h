#pragma once

#include "engine/core/schema.h"

namespace espalier {

/// optimizer.lr and the settings of its schedule.
std::vector<Setting> learningRateSettings(double defaultRate);

/// The rate for the iteration that begins at `step`.
double learningRate(const Settings& settings, std::int64_t step);

} // namespace espalier
