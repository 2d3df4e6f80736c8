#pragma once

#include "engine/run/api/trainer.h"

namespace espalier::trainers {

/// Adds a replay memory of so many bytes to what a trainer needs. A replay.capacity that can never fit its
/// device is then refused.
void addReplayMemory(run::TrainerType& type, double (*bytesFor)(const Settings&));

} // namespace espalier::trainers
