#pragma once

#include "engine/history/db/catalog.h"
#include "engine/history/db/records.h"

#include <span>

// Recognizes training that has gone wrong although it has not failed.
namespace espalier::run {

struct Divergence {
    std::size_t lastHealthy = 0; ///< An index into the values.
    double best = 0;
    double now = 0;
};

/// Whether a metric has lost most of what it had gained, lastingly and by far more than its noise.
std::optional<Divergence> findDivergence(std::span<const double> values, bool lowerIsBetter);

/// Looks at the run's best metric and, unless that is a reward, at its training loss.
std::optional<history::Alert> divergenceAlert(history::Catalog& catalog, const history::Run& run);

} // namespace espalier::run
