#include "engine/history/db/migrations.h"

#include "engine/core/error.h"

#include <array>

namespace espalier::history {
namespace {

constexpr std::int64_t applicationId = 0x4553504C; // "ESPL"

// docs/format.md describes the tables. Columns called n are local; only ids mean the same elsewhere.
constexpr std::string_view version1 = R"sql(
CREATE TABLE runs (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, trainer TEXT NOT NULL, recipe TEXT NOT NULL,
    head TEXT NOT NULL, watch TEXT NOT NULL DEFAULT '{}',
    origin TEXT NOT NULL, holds_origin INTEGER NOT NULL,
    state TEXT NOT NULL, note TEXT NOT NULL,
    step INTEGER NOT NULL, updates INTEGER NOT NULL, seconds REAL NOT NULL, rate REAL NOT NULL DEFAULT 0,
    owner TEXT NOT NULL DEFAULT '', host TEXT NOT NULL DEFAULT '',
    stop_requested INTEGER NOT NULL DEFAULT 0, saves_requested INTEGER NOT NULL DEFAULT 0,
    archived INTEGER NOT NULL, deleted INTEGER NOT NULL DEFAULT 0,
    colour INTEGER NOT NULL, created REAL NOT NULL);
CREATE UNIQUE INDEX runs_by_name ON runs (name) WHERE NOT deleted;
CREATE INDEX runs_by_origin ON runs (origin);
CREATE INDEX runs_deleted ON runs (id) WHERE deleted;

CREATE TABLE segments (
    id TEXT PRIMARY KEY, parent TEXT NOT NULL, start TEXT NOT NULL, start_step INTEGER NOT NULL,
    settings TEXT NOT NULL, device TEXT NOT NULL, fingerprint TEXT NOT NULL, build TEXT NOT NULL,
    inexact TEXT NOT NULL, created REAL NOT NULL);

CREATE TABLE series (n INTEGER PRIMARY KEY, segment TEXT NOT NULL, key TEXT NOT NULL, UNIQUE (segment, key));
CREATE TABLE points (
    series INTEGER NOT NULL, step INTEGER NOT NULL, updates INTEGER NOT NULL, seconds REAL NOT NULL,
    wall_time REAL NOT NULL, mean REAL, min REAL, max REAL, count INTEGER NOT NULL,
    PRIMARY KEY (series, step)) WITHOUT ROWID;

CREATE TABLE checkpoints (
    n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, segment TEXT NOT NULL, run TEXT NOT NULL,
    step INTEGER NOT NULL, updates INTEGER NOT NULL, seconds REAL NOT NULL,
    digest BLOB NOT NULL, manifest BLOB NOT NULL, bytes INTEGER NOT NULL, created REAL NOT NULL,
    status INTEGER NOT NULL, pinned INTEGER NOT NULL);
CREATE INDEX checkpoints_by_segment ON checkpoints (segment, step);
CREATE INDEX checkpoints_by_run ON checkpoints (run, status, step);

CREATE TABLE packs (
    n INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, bytes INTEGER NOT NULL,
    live INTEGER NOT NULL DEFAULT 0);
CREATE INDEX packs_with_waste ON packs (n) WHERE live < bytes;
CREATE TABLE chunks (
    hash BLOB PRIMARY KEY, pack INTEGER NOT NULL, position INTEGER NOT NULL, length INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX chunks_by_pack ON chunks (pack);
CREATE TABLE uses (checkpoint INTEGER NOT NULL, chunk BLOB NOT NULL, PRIMARY KEY (checkpoint, chunk)) WITHOUT ROWID;
CREATE INDEX uses_by_chunk ON uses (chunk);

CREATE TRIGGER chunk_added AFTER INSERT ON chunks BEGIN
    UPDATE packs SET live = live + new.length WHERE n = new.pack;
END;
CREATE TRIGGER chunk_moved AFTER UPDATE ON chunks BEGIN
    UPDATE packs SET live = live - old.length WHERE n = old.pack;
    UPDATE packs SET live = live + new.length WHERE n = new.pack;
END;
CREATE TRIGGER chunk_removed AFTER DELETE ON chunks BEGIN
    UPDATE packs SET live = live - old.length WHERE n = old.pack;
END;
CREATE TRIGGER last_use_removed AFTER DELETE ON uses
WHEN NOT EXISTS (SELECT 1 FROM uses WHERE chunk = old.chunk) BEGIN
    DELETE FROM chunks WHERE hash = old.chunk;
END;
)sql";

constexpr std::string_view version2 = R"sql(
CREATE TABLE output (segment TEXT NOT NULL, position INTEGER NOT NULL, bytes BLOB NOT NULL, UNIQUE (segment, position));
CREATE TABLE images (
    segment TEXT NOT NULL, key TEXT NOT NULL, step INTEGER NOT NULL, bytes BLOB NOT NULL, UNIQUE (segment, key, step));
CREATE TABLE provenance (segment TEXT PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE trusted (segment TEXT NOT NULL, command TEXT NOT NULL, UNIQUE (segment, command));
CREATE TABLE annotations (run TEXT PRIMARY KEY, tags TEXT NOT NULL, notes TEXT NOT NULL, archived INTEGER NOT NULL);
CREATE TABLE setbacks (segment TEXT PRIMARY KEY, state TEXT NOT NULL, note TEXT NOT NULL, step INTEGER NOT NULL);
CREATE TABLE summaries (
    series INTEGER NOT NULL, level INTEGER NOT NULL, step INTEGER NOT NULL, updates INTEGER NOT NULL,
    seconds REAL NOT NULL, wall_time REAL NOT NULL, mean REAL, min REAL, max REAL, lowest_mean REAL, highest_mean REAL,
    finite INTEGER NOT NULL, points INTEGER NOT NULL, PRIMARY KEY (series, level, step)) WITHOUT ROWID;

CREATE TABLE changes (
    n INTEGER PRIMARY KEY AUTOINCREMENT, run TEXT NOT NULL, checkpoints INTEGER NOT NULL, UNIQUE (run, checkpoints));
CREATE VIEW changed (run, checkpoints) AS SELECT '', 0;
CREATE TRIGGER change_noted INSTEAD OF INSERT ON changed WHEN new.run IS NOT NULL BEGIN
    DELETE FROM changes WHERE run = new.run AND checkpoints = new.checkpoints;
    INSERT INTO changes (run, checkpoints) VALUES (new.run, new.checkpoints);
END;
CREATE TRIGGER run_added AFTER INSERT ON runs BEGIN
    INSERT INTO changed VALUES (new.id, 0), ((SELECT run FROM checkpoints WHERE id = new.origin), 1);
END;
CREATE TRIGGER run_changed AFTER UPDATE ON runs BEGIN INSERT INTO changed VALUES (new.id, 0); END;
CREATE TRIGGER fork_changed AFTER UPDATE OF holds_origin, deleted ON runs BEGIN
    INSERT INTO changed VALUES ((SELECT run FROM checkpoints WHERE id = new.origin), 1);
END;
CREATE TRIGGER annotated AFTER INSERT ON annotations BEGIN INSERT INTO changed VALUES (new.run, 0); END;
CREATE TRIGGER checkpoint_added AFTER INSERT ON checkpoints BEGIN INSERT INTO changed VALUES (new.run, 1); END;
CREATE TRIGGER checkpoint_changed AFTER UPDATE ON checkpoints BEGIN
    INSERT INTO changed VALUES (old.run, 1), (new.run, 1);
END;
)sql";

constexpr std::string_view version3 = R"sql(
CREATE TABLE timings (segment TEXT PRIMARY KEY, seconds BLOB NOT NULL);
CREATE TABLE sweeps (
    id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, definition TEXT NOT NULL, generation INTEGER NOT NULL,
    state TEXT NOT NULL, note TEXT NOT NULL, stop_requested INTEGER NOT NULL, owner TEXT NOT NULL);
CREATE TABLE members (
    sweep TEXT NOT NULL, number INTEGER NOT NULL, point TEXT NOT NULL, donor TEXT NOT NULL,
    segment TEXT NOT NULL, run TEXT NOT NULL, ended INTEGER NOT NULL,
    PRIMARY KEY (sweep, number), UNIQUE (run, sweep, number), UNIQUE (donor, sweep, number));
CREATE TABLE goals (segment TEXT PRIMARY KEY, until INTEGER NOT NULL);
CREATE TABLE cut_short (id TEXT PRIMARY KEY);
CREATE TABLE handovers (worker TEXT NOT NULL, sender TEXT NOT NULL, kind TEXT NOT NULL, target TEXT NOT NULL, details TEXT NOT NULL);

CREATE TABLE marks (id TEXT NOT NULL, kind INTEGER NOT NULL, UNIQUE (id, kind));
CREATE TRIGGER unpinned AFTER UPDATE OF pinned ON checkpoints WHEN old.pinned AND NOT new.pinned BEGIN
    INSERT OR IGNORE INTO marks VALUES (new.id, 1);
END;
CREATE TRIGGER sweep_deleted AFTER DELETE ON sweeps BEGIN INSERT OR IGNORE INTO marks VALUES (old.id, 2); END;
CREATE TABLE jobs (
    id TEXT PRIMARY KEY, run TEXT NOT NULL, segment TEXT NOT NULL, place TEXT NOT NULL, folder TEXT NOT NULL,
    number TEXT NOT NULL, released INTEGER NOT NULL DEFAULT 0, taken INTEGER NOT NULL DEFAULT 0,
    requests TEXT NOT NULL DEFAULT '', looked REAL NOT NULL DEFAULT 0, stopping REAL NOT NULL DEFAULT 0,
    gone REAL NOT NULL DEFAULT 0, report TEXT NOT NULL DEFAULT '', done INTEGER NOT NULL DEFAULT 0,
    UNIQUE (done, id));
)sql";

constexpr std::string_view version4 = R"sql(
CREATE TABLE journaled (
    segment TEXT NOT NULL, key TEXT NOT NULL, step INTEGER NOT NULL, PRIMARY KEY (segment, key)) WITHOUT ROWID;
CREATE TABLE journaled_segments (segment TEXT PRIMARY KEY, record BLOB NOT NULL) WITHOUT ROWID;
)sql";

