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

Lineage lineageTo(Catalog& catalog, const SegmentId& segment, std::int64_t step);

inline Lineage lineageOf(Catalog& catalog, const Run& run) {
    return lineageTo(catalog, run.head.id, run.progress.step);
}

/// Returns the segment with which the lineage goes on from `step`, or the last segment if it ends there.
const Segment& segmentAfter(const Lineage& lineage, std::int64_t step);

bool isOn(const Lineage& lineage, const Checkpoint& checkpoint);

} // namespace espalier::history
