#include "engine/history/runs/runs.h"

#include "engine/core/encoding.h"
#include "engine/core/error.h"
#include "engine/history/runs/annotations.h"

#include <algorithm>

namespace espalier::history {
namespace {

constexpr std::size_t longestName = 200;

enum class Detail : bool { Brief, Full };

std::string segmentColumns(Detail detail = Detail::Full) {
    const std::string_view settings = detail == Detail::Full
                                          ? "s.settings, s.device, s.fingerprint"
                                          : R"sql(json_object('steps', s.settings ->> '$.steps',
                            'checkpoint.best_metric', s.settings ->> '$."checkpoint.best_metric"',
                            'checkpoint.best_mode', s.settings ->> '$."checkpoint.best_mode"'), s.device, '{}')sql";
    return "s.id, s.parent, s.start, s.start_step, " + std::string(settings) +
           ", s.build, s.inexact, s.created";
}

/// Caches the last result: a run's writer reads its segment at each save, and parsing is the slow part.
const Settings& parsedSettings(const std::string& json) {
    thread_local std::pair<std::optional<std::string>, Settings> last;
    if (last.first != json) {
        last = {json, settingsFromJson(json)};
    }
    return last.second;
}

Segment readSegment(Catalog::Rows& row) {
    return {.id = row.text(),
            .parent = row.text(),
            .start = row.text(),
            .startStep = row.integer(),
            .settings = parsedSettings(row.text()),
            .device = row.text(),
            .fingerprint = settingsFromJson(row.text()),
            .build = row.text(),
            .inexact = row.text(),
            .created = row.real()};
}

/// Sets a dead run back to its last checkpoint, because what was recorded later is not on its lineage.
void markInterrupted(Catalog& catalog, Run& run) {
    run.state = RunState::Interrupted;
    run.stopRequested = false;
    Catalog::Rows row = catalog.query("SELECT step, updates, seconds FROM checkpoints WHERE segment = ? OR "
                                      "id = ? ORDER BY step DESC LIMIT 1",
                                      run.head.id, run.head.start);
    run.progress = row.next() ? Progress{row.integer(), row.integer(), row.real()} : Progress{};
}

template <class... Args>
std::vector<Run> selectRuns(Workspace& workspace, Detail detail, const std::string& condition,
                            const Args&... args) {
    const std::string sql =
        "SELECT r.id, r.name, r.trainer, r.recipe, " + segmentColumns(detail) +
        ", r.watch, r.origin, p.id, o.step, r.holds_origin, r.state, r.note, r.step, r.updates, r.seconds, "
        "r.rate,"
        " r.host, r.stop_requested, r.saves_requested, r.archived, r.deleted, r.colour, r.created,"
        " a.tags, a.notes, a.archived, j.name, w.name, m.ended, t.holds, t.kind, t.step, t.message,"
        " r.owner IN (SELECT id FROM jobs), r.owner"
        " FROM runs r JOIN segments s ON s.id = r.head LEFT JOIN checkpoints o ON o.id = r.origin"
        " LEFT JOIN runs p ON NOT p.deleted AND p.id = coalesce(o.run, (SELECT run FROM checkpoints"
        " WHERE r.origin = '' AND id = s.settings ->> '$.\"init.checkpoint\"'))"
        " LEFT JOIN annotations a ON a.run = r.id LEFT JOIN projects j ON j.run = r.id"
        " LEFT JOIN members m ON m.rowid = (SELECT rowid FROM members WHERE run = r.id)"
        " LEFT JOIN sweeps w ON w.id = m.sweep LEFT JOIN alerts t ON t.rowid ="
        " (SELECT rowid FROM alerts WHERE segment = r.head AND holds AND kind < 3 ORDER BY kind) WHERE " +
        condition + " ORDER BY r.rowid";
    return collect(workspace.catalog().query(sql, args...), [&](Catalog::Rows& row) {
        Run run{.id = row.text(),
                .name = row.text(),
                .trainer = row.text(),
                .recipe = row.text(),
                .head = readSegment(row),
                .settings = settingsFromJson(row.text()),
                .origin = row.text(),
                .parent = row.text(),
                .originStep = row.integer(),
                .holdsOrigin = row.flag(),
                .state = stateNamed(row.text()),
                .note = row.text(),
                .progress = {row.integer(), row.integer(), row.real()},
                .stepsPerSecond = row.real(),
                .host = row.text(),
                .stopRequested = row.flag(),
                .savesRequested = row.integer(),
                .sideBranch = row.flag(),
                .deleted = row.flag(),
                .colour = row.integer(),
                .created = row.real(),
                .annotation = {splitTags(row.text()), row.text(), row.flag(), row.text()},
                .sweep = row.text(),
                .dropped = row.flag()};
        const bool alerted = row.flag();
        const Alert alert{static_cast<Alert::Kind>(row.integer()), row.integer(), row.text()};
        run.settings = run.head.settings.with(run.settings);
        // A cluster's job owns its run until the job is known to have ended.
        if (const bool inJob = row.flag(); run.active() && !inJob && !workspace.isAlive(row.text())) {
            markInterrupted(workspace.catalog(), run);
        }
        if (alerted && (run.active() || alert.kind == Alert::Kind::Diverged)) {
            run.alert = alert;
        }
        return run;
    });
}

