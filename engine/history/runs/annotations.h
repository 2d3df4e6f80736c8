#pragma once

#include "engine/history/db/records.h"
#include "engine/history/db/workspace.h"

// What the user writes about a run. All of it may change at any time.
namespace espalier::history {

/// A change to a run's name and annotation. A field that is not set stays as it is.
struct Edit {
    std::optional<std::string> name = {};
    std::vector<std::string> addTags = {};
    std::vector<std::string> removeTags = {};
    std::optional<std::string> notes = {};
    std::optional<bool> archived = {};
    std::optional<std::string> project = {}; ///< An empty name takes the run out of its project.
};

/// Applies `edit` in one transaction, so either all of the runs change or none does.
void editRuns(Workspace& workspace, std::span<const RunId> runs, const Edit& edit);

/// Call it in a transaction.
void setProject(Catalog& catalog, const RunId& run, const std::string& project);

/// Splits `text` into tags at commas and line ends.
std::vector<std::string> splitTags(std::string_view text);

} // namespace espalier::history
