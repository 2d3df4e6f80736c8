#include "engine/history/repair/salvage.h"

#include "engine/core/error.h"
#include "engine/history/db/migrations.h"

#include <deque>

namespace espalier::history {
namespace {

template <class Work>
bool succeeds(Work work) {
    try {
        work();
        return true;
    } catch (const Error& error) {
        if (error.fault() != Fault::Damage && error.fault() != Fault::Work) {
            throw;
        }
        return false;
    }
}

/// Copies the rows of `table` that `condition` selects between ?1 and ?2. A range with a bad page in it is
/// halved, so that little more than that page is lost.
void copyRanges(Catalog& catalog, const std::string& table, const std::string& condition) {
    constexpr int mostFailures = 2000;
    const std::string sql =
        "INSERT OR IGNORE INTO main." + table + " SELECT * FROM damaged." + table + " WHERE " + condition;
    std::deque<std::pair<std::int64_t, std::int64_t>> ranges = {{0, std::int64_t{1} << 52}};
    for (int failures = 0; !ranges.empty() && failures < mostFailures; ranges.pop_front()) {
        const std::int64_t from = ranges.front().first;
        const std::int64_t to = ranges.front().second;
        if (!succeeds([&] { catalog.run(sql, from, to); }) && from < to) {
            ++failures;
            ranges.emplace_back(from, from + (to - from) / 2);
            ranges.emplace_back(from + (to - from) / 2 + 1, to);
        }
    }
}

} // namespace

void salvage(Catalog& into, const Path& damaged) {
    // The rows are copied in the format that they have, and migrated afterwards.
    std::size_t version = 0;
    succeeds([&] {
        Catalog old(damaged, Catalog::Mode::Mending);
        old.script(
            "PRAGMA writable_schema = ON"); // Makes SQLite read a file that is shorter than it should be.
        version = formatVersion(old, damaged);
    });
    migrate(into, damaged, migrations().first(version));
    into.script("PRAGMA synchronous = OFF; PRAGMA writable_schema = ON");
    if (version > 0 && succeeds([&] { into.attachDamaged(damaged, "damaged"); })) {
        // Every table of that format is copied, except those that are rebuilt, short-lived, or copied below.
        for (const std::string& table : firstColumn(
                 into.query("SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT LIKE "
                            "'sqlite%' AND name NOT IN"
                            " ('packs', 'chunks', 'summaries', 'changes', 'handovers', 'uses', 'points', "
                            "'journaled', 'journaled_segments') "
                            "ORDER BY rowid"))) {
            copyRanges(into, table, "rowid BETWEEN ?1 AND ?2");
        }
        // These rows keep the blocks of a checkpoint whose manifest is missing for now.
        copyRanges(into, "uses", "checkpoint BETWEEN ?1 AND ?2");
        for (const std::int64_t series :
             collect(into.query("SELECT n FROM main.series"), std::mem_fn(&Catalog::Rows::integer))) {
            copyRanges(into, "points", "series = " + std::to_string(series) + " AND step BETWEEN ?1 AND ?2");
        }
        into.script("DETACH damaged");
    }
    into.script("PRAGMA writable_schema = OFF");
    migrate(into, damaged);
    into.script(R"sql(
        DELETE FROM segments WHERE NOT json_valid(settings) OR NOT json_valid(fingerprint);
        DELETE FROM checkpoints WHERE status NOT BETWEEN 0 AND 3;
        DELETE FROM uses WHERE checkpoint NOT IN (SELECT n FROM checkpoints WHERE status IN (0, 1));
        DELETE FROM sweeps WHERE NOT json_valid(definition);
        UPDATE runs SET watch = '{}' WHERE NOT json_valid(watch);
        UPDATE runs SET state = 'stopped'
        WHERE state NOT IN ('queued', 'running', 'stopped', 'finished', 'interrupted', 'failed');)sql");
}

} // namespace espalier::history
