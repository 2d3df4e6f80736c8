#include "engine/sweep/records.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/runs/runs.h"

namespace espalier::sweep {
namespace {

template <class... Args>
std::vector<Sweep> select(history::Workspace& workspace, const std::string& condition, const Args&... args) {
    const std::string sql =
        "SELECT id, name, definition, generation, state, note, stop_requested, owner FROM sweeps WHERE " +
        condition + " ORDER BY rowid";
    return history::collect(workspace.catalog().query(sql, args...), [&](history::Catalog::Rows& row) {
        Sweep sweep{row.text(),
                    row.text(),
                    SweepDefinition::decode(row.text()),
                    row.integer(),
                    history::stateNamed(row.text()),
                    row.text(),
                    row.flag()};
        if (sweep.state == history::RunState::Running && !workspace.isAlive(row.text())) {
            sweep.state = history::RunState::Interrupted;
        }
        return sweep;
    });
}

std::vector<RunId> runsOf(history::Workspace& workspace, const Sweep& sweep) {
    std::vector<RunId> runs;
    for (const Member& member : membersOf(workspace.catalog(), sweep.id)) {
        if (const std::optional<history::Run> run = history::findRun(workspace, member.run);
            run && !run->deleted) {
            runs.push_back(run->id);
        }
    }
    return runs;
}

} // namespace

std::int64_t Sweep::target() const {
    const std::int64_t steps = definition.recipe.settings.integer("steps");
    return definition.hasGenerations()
               ? std::min(steps, (generation + 1) * definition.plan.integer("every_steps"))
               : steps;
}

std::vector<Sweep> listSweeps(history::Workspace& workspace) {
    return select(workspace, "1");
}

std::optional<Sweep> findSweep(history::Workspace& workspace, std::string_view name) {
    const std::vector<Sweep> found = select(workspace, "name = ?", name);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

Sweep requireSweep(history::Workspace& workspace, const std::string& name) {
    std::optional<Sweep> sweep = findSweep(workspace, name);
    if (!sweep) {
        throwInvalid("There is no sweep '%1'.", name);
    }
    return std::move(*sweep);
}

std::vector<Member> membersOf(history::Catalog& catalog, const Id& sweep, Members which) {
    // A member's segment is recorded as its run opens, but the run's id only a moment later.
    return history::collect(
        catalog.query("SELECT number, point, donor, iif(run = '' AND segment != '', (SELECT id "
                      "FROM runs WHERE head = segment), run), ended"
                      " FROM members WHERE sweep = ? AND (? OR NOT ended) ORDER BY number",
                      sweep, which == Members::All),
        [](history::Catalog::Rows& row) {
            return Member{row.integer(), settingsFromJson(row.text()), row.text(), row.text(), row.flag()};
        });
}

void requireOutsideSweep(history::Catalog& catalog, const history::Run& run) {
    if (catalog.integer(
            "SELECT 1 FROM members JOIN sweeps ON id = sweep WHERE run = ? AND state != 'finished'",
            run.id) != 0 &&
        run.state != history::RunState::Failed) {
        throwInvalid("'%1' is in the sweep '%2', which has not finished. Resume the sweep, or fork the run.",
                     run.name, run.sweep);
    }
}

void insertMember(history::Catalog& catalog, const Id& sweep, const Member& member) {
    catalog.run("INSERT INTO members VALUES (?, ?, ?, ?, '', '', 0)", sweep, member.number,
                toJson(member.point), member.donor);
}

void requireResumable(const Sweep& sweep) {
    if (sweep.state == history::RunState::Running || sweep.state == history::RunState::Finished) {
        throwInvalid("The sweep '%1' is already %2.", sweep.name,
                     translated(history::stateName(sweep.state)));
    }
}

void requestSweepStop(history::Workspace& workspace, const Sweep& sweep) {
    if (sweep.state != history::RunState::Running) {
        throwInvalid("'%1' is not training: it is %2.", sweep.name,
                     translated(history::stateName(sweep.state)));
    }
    workspace.writeEvenIfFull(
        [&] { workspace.catalog().run("UPDATE sweeps SET stop_requested = 1 WHERE id = ?", sweep.id); });
}

void editSweep(history::Workspace& workspace, const Sweep& sweep, const history::Edit& edit) {
    if (edit.name) {
        throwInvalid("'%1' is a sweep, which cannot be renamed.", sweep.name);
    }
    workspace.writeEvenIfFull([&] {
        history::editRuns(workspace, runsOf(workspace, sweep), edit);
        if (edit.project) {
            workspace.catalog().run(
                "UPDATE sweeps SET definition = json_set(definition, '$.project', ?) WHERE id = ?",
                *edit.project, sweep.id);
        }
    });
}

void deleteSweep(history::Workspace& workspace, const Sweep& sweep, bool evenPinned) {
    if (sweep.state == history::RunState::Running) {
        throwInvalid("'%1' is %2. Stop it before deleting it.", sweep.name,
                     translated(history::stateName(sweep.state)));
    }
    history::deleteRuns(workspace, runsOf(workspace, sweep), evenPinned);
    workspace.writeEvenIfFull([&] {
        workspace.catalog().run("DELETE FROM members WHERE sweep = ?", sweep.id);
        workspace.catalog().run("DELETE FROM sweeps WHERE id = ?", sweep.id);
    });
}

} // namespace espalier::sweep