/// An owner may end its run and exit between the query and the look at its lock. A run that is
/// still active in a second query, made after its owner was seen dead, really was interrupted.
template <class... Args>
std::vector<Run> readRuns(Workspace& workspace, Detail detail, const std::string& condition,
                          const Args&... args) {
    std::vector<Run> runs = selectRuns(workspace, detail, condition, args...);
    for (Run& run : runs) {
        if (run.state == RunState::Interrupted) {
            run = selectRuns(workspace, detail, "r.id = ?", run.id).at(0);
        }
    }
    return runs;
}

std::optional<Run> firstOf(std::vector<Run> runs) {
    return runs.empty() ? std::nullopt : std::optional(std::move(runs.front()));
}

bool nameInUse(Catalog& catalog, const std::string& name) {
    return catalog.integer("SELECT 1 FROM runs WHERE name = ?1 AND NOT deleted UNION ALL SELECT 1 FROM "
                           "sweeps WHERE name = ?1",
                           name) != 0;
}

bool isControl(char c) {
    return static_cast<unsigned char>(c) < 0x20 || c == 0x7F;
}

Run readActiveRun(Workspace& workspace, const RunId& id) {
    Run run = readRun(workspace, id);
    if (!run.active()) {
        throwInvalid("'%1' is not training: it is %2.", run.name, translated(stateName(run.state)));
    }
    return run;
}

} // namespace

std::vector<Run> listRuns(Workspace& workspace) {
    return readRuns(workspace, Detail::Full, "NOT r.deleted");
}

std::int64_t newestRunNumber(Catalog& catalog) {
    return catalog.integer("SELECT max(rowid) FROM runs");
}

std::vector<Run> listBriefly(Workspace& workspace, std::int64_t first, std::int64_t last) {
    return readRuns(workspace, Detail::Brief, "NOT r.deleted AND r.rowid BETWEEN ? AND ?", first, last);
}

std::optional<Run> findRun(Workspace& workspace, const RunId& id) {
    return firstOf(readRuns(workspace, Detail::Full, "r.id = ?", id));
}

std::optional<Run> findRunNamed(Workspace& workspace, std::string_view name) {
    return firstOf(readRuns(workspace, Detail::Full, "r.name = ? AND NOT r.deleted", name));
}

Run readRun(Workspace& workspace, const RunId& id) {
    std::optional<Run> run = findRun(workspace, id);
    if (!run || run->deleted) {
        throwInvalid("The run '%1' has been deleted.", run ? run->name : Id(id));
    }
    return std::move(*run);
}

std::string requestsOf(Catalog& catalog, const RunId& id) {
    Catalog::Rows row = catalog.query(
        "SELECT json_array(stop_requested, saves_requested, deleted, head, watch) FROM runs WHERE id = ?",
        id);
    return row.next() ? row.text() : "";
}

std::vector<RunChange> changesAfter(Catalog& catalog, std::int64_t revision) {
    return collect(catalog.query("SELECT n, run, checkpoints FROM changes WHERE n > ? ORDER BY n", revision),
                   [](Catalog::Rows& row) { return RunChange{row.integer(), row.text(), row.flag()}; });
}

std::optional<Failure> failureBefore(Catalog& catalog, const SegmentId& segment) {
    Catalog::Rows row =
        catalog.query("SELECT state = 'failed', note, step FROM setbacks WHERE segment = ?", segment);
    return row.next() ? std::optional(Failure{row.flag() ? RunState::Failed : RunState::Interrupted,
                                              row.text(), row.integer()})
                      : std::nullopt;
}

std::optional<Segment> findSegment(Catalog& catalog, const SegmentId& id) {
    Catalog::Rows row = catalog.query("SELECT " + segmentColumns() + " FROM segments s WHERE id = ?", id);
    return row.next() ? std::optional(readSegment(row)) : std::nullopt;
}

void insertSegment(Catalog& catalog, const Segment& segment) {
    catalog.run("INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                segment.id, segment.parent, segment.start, segment.startStep, toJson(segment.settings),
                segment.device, toJson(segment.fingerprint), segment.build, segment.inexact, segment.created);
}

void markInexact(Catalog& catalog, const SegmentId& segment, const std::string& reason) {
    catalog.write(Catalog::Durable::Yes, [&] {
        catalog.run("UPDATE segments SET inexact = iif(inexact = '', '', inexact || '; ') || ? WHERE id = ?",
                    reason, segment);
    });
}

