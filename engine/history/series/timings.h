#pragma once

#include "engine/core/id.h"

#include <array>
#include <cstdint>

// Where a segment's training thread has spent its time.
namespace espalier::history {

class Catalog;

/// Timings are stored in this order, so add new phases only at the end.
enum class Phase : std::uint8_t {
    Environment,
    Inference,
    Rollout, ///< Environment and inference where they cannot be told apart, as within a GPU's graph.
    Update,
    Training, ///< All of an iteration, for a trainer that does not divide it.
    Evaluation,
    Metrics,
    Saving,
};

inline constexpr std::array phaseNames = {"environment", "inference", "environment and inference",
                                          "update",      "training",  "evaluation",
                                          "metrics",     "saving"};

/// Seconds, by Phase.
using Timings = std::array<double, phaseNames.size()>;

void storeTimings(Catalog& catalog, const SegmentId& segment, const Timings& timings);

/// Returns zeros for a segment that has no timings.
Timings readTimings(Catalog& catalog, const SegmentId& segment);

} // namespace espalier::history
