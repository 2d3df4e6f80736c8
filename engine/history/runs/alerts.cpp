#include "engine/history/runs/alerts.h"

#include <array>

namespace espalier::history {

std::string_view alertName(Alert::Kind kind) {
    constexpr std::array<std::string_view, 3> names = {"diverged", "stalled", "disk"};
    return names.at(static_cast<std::size_t>(kind));
}

bool noteAlert(Workspace& workspace, const Run& run, Alert::Kind kind, const std::optional<Alert>& alert) {
    Catalog& catalog = workspace.catalog();
    const auto count = [&](bool holding) {
        return catalog.integer("SELECT count(*) FROM alerts WHERE segment = ? AND kind = ? AND holds >= ?",
                               run.head.id, kind, holding);
    };
    if ((count(true) > 0) == alert.has_value()) {
        return false;
    }
    bool first = false;
    const Alert noted = alert.value_or(Alert());
    workspace.writeEvenIfFull(
        [&] {
            // Going on from a state that had already diverged is no new trouble.
            first =
                count(false) == 0 &&
                (kind != Alert::Kind::Diverged ||
                 catalog.integer("SELECT 1 FROM alerts WHERE segment = ? AND kind = ? AND holds AND step < ?",
                                 run.head.parent, kind, run.head.startStep) == 0);
            catalog.run("REPLACE INTO alerts VALUES (?, ?, ?, ?, ?)", run.head.id, kind, noted.healthyStep,
                        noted.message, alert.has_value());
            catalog.run("INSERT INTO changed VALUES (?, 0)", run.id);
        },
        Catalog::Durable::No);
    return first;
}

} // namespace espalier::history
