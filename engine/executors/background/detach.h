#pragma once

#include "engine/run/queue/queue.h"

// Giving work to a background process, which outlives the one that asked. See docs/background.md.
namespace espalier::background {

struct DetachedWork {
    std::vector<run::Launch> launches; ///< Planned, and not opened yet.
    std::vector<Id> sweeps = {};       ///< Sweeps that are not running.
    std::map<std::string, int> deviceSlots = {};
};

/// The espalier-cli beside the running program.
Path workerProgram();

/// Opens the launches, starts a background process unless a fitting one runs, and returns the runs once that
/// process has taken over. If it does not take over, the runs are left stopped, and this throws.
std::vector<history::Run> detach(history::Workspace& workspace, DetachedWork& work);

/// Saves and stops the runs in `queue` and this process's sweeps, and detaches them. Returns a sentence for
/// each run or sweep that has failed meanwhile, or stays stopped because it could not go on exactly.
std::vector<std::string> moveToBackground(history::Workspace& workspace, const run::Registry& registry,
                                          run::Queue& queue, const std::map<std::string, int>& deviceSlots);

} // namespace espalier::background
