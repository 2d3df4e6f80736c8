#pragma once

#include "engine/history/runs/run_filter.h"

// What the window knows of each run, and the columns that show it. A column's key is a setting's key, a
// metric's key after ":metric:", or else one of ownColumns().
namespace espalier {

struct RunInfo {
    history::Run run;     ///< Of its head's settings, it has only the steps, and perhaps with only those that
                          ///< listBriefly() gives.
    history::Score score; ///< The current value of its best metric.
    double scoredAt = 0;
    bool waiting = false; ///< The run is stopped, and its sweep is about to take it further or drop it.
    history::Ranking ranking = history::Ranking::of(run.settings);
};

/// What is read of a run only while a column, a filter or an order needs it.
struct Measures {
    history::MetricValues metrics;
    std::int64_t bytes = 0;
};

inline constexpr std::string_view metricColumn = ":metric:";

const std::vector<std::string>& ownColumns();

/// Returns the metric's key, or nothing for another kind of column.
std::optional<std::string> metricOf(const std::string& column);

/// Returns none where the run has no value.
Value cellOf(const RunInfo& info, const Measures& measures, const std::string& column);

} // namespace espalier
