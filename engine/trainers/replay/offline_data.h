#pragma once

#include "engine/run/inspection.h"
#include "engine/trainers/replay/memory.h"

// Where offline training gets its transitions: from a file, from another run, or from a scripted player.
namespace espalier {

std::vector<Setting> offlineDataSettings();

/// An inspector. It comes after the environment's.
void inspectOfflineData(Inspection& inspection);

/// Transitions that are in no file of the user's are part of the run's state.
bool keepsItsData(const Settings& settings);

/// For a memory of data.count transitions.
void fillMemory(ReplayMemory& memory, const Settings& settings, Workspace& workspace);

/// The mean return of the whole episodes in a memory that fillMemory() has filled; none if it has none.
std::optional<double> meanReturnIn(const ReplayMemory& memory);

} // namespace espalier
