#pragma once

#include "engine/history/db/workspace.h"
#include "engine/history/runs/run_filter.h"
#include "engine/study/variation.h"

namespace espalier::study {

enum class Archived : bool { IfAskedFor, Always };

/// The workspace's runs that match, oldest first. Refuses a filter that names an unknown setting or metric.
std::vector<history::Run> selectRuns(history::Workspace& workspace, history::RunFilter filter,
                                     Archived archived);

/// Leaves out the runs that are of another kind: they lack the metric, and so do all of their recipe's runs.
/// Refuses if there is no run, or none has the metric.
std::vector<const history::Run*> withMetric(history::Catalog& catalog, Runs runs, const std::string& metric);

/// The current values of those of the metrics that the run has.
history::MetricValues currentValues(history::Catalog& catalog, const history::Run& run,
                                    const std::vector<std::string>& keys);

} // namespace espalier::study
