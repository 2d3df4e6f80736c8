#pragma once

#include "engine/executors/ssh/address.h"
#include "engine/sync/sync.h"

namespace espalier::ssh {

/// As sync::sync(), to the workspace in the address's folder.
///
/// That machine keeps a copy of the source's catalog, of which only the changed blocks are sent. It merges
/// the records from that copy, and then asks for the checkpoints that it lacks.
sync::SyncReport syncTo(history::Workspace& source, const Address& address, const sync::SyncOptions& options);

} // namespace espalier::ssh
