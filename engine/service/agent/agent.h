#pragma once

#include "engine/core/path.h"

namespace espalier::service {

/// Answers the calls of ssh/protocol.h on standard input and output, until the input ends. In `folder`, jobs
/// have the workspace "jobs", catalogs are staged in "incoming", and the folder itself is the target of a
/// sync.
void serveAsAgent(const Path& folder);

} // namespace espalier::service
