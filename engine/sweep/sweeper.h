#pragma once

#include "engine/run/queue/queue.h"
#include "engine/sweep/records.h"

namespace espalier::sweep {

/// Checks all that can be known beforehand, fills in the defaults, and opens nothing. The options' changes
/// and device hold for every run.
SweepDefinition planSweep(const run::Registry& registry, SweepDefinition definition,
                          const run::LaunchOptions& options);

/// Records a planned sweep with its first members. If `name` is empty, one is made from the recipe's.
Sweep openSweep(history::Workspace& workspace, const SweepDefinition& planned, const std::string& name);

/// Refuses what would fail a resume at once, and gets the consent that a sweep from another workspace needs.
/// Returns why its code or data would not go on exactly; empty if they would.
std::string prepareToResume(history::Workspace& workspace, const run::Registry& registry, const Sweep& sweep,
                            run::LaunchOptions options);

struct SweepWatcher {
    std::function<bool()> stopping = [] { return false; };
    std::function<void(const Sweep&)> generationBegins = [](const Sweep&) {};

    /// Told once of each reason why runs take a slower device or path. The sweep's note has the newest.
    std::function<void(const std::string&)> slowedDown = [](const std::string&) {};
};

/// Trains the sweep through `queue` from where it left off, until it finishes, fails or is stopped.
Sweep runSweep(history::Workspace& workspace, const run::Registry& registry, run::Queue& queue,
               const std::string& name, const SweepWatcher& watcher);

} // namespace espalier::sweep
