#pragma once

#include "engine/envs/environment_spec.h"
#include "engine/run/api/policy_graph.h"

// The two ends of an exported policy, which takes and gives what the environment itself does.
namespace espalier::envs {

/// Declares the input "obs", or one such as "obs.image" for each part of a Dict or a Tuple. Returns the
/// observation as a trainer sees it, in one row.
std::string observationIn(run::PolicyGraph& graph, const EnvironmentSpec& spec);

/// Declares the output "action", or one for each part. `x` has a score for each value of each index, and then
/// the continuous actions within ±1.
void actionOut(run::PolicyGraph& graph, const EnvironmentSpec& spec, const std::string& x);

} // namespace espalier::envs
