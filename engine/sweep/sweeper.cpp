#include "engine/sweep/sweeper.h"

#include "engine/run/plan/opening.h"
#include "engine/sweep/bayes.h"
#include "engine/sweep/generations.h"

namespace espalier::sweep {

Sweep runSweep(history::Workspace& workspace, const run::Registry& registry, run::Queue& queue,
               const std::string& name, const SweepWatcher& watcher) {
    history::Catalog& catalog = workspace.catalog();
    Sweep sweep;
    catalog.write(history::Catalog::Durable::Yes, [&] {
        sweep = requireSweep(workspace, name);
        requireResumable(sweep);
        catalog.run("DELETE FROM cut_short WHERE id = ?", sweep.id);
        catalog.run(
            "UPDATE sweeps SET state = 'running', note = '', stop_requested = 0, owner = ? WHERE id = ?",
            workspace.owner(), sweep.id);
    });
    // Whatever is thrown from here on, the sweep must not be left marked as running.
    std::optional<Crew> crew;
    try {
        crew.emplace(workspace, registry, queue, sweep, watcher);
        const bool finished = sweep.definition.method() == "bayes" ? trainTrials(*crew, watcher)
                                                                   : trainGenerations(*crew, queue, watcher);
        sweep.state = finished ? history::RunState::Finished : history::RunState::Stopped;
        sweep.note.clear();
    } catch (...) {
        sweep.state = watcher.stopping() ? history::RunState::Stopped : history::RunState::Failed;
        sweep.note = watcher.stopping() ? "" : run::explainFailure();
    }
    try {
        if (crew && sweep.state != history::RunState::Finished) {
            crew->halt();
            run::noteIfCutShort(workspace, sweep.id);
        }
    } catch (...) {
        sweep.state = history::RunState::Failed;
        sweep.note = sweep.note.empty() ? run::explainFailure() : sweep.note;
    }
    workspace.writeEvenIfFull([&] {
        catalog.run("UPDATE sweeps SET state = ?, note = ?, stop_requested = 0, owner = '' WHERE id = ?",
                    history::stateName(sweep.state), sweep.note, sweep.id);
    });
    return requireSweep(workspace, name);
}

} // namespace espalier::sweep
