#pragma once

#include "engine/executors/ssh/address.h"
#include "engine/executors/ssh/protocol.h"

namespace espalier::service {

/// The jobs that other machines have sent here, over SSH.
///
/// Each is a run of its own in one workspace, with the job's id, and trains in a background process or as a
/// Slurm job. Its retention touches only its own checkpoints. Those that remain, and those that were sent
/// here, stay until their sender releases them. A run's project names that sender.
class HostedJobs {
public:
    explicit HostedJobs(Path folder) : folder_(std::move(folder)) {}

    /// Makes the workspace if there is none.
    history::Workspace& workspace();

    void requireAcceptable(const ssh::Address& address, const Settings& settings);

    [[nodiscard]] bool has(const CheckpointId& checkpoint);

    /// Adds the run that owns a checkpoint which was sent here, and returns its id.
    RunId openLender(const std::string& sender, const history::Checkpoint& checkpoint,
                     const sync::SegmentFacts& facts);

    /// Plans and queues the job, unless that has been done. Returns what the user should know of the plan.
    /// `source` names the copy of its script, if it has one.
    std::vector<std::string> submit(const std::string& sender, const Id& job, const ssh::Address& address,
                                    const std::string& source, executors::JobSpec spec);

    /// Collects what Slurm's jobs have published, and reads the queue. Call it before a round of news().
    void refresh();

    /// Passes the inquiry's requests on, and tells what the inquirer lacks.
    ssh::JobNews news(const ssh::Inquiry& inquiry);

    /// Deletes these checkpoints, and the folders of these runs, if they are the sender's. Returns all of the
    /// ids but those that are still in use.
    std::vector<std::string> release(const std::string& sender, const std::vector<std::string>& ids);

    /// Those of the checkpoints that are known to have been pruned. A disk that is not mounted has none.
    std::vector<std::string> pruned(std::vector<std::string> checkpoints);

private:
    [[nodiscard]] bool exists() const;
    [[nodiscard]] std::string deviceOf(const ssh::Address& address) const;
    std::vector<std::string> adapt(Settings& settings, const ssh::Address& address,
                                   const std::string& source);
    void gather(const history::Run& run, ssh::Inquiry inquiry, ssh::JobNews& news);

    Path folder_;
    std::optional<history::Workspace> workspace_;
    std::map<SegmentId, std::int64_t> positions_;
};

} // namespace espalier::service
