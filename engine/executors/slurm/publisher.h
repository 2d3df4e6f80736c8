#pragma once

#include "engine/executors/slurm/job_chunk_store.h"
#include "engine/executors/slurm/job_folder.h"

namespace espalier::slurm {

/// Writes what a job's private workspace has gained to the job's folder, as job updates. A call that fails
/// loses nothing: the next call publishes all that it would have.
class Publisher {
public:
    /// All that the workspace holds now counts as published, by the updates before `number`.
    Publisher(history::Workspace& workspace, const JobFolder& folder, const JobSpec& spec,
              std::int64_t number);

    /// A finished run is published as finished, whatever `state` is. Running is published only with news.
    void publish(history::RunState state, const std::string& note = {});

    [[nodiscard]] bool toldTheEnd() const { return ended_; }

private:
    struct Told {
        std::map<SegmentId, sync::SyncCursor> cursors; ///< By segment.
        std::set<CheckpointId> records;
        std::vector<CheckpointId> kept;
        SegmentId head;
        history::Progress progress;
    };

    JobUpdate gather(Told& told, std::vector<history::Checkpoint>& kept, bool& partial);
    bool storeChunks(const std::vector<history::Checkpoint>& kept);
    void send(const JobUpdate& update, Told told);

    history::Workspace& workspace_;
    const JobFolder& folder_;
    const JobSpec& spec_;
    JobChunkStore chunkStore_;
    std::int64_t number_;
    Told told_;
    std::optional<std::pair<JobUpdate, Told>> doubtful_; ///< A failed write that may have arrived.
    bool ended_ = false;
};

} // namespace espalier::slurm
