#pragma once

#include "engine/run/queue/queue.h"

namespace espalier::sweep {

struct Rerun {
    history::Run run;
    std::string verdict; ///< A sentence for the user.
    bool differs = false;
};

/// Trains a run's whole lineage again as one new run from step 0, changing settings where the lineage did.
Rerun rerun(history::Workspace& workspace, const run::Registry& registry, run::Queue& queue,
            const history::Run& original, const run::LaunchOptions& options);

} // namespace espalier::sweep
