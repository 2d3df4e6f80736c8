#pragma once

#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/checkpoints/retainer.h"
#include "engine/history/series/artifacts.h"
#include "engine/history/series/output.h"
#include "engine/history/series/timings.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace espalier::run {

/// A run's second thread, which does all of its writing: it commits metrics ten times a second,
/// stores snapshots, prunes, and fetches what other processes ask of the run.
///
/// The training thread calls it. If writing fails, the next call throws the cause.
class Writer {
public:
    /// `previous` is the manifest of the checkpoint that the run starts from.
    /// The first thing it does is to ready `snapshotBytes` of memory for the first snapshot.
    Writer(const history::Workspace& workspace, const history::Run& run, store::Manifest previous,
           std::int64_t snapshotBytes);
    Writer(Writer&&) = delete;
    ~Writer();

    /// What has been asked of the run since the last exchange.
    struct Requests {
        bool stop = false;
        bool save = false;
        bool copyEverything = false; ///< The previous checkpoint is damaged, so nothing may build on it.
        std::optional<Settings> settings;
    };

    /// Never waits for the disk.
    Requests exchange(const history::Progress& progress, const history::Timings& timings,
                      std::vector<history::KeyedPoint> points, std::vector<history::Artifact> artifacts);

    void print(std::string_view output);

    /// Whether a stop was requested. It serves a trainer that waits in mid-iteration, between exchanges.
    bool stopRequested();

    /// Readies this much memory for the next snapshot, in the background.
    void prepare(std::int64_t snapshotBytes);

    /// Gives the segment's record as it is now, for the labels of the next checkpoints.
    void setSegment(history::Segment segment);

    /// Waits until the previous snapshot is stored, and lends its memory for the next.
    store::Snapshot& awaitSnapshot();

    /// Waits in the same way, and tells whether a new checkpoint with this score would be among the run's
    /// best.
    bool wouldRank(history::Catalog& catalog, const history::Run& run, double score);

    /// Stores that snapshot in the background, with the progress and the metrics exchanged so far.
    /// With `finished`, the same commit records that the run has finished, with that note.
    void save(std::optional<std::string> finished = {});

    /// Waits until everything is committed.
    void finish();

private:
    struct Batch {
        history::Progress progress;
        std::vector<history::KeyedPoint> points;
        std::vector<history::Artifact> artifacts = {};
        std::vector<history::OutputPiece> output = {};
        history::Timings timings = {};
        std::optional<std::string> finished = {};
    };

    Batch takePending();
    void work();
    void commit(const Batch& batch);
    void store(const Batch& batch);
    void reclaim(bool now);
    void fetchRequests();
    void close();
    void rethrowFailure() const;

    // Only the writer's thread uses these members. It has the snapshot and the retainer while toPrepare_ or
    // saving_ is set.
    history::Workspace workspace_;
    history::Run run_;
    store::Manifest previous_;
    CheckpointId previousId_;
    std::optional<std::string> asked_; ///< What requestsOf() gave last.
    history::Progress rateFrom_;
    double stepsPerSecond_ = 0;
    bool rateSettled_ = false;
    bool owesReclaim_ = false;
    std::chrono::steady_clock::time_point reclaimedAt_;
    std::chrono::steady_clock::time_point verifiedAt_ = std::chrono::steady_clock::now();
    store::Snapshot snapshot_;
    history::Retainer retainer_;

    std::mutex mutex_;
    std::condition_variable changed_;
    Batch pending_;
    history::OutputBuffer output_;
    std::optional<Batch> saving_;
    Requests requests_;
    std::exception_ptr failure_;
    std::optional<std::int64_t> toPrepare_;
    std::optional<history::Segment> segment_;
    bool closing_ = false;

    std::thread thread_;
};

} // namespace espalier::run
