#include "widgets/plot/curve.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace espalier {
namespace {

constexpr double bucketPixels = 2;

/// The index of the last point at or before `x`, or 0.
std::size_t indexAt(std::span<const CurvePoint> points, double x, Measure measure) {
    const auto after =
        std::ranges::upper_bound(points, x, {}, [&](const CurvePoint& point) { return point.at[measure]; });
    return after == points.begin() ? 0 : after - points.begin() - 1;
}

/// Buckets are fixed to the values and not to the picture, so that panning does not make a curve shimmer.
class Buckets {
public:
    explicit Buckets(const StepAxis& axis) : axis_(axis), origin_(axis.x(axis.log ? 1 : 0)) {}

    [[nodiscard]] double of(double x) const { return std::floor((axis_.x(x) - origin_) / bucketPixels); }

private:
    const StepAxis& axis_;
    double origin_;
};

/// Local linear regression with a parabolic kernel that reaches `reach` pixels to each side. A point weighs
/// as much as the part of the axis that it stands for.
void smooth(std::vector<Trace::Point>& points, const StepAxis& axis, double reach) {
    struct Raw {
        double x;
        double value;
        double extent = 0;
    };
    std::vector<Raw> raw;
    raw.reserve(points.size());
    for (const Trace::Point& point : points) {
        raw.push_back({axis.x(point.x), point.mean});
    }
    for (std::size_t i = 0; i < raw.size(); ++i) {
        const double around = raw[std::min(i + 1, raw.size() - 1)].x - raw[i > 0 ? i - 1 : 0].x;
        raw[i].extent = std::clamp(around, 1e-6, std::max(reach, 1e-6));
    }
    const double perReach = 1 / reach;
    for (std::size_t i = 0, first = 0; i < raw.size(); ++i) {
        while (raw[first].x <= raw[i].x - reach && first < i) {
            ++first;
        }
        std::array<double, 3> moments{}; // Of the weights, by the distance's powers 0, 1 and 2.
        std::array<double, 2> sums{};    // Of the weighted values, by the powers 0 and 1.
        double lowest = raw[i].value;
        double highest = raw[i].value;
        for (std::size_t j = first; j < raw.size() && raw[j].x < raw[i].x + reach; ++j) {
            const double distance = (raw[j].x - raw[i].x) * perReach;
            const double weight = raw[j].extent * (1 - distance * distance);
            moments = {moments[0] + weight, moments[1] + weight * distance,
                       moments[2] + weight * distance * distance};
            sums = {sums[0] + weight * raw[j].value, sums[1] + weight * distance * raw[j].value};
            lowest = std::min(lowest, raw[j].value);
            highest = std::max(highest, raw[j].value);
        }
        const double fitted = (moments[2] * sums[0] - moments[1] * sums[1]) /
                              (moments[0] * moments[2] - moments[1] * moments[1]);
        points[i].mean = std::isfinite(fitted) ? std::clamp(fitted, lowest, highest) : raw[i].value;
    }
}

} // namespace

std::optional<double> Trace::valueAt(double x) const {
    const auto next = std::ranges::lower_bound(points, x, {}, &Point::x);
    if (next == points.end() || (next == points.begin() && next->x != x)) {
        return std::nullopt;
    }
    return next->x == x ? next->mean
                        : std::lerp(next[-1].mean, next->mean, (x - next[-1].x) / (next->x - next[-1].x));
}

std::pair<Trace, Trace> Trace::splitAt(double x) const {
    const auto next = std::ranges::upper_bound(points, x, {}, &Point::x);
    const auto nextMark = std::ranges::upper_bound(nonFinite, x);
    Trace before{{points.begin(), next}, {nonFinite.begin(), nextMark}};
    Trace after{{next, points.end()}, {nextMark, nonFinite.end()}};
    if (!before.points.empty()) {
        const double value = valueAt(x).value_or(before.points.back().mean);
        after.points.insert(after.points.begin(), {x, value, value, value});
        if (before.points.back().x < x) {
            before.points.push_back(after.points.front());
        }
    }
    return {std::move(before), std::move(after)};
}

