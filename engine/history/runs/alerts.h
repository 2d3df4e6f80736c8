#pragma once

#include "engine/history/db/records.h"
#include "engine/history/db/workspace.h"

namespace espalier::history {

/// diverged, stalled or disk.
std::string_view alertName(Alert::Kind kind);

/// Records whether an alert of this kind holds for the run's head now, and writes only a change. Returns true
/// the first time that the segment has such an alert.
bool noteAlert(Workspace& workspace, const Run& run, Alert::Kind kind, const std::optional<Alert>& alert);

} // namespace espalier::history
