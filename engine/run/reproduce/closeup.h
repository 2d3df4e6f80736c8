#pragma once

#include "engine/run/reproduce/reproduce.h"

namespace espalier::run {

/// The type of the runs that lookCloser() makes. They can only be viewed.
TrainerType closeupType();
inline constexpr std::string_view closeupTrainer = "closeup";

/// Reproduces the steps from `from` to the plan's step, and records each iteration in a new run: its metrics,
/// and the norm of each weight and of its gradient. That run's note names what first turned non-finite.
history::Run lookCloser(history::Workspace& workspace, const Registry& registry, const ReproductionPlan& plan,
                        std::int64_t from, const std::string& name, const ProgressCallbacks& callbacks);

/// Plans the reproduction that lookCloser() needs for the steps from `from` to `to`.
ReproductionPlan planCloseup(history::Workspace& workspace, const Registry& registry, const history::Run& run,
                             std::int64_t from, std::int64_t to);

} // namespace espalier::run
