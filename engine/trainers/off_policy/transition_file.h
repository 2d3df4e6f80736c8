#pragma once

#include "engine/data/transitions.h"
#include "engine/trainers/off_policy/memory.h"

namespace espalier::trainers {

/// Reads the file that data.path names, with the parts of a Dict or a Tuple that the environment has.
data::Transitions readTransitionFile(const Settings& settings);

/// Converts transitions from the environment's own units, and refuses those that are not the environment's.
/// The result may point into `data`.
Experience fitted(data::Transitions& data, const envs::EnvironmentSpec& spec, const std::string& path);

} // namespace espalier::trainers