constexpr std::string_view version5 = R"sql(
CREATE TABLE projects (run TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE views (name TEXT PRIMARY KEY, definition TEXT NOT NULL);
CREATE TABLE alerts (
    segment TEXT NOT NULL, kind INTEGER NOT NULL, step INTEGER NOT NULL, message TEXT NOT NULL,
    holds INTEGER NOT NULL, UNIQUE (segment, kind));
CREATE TRIGGER project_chosen AFTER INSERT ON projects BEGIN INSERT INTO changed VALUES (new.run, 0); END;
CREATE TRIGGER member_added AFTER INSERT ON members WHEN new.run != '' BEGIN
    INSERT INTO changed VALUES (new.run, 0);
END;
CREATE TRIGGER member_changed AFTER UPDATE ON members WHEN new.run != '' BEGIN
    INSERT INTO changed VALUES (new.run, 0);
END;
)sql";

// The second constraint is the index by job. standInForMigrations() could not run a CREATE INDEX.
constexpr std::string_view version6 = R"sql(
CREATE TABLE remote_copies (
    checkpoint TEXT NOT NULL, machine TEXT NOT NULL, place TEXT NOT NULL, job TEXT NOT NULL,
    retry REAL NOT NULL DEFAULT 0, UNIQUE (checkpoint, machine), UNIQUE (job, checkpoint, machine));
)sql";

} // namespace

