#pragma once

#include "app/desktop/backend/run_index.h"

namespace espalier {

/// The columns that choose themselves: the settings that differ, between the score and the sizes.
std::vector<std::string> usualColumns(study::Runs runs, const study::Variation& variation);

/// Lays out the runs, which are in order. If `colouring` has groups, each gets a heading. Otherwise each
/// sweep gets one, unless the table is that sweep's own.
RunTable layOutTable(std::span<const RunIndex::Slot* const> runs, std::vector<std::string> columns,
                     const Colouring& colouring, const Focus& focus);

} // namespace espalier
