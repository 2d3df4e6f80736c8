#pragma once

#include "engine/executors/api/executor.h"

// The parts of the Executor that follow jobs.
namespace espalier::ssh {

/// Also has the other machines delete the checkpoints that have been pruned here.
void collectJobs(history::Workspace& workspace);

std::optional<executors::JobStanding> jobOf(history::Catalog& catalog, const RunId& run);
void abandonJob(history::Workspace& workspace, const RunId& run);

} // namespace espalier::ssh
