#include "engine/executors/background/interrupted.h"

#include "engine/history/runs/runs.h"
#include "engine/run/plan/opening.h"

namespace espalier::background {

std::vector<std::string> Interrupted::names() const {
    std::vector<std::string> result;
    std::ranges::transform(sweeps, std::back_inserter(result), &sweep::Sweep::name);
    std::ranges::transform(runs, std::back_inserter(result), &history::Run::name);
    return result;
}

Interrupted findInterrupted(history::Workspace& workspace) {
    history::Catalog& catalog = workspace.catalog();
    Interrupted found;
    for (const RunId& id : history::firstColumn<RunId>(catalog.query(
             "SELECT id FROM runs r WHERE NOT deleted AND NOT archived AND (state IN ('queued', "
             "'running') OR head IN cut_short) AND NOT EXISTS (SELECT 1 FROM "
             "members JOIN sweeps s ON s.id = sweep WHERE (run = r.id OR segment = r.head) AND "
             "NOT ended AND s.state != 'finished') ORDER BY rowid"))) {
        if (const std::optional<history::Run> run = history::findRun(workspace, id);
            run && !run->active() && !run->annotation.archived) {
            found.runs.push_back(*run);
        }
    }
    for (const sweep::Sweep& sweep : sweep::listSweeps(workspace)) {
        if ((sweep.state == history::RunState::Interrupted && !sweep.stopRequested) ||
            (sweep.state == history::RunState::Stopped && run::wasCutShort(catalog, sweep.id))) {
            found.sweeps.push_back(sweep);
        }
    }
    return found;
}

run::Launch planRecovery(history::Workspace& workspace, const run::Registry& registry,
                         const history::Run& run, run::LaunchOptions options) {
    if (const std::optional<std::int64_t> goal = run::goalOf(workspace.catalog(), run.head.id)) {
        options.until = std::max(*goal, run.progress.step);
    }
    return run::planResume(workspace, registry, {run, {}}, options);
}

} // namespace espalier::background
