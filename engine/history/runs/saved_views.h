#pragma once

#include "engine/history/db/workspace.h"

#include <map>

// A saved view is a named way to list the runs. Its definition is the window's own text.
namespace espalier::history {

/// Returns the definitions by name.
std::map<std::string, std::string> savedViews(Catalog& catalog);

/// Replaces a view of the same name.
void saveView(Workspace& workspace, const std::string& name, const std::string& definition);

void deleteView(Workspace& workspace, const std::string& name);

} // namespace espalier::history
