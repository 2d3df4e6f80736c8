#include "engine/history/runs/annotations.h"

#include "engine/core/encoding.h"
#include "engine/core/error.h"
#include "engine/history/runs/runs.h"

#include <set>

namespace espalier::history {

void editRuns(Workspace& workspace, std::span<const RunId> runs, const Edit& edit) {
    Catalog& catalog = workspace.catalog();
    if (!isUtf8(joined(edit.addTags) + edit.notes.value_or(""))) {
        throwInvalid("Tags and notes must be UTF-8 text.");
    }
    workspace.writeEvenIfFull([&] {
        for (const RunId& id : runs) {
            const Run run = readRun(workspace, id);
            if (edit.name && *edit.name != run.name) {
                requireFreeName(catalog, *edit.name);
                catalog.run("UPDATE runs SET name = ? WHERE id = ?", *edit.name, id);
            }
            std::set<std::string> tags(run.annotation.tags.begin(), run.annotation.tags.end());
            for (const std::string& tag : splitTags(joined(edit.removeTags))) {
                tags.erase(tag);
            }
            for (const std::string& tag : splitTags(joined(edit.addTags))) {
                tags.insert(tag);
            }
            catalog.run("INSERT OR REPLACE INTO annotations VALUES (?, ?, ?, ?)", id,
                        joined({tags.begin(), tags.end()}), edit.notes.value_or(run.annotation.notes),
                        edit.archived.value_or(run.annotation.archived));
            if (edit.project) {
                setProject(catalog, id, *edit.project);
            }
        }
    });
}

void setProject(Catalog& catalog, const RunId& run, const std::string& project) {
    requireOneLine(project, "project");
    // An empty name is kept as a row, so that a sync does not put the run back into its project.
    catalog.run("REPLACE INTO projects VALUES (?, ?)", run, trimmed(project));
}

std::vector<std::string> splitTags(std::string_view text) {
    std::vector<std::string> tags;
    while (!text.empty()) {
        const std::string_view part = text.substr(0, text.find_first_of(",\r\n"));
        if (!trimmed(part).empty()) {
            tags.emplace_back(trimmed(part));
        }
        text.remove_prefix(std::min(text.size(), part.size() + 1));
    }
    return tags;
}

} // namespace espalier::history
