#pragma once

#include "engine/history/db/records.h"
#include "engine/history/db/workspace.h"

namespace espalier::sync {

struct SyncOptions {
    bool resultsOnly = false; ///< Copies no checkpoint data.
    bool undelete = false;    ///< Also copies what the target has deleted or pruned.
    std::function<bool()> cancelled = [] { return false; };

    /// Reports progress, in bytes of the checkpoints' state.
    std::function<void(std::int64_t done, std::int64_t total)> progress = [](std::int64_t, std::int64_t) {};
};

struct SyncReport {
    std::int64_t added = 0; ///< The runs added, new branches included.
    std::int64_t advanced = 0;
    std::int64_t sweeps = 0;
    std::int64_t points = 0;
    std::int64_t checkpoints = 0; ///< The checkpoints copied with their data.
    std::int64_t bytes = 0;       ///< The size of the chunks that the target lacked, before compression.
    std::int64_t other = 0;       ///< Pictures, pieces of output, checkpoints' records, pins and annotations.
    std::int64_t leftOut = 0;     ///< Runs that the target has deleted.
    std::vector<std::string> notices;
    std::vector<std::string> problems; ///< Damage in the source. All else was copied.

    [[nodiscard]] bool copiedNothing() const {
        return added + advanced + sweeps + points + checkpoints + other == 0;
    }
    [[nodiscard]] std::string summary() const;
};

/// Refuses a workspace that does not exist.
void requireSource(const history::Workspace& source);

/// Opens the target workspace, and makes it if there is none. Refuses a folder that cannot be the target.
history::Workspace openSyncTarget(const history::Workspace& source, const Path& folder);

/// Gives `target` what it lacks of `source`, and takes nothing from it. Both may be in use meanwhile. It
/// copies the metrics first, then all runs and sweeps in one transaction, then each checkpoint's data in a
/// transaction of its own.
SyncReport sync(history::Workspace& source, history::Workspace& target, const SyncOptions& options = {});

// The same in steps, for a target on another machine.

/// Copies the source's catalog into `folder`, with no run active. The result keeps the last checkpoints of
/// the runs that train from being pruned.
[[nodiscard]] std::shared_ptr<void> copyCatalog(history::Workspace& source, const Path& folder,
                                                const SyncOptions& options, SyncReport& report);

/// Copies all but the checkpoints' data. Returns the checkpoints whose data the target should get.
std::vector<history::Checkpoint> syncRecords(history::Workspace& source, history::Workspace& target,
                                             const SyncOptions& options, SyncReport& report);

/// Calls `copy` for each of these checkpoints, and reports the progress.
void forEachWanted(std::vector<history::Checkpoint> wanted, const SyncOptions& options,
                   const std::function<void(const history::Checkpoint&)>& copy);

/// Completes the record of a checkpoint whose data has come. Call it in the transaction that lists that data.
void acceptData(history::Workspace& target, history::Checkpoint& record);

} // namespace espalier::sync
