#pragma once

#include "engine/executors/api/job_records.h"
#include "engine/executors/ssh/wire.h"
#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/sync/sync.h"

// What the two ends of a link say. Any call can be repeated after a lost connection.
namespace espalier::ssh {

/// Two programs talk only if this text is the same for both. It can be a file's name.
std::string identity();

/// Tells this workspace from any copy of its folder, and stays the same when the folder is moved on its disk.
/// Only the sender of a job or a checkpoint can have the other machine delete it.
std::string senderOf(const history::Workspace& workspace);

/// The workspace in which the other machine keeps the jobs, within the address's folder.
inline constexpr const char* jobsName = "jobs";

/// The agent's first line, after whatever the login has printed.
inline constexpr std::string_view agentGreeting = "ESPALIER-AGENT";

/// The first byte of a request. docs/architecture.md describes the calls.
enum class Call : std::uint8_t {
    Devices,
    Accept,
    Put,
    Get,
    Source,
    Submit,
    Poll,
    Release,
    Pruned,
    Stage,
    Merge,
    PutSynced
};

/// A staged catalog is compared and sent in blocks of this size.
inline constexpr std::int64_t catalogBlock = 64 << 10;

/// The hash of each such block of a file. A file that is not there has none.
std::vector<Hash> blockHashes(const Path& file);

/// What the workspace knows of a job, so that the answer can leave that out.
struct Inquiry {
    Id job;
    SegmentId standIn;
    SegmentId head;
    Hash provenance;          ///< Of the head's record of its source.
    std::int64_t records = 0; ///< As in the last news.
    std::map<SegmentId, sync::SyncCursor> cursors;
    std::string requests;   ///< Encoded; empty if nothing new is asked.
    std::int64_t saves = 0; ///< How many saves had been asked for before.
};

struct JobNews {
    std::string trouble; ///< Why there is no news.
    executors::JobUpdate update;
    bool partial = false;      ///< The update has reached its size limit, so the job must be asked again.
    std::int64_t position = 0; ///< In that machine's queue, or 0.
    std::string job;           ///< Names the Slurm job that has the run there, if one does.
    std::int64_t records = 0;  ///< That catalog's number of the job's newest checkpoint that has been told.
    bool cutShort = false;     ///< The job was ended by a shutdown or a kill, and by no wish of the user's.
};

void put(ByteWriter& out, const Inquiry& inquiry);
Inquiry takeInquiry(ByteReader& in);
void put(ByteWriter& out, const JobNews& news);
JobNews takeNews(ByteReader& in);
void put(ByteWriter& out, const sync::SyncReport& report);
sync::SyncReport takeReport(ByteReader& in);

void putTexts(ByteWriter& out, const std::vector<std::string>& texts);
std::vector<std::string> takeTexts(ByteReader& in);

/// Sends the manifest, and then the blocks that the other end says it lacks. Returns their size.
std::int64_t sendCheckpoint(
    Wire& wire, history::CheckpointReader& reader,
    const std::function<bool()>& cancelled = [] { return false; });

/// The other half of sendCheckpoint(). The data must match the record's hashes. `alongside` runs in the
/// transaction that lists the data, and may still complete the record.
void receiveCheckpoint(Wire& wire, history::Workspace& workspace, history::Checkpoint record,
                       const std::function<void(history::Checkpoint&)>& alongside);

} // namespace espalier::ssh
