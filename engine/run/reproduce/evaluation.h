#pragma once

#include "engine/history/db/workspace.h"
#include "engine/run/plan/launch.h"

namespace espalier::run {

struct Spread {
    double mean = 0;
    double deviation = 0; ///< The sample's standard deviation; 0 for a single value.
    double min = 0;
    double max = 0;
    std::int64_t count = 0;
};

/// Evaluates a checkpoint of `run` on the calling thread. With the run's own count of episodes it repeats the
/// evaluation that training made at that step. The changes may set eval.episodes. If the result may differ
/// from that evaluation, `notice` gets the reason.
std::map<std::string, Spread> evaluateCheckpoint(history::Workspace& workspace, const Registry& registry,
                                                 const history::Run& run,
                                                 const history::Checkpoint& checkpoint,
                                                 const LaunchOptions& options, std::string* notice = nullptr);

/// Plays an episode from a checkpoint on the calling thread. It uses the CPU, so it slows no run on a GPU.
Episode playCheckpoint(history::Workspace& workspace, const Registry& registry, const RunId& run,
                       const CheckpointId& checkpoint, const Viewing& viewing);

} // namespace espalier::run
