#pragma once

#include "engine/history/runs/lineage.h"

#include <set>

// The recorded points in the catalog.
namespace espalier::history {

/// A point that the segment already has at that key and step is left as it is.
void insertPoints(Catalog& catalog, const SegmentId& segment, std::span<const KeyedPoint> points);

/// Returns the keys of the lineage's metrics, sorted.
std::vector<std::string> metricKeys(Catalog& catalog, const Lineage& lineage);

/// Visits the lineage's points after `afterStep` in order, with only one in memory at a time.
void forEachPoint(Catalog& catalog, const Lineage& lineage, std::string_view key,
                  const std::function<void(const Point&)>& visit, std::int64_t afterStep = -1);

/// Returns the metric's newest point on the run's lineage.
std::optional<Point> newestPoint(Catalog& catalog, const Run& run, std::string_view key);

/// Returns the point that stands for the run in lists and rankings. That is its newest, but a sweep's clone
/// has none until it has recorded one of its own.
std::optional<Point> currentPoint(Catalog& catalog, const Run& run, std::string_view key);

/// Adds the keys of the series that were made after the one numbered `after`, and returns the newest number.
std::int64_t addMetricKeys(Catalog& catalog, std::int64_t after, std::set<std::string>& keys);

/// Returns the lineage's newest point at or before `step`.
std::optional<Point> lastPoint(Catalog& catalog, const Lineage& lineage, std::string_view key,
                               std::int64_t step);

/// The same, on the lineage that leads to `step` in `segment`. It need not find a point before the step
/// `since`.
std::optional<Point> lastPoint(Catalog& catalog, const SegmentId& segment, std::string_view key,
                               std::int64_t step, std::int64_t since = 0);

} // namespace espalier::history
