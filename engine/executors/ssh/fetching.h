#pragma once

#include "engine/history/checkpoints/checkpoints.h"

namespace espalier::ssh {

/// A history::Fetcher.
void fetch(history::Workspace& workspace, const history::Checkpoint& checkpoint, const std::string& place);

} // namespace espalier::ssh
