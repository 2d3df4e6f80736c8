#include "engine/history/runs/saved_views.h"

#include "engine/core/error.h"
#include "engine/history/runs/runs.h"

namespace espalier::history {

std::map<std::string, std::string> savedViews(Catalog& catalog) {
    std::map<std::string, std::string> views;
    for (Catalog::Rows row = catalog.query("SELECT name, definition FROM views"); row.next();) {
        const std::string name = row.text();
        views[name] = row.text();
    }
    return views;
}

void saveView(Workspace& workspace, const std::string& name, const std::string& definition) {
    if (name.empty()) {
        throwInvalidField("name", "A view needs a name.");
    }
    requireOneLine(name, "name");
    workspace.writeEvenIfFull(
        [&] { workspace.catalog().run("REPLACE INTO views VALUES (?, ?)", name, definition); });
}

void deleteView(Workspace& workspace, const std::string& name) {
    workspace.writeEvenIfFull([&] { workspace.catalog().run("DELETE FROM views WHERE name = ?", name); });
}

} // namespace espalier::history
