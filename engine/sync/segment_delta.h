#pragma once

#include "engine/history/series/artifacts.h"
#include "engine/history/series/output.h"
#include "engine/history/series/timings.h"

// A segment's records on their way from one catalog to another. All of them only grow, so whatever is
// stored twice, or late, does no harm.
namespace espalier::sync {

/// A segment, and the small records that belong to it.
struct SegmentFacts {
    history::Segment segment;
    std::string provenance; ///< As encoded; empty if it has none.
    history::Timings timings = {};
    std::optional<history::Failure> failure;
};

SegmentFacts readFacts(history::Catalog& catalog, const history::Segment& segment);

/// Stores the facts. A script's source that arrives this way is marked as not trusted.
void storeFacts(history::Catalog& catalog, const SegmentFacts& facts);

/// How much of a segment's points, pictures and output the receiver has.
struct SyncCursor {
    std::map<std::string, std::int64_t> points; ///< The last step of each key.
    std::map<std::string, std::int64_t> artifacts;
    std::int64_t output = 0;
};

SyncCursor cursorOf(history::Catalog& catalog, const SegmentId& segment);

struct SegmentDelta {
    SegmentId segment;
    std::vector<history::KeyedPoint> points;
    std::vector<history::Artifact> artifacts;
    std::vector<history::OutputPiece> output;
    bool partial = false; ///< The delta has reached its size limit, so more may follow.

    [[nodiscard]] bool empty() const { return points.empty() && artifacts.empty() && output.empty(); }
};

/// Reads a few megabytes at most of the segment's records, from `cursor` up to `endStep`, and moves the
/// cursor past them.
SegmentDelta readDelta(history::Catalog& catalog, const SegmentId& segment, std::int64_t endStep,
                       SyncCursor& cursor);
void storeDelta(history::Catalog& catalog, const SegmentDelta& delta);

} // namespace espalier::sync
