#pragma once

#include "engine/sweep/trial.h"

// The tree-structured Parzen estimator (Bergstra and others, "Algorithms for Hyper-Parameter Optimization").
// It fits one density to the best trials and one to all others, and proposes where the first most exceeds the
// second.
namespace espalier::sweep {

/// Proposes the point of the trial after `trials`. It follows from the arguments alone. A trial without a
/// result counts among the bad ones, which also keeps trials that train at the same time apart. A point that
/// `fits` and has not been tried is preferred.
Settings proposePoint(const Space& space, std::span<const Trial> trials, const history::Ranking& ranking,
                      std::int64_t seed, const std::function<bool(const Settings&)>& fits);

} // namespace espalier::sweep
