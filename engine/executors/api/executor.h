#pragma once

#include "engine/run/plan/launch.h"

namespace espalier::executors {

struct JobStanding {
    std::string number;
    bool unreachable = false; ///< The job could not be reached. The run's note says why.
};

/// Carries out launches as jobs on other machines. A job does not need the process that submitted it.
///
/// There is no method to stop a job: history::requestStop() records the wish, and collect() passes it on.
class Executor {
public:
    virtual ~Executor() = default;

    /// The first word of the devices that this executor takes. It must be one of run::remoteDevices.
    [[nodiscard]] virtual std::string_view name() const = 0;

    /// Refuses a device to which no job could be submitted, and submits none.
    virtual void requireAcceptable(const std::string& device, const Settings& settings) const = 0;

    /// Opens the run in the name of a new job, and adds to the launch's notices. If it throws, nothing has
    /// changed. The run's head stands in for the segments that the job will open.
    virtual history::Run submit(history::Workspace& workspace, run::Launch& launch) const = 0;

    /// Takes in what the jobs have published, passes on what has been asked of their runs, and ends the runs
    /// whose jobs have ended. What cannot be reached becomes the run's note, and is tried again next time.
    virtual void collect(history::Workspace& workspace) const = 0;

    /// This executor's job that has the run now, if there is one.
    [[nodiscard]] virtual std::optional<JobStanding> jobOf(history::Catalog& catalog,
                                                           const RunId& run) const = 0;

    /// Frees the run of a job that is lost for good.
    virtual void abandon(history::Workspace& workspace, const RunId& run) const = 0;
};

} // namespace espalier::executors
