#pragma once

#include "engine/history/checkpoints/checkpoints.h"

// A checkpoint that was saved on another machine is listed like any other, and its data stays there until it
// is read. A *machine* is a host with a folder, and a *place* is the whole device that reaches it.
namespace espalier::history {

/// Lists a checkpoint as stored, of which the catalog has had only the record, because `job` has it there.
void listRemoteCheckpoint(Catalog& catalog, const CheckpointId& checkpoint, const std::string& machine,
                          const std::string& place, const Id& job);

/// Notes that a checkpoint of this workspace has been copied there. With a run's id, it notes that the run's
/// script has its folder there.
void noteRemoteCopy(Catalog& catalog, const Id& id, const std::string& machine, const std::string& place);

/// Notes that the machine no longer has the checkpoint. If its data was only there, it is pruned.
void dropRemoteCopy(Catalog& catalog, const CheckpointId& checkpoint, const std::string& machine);

/// The place that has the checkpoint's data, if that data is not here. Otherwise empty.
std::string awayAt(Catalog& catalog, const CheckpointId& checkpoint);

bool wasSavedOn(Catalog& catalog, const CheckpointId& checkpoint, const std::string& machine);

/// The place that saved the checkpoint, or else that of the run's last job over SSH. Empty if there is
/// neither.
std::string lastPlaceOf(Catalog& catalog, const RunId& run, const CheckpointId& checkpoint);

/// Copies the data of a checkpoint that is away into the workspace. Does nothing for any other.
void bringHere(Workspace& workspace, const CheckpointId& checkpoint);

/// This layer knows no way to another machine, so a program gives it one as it starts.
using Fetcher = void (*)(Workspace& workspace, const Checkpoint& checkpoint, const std::string& place);
void setFetcher(Fetcher fetch);

} // namespace espalier::history
