#pragma once

#include "app/desktop/backend/run_index.h"

namespace espalier {

/// Places the runs in the sweep's space or, without a sweep, in that of the settings among `columns`. The
/// lines have no colours yet.
StudyView layOutStudy(std::vector<const RunIndex::Slot*> runs, const sweep::Sweep* sweep,
                      const std::vector<std::string>& columns);

} // namespace espalier
