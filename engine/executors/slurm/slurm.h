#pragma once

#include "engine/core/id.h"
#include "engine/executors/slurm/place.h"

// Slurm's own programs. They are run with a list of words, never through a shell.
namespace espalier::slurm {

struct Status {
    std::string state; ///< The job's state as Slurm names it. Empty if Slurm has forgotten the job.
    std::string reason;
    std::string nodes;
    std::string exit = {}; ///< STATUS:SIGNAL
    bool neverRan = false;
    bool preempted = false;

    [[nodiscard]] bool ended() const;

    /// Whether the job will not start until somebody releases it.
    [[nodiscard]] bool held() const;
};

struct Submitted {
    /// The job's number, followed by a semicolon and its cluster if sbatch names one. The other functions
    /// take that.
    std::string number;
    bool withoutGres = false; ///< The cluster does not count GPUs, so none could be asked for.
};

/// Submits a job in the held state. A refusal is thrown with Slurm's own words.
Submitted submit(const SlurmPlace& place, const Path& folder, const std::string& name,
                 const Settings& settings);

/// A job's number without its cluster.
std::string bareNumber(const std::string& number);

/// Refuses as submit() would, and submits nothing.
void test(const SlurmPlace& place, const Settings& settings);

void release(const std::string& number);
void requeue(const std::string& number);

enum class Which : bool { IfWaiting, Anyway };
void cancel(const std::string& number, Which which);

/// This user's jobs that have not ended, by the names of their folders, in one request.
std::map<std::string, Status> listJobs();

/// Asks Slurm about one job. Job numbers are reused, so a job in another folder counts as forgotten.
Status statusOf(const std::string& number, const Path& folder);

} // namespace espalier::slurm