Trace trace(std::span<const CurvePoint> points, const TraceOptions& options) {
    const StepAxis& axis = options.axis;
    const Buckets buckets(axis);
    const double reach = 0.15 * std::pow(options.smoothing, 4) * (axis.right - axis.left);
    // One point beyond each edge lets the line run out of the picture.
    const std::size_t first = indexAt(points, axis.value(axis.left - reach), axis.measure);
    const std::size_t end =
        std::min(points.size(), indexAt(points, axis.value(axis.right + reach), axis.measure) + 2);

    Trace result;
    double merged = 0;
    double lastBucket = 0;
    for (const CurvePoint& source : points.subspan(first, end - first)) {
        const double x = source.at[axis.measure];
        if (source.nonFinite &&
            (result.nonFinite.empty() || buckets.of(result.nonFinite.back()) != buckets.of(x))) {
            result.nonFinite.push_back(x);
        }
        if (source.finite == 0 || (axis.log && x <= 0)) {
            continue;
        }
        if (const double own = buckets.of(x);
            std::exchange(lastBucket, own) == own && result.points.size() > 1) {
            Trace::Point& bucket = result.points.back();
            merged += source.finite;
            bucket = {x, std::lerp(bucket.mean, source.mean, source.finite / merged),
                      std::min(bucket.min, source.min), std::max(bucket.max, source.max)};
        } else {
            result.points.push_back({x, source.mean, source.min, source.max});
            merged = source.finite;
        }
    }
    if (reach > 0) {
        smooth(result.points, axis, reach);
    }
    // What only the smoothing needed must not widen the vertical axis.
    std::vector<Trace::Point>& traced = result.points;
    const auto beyond = std::ranges::upper_bound(traced, axis.range.to, {}, &Trace::Point::x);
    traced.erase(beyond == traced.end() ? beyond : beyond + 1, traced.end());
    const auto inside = std::ranges::upper_bound(traced, axis.range.from, {}, &Trace::Point::x);
    traced.erase(traced.begin(), inside == traced.begin() ? inside : inside - 1);
    if (options.logarithmic) {
        std::erase_if(traced, [](const Trace::Point& point) { return point.mean <= 0 && point.max <= 0; });
        for (Trace::Point& point : traced) {
            point.mean = point.mean > 0 ? point.mean : point.max;
            point.min = point.min > 0 ? point.min : point.mean;
            point.max = point.max > 0 ? point.max : point.mean;
        }
    }
    return result;
}

Trace combined(std::span<const Trace> traces, const StepAxis& axis, Statistic statistic) {
    Trace result;
    std::vector<double> places;
    for (const Trace& part : traces) {
        std::ranges::transform(part.points, std::back_inserter(places), &Trace::Point::x);
        result.nonFinite.insert(result.nonFinite.end(), part.nonFinite.begin(), part.nonFinite.end());
    }
    std::ranges::sort(places);
    places.erase(std::ranges::unique(places, {}, std::bind_front(&Buckets::of, Buckets(axis))).begin(),
                 places.end());
    Estimator estimator(1000);
    std::vector<double> values;
    for (const double x : places) {
        values.clear();
        for (const Trace& part : traces) {
            if (const std::optional<double> value = part.valueAt(x)) {
                values.push_back(*value);
            }
        }
        std::ranges::sort(values);
        const Estimate estimate = estimator(statistic, values);
        result.points.push_back(
            {x, estimate.centre, estimate.low, estimate.high, static_cast<int>(values.size())});
    }
    return result;
}

const CurvePoint* pointAt(std::span<const CurvePoint> points, double x, Measure measure) {
    const auto found =
        std::ranges::lower_bound(points, x, {}, [&](const CurvePoint& point) { return point.at[measure]; });
    return found != points.end() ? &*found : nullptr;
}

} // namespace espalier
