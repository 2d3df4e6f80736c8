#pragma once

#include "engine/sweep/crew.h"

namespace espalier::sweep {

/// Trains all members to the same step, selects among them, and repeats that until the end. A grid and a
/// random search have one generation. Returns false if the sweep was stopped.
bool trainGenerations(Crew& crew, run::Queue& queue, const SweepWatcher& watcher);

} // namespace espalier::sweep
