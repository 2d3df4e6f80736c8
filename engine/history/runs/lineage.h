#pragma once

#include "engine/history/db/catalog.h"
#include "engine/history/db/records.h"

namespace espalier::history {

/// The part of a segment that is on a lineage: all of it up to `endStep`.
struct SegmentRange {
    Segment segment;
    std::int64_t endStep = 0;
};

/// A path of training from step 0, oldest segment range first. Steps strictly increase along it.
using Lineage = std::vector<SegmentRange>;

/// With `since`, the segments that end before that step are left out.
Lineage lineageTo(Catalog& catalog, const SegmentId& segment, std::int64_t step, std::int64_t since = 0);

inline Lineage lineageOf(Catalog& catalog, const Run& run, std::int64_t since = 0) {
    return lineageTo(catalog, run.head.id, run.progress.step, since);
}

/// Gives `visit` a lineage's ranges one by one, newest first, until it returns true. This is for searches
/// that usually end soon, and for long lineages: of each segment it reads only the id, the parent and the
/// first step.
void searchBack(Catalog& catalog, const SegmentId& segment, std::int64_t step,
                const std::function<bool(const Lineage& one)>& visit);

/// Returns the segment with which the lineage goes on from `step`, or the last segment if it ends there.
const Segment& segmentAfter(const Lineage& lineage, std::int64_t step);

bool isOn(const Lineage& lineage, const Checkpoint& checkpoint);

} // namespace espalier::history
