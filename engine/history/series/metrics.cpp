#include "engine/history/series/metrics.h"

#include "engine/history/series/summaries.h"

#include <ranges>
#include <set>

namespace espalier::history {
namespace {

std::string selectPoints(std::string_view rest) {
    return "SELECT step, updates, seconds, wall_time, mean, min, max, count FROM points"
           " WHERE series = (SELECT n FROM series WHERE segment = ? AND key = ?) AND step <= ? " +
           std::string(rest);
}

Point readPoint(Catalog::Rows& row) {
    return {{row.integer(), row.integer(), row.real()},
            row.real(),
            row.real(),
            row.real(),
            row.real(),
            row.integer()};
}

} // namespace

void insertPoints(Catalog& catalog, const SegmentId& segment, std::span<const KeyedPoint> points) {
    std::map<std::string_view, std::int64_t> series;
    std::map<std::int64_t, std::int64_t> earliest; // The first step among each series' new points.
    for (const auto& [key, point] : points) {
        std::int64_t& number = series[key];
        if (number == 0) {
            number = catalog.integer("SELECT n FROM series WHERE segment = ? AND key = ?", segment, key);
        }
        if (number == 0) {
            number =
                catalog.integer("INSERT INTO series (segment, key) VALUES (?, ?) RETURNING n", segment, key);
        }
        if (catalog.run("INSERT INTO points VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                        number, point.at.step, point.at.updates, point.at.seconds, point.wallTime, point.mean,
                        point.min, point.max, point.count) > 0) {
            std::int64_t& step = earliest.try_emplace(number, point.at.step).first->second;
            step = std::min(step, point.at.step);
        }
    }
    for (const auto& [number, step] : earliest) {
        followNewPoints(catalog, number, step);
    }
}

std::vector<std::string> metricKeys(Catalog& catalog, const Lineage& lineage) {
    std::set<std::string> keys;
    for (const SegmentRange& range : lineage) {
        Catalog::Rows rows = catalog.query("SELECT key FROM series WHERE segment = ? AND EXISTS (SELECT 1 "
                                           "FROM points WHERE series = n AND step <= ?)",
                                           range.segment.id, range.endStep);
        while (rows.next()) {
            keys.insert(rows.text());
        }
    }
    return {keys.begin(), keys.end()};
}

void forEachPoint(Catalog& catalog, const Lineage& lineage, std::string_view key,
                  const std::function<void(const Point&)>& visit, std::int64_t afterStep) {
    const std::string sql = selectPoints("AND step > ? ORDER BY step");
    for (const SegmentRange& range : lineage) {
        if (range.endStep > afterStep) {
            Catalog::Rows rows = catalog.query(sql, range.segment.id, key, range.endStep, afterStep);
            while (rows.next()) {
                visit(readPoint(rows));
            }
        }
    }
}

std::optional<Point> newestPoint(Catalog& catalog, const Run& run, std::string_view key) {
    static const std::string sql = selectPoints("ORDER BY step DESC LIMIT 1");
    if (Catalog::Rows row = catalog.query(sql, run.head.id, key, run.progress.step); row.next()) {
        return readPoint(row);
    }
    return run.head.parent.empty() ? std::nullopt : lastPoint(catalog, run.head.id, key, run.progress.step);
}

std::optional<Point> currentPoint(Catalog& catalog, const Run& run, std::string_view key) {
    const std::optional<Point> point = newestPoint(catalog, run, key);
    const bool isClone = !run.sweep.empty() && !run.origin.empty();
    return point && isClone && point->at.step <= run.originStep ? std::nullopt : point;
}

std::int64_t addMetricKeys(Catalog& catalog, std::int64_t after, std::set<std::string>& keys) {
    for (Catalog::Rows row = catalog.query("SELECT n, key FROM series WHERE n > ?", after); row.next();) {
        after = std::max(after, row.integer());
        keys.insert(row.text());
    }
    return after;
}

std::optional<Point> lastPoint(Catalog& catalog, const SegmentId& segment, std::string_view key,
                               std::int64_t step, std::int64_t since) {
    std::optional<Point> point;
    searchBack(catalog, segment, step, [&](const Lineage& one) {
        point = lastPoint(catalog, one, key, step);
        return point || one.front().segment.startStep < since;
    });
    return point;
}

std::optional<Point> lastPoint(Catalog& catalog, const Lineage& lineage, std::string_view key,
                               std::int64_t step) {
    const std::string sql = selectPoints("ORDER BY step DESC LIMIT 1");
    for (const SegmentRange& range : std::views::reverse(lineage)) {
        if (range.segment.startStep < step || range.segment.parent.empty()) {
            Catalog::Rows row = catalog.query(sql, range.segment.id, key, std::min(step, range.endStep));
            if (row.next()) {
                return readPoint(row);
            }
        }
    }
    return std::nullopt;
}

} // namespace espalier::history
