#pragma once

#include "engine/run/api/trainer.h"
#include "engine/run/loop/loop.h"
#include "engine/sync/segment_delta.h"

#include <algorithm>

// What a job and its workspace tell one another, whichever way it travels.
namespace espalier::executors {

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

/// Gives a segment that a job has opened the goal of its stand-in, and the failure that the stand-in resumed.
void inheritFromStandIn(history::Catalog& catalog, const history::Segment& own, const SegmentId& standIn);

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
    static Requests decode(std::string_view text);
};

/// The checkpoints that a job needs: the segment's start, and those that its settings name, such as initial
/// weights, an opponent or data.
std::vector<history::Checkpoint> inputsOf(history::Catalog& catalog, const history::Segment& segment);

/// The spec of a job for a run that has just been opened.
JobSpec specFor(history::Catalog& catalog, const history::Run& run);

/// Carries out the requests in the job's own workspace, apart from the stop. `saves` counts those already
/// made.
void applyRequests(history::Workspace& workspace, const run::Registry& registry, const RunId& id,
                   const Requests& requests, std::int64_t saves);

/// Records the end of a job. A run that was stopped or interrupted falls back to its last checkpoint.
void closeJob(history::Workspace& workspace, const Id& job, const RunId& id, const run::Outcome& outcome);

/// Makes a file in the workspace, whose lock admits one collector at a time.
Path turnFile(const history::Workspace& workspace, const char* name);

// The encodings. Anything malformed is a Fault::Damage.
void putRecord(ByteWriter& out, const history::Checkpoint& record);
history::Checkpoint takeRecord(ByteReader& in);
void put(ByteWriter& out, const sync::SegmentFacts& facts);
sync::SegmentFacts takeFacts(ByteReader& in);
void put(ByteWriter& out, const JobUpdate& update);
JobUpdate takeUpdate(ByteReader& in);
void put(ByteWriter& out, const JobSpec& spec);
JobSpec takeSpec(ByteReader& in);

std::string takeString(ByteReader& in);

template <class Items, class Put>
void putAll(ByteWriter& out, const Items& items, Put putOne) {
    out.put(static_cast<std::uint32_t>(items.size()));
    std::ranges::for_each(items, putOne);
}

template <class Take>
auto takeAll(ByteReader& in, Take takeOne) {
    std::vector<decltype(takeOne())> items;
    for (auto count = in.take<std::uint32_t>(); count > 0; --count) {
        items.push_back(takeOne());
    }
    return items;
}

} // namespace espalier::executors