std::span<const std::string_view> migrations() {
    static constexpr std::array steps = {version1, version2, version3, version4, version5, version6};
    return steps;
}

std::size_t formatVersion(Catalog& catalog, const Path& file, std::size_t known) {
    const auto found = static_cast<std::size_t>(catalog.integer("PRAGMA user_version"));
    const bool empty = found == 0 && catalog.integer("SELECT count(*) FROM sqlite_schema") == 0;
    if (!empty && catalog.integer("PRAGMA application_id") != applicationId) {
        throwInvalid("%1 belongs to another program. Choose another folder as the workspace.", file);
    }
    if (found > known) {
        throwInvalid(
            "The workspace %1 was written by a newer version of Espalier: it has format %2, and this version "
            "reads up to format %3. Update Espalier to open it.",
            file.parent_path(), found, known);
    }
    return found;
}

void standInForMigrations(Catalog& catalog, const Path& file) {
    catalog.script("PRAGMA temp_store = MEMORY");
    for (const std::string_view step : migrations().subspan(formatVersion(catalog, file))) {
        std::string sql(step);
        for (std::size_t at = 0; (at = sql.find("CREATE ", at)) != std::string::npos; ++at) {
            sql.insert(at + std::string_view("CREATE").size(), " TEMP");
        }
        catalog.script(sql);
    }
}

void migrate(Catalog& catalog, const Path& file, std::span<const std::string_view> steps) {
    const std::size_t found = formatVersion(catalog, file, steps.size());
    if (found == steps.size()) {
        return;
    }
    if (found == 0) {
        catalog.seal();
        catalog.script("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL");
    }
    catalog.write(Catalog::Durable::Yes, [&] {
        for (const std::string_view step : steps.subspan(formatVersion(catalog, file, steps.size()))) {
            catalog.script(std::string(step));
        }
        catalog.script("PRAGMA application_id = " + std::to_string(applicationId) +
                       "; PRAGMA user_version = " + std::to_string(steps.size()));
    });
}

} // namespace espalier::history
