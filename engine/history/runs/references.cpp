#include "engine/history/runs/references.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/history/db/marks.h"
#include "engine/history/runs/runs.h"
#include "engine/history/series/ranking.h"

#include <algorithm>

namespace espalier::history {
namespace {

/// Shorter prefixes would let a mistyped name such as "a" pick some run by chance.
constexpr std::size_t shortestPrefix = 4;

/// Finds the id that starts with `prefix`. The range ends at prefix + 'g', which sorts after any hex digit.
Id byPrefix(Catalog& catalog, const std::string& select, std::string_view prefix) {
    if (prefix.size() < shortestPrefix) {
        return {};
    }
    const std::vector<Id> ids =
        firstColumn(catalog.query(select + " id >= ?1 AND id < ?1 || 'g' LIMIT 2", prefix));
    if (ids.size() > 1) {
        throwInvalid("More than one id starts with '%1'. Give more of it.", prefix);
    }
    return ids.empty() ? Id() : ids.front();
}

std::optional<Run> lookUpRun(Workspace& workspace, std::string_view text) {
    if (std::optional<Run> named = findRunNamed(workspace, text)) {
        return named;
    }
    return findRun(workspace,
                   byPrefix(workspace.catalog(), "SELECT id FROM runs WHERE NOT deleted AND", text));
}

CheckpointId best(Catalog& catalog, const Run& run) {
    const Lineage lineage = lineageOf(catalog, run);
    const Ranking ranking = Ranking::of(run.settings);
    const std::vector<Checkpoint> checkpoints = checkpointsOn(catalog, lineage, Records::Valid);
    const std::vector<std::size_t> order = ranking.order(ranking.scores(catalog, lineage, checkpoints));
    if (order.empty()) {
        throwInvalid("No checkpoint of '%1' has a score for %2, so none is best.", run.name, ranking.metric);
    }
    return checkpoints[order.front()].id;
}

CheckpointId atStep(Catalog& catalog, const Run& run, std::int64_t step) {
    std::vector<Checkpoint> checkpoints = checkpointsOn(catalog, lineageOf(catalog, run), Records::All);
    const auto found = std::ranges::find(checkpoints, step, &Checkpoint::step);
    if (found != checkpoints.end() && found->hasData()) {
        return found->id;
    }
    const std::string what = found != checkpoints.end() && found->status == Checkpoint::Status::Pruned
                                 ? i18n("The checkpoint of '%1' at step %2 has been pruned.", run.name, step)
                                 : i18n("'%1' has no checkpoint at step %2.", run.name, step);
    std::erase_if(checkpoints, [](const Checkpoint& checkpoint) { return !checkpoint.stored(); });
    if (checkpoints.empty()) {
        throwInvalid("%1", what);
    }
    const auto nearest = std::ranges::min_element(
        checkpoints, {}, [&](const Checkpoint& other) { return std::abs(other.step() - step); });
    throwInvalid("%1 The nearest is %2@%3.", what, run.name, std::to_string(nearest->step()));
}

ValidCheckpoint verified(Workspace& workspace, const CheckpointId& id) {
    auto lease = std::make_shared<Lease>(workspace, id);
    // Data on another machine is verified as it is fetched, and a run that goes on there never fetches it.
    if (const Checkpoint record = requireData(workspace.catalog(), id);
        record.stored() && !awayAt(workspace.catalog(), id).empty()) {
        return {record, {}, std::move(lease)};
    }
    std::set<Hash> valid;
    CheckpointReader reader(workspace, id);
    reader.verify(valid);
    return {reader.checkpoint(), {}, std::move(lease)};
}

/// Refuses a run whose newest checkpoint was synced without its data. Falling back to an earlier checkpoint
/// or to step 0 would look to the user like going on from the run's end.
void requireNewestHere(Catalog& catalog, const Run& run) {
    Catalog::Rows row =
        catalog.query("SELECT id, step, status FROM checkpoints WHERE run = ? AND step <= ? AND"
                      " status != 3 OR id = ? ORDER BY step DESC LIMIT 1",
                      run.id, run.progress.step, run.head.start);
    if (run.active() || !row.next()) {
        return;
    }
    const CheckpointId id = row.text();
    const std::int64_t step = row.integer();
    if (row.integer() == static_cast<int>(Checkpoint::Status::Pruned) &&
        hasMark(catalog, id, SyncMark::Absent)) {
        throwInvalid(
            "The checkpoint of '%1' at step %2 has not been copied to this workspace. Sync it without "
            "--results-only, or name a step, as in %1@STEP.",
            run.name, step);
    }
}

Reference resolve(Workspace& workspace, std::string_view text) {
    Catalog& catalog = workspace.catalog();
    // The whole text is tried first, because a name may hold an @.
    if (std::optional<Run> run = lookUpRun(workspace, text)) {
        return {std::move(*run), {}};
    }
    if (const auto checkpoint =
            findCheckpoint(catalog, byPrefix(catalog, "SELECT id FROM checkpoints WHERE", text))) {
        if (std::optional<Run> owner = findRun(workspace, requireData(catalog, checkpoint->id).run)) {
            return {std::move(*owner), checkpoint->id};
        }
    }
    const std::size_t at = text.rfind('@');
    const Run run = resolveRun(workspace, text.substr(0, at));
    const std::string_view which = text.substr(at + 1);
    if (which == "last") {
        return {run, {}};
    }
    if (which == "best") {
        return {run, best(catalog, run)};
    }
    const std::optional<std::int64_t> step = parseInteger(which);
    if (!step || *step < 0) {
        throwInvalid("After the @ in '%1' must come last, best or a step.", text);
    }
    return {run, atStep(catalog, run, *step)};
}

} // namespace

Run resolveRun(Workspace& workspace, std::string_view text) {
    if (std::optional<Run> run = lookUpRun(workspace, text)) {
        return std::move(*run);
    }
    const std::vector<std::string> names =
        firstColumn(workspace.catalog().query("SELECT name FROM runs WHERE NOT deleted"));
    throwInvalid("There is no run '%1' in %2.%3", text, workspace.root(), suggestion(text, names));
}

Reference resolveReference(Workspace& workspace, std::string_view text) {
    Reference reference;
    workspace.catalog().read([&] { reference = resolve(workspace, text); });
    return reference;
}

std::optional<std::pair<Run, std::int64_t>> unsavedStep(Workspace& workspace, std::string_view text) {
    const std::size_t at = text.rfind('@');
    const std::optional<std::int64_t> step =
        at != std::string_view::npos ? parseInteger(text.substr(at + 1)) : std::nullopt;
    if (!step || *step < 0 || lookUpRun(workspace, text)) {
        return std::nullopt;
    }
    const Run run = resolveRun(workspace, text.substr(0, at));
    const std::vector<Checkpoint> saved =
        checkpointsOn(workspace.catalog(), lineageOf(workspace.catalog(), run), Records::WithData);
    return std::ranges::count(saved, *step, &Checkpoint::step) == 0 ? std::optional(std::pair(run, *step))
                                                                    : std::nullopt;
}

Reference referenceTo(Workspace& workspace, const RunId& run, const CheckpointId& checkpoint) {
    Catalog& catalog = workspace.catalog();
    Reference reference{readRun(workspace, run), checkpoint};
    if (!checkpoint.empty()) {
        if (const Checkpoint record = requireData(catalog, checkpoint);
            !isOn(lineageOf(catalog, reference.run, record.step()), record)) {
            reference.run = readRun(workspace, record.run);
        }
    }
    return reference;
}

std::optional<ValidCheckpoint> findValid(Workspace& workspace, const Reference& reference) {
    if (!reference.checkpoint.empty()) {
        return verified(workspace, reference.checkpoint);
    }
    // The run is read again, together with its checkpoints: if it is training, it has moved on.
    Catalog& catalog = workspace.catalog();
    std::vector<Checkpoint> waiting; // The newest that have not been tried, oldest first.
    SegmentRange rest;
    const auto readOlder = [&] {
        searchBack(catalog, SegmentId(rest.segment.id), rest.endStep, [&](const Lineage& one) {
            std::ranges::move(checkpointsOn(catalog, one, Records::WithData), std::back_inserter(waiting));
            rest = {{.id = one.front().segment.parent}, one.front().segment.startStep};
            return !waiting.empty();
        });
        return !waiting.empty();
    };
    catalog.read([&] {
        const Run run = readRun(workspace, reference.run.id);
        requireNewestHere(catalog, run);
        rest = {{.id = run.head.id}, run.progress.step};
        readOlder();
    });
    std::string damage;
    for (; !waiting.empty() || readOlder(); waiting.pop_back()) {
        const Checkpoint& checkpoint = waiting.back();
        try {
            ValidCheckpoint found = verified(workspace, checkpoint.id);
            if (!damage.empty()) {
                found.notice = i18n("%1 Using the newest sound checkpoint instead, at step %2.", damage,
                                    checkpoint.step());
            }
            return found;
        } catch (const Error& error) {
            if (error.fault() == Fault::Request &&
                !findCheckpoint(catalog, checkpoint.id).value_or(checkpoint).hasData()) {
                return findValid(workspace, reference); // It was pruned just now, so there is a newer one.
            }
            if (error.fault() != Fault::Damage) {
                throw;
            }
            damage = damage.empty() ? error.what() : damage;
        }
    }
    if (!damage.empty()) {
        fail(Fault::Damage,
             "%1 '%2' has no sound checkpoint. Restore the files from a backup, or start a new run.", damage,
             reference.run.name);
    }
    return std::nullopt;
}

ValidCheckpoint requireValid(Workspace& workspace, const Reference& reference) {
    std::optional<ValidCheckpoint> found = findValid(workspace, reference);
    if (!found) {
        throwInvalid("'%1' has no checkpoint yet.", reference.run.name);
    }
    return std::move(*found);
}

} // namespace espalier::history
