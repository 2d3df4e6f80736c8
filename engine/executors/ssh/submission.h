#pragma once

#include "engine/executors/api/executor.h"
#include "engine/executors/ssh/address.h"

namespace espalier::ssh {

const executors::Executor& executor();

/// That machine's devices, the CPU first, with their names, models and memory.
std::vector<run::DeviceInfo> devicesOf(const Address& address);

/// The addresses of the folders in which the run's script keeps its files on other machines.
std::vector<std::string> foldersOf(history::Workspace& workspace, const RunId& run);

/// Gives the other machine the checkpoints that the segment needs, as far as it lacks them.
void sendInputs(history::Workspace& workspace, const Address& address, const history::Segment& segment);

/// Has the other machine queue a job whose run is open here, unless it has done so before. Returns its
/// notices. If it refuses, the run fails with the cause.
std::vector<std::string> handOver(history::Workspace& workspace, const Id& job, const history::Run& run);

} // namespace espalier::ssh
