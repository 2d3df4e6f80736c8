#pragma once

#include "engine/executors/api/job_records.h"
#include "engine/store/files.h"

// All that a job and its workspace tell one another. docs/format.md has the layout.
namespace espalier::slurm {

using executors::JobSpec;
using executors::JobUpdate;
using executors::Requests;

/// A job's folder on the shared disk. Failures are thrown, and an incomplete file is a Fault::Damage.
class JobFolder {
public:
    JobFolder(store::Files& files, Path path) : files_(files), path_(std::move(path)) {}

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] Path chunkStore() const { return path_ / "checkpoints"; }

    /// Creates the folder and the batch script, which is the same for all jobs.
    void make() const;

    void writeSpec(const JobSpec& spec) const;
    [[nodiscard]] JobSpec readSpec() const;

    /// Fails if the folder cannot be reached. Call it before trusting that there is no update, because an
    /// empty mount point has none either.
    void requireReachable() const;

    /// Updates are numbered from 0, through all of the job's attempts. An existing update is not replaced.
    void writeUpdate(std::int64_t number, const JobUpdate& update) const;
    [[nodiscard]] std::optional<JobUpdate> readUpdate(std::int64_t number) const;

    void writeRequests(const Requests& requests) const;
    [[nodiscard]] std::optional<Requests> readRequests() const;

    /// The last lines that the job and Slurm have printed.
    [[nodiscard]] std::string endOfLog() const;

    /// Whether another machine's files may take a while to show here.
    [[nodiscard]] bool lags() const;

private:
    void write(const Path& name, std::string_view contents, bool replace) const;
    [[nodiscard]] std::optional<std::string> read(const Path& name) const;

    store::Files& files_;
    Path path_;
};

} // namespace espalier::slurm
