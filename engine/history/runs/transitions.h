#pragma once

#include "engine/history/db/catalog.h"
#include "engine/history/db/records.h"

// Only history writes the tables of runs, segments and checkpoints. These are the single changes that the
// executors, sweeps and sync need. Each is meant for a transaction that the caller has opened.
namespace espalier::history {

/// Gives a queued run to another owner. False if `from` no longer has the run in its queue.
bool transferQueuedRun(Catalog& catalog, const RunId& run, const Id& from, const Id& to);

/// Gives a run to an owner that is not a local process, such as a Slurm job.
void assignOwner(Catalog& catalog, const RunId& run, const Id& owner, const std::string& host);

/// Records what is known of a run that trains elsewhere, if `owner` still has it. Writes only a change.
void recordRemoteState(Catalog& catalog, const RunId& run, const Id& owner, RunState state,
                       const std::string& note, const std::string& host);

/// Records how a remote run ended and takes it from `owner`, if `owner` still has it.
void recordRemoteEnd(Catalog& catalog, const RunId& run, const Id& owner, RunState state,
                     const std::string& note);

void markInterrupted(Catalog& catalog, const RunId& run);

/// Asks for a checkpoint whatever the state of the run.
void addSaveRequest(Catalog& catalog, const RunId& run);

void setHead(Catalog& catalog, const RunId& run, const SegmentId& segment);

/// Names the checkpoint from which the run was forked.
void setOrigin(Catalog& catalog, const RunId& run, const CheckpointId& checkpoint);

/// Stops the run from keeping the checkpoint from which it was forked.
void releaseOrigin(Catalog& catalog, const RunId& run);

void setSideBranch(Catalog& catalog, const RunId& run, bool sideBranch);

/// Turns a run into a tombstone or back, and touches none of its records.
void setDeleted(Catalog& catalog, const RunId& run, bool deleted, const std::string& name);

/// Moves a segment that has not begun to another device with the same fingerprint.
void setDevice(Catalog& catalog, const SegmentId& segment, const std::string& device);

/// Gives a segment the values that its script has worked out as it began.
void reviseSettings(Catalog& catalog, const SegmentId& segment, const Settings& changes);

/// Replaces the reasons why the segment is inexact with another copy's, if that copy's text is longer.
void mergeInexact(Catalog& catalog, const SegmentId& segment, const std::string& reasons);

void transferCheckpoint(Catalog& catalog, const CheckpointId& checkpoint, const RunId& run);

/// Pins a checkpoint whose data may still be on its way.
void pinRecord(Catalog& catalog, const CheckpointId& checkpoint);

} // namespace espalier::history