void insertRun(Catalog& catalog, const Run& run) {
    insertSegment(catalog, run.head);
    catalog.run(
        "INSERT INTO runs (id, name, trainer, recipe, head, watch, origin, holds_origin, state, note, step,"
        " updates, seconds, archived, colour, created) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
        " (SELECT coalesce(max(rowid), 0) FROM runs), ?)",
        run.id, run.name, run.trainer, run.recipe, run.head.id,
        toJson(run.settings.changedSince(run.head.settings)), run.origin, run.holdsOrigin,
        stateName(run.state), run.note, run.progress.step, run.progress.updates, run.progress.seconds,
        run.sideBranch, run.created);
    if (!run.annotation.project.empty()) {
        setProject(catalog, run.id, run.annotation.project);
    }
}

void moveRun(Catalog& catalog, const Run& run) {
    catalog.run("UPDATE runs SET head = ?, watch = ?, state = ?, note = ?, owner = '' WHERE id = ?",
                run.head.id, toJson(run.settings.changedSince(run.head.settings)), stateName(run.state),
                run.note, run.id);
    recordProgress(catalog, run.id, run.progress, 0);
}

void requireOneLine(const std::string& name, const std::string& field) {
    if (name.size() > longestName || !isUtf8(name) || std::ranges::any_of(name, isControl)) {
        throwInvalidField(field, "A name must be one line of text, of at most %1 bytes.", longestName);
    }
}

void requireFreeName(Catalog& catalog, const std::string& name) {
    if (trimmed(name).empty()) {
        throwInvalidField("name", "A run needs a name.");
    }
    requireOneLine(name, "name");
    if (nameInUse(catalog, name)) {
        throwInvalidField("name", "The name '%1' is in use. Choose another, such as '%2'.", name,
                          freeName(catalog, name));
    }
}

std::string freeName(Catalog& catalog, const std::string& wanted) {
    std::string stem = wanted.substr(0, longestName - 10);
    std::erase_if(stem, isControl);
    while (!isUtf8(stem)) {
        stem.pop_back();
    }
    if (trimmed(stem).empty()) {
        stem = "run";
    }
    std::string name = stem;
    for (int suffix = 2; nameInUse(catalog, name); ++suffix) {
        name = stem + "-" + std::to_string(suffix);
    }
    return name;
}

bool beginTraining(Workspace& workspace, const Run& run) {
    bool begun = false;
    workspace.catalog().write(Catalog::Durable::No, [&] {
        begun = workspace.catalog().run(
                    "UPDATE runs SET state = 'running' WHERE id = ? AND head = ? AND state = 'queued'",
                    run.id, run.head.id) > 0;
        workspace.catalog().run("UPDATE segments SET device = ?1 WHERE id = ?2 AND device != ?1 AND ?3",
                                run.head.device, run.head.id, begun);
    });
    return begun;
}

void recordProgress(Catalog& catalog, const RunId& run, const Progress& progress, double stepsPerSecond) {
    catalog.run("UPDATE runs SET step = ?, updates = ?, seconds = ?, rate = ? WHERE id = ?", progress.step,
                progress.updates, progress.seconds, stepsPerSecond, run);
}

void endTraining(Workspace& workspace, const Run& run, RunState state, const std::string& note) {
    workspace.writeEvenIfFull([&] {
        workspace.catalog().run("UPDATE runs SET state = ?, note = ?, owner = '', stop_requested = 0"
                                " WHERE id = ? AND head = ? AND owner = ?",
                                stateName(state), note, run.id, run.head.id, workspace.owner());
    });
}

void requestStop(Workspace& workspace, const RunId& run) {
    workspace.writeEvenIfFull([&] {
        // A queued run has nothing to save, so it needs no help from its owner. A job has to be cancelled.
        const bool queued =
            readActiveRun(workspace, run).state == RunState::Queued &&
            workspace.catalog().integer("SELECT 1 FROM runs JOIN jobs ON jobs.id = owner WHERE runs.id = ?",
                                        run) == 0;
        workspace.catalog().run(queued ? "UPDATE runs SET state = 'stopped', owner = '' WHERE id = ?"
                                       : "UPDATE runs SET stop_requested = 1 WHERE id = ?",
                                run);
    });
}

void requestCheckpoint(Workspace& workspace, const RunId& run) {
    workspace.catalog().write(Catalog::Durable::No, [&] {
        readActiveRun(workspace, run);
        workspace.catalog().run("UPDATE runs SET saves_requested = saves_requested + 1 WHERE id = ?", run);
    });
}

void storeWatchSettings(Workspace& workspace, const RunId& run, const Settings& changes) {
    workspace.writeEvenIfFull([&] {
        const Run current = readRun(workspace, run);
        workspace.catalog().run("UPDATE runs SET watch = ? WHERE id = ?",
                                toJson(current.settings.with(changes).changedSince(current.head.settings)),
                                run);
    });
}

} // namespace espalier::history
