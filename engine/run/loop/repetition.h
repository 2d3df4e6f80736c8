#pragma once

#include "engine/history/runs/lineage.h"
#include "engine/run/api/trainer.h"

namespace espalier::run {

/// Compares a segment's metrics with those that were recorded when its steps were trained before, as they
/// were after a crash or for an unchanged fork. A difference proves that the segment is not exact.
class Repetition {
public:
    /// Finds the segments that went on from the same checkpoint with the same settings.
    Repetition(history::Catalog& catalog, const Schema& schema, const history::Segment& segment);

    /// Says how the point differs from its earlier twin; empty if it is equal or has no twin.
    [[nodiscard]] std::string contradiction(const history::KeyedPoint& entry) const;

private:
    history::Catalog& catalog_;
    std::vector<history::SegmentRange> earlier_;
};

} // namespace espalier::run
