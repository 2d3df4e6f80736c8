#pragma once

#include "engine/history/db/records.h"
#include "engine/history/db/workspace.h"

// The runs and segments in the catalog.
namespace espalier::history {

/// Returns the runs oldest first, without deleted ones. A run whose owner died reads as interrupted, at the
/// step it would resume from.
std::vector<Run> listRuns(Workspace& workspace);

/// Runs are numbered from 1 in the order of their making.
std::int64_t newestRunNumber(Catalog& catalog);

/// Lists the runs numbered from `first` to `last`, several times as fast as listRuns(). They have no
/// fingerprint, and of the head's settings only steps, checkpoint.best_metric and checkpoint.best_mode.
std::vector<Run> listBriefly(Workspace& workspace, std::int64_t first, std::int64_t last);

/// Finds a run by its id, even a deleted one.
std::optional<Run> findRun(Workspace& workspace, const RunId& id);
std::optional<Run> findRunNamed(Workspace& workspace, std::string_view name);

/// Refuses a run that is unknown or deleted.
Run readRun(Workspace& workspace, const RunId& id);

/// A text that changes whenever something is asked of the run, or its settings change.
std::string requestsOf(Catalog& catalog, const RunId& id);

struct RunChange {
    std::int64_t revision = 0;
    RunId run;
    bool checkpoints = false; ///< True if the run's checkpoints changed, false if the run itself did.
};

/// The newest change of each kind to each run, by any process, after `revision`. Oldest first.
std::vector<RunChange> changesAfter(Catalog& catalog, std::int64_t revision);

std::optional<Failure> failureBefore(Catalog& catalog, const SegmentId& segment);

std::optional<Segment> findSegment(Catalog& catalog, const SegmentId& id);

/// Does nothing if the segment is there already.
void insertSegment(Catalog& catalog, const Segment& segment);

/// Adds a reason why the segment is inexact, for reasons that show only once its state is loaded.
void markInexact(Catalog& catalog, const SegmentId& segment, const std::string& reason);

/// Adds `run` and its head, unowned, with the next colour.
void insertRun(Catalog& catalog, const Run& run);

/// Gives an idle run the head, settings, state and progress of `run`. The segment must exist.
void moveRun(Catalog& catalog, const Run& run);

/// Refuses a name, of a run or of anything else, that is too long or unprintable. The error blames `field`.
void requireOneLine(const std::string& name, const std::string& field);

/// Refuses a name that is empty, too long, unprintable or in use.
void requireFreeName(Catalog& catalog, const std::string& name);

/// Returns `wanted`, or else the first of wanted-2, wanted-3, ... that is free.
std::string freeName(Catalog& catalog, const std::string& wanted);

/// Moves the run from queued to running, on the device that `run.head` names. Returns false if it was stopped
/// while it waited.
bool beginTraining(Workspace& workspace, const Run& run);

void recordProgress(Catalog& catalog, const RunId& run, const Progress& progress, double stepsPerSecond);

/// Records how the segment ended, and gives up ownership of the run. Does nothing if that is done already.
void endTraining(Workspace& workspace, const Run& run, RunState state, const std::string& note);

// Requests reach the process that trains the run through the catalog. Both refuse an idle run.
void requestStop(Workspace& workspace, const RunId& run);
void requestCheckpoint(Workspace& workspace, const RunId& run);

/// Changes settings that may change anytime. The caller has checked that all of `changes` are of that kind.
void storeWatchSettings(Workspace& workspace, const RunId& run, const Settings& changes);

} // namespace espalier::history
