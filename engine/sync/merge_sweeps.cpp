#include "engine/core/text.h"
#include "engine/history/db/marks.h"
#include "engine/history/runs/runs.h"
#include "engine/sync/merge.h"

#include <algorithm>

namespace espalier::sync {
namespace {

using Member = SweepRows::Member;

/// Whether `later` has all of the members of `earlier`, with the same runs.
bool continues(const SweepRows& later, const SweepRows& earlier) {
    return later.generation >= earlier.generation && later.members.size() >= earlier.members.size() &&
           std::ranges::equal(
               earlier.members, std::span(later.members).first(earlier.members.size()),
               [](const Member& was, const Member& is) {
                   return was.donor == is.donor && was.point == is.point && (is.ended || !was.ended) &&
                          (was.segment.empty() || (was.segment == is.segment && was.run == is.run));
               });
}

void store(history::Catalog& catalog, const SweepRows& sweep) {
    catalog.run("INSERT INTO sweeps VALUES (?1, ?2, ?3, ?4, ?5, ?6, 0, '')"
                " ON CONFLICT (id) DO UPDATE SET definition = ?3, generation = ?4, state = ?5, note = ?6,"
                " owner = ''",
                sweep.id, sweep.name, sweep.definition, sweep.generation, sweep.state, sweep.note);
    catalog.run("DELETE FROM members WHERE sweep = ?", sweep.id);
    for (const Member& member : sweep.members) {
        catalog.run("INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?)", sweep.id, member.number, member.point,
                    member.donor, member.segment, member.run, member.ended);
    }
    history::setMark(catalog, sweep.id, history::SyncMark::DeletedSweep, false);
}

bool hasEnded(const SweepRows& sweep) {
    return sweep.state == history::stateName(history::RunState::Finished) ||
           sweep.state == history::stateName(history::RunState::Failed);
}

} // namespace

std::vector<SweepRows> readSweepRows(history::Workspace& workspace) {
    history::Catalog& catalog = workspace.catalog();
    return history::collect(
        catalog.query(
            "SELECT id, name, definition, generation, state, note, owner FROM sweeps ORDER BY rowid"),
        [&](history::Catalog::Rows& row) {
            SweepRows sweep{row.text(), row.text(), row.text(), row.integer(), row.text(), row.text()};
            if (sweep.state == history::stateName(history::RunState::Running)) {
                sweep.running = workspace.isAlive(row.text());
                sweep.state = history::stateName(history::RunState::Stopped);
            }
            sweep.members = history::collect(
                catalog.query(
                    "SELECT number, point, donor, segment, iif(run = '' AND segment != '', (SELECT id"
                    " FROM runs WHERE head = segment), run), ended FROM members WHERE sweep = ? ORDER BY 1",
                    sweep.id),
                [](history::Catalog::Rows& each) {
                    return Member{each.integer(), each.text(), each.text(),
                                  each.text(),    each.text(), each.flag()};
                });
            return sweep;
        });
}

std::set<RunId> heldBySweeps(history::Workspace& target, const SourceSnapshot& snapshot,
                             const std::map<RunId, RunId>& targetIds) {
    std::set<RunId> held;
    for (const SweepRows& theirs : readSweepRows(target)) {
        const auto ours = std::ranges::find(snapshot.sweeps, theirs.id, &SweepRows::id);
        bool stays = theirs.running;
        if (ours != snapshot.sweeps.end() &&
            theirs.state != history::stateName(history::RunState::Finished)) {
            SweepRows sweep = *ours;
            for (Member& member : sweep.members) {
                member.run = targetIds.contains(member.run) ? targetIds.at(member.run) : RunId();
            }
            stays |= !continues(sweep, theirs);
        }
        for (const Member& member : theirs.members) {
            if (stays && !member.ended) {
                held.insert(member.run);
            }
        }
    }
    return held;
}

void mergeSweeps(history::Workspace& target, const SourceSnapshot& snapshot,
                 const std::map<RunId, RunId>& targetIds, const SyncOptions& options, SyncReport& report) {
    history::Catalog& catalog = target.catalog();
    const std::vector<SweepRows> present = readSweepRows(target);
    for (SweepRows sweep : snapshot.sweeps) {
        for (Member& member : sweep.members) {
            const auto found = targetIds.find(member.run);
            member.run = found != targetIds.end() ? found->second : member.run;
        }
        const auto theirs = std::ranges::find(present, sweep.id, &SweepRows::id);
        if (theirs == present.end()) {
            if (!options.undelete && history::hasMark(catalog, sweep.id, history::SyncMark::DeletedSweep)) {
                continue;
            }
            if (const std::string name = history::freeName(catalog, sweep.name); name != sweep.name) {
                report.notices.push_back(
                    i18n("The name '%1' is in use there, so this sweep is '%2'.", sweep.name, name));
                sweep.name = name;
            }
        } else if (continues(*theirs, sweep) &&
                   (theirs->running || hasEnded(*theirs) || !hasEnded(sweep) || !continues(sweep, *theirs))) {
            continue;
        } else if (theirs->running || !continues(sweep, *theirs)) {
            report.notices.push_back(
                i18n("The sweep '%1' has been continued on both sides. It stays as it is "
                     "there, and this side's runs stand beside it.",
                     sweep.name));
            continue;
        } else {
            sweep.name = theirs->name;
        }
        store(catalog, sweep);
        ++report.sweeps;
    }
}

} // namespace espalier::sync
