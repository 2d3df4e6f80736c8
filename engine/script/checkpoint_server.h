#pragma once

#include "engine/history/runs/references.h"

#include <istream>

namespace espalier::script {

/// Answers espalier.load(). Writes one line of JSON that lists the checkpoint's parts, and then the bytes of
/// each part whose number comes in `requests`. The checkpoint cannot be pruned until the requests have ended.
void serveCheckpoint(history::Workspace& workspace, const history::Reference& reference,
                     std::istream& requests, const std::function<void(std::string_view)>& write);

} // namespace espalier::script
