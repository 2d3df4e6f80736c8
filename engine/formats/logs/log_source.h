#pragma once

#include "engine/formats/tensorboard/event_history.h"

// The runs that other tools have logged.
namespace espalier::formats {

/// One such run, not yet read.
struct LogSource {
    std::string tool;
    Path place;     ///< Tells the run from all others: its folder, or its id below a database's path.
    Settings sizes; ///< How much each of its parts holds, which shows whether it has grown.
    std::function<EventHistory(store::Files&)> read;
    std::vector<Path> files = {}; ///< The files to which the history's entries point.
    std::string name = {};        ///< If empty, the run is named for its place.
};

/// The run of Lightning's CSVLogger in this folder, if there is one.
std::optional<LogSource> lightningRunIn(const Path& folder);

/// The run of MLflow's file store that this folder is, if it is one. A deleted run is none.
std::optional<LogSource> mlflowRunIn(const Path& folder);

/// The runs in MLflow's SQLite database. There are none if the file is anything else.
std::vector<LogSource> mlflowRunsIn(const Path& database);

/// The size of each file, by its path from `folder`.
Settings sizesOf(const Path& folder, const std::vector<Path>& files);

/// A parameter's text as the number, flag or list that it spells, or else as it is.
Value parameterValue(std::string_view text);

/// The plain values in a YAML file, by dotted key. Refuses a file that is not YAML, or is over 1 MB.
Settings readYaml(const Path& file);

/// Adds a value of a metric. Call orderScalars() after the last.
void addScalar(EventHistory& history, std::string_view key, std::int64_t step, double wallTime, double value);

/// Sorts each metric by step, and joins the values of one step.
void orderScalars(EventHistory& history);

} // namespace espalier::formats
