#pragma once

#include "engine/executors/api/executor.h"

#include <thread>

namespace espalier::executors {

/// Lets a checkpoint that is on another machine be fetched when it is read. A program calls this as it
/// starts.
void allowFetching();

/// The executor that takes this device. Null for a device of this machine.
const Executor* executorOf(std::string_view device);

/// As Executor::requireAcceptable(). A device of this machine passes.
void requireAcceptable(const std::string& device, const Settings& settings);

/// Has each executor collect(). This does nothing in a read-only workspace.
void collectJobs(history::Workspace& workspace);

/// The job that has the run now, if there is one.
std::optional<JobStanding> jobOf(history::Catalog& catalog, const RunId& run);

/// Whether the run's job cannot be reached, so that waiting for it has no point.
bool isUnreachable(history::Catalog& catalog, const RunId& run);

/// Frees the run of a job that is lost for good. What the job has not delivered stays where it is.
void abandonJob(history::Workspace& workspace, const RunId& run);

/// Calls collectJobs() on a thread of its own, for as long as it lives.
class JobMonitor {
public:
    explicit JobMonitor(const history::Workspace& workspace);

private:
    std::jthread thread_;
};

} // namespace espalier::executors
