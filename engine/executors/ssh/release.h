#pragma once

#include "engine/executors/ssh/address.h"
#include "engine/history/db/workspace.h"

// Having other machines delete what has been pruned or deleted here: checkpoints, and the folders of scripts.
namespace espalier::ssh {

/// Whether there is any such thing for which it is time to ask.
bool hasUnwanted(history::Catalog& catalog);

/// Asks each machine in turn. What stays there is asked for again later.
void releaseUnwanted(history::Workspace& workspace, bool jobsAreOpen);

/// For when a job there has ended, and so no longer keeps the checkpoint that it began from.
void releaseSoon(history::Catalog& catalog, const Address& address);

} // namespace espalier::ssh
