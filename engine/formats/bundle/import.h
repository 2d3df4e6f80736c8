#pragma once

#include "engine/formats/bundle/bundle.h"
#include "engine/run/api/trainer.h"

namespace espalier::formats {

struct Imported {
    RunId run;
    std::string notice; ///< What became of the bundle.
};

/// Adds a bundle in one transaction, and overwrites nothing. A run that the workspace has is moved
/// forward if the bundle continues it; if the two have parted, the bundle becomes a branch.
Imported importBundle(history::Workspace& workspace, const run::Registry& registry, BundleReader& bundle);

} // namespace espalier::formats
