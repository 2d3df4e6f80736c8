#pragma once

#include "engine/run/api/trainer.h"

namespace espalier::trainers {

/// Proximal policy optimization with a clipped objective (Schulman et al., 2017).
run::TrainerType ppoType();

/// PPO on Connect Four, against earlier copies of its own policy.
run::TrainerType selfPlayType();

/// The steps of all environments in one iteration.
std::int64_t rolloutSize(const Settings& settings);

/// Whether the trainer has this flag, and it is set.
bool normalizes(const Settings& settings, std::string_view key);

/// How many numbers at the end of an observation are normalized.
std::int64_t normalizedSize(const Settings& settings);

/// The steps of each sequence in a minibatch. Without a memory, every step stands alone.
std::int64_t sequenceLength(const Settings& settings);

/// Whether the networks have only linear layers, and an action has only one kind of part.
bool hasPlainNetworks(const Settings& settings);

/// Whether PPO's own kernels apply, which take plain networks and one shard.
bool isPlain(const Settings& settings);

std::vector<run::MetricInfo> ppoMetrics();

/// Makes the reference PPO, which uses LibTorch's operators and autograd, on any device. It also serves
/// the CPU's fused path where PPO's own kernels do not apply, with the fused layers.
std::unique_ptr<run::Trainer> makeTensorPpo(const run::TrainerInit& init);

/// Makes PPO for one core of the CPU, without LibTorch's operators or autograd. It has the reference's state,
/// and draws the same random numbers.
std::unique_ptr<run::Trainer> makeFusedPpo(const run::TrainerInit& init);

/// Makes PPO in Espalier's own CUDA kernels, for settings that have no Tiling::obstacle().
std::unique_ptr<run::Trainer> makeGpuFusedPpo(const run::TrainerInit& init);

} // namespace espalier::trainers
