#pragma once

#include "engine/run/trainer.h"

namespace espalier {

/// Proximal policy optimization with a clipped objective (Schulman et al., 2017).
TrainerType ppoType();

std::vector<MetricInfo> ppoMetrics();
PolicyShape ppoPolicy(const Settings& settings);
std::unique_ptr<Trainer> makePpo(const Settings& settings, const std::string& device, StateRegistry& state);

} // namespace espalier
