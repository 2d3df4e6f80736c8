#pragma once

#include "engine/history/workspace.h"

namespace espalier {

enum class Reclaim : std::uint8_t {
    Quick,    ///< Removes unused packs, and rewrites those of which a quarter is unused.
    Thorough, ///< Rewrites any pack with an unused chunk, and removes what dead processes left.
};

/// Returns to the disk what no checkpoint needs. Safe while other processes save and read.
void reclaimSpace(Workspace& workspace, Reclaim effort);

/// Removes the holds of dead processes, and the packs that they never listed.
void removeLeftovers(Workspace& workspace);

/// The size of the packs and the catalog.
std::int64_t workspaceBytes(Catalog& catalog);

} // namespace espalier
