#pragma once

#include "engine/nn/parameters.h"

namespace espalier::nn {

/// A copy of some weights that follows them slowly. It is state, under "target/".
class Target {
public:
    Target(const Parameters& online, run::StateRegistry& state);

    /// Moves the copy this share of the way to the learning weights.
    void follow(double share) const;

    [[nodiscard]] const Parameters& parameters() const { return copy_; }

private:
    const Parameters& online_;
    Parameters copy_;
};

} // namespace espalier::nn
