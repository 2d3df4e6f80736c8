#pragma once

#include "engine/sweep/crew.h"

namespace espalier::sweep {

/// Trains a Bayesian search. Member n gets its point, and with halving its verdicts, from the results of the
/// members up to n - `parallel` alone. So nothing depends on which run ends first. Returns false if the sweep
/// was stopped.
bool trainTrials(Crew& crew, const SweepWatcher& watcher);

} // namespace espalier::sweep
