#include "engine/sync/segment_delta.h"

#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/history/series/metrics.h"
#include "engine/script/provenance.h"

#include <numeric>

namespace espalier::sync {
namespace {

constexpr std::int64_t mostPoints = 50'000;
constexpr std::size_t mostArtifactBytes = 16 << 20;

std::map<std::string, std::int64_t> stepsByKey(history::Catalog::Rows rows) {
    std::map<std::string, std::int64_t> steps;
    while (rows.next()) {
        const std::string key = rows.text();
        steps[key] = rows.integer();
    }
    return steps;
}

std::int64_t& placeOf(std::map<std::string, std::int64_t>& steps, const std::string& key) {
    return steps.try_emplace(key, -1).first->second;
}

void readPoints(history::Catalog& catalog, std::int64_t endStep, SyncCursor& cursor, SegmentDelta& delta) {
    for (const auto& [key, series] :
         stepsByKey(catalog.query("SELECT key, n FROM series WHERE segment = ?", delta.segment))) {
        std::int64_t& last = placeOf(cursor.points, key);
        history::Catalog::Rows row =
            catalog.query("SELECT step, updates, seconds, wall_time, mean, min, max, count FROM points"
                          " WHERE series = ? AND step > ? AND step <= ? ORDER BY step LIMIT ?",
                          series, last, endStep, mostPoints - std::ssize(delta.points));
        while (row.next()) {
            const history::Point point{{row.integer(), row.integer(), row.real()},
                                       row.real(),
                                       row.real(),
                                       row.real(),
                                       row.real(),
                                       row.integer()};
            delta.points.push_back({key, point});
            last = point.at.step;
        }
    }
    delta.partial |= std::ssize(delta.points) == mostPoints;
}

void readArtifacts(history::Catalog& catalog, std::int64_t endStep, SyncCursor& cursor, SegmentDelta& delta) {
    std::size_t bytes = 0;
    for (const std::string& key : history::firstColumn(
             catalog.query("SELECT DISTINCT key FROM images WHERE segment = ?", delta.segment))) {
        std::int64_t& last = placeOf(cursor.artifacts, key);
        history::Catalog::Rows row =
            catalog.query("SELECT step, bytes FROM images WHERE segment = ? AND key = ? AND "
                          "step > ? AND step <= ? ORDER BY 1",
                          delta.segment, key, last, endStep);
        while (bytes < mostArtifactBytes && row.next()) {
            const std::int64_t step = row.integer();
            const history::Artifact& artifact =
                delta.artifacts.emplace_back(history::Artifact::fromStored(key, step, row.text()));
            bytes += artifact.bytes.size();
            last = artifact.step;
        }
    }
    delta.partial |= bytes >= mostArtifactBytes;
}

std::int64_t outputEnd(history::Catalog& catalog, const SegmentId& segment) {
    return catalog.integer(
        "SELECT position + length(bytes) FROM output WHERE segment = ? ORDER BY position DESC LIMIT 1",
        segment);
}

double total(const history::Timings& timings) {
    return std::reduce(timings.begin(), timings.end());
}

/// A script works some settings out, and imports some modules, only after its segment was first copied.
void takeLaterProvenance(history::Catalog& catalog, const SegmentFacts& facts) {
    std::optional<script::Provenance> ours = script::findProvenance(catalog, facts.segment.id);
    if (!ours || facts.provenance.empty()) {
        return;
    }
    script::Provenance theirs = script::Provenance::decode(facts.provenance);
    const std::size_t files = ours->files.size();
    const std::size_t packages = ours->imported.size();
    ours->files.merge(theirs.files);
    ours->imported.merge(theirs.imported);
    if (ours->files.size() > files) {
        script::distrust(catalog, facts.segment.id);
    }
    Settings derived = theirs.derived.changedSince(ours->derived);
    // The command is what the user has agreed to run.
    std::erase_if(derived, [](const auto& entry) {
        return entry.first.starts_with("script.") && entry.first != history::unresumableKey;
    });
    if (!derived.empty() || ours->files.size() > files || ours->imported.size() > packages) {
        ours->derived = ours->derived.with(derived);
        script::storeProvenance(catalog, facts.segment.id, *ours);
        history::reviseSettings(catalog, facts.segment.id, derived);
    }
}

} // namespace

SegmentFacts readFacts(history::Catalog& catalog, const history::Segment& segment) {
    history::Catalog::Rows row = catalog.query("SELECT record FROM provenance WHERE segment = ?", segment.id);
    return {segment, row.next() ? row.text() : "", history::readTimings(catalog, segment.id),
            history::failureBefore(catalog, segment.id)};
}

void storeFacts(history::Catalog& catalog, const SegmentFacts& facts) {
    const SegmentId& id = facts.segment.id;
    history::insertSegment(catalog, facts.segment);
    history::mergeInexact(catalog, id, facts.segment.inexact);
    if (!facts.provenance.empty() && catalog.integer("SELECT 1 FROM provenance WHERE segment = ?", id) == 0) {
        script::distrust(catalog, id);
        script::storeProvenance(catalog, id, script::Provenance::decode(facts.provenance));
    }
    takeLaterProvenance(catalog, facts);
    if (total(facts.timings) > total(history::readTimings(catalog, id))) {
        history::storeTimings(catalog, id, facts.timings);
    }
    if (facts.failure) {
        catalog.run("INSERT INTO setbacks VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", id,
                    history::stateName(facts.failure->state), facts.failure->note, facts.failure->step);
    }
}

SyncCursor cursorOf(history::Catalog& catalog, const SegmentId& segment) {
    return {
        stepsByKey(catalog.query("SELECT key, coalesce((SELECT max(step) FROM points WHERE series = n), -1)"
                                 " FROM series WHERE segment = ?",
                                 segment)),
        stepsByKey(
            catalog.query("SELECT key, max(step) FROM images WHERE segment = ? GROUP BY key", segment)),
        outputEnd(catalog, segment)};
}

SegmentDelta readDelta(history::Catalog& catalog, const SegmentId& segment, std::int64_t endStep,
                       SyncCursor& cursor) {
    SegmentDelta delta{segment};
    readPoints(catalog, endStep, cursor, delta);
    readArtifacts(catalog, endStep, cursor, delta);
    delta.output = history::collect(
        catalog.query("SELECT position, bytes FROM output WHERE segment = ? AND position >= ? ORDER BY 1",
                      segment, cursor.output),
        [](history::Catalog::Rows& row) { return history::OutputPiece{row.integer(), row.text()}; });
    cursor.output = delta.output.empty() ? cursor.output : delta.output.back().end();
    return delta;
}

void storeDelta(history::Catalog& catalog, const SegmentDelta& delta) {
    history::insertPoints(catalog, delta.segment, delta.points);
    for (const history::Artifact& artifact : delta.artifacts) {
        history::insertArtifact(catalog, delta.segment, artifact);
    }
    for (const history::OutputPiece& piece : delta.output) {
        if (piece.position >= outputEnd(catalog, delta.segment)) {
            history::appendOutput(catalog, delta.segment, {&piece, 1});
        }
    }
}

} // namespace espalier::sync
