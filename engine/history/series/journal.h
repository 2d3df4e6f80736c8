#pragma once

#include "engine/history/db/catalog.h"
#include "engine/history/db/records.h"

// A segment's journal is a second copy of its record and its metrics, outside the catalog, from which
// recovery takes them. A journal is not flushed, and one that cannot be written fails nothing. `root` is the
// workspace's folder.
namespace espalier::history {

/// Appends what the journals of this segment and its ancestors lack. Call it in the transaction that adds a
/// checkpoint.
void journalLineage(Catalog& catalog, const Path& root, const SegmentId& segment);

/// Does that for all segments, in transactions of its own.
void journalEverything(Catalog& catalog, const Path& root);

void removeJournal(const Path& root, const SegmentId& segment);

/// Adds the segments and the points that the journals have and the catalog lacks.
void replayJournals(Catalog& catalog, const Path& root);

} // namespace espalier::history
