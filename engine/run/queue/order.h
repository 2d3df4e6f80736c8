#pragma once

#include "engine/history/db/records.h"
#include "engine/history/db/workspace.h"
#include "engine/run/queue/ledger.h"

// Looking at the machine's queue and changing its order, from any process.
namespace espalier::run {

/// Each waiting run's position in the queue, counted from 1 over all workspaces, by its head segment.
std::map<SegmentId, std::int64_t> positionsIn(const Ledger& ledger);

struct QueuedRun {
    history::Run run;
    std::optional<std::int64_t> position; ///< Nothing if the run trains, or waits on another machine.
};

/// The workspace's runs that train, and then those that wait, in their order.
std::vector<QueuedRun> listQueue(history::Workspace& workspace);

/// The run's position; nothing if it does not wait in this machine's queue.
std::optional<std::int64_t> positionOf(const history::Run& run);

/// Moves the waiting run with this head segment. `name` is for the refusal if that run does not wait.
void moveInQueue(const SegmentId& head, const std::string& name, std::int64_t position);

/// Puts a waiting run first, and has as many runs saved and queued behind it as it needs. Returns once it
/// trains, with a sentence that says who has given way. Fails if the runs in its way would not resume
/// exactly.
std::string runNow(const SegmentId& head, const std::string& name, const std::function<bool()>& cancelled);

} // namespace espalier::run
