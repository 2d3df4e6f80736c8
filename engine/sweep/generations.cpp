#include "engine/sweep/generations.h"

#include "engine/history/checkpoints/pruning.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/sweep/selection.h"

#include <algorithm>

namespace espalier::sweep {
namespace {

bool oneWasStopped(history::Catalog& catalog, const Sweep& sweep) {
    return catalog.integer("SELECT 1 FROM members JOIN runs ON id = run WHERE sweep = ? AND NOT ended "
                           "AND NOT deleted AND state = 'stopped' AND step < ?",
                           sweep.id, sweep.target()) != 0;
}

/// Returns the generation's members, the best first, or nothing if the sweep was stopped.
std::optional<std::vector<Standing>> trainGeneration(Crew& crew, run::Queue& queue) {
    history::Workspace& workspace = crew.workspace();
    const Sweep& sweep = crew.sweep();
    std::vector<Member> members = membersOf(workspace.catalog(), sweep.id, Members::Going);
    std::shared_ptr<void> gathering = queue.gather();
    for (Member& member : members) {
        if (crew.stopping()) {
            return std::nullopt;
        }
        crew.launch(member, sweep.target(), members);
    }
    gathering.reset();
    for (const Member& member : members) {
        for (; crew.isActive(member); crew.pause()) {
            if (crew.stopping() || oneWasStopped(workspace.catalog(), sweep)) {
                return std::nullopt;
            }
        }
        const std::optional<history::Run> run = history::findRun(workspace, member.run);
        if (run ? crew.hasWorkLeft(*run, sweep.target()) : member.run.empty()) {
            return std::nullopt;
        }
        std::ignore = crew.scored(member);
    }
    // A member may have been deleted while the later ones trained.
    std::vector<Standing> standings;
    for (const Member& member : members) {
        standings.push_back(standingOf(workspace, sweep.definition.ranking(), member));
    }
    return ranked(sweep.definition.ranking(), standings);
}

void select(Crew& crew, const std::vector<Standing>& standings) {
    history::Workspace& workspace = crew.workspace();
    history::Catalog& catalog = workspace.catalog();
    const Sweep& sweep = crew.sweep();
    const Selection selection = selectAmong(sweep, standings, std::bind_front(&Crew::fits, &crew));
    catalog.write(history::Catalog::Durable::Yes, [&] {
        for (const std::int64_t number : selection.ended) {
            catalog.run("UPDATE members SET ended = 1 WHERE sweep = ? AND number = ?", sweep.id, number);
        }
        std::int64_t number = catalog.integer("SELECT count(*) FROM members WHERE sweep = ?", sweep.id);
        for (const auto& [donor, point] : selection.clones) {
            const history::Checkpoint start =
                history::newestValid(catalog, history::readRun(workspace, donor))
                    .value_or(history::Checkpoint());
            insertMember(catalog, sweep.id, {number++, point, start.id});
        }
        catalog.run("UPDATE sweeps SET generation = generation + 1 WHERE id = ?", sweep.id);
    });
}

/// Frees the checkpoints that pbt is done with. Each clone has a checkpoint of its own by now, and a
/// member that has ended can be reproduced.
void releaseWhatIsPast(history::Workspace& workspace, const Sweep& sweep) {
    history::Catalog& catalog = workspace.catalog();
    if (sweep.definition.method() != "pbt") {
        return;
    }
    workspace.writeEvenIfFull([&] {
        for (const RunId& clone : history::firstColumn<RunId>(catalog.query(
                 "SELECT id FROM runs JOIN members ON run = id WHERE sweep = ? AND holds_origin",
                 sweep.id))) {
            history::releaseOrigin(catalog, clone);
        }
        for (const RunId& ended : history::firstColumn<RunId>(
                 catalog.query("SELECT run FROM members m WHERE sweep = ? AND ended AND EXISTS"
                               " (SELECT 1 FROM checkpoints WHERE run = m.run AND status = 0)",
                               sweep.id))) {
            const history::Run run = history::findRun(workspace, ended).value_or(history::Run());
            for (const history::PrunePlan::Entry& entry :
                 run.active() ? history::PrunePlan().entries : history::planPruning(workspace, run).entries) {
                if (std::ranges::all_of(entry.keptFor, [](history::KeptFor reason) {
                        return reason < history::KeptFor::Pin;
                    })) {
                    history::forgetCheckpoints(catalog, {&entry.checkpoint.id, 1});
                }
            }
        }
    });
    history::reclaimSpace(workspace, history::Reclaim::Quick);
}

} // namespace

bool trainGenerations(Crew& crew, run::Queue& queue, const SweepWatcher& watcher) {
    for (Sweep& sweep = crew.sweep();; ++sweep.generation) {
        watcher.generationBegins(sweep);
        const std::optional<std::vector<Standing>> standings = trainGeneration(crew, queue);
        if (!standings) {
            return false;
        }
        crew.requireHealthy(standings->front());
        releaseWhatIsPast(crew.workspace(), sweep);
        if (sweep.target() >= sweep.definition.recipe.settings.integer("steps")) {
            return true;
        }
        select(crew, *standings);
    }
}

} // namespace espalier::sweep
