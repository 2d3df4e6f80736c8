#pragma once

#include "engine/store/files.h"
#include "engine/sync/segment_delta.h"

// All that a job and its workspace tell one another. docs/format.md has the layout.
namespace espalier::slurm {

/// What has happened to a job's run since the previous update.
struct JobUpdate {
    std::vector<sync::SegmentFacts> segments;
    std::vector<sync::SegmentDelta> deltas;
    std::vector<history::Checkpoint> records;
    std::vector<CheckpointId> kept; ///< All of the job's checkpoints whose data is in the job chunk store.

    SegmentId head; ///< The run's head segment. Empty if this update does not move the run.
    history::Progress progress;
    double stepsPerSecond = 0;

    /// Queued means saved and about to be requeued. Any state but Queued and Running ends the job.
    history::RunState state = history::RunState::Running;
    std::string note;

    [[nodiscard]] bool last() const {
        return state != history::RunState::Queued && state != history::RunState::Running;
    }
};

/// Stores an update's records, without checkpoint data, and moves the run's head and progress. The run's
/// state stays as it is.
void storeUpdate(history::Catalog& catalog, const RunId& run, const JobUpdate& update);

/// What a job is to train.
struct JobSpec {
    RunId run;
    std::string name;
    std::string trainer;
    std::string recipe;
    std::optional<std::int64_t> until;
    bool wantsGpu = false;

    /// The head of `inputs` is the segment that stands in until the job begins. Its records are the
    /// checkpoints that the job starts from or refers to.
    JobUpdate inputs;
};

struct Requests {
    bool stop = false;
    std::int64_t saves = 0;
    Settings settings;

    [[nodiscard]] std::string encode() const;
};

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
