#pragma once

#include <string>
#include <vector>

namespace espalier {

/// One episode of a built-in environment, as it is needed to draw it.
struct Episode {
    struct Frame {
        std::vector<double> state; ///< Before the action.
        double action = 0;
        double returnSoFar = 0; ///< With the action's reward.
    };

    std::string environment;
    double secondsPerFrame = 0;
    std::vector<Frame> frames;
};

} // namespace espalier
