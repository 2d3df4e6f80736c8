#pragma once

#include "engine/history/db/records.h"
#include "engine/history/db/workspace.h"

#include <thread>

// The workspace's side of its Slurm jobs. Nothing here needs the process that submitted them.
namespace espalier::slurm {

/// Takes in what the jobs have published, passes on what has been asked of their runs, and ends the runs
/// whose jobs have ended. What cannot be reached becomes the run's note, and is tried again next time.
///
/// This does nothing in a read-only workspace, or while another process is collecting. All processes together
/// ask Slurm only every few seconds.
void collectJobs(history::Workspace& workspace);

/// Calls collectJobs() on a thread of its own, for as long as it lives.
class JobMonitor {
public:
    explicit JobMonitor(const history::Workspace& workspace);

private:
    std::jthread thread_;
};

struct JobStanding {
    std::string number;
    bool unreachable = false; ///< The job's folder or Slurm was unreachable. The run's note says which.
};

/// The job that has the run now, if there is one.
std::optional<JobStanding> jobOf(history::Catalog& catalog, const Id& run);

/// Frees the run of a job that is lost for good. What the job has not delivered stays in its folder.
void abandonJob(history::Workspace& workspace, const Id& run);

} // namespace espalier::slurm
