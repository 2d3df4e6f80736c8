#pragma once

#include "engine/executors/api/executor.h"

// The workspace's side of its Slurm jobs. executors::Executor describes these functions.
namespace espalier::slurm {

/// This does nothing while another process is collecting. All processes together ask Slurm only every few
/// seconds.
void collectJobs(history::Workspace& workspace);

std::optional<executors::JobStanding> jobOf(history::Catalog& catalog, const RunId& run);

void abandonJob(history::Workspace& workspace, const RunId& run);

} // namespace espalier::slurm
