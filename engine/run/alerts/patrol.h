#pragma once

#include "engine/history/db/workspace.h"

#include <functional>
#include <thread>

namespace espalier::run {

/// A thread that keeps a Watchdog for each run that trains, for as long as this object lives.
class Patrol {
public:
    /// `workspace` must outlive the patrol. `training` is called on the patrol's thread.
    Patrol(const history::Workspace& workspace, std::function<std::vector<RunId>()> training);

private:
    std::jthread thread_;
};

} // namespace espalier::run
