#pragma once

#include "engine/run/trainer.h"

namespace espalier {

/// Proximal policy optimization with a clipped objective (Schulman et al., 2017).
TrainerType ppoType();

std::vector<MetricInfo> ppoMetrics();

/// The reference, through LibTorch's operators and autograd, on any device.
std::unique_ptr<Trainer> makeTensorPpo(const Setup& setup);

/// The same on one core of the CPU, with neither. It has the same state, and draws the same random numbers.
std::unique_ptr<Trainer> makeFusedPpo(const Setup& setup);

} // namespace espalier
