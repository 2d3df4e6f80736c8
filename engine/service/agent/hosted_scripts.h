#pragma once

#include "engine/core/settings.h"
#include "engine/history/db/workspace.h"

#include <set>

// The scripts of hosted jobs: the copies of their source, their working folders and their runs' folders.
namespace espalier::service {

/// A copy's name is the hash of its record.
bool hasSource(const history::Workspace& jobs, const std::string& name);
void keepSource(history::Workspace& jobs, const std::string& name, std::string_view record);

/// Has the settings run the copy `source` of the script, whatever lies under the script's own path here, and
/// gives it a working folder. Returns what the user should know of that.
std::vector<std::string> placeScript(history::Workspace& jobs, const std::string& source,
                                     const std::string& host, Settings& settings);

/// All jobs of the sender's run share one folder for the script's files.
void shareRunFolder(const history::Workspace& jobs, const std::string& sender, const RunId& run,
                    const Id& job);

/// The links to each such folder, by the id of the sender's run.
using FolderLinks = std::map<std::string, std::set<std::string>>;
FolderLinks folderLinks(const history::Workspace& jobs);

/// Deletes the run's folder, unless another sender has used it too. False while a job trains with it.
bool releaseRunFolder(history::Workspace& jobs, const std::string& sender, const RunId& run,
                      const std::set<std::string>& links);

} // namespace espalier::service
