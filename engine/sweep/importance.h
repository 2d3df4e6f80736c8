#pragma once

#include "engine/sweep/trial.h"

// PED-ANOVA (Watanabe, Bansal and Hutter, "PED-ANOVA: Efficiently Quantifying Hyperparameter Importance in
// Arbitrary Subspaces"). A setting is important as far as its values among the best tenth of the trials are
// distributed differently from its values among all trials.
namespace espalier::sweep {

struct Importance {
    std::string key;
    double share = 0;

    bool operator==(const Importance&) const = default;
};

/// Returns shares that sum to 1, the greatest first. Refuses trials that cannot tell the settings apart,
/// because there are too few results or all are the same.
std::vector<Importance> importanceOf(const Space& space, std::span<const Trial> trials,
                                     const history::Ranking& ranking);

} // namespace espalier::sweep
