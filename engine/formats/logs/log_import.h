#pragma once

#include "engine/formats/bundle/import.h"
#include "engine/formats/logs/log_source.h"

namespace espalier::formats {

/// The trainer of the runs that are imported from other tools' logs, which can only be viewed. Workspaces
/// know it by the name of the first such tool.
inline constexpr std::string_view importedTrainer = "tensorboard";
run::TrainerType importedType();

/// Whether `path` is a folder or another tool's log, and so is not a bundle.
bool meansLogs(const Path& path);

/// The runs that TensorBoard, Lightning and MLflow have logged in and below `path`. Refuses a path that has
/// none.
std::vector<LogSource> findLogs(const Path& path);

/// Each source becomes one run, in a transaction of its own. A source that was imported before, and
/// has only grown since, brings its run up to date.
Imported importLogs(history::Workspace& workspace, const Path& path, const std::vector<LogSource>& sources);

} // namespace espalier::formats
