#pragma once

#include "engine/run/plan/launch.h"

namespace espalier::run {

/// Opens the launch's segment as queued, in the name of the workspace's owner, who must then train it or pass
/// it on. Adds to the launch's notices. `newRun` is the id for a start or a fork.
history::Run openLaunch(history::Workspace& workspace, Launch& launch, const RunId& newRun = newId());

/// The step at which the segment was asked to stop.
std::optional<std::int64_t> goalOf(history::Catalog& catalog, const SegmentId& segment);

/// Records that the segment or sweep `id` has stopped by no wish of the user's, and so counts as interrupted.
void noteCutShort(history::Catalog& catalog, const Id& id);
bool wasCutShort(history::Catalog& catalog, const Id& id);

/// Calls noteCutShort() if a shutdown is what has just stopped `id`.
void noteIfCutShort(history::Workspace& workspace, const Id& id);

} // namespace espalier::run
