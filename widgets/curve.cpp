#include "widgets/curve.h"

#include <algorithm>
#include <cmath>

namespace espalier {
namespace {

constexpr double bucketPixels = 2;

/// The index of the last point at or before `step`, or 0.
std::size_t indexAt(std::span<const CurvePoint> points, double step) {
    const auto after = std::ranges::upper_bound(points, step, {}, &CurvePoint::step);
    return after == points.begin() ? 0 : after - points.begin() - 1;
}

} // namespace

Trace trace(std::span<const CurvePoint> points, const StepRange& part, const TraceOptions& options) {
    const StepAxis& axis = options.axis;
    const auto bucketOf = [&](double step) { return std::floor(axis.x(step) / bucketPixels); };
    // One point beyond each edge lets the line run out of the picture.
    const std::size_t first = indexAt(points, std::max(part.from, axis.range.from));
    const std::size_t end = std::min(points.size(), indexAt(points, axis.range.to) + 2);

    Trace result;
    double sum = 0;
    double weight = 0;
    double merged = 0;
    for (std::size_t i = 0; i < end && points[i].step <= part.to; ++i) {
        CurvePoint point = points[i];
        if (!std::isfinite(point.mean) || !std::isfinite(point.min) || !std::isfinite(point.max)) {
            if (i >= first &&
                (result.nonFinite.empty() || bucketOf(result.nonFinite.back()) != bucketOf(point.step))) {
                result.nonFinite.push_back(point.step);
            }
            continue;
        }
        sum = options.smoothing * sum + point.mean;
        weight = options.smoothing * weight + 1;
        point.mean = sum / weight;
        if (i < first || (options.logarithmic && point.mean <= 0)) {
            continue;
        }
        if (options.logarithmic) {
            point.min = point.min > 0 ? point.min : point.mean;
            point.max = point.max > 0 ? point.max : point.mean;
        }
        if (result.points.size() > 1 && bucketOf(result.points.back().step) == bucketOf(point.step)) {
            CurvePoint& bucket = result.points.back();
            bucket = {point.step, bucket.mean + (point.mean - bucket.mean) / ++merged,
                      std::min(bucket.min, point.min), std::max(bucket.max, point.max)};
        } else {
            result.points.push_back(point);
            merged = 1;
        }
    }
    return result;
}

const CurvePoint* pointAt(std::span<const CurvePoint> points, double step) {
    const auto found = std::ranges::lower_bound(points, step, {}, &CurvePoint::step);
    return found != points.end() ? &*found : nullptr;
}

} // namespace espalier
