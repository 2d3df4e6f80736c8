#pragma once

#include "engine/envs/environment_spec.h"
#include "engine/run/api/input_check.h"

// The settings and metrics that all trainers with an environment share.
namespace espalier::envs {

/// Declares env.id, and the other settings that a Gymnasium environment needs.
std::vector<Setting> environmentSettings(const std::string& defaultId);

Setting environmentCountSetting(std::int64_t fallback);

/// The input check for env.*. It asks a Gymnasium environment for its spaces, in a child process.
void inspectEnvironment(run::InputCheck& inputCheck, ActionParts parts);

run::MetricInfo trainingReturnMetric();
run::MetricInfo evaluationReturnMetric();
run::MetricInfo episodeLengthMetric();

} // namespace espalier::envs
