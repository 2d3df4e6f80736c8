#pragma once

#include "engine/executors/api/executor.h"

namespace espalier::slurm {

/// Submits jobs with sbatch, as the SlurmPlace in a launch's device directs.
const executors::Executor& executor();

} // namespace espalier::slurm
