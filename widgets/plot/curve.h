#pragma once

#include "engine/core/statistics.h"
#include "widgets/plot/step_axis.h"
#include "widgets/style/theme.h"

#include <QString>

#include <memory>
#include <optional>
#include <span>

namespace espalier {

/// One recorded point, or a summary of several that is placed at the last of them.
struct CurvePoint {
    Place at;
    double mean = 0;
    double min = 0;
    double max = 0;
    float finite = 1; ///< How many finite points this one stands for.
    bool nonFinite = false;
};

/// A curve's points, which are in ascending order in every measure.
using CurvePoints = std::shared_ptr<const std::vector<CurvePoint>>;

/// One metric along one run's whole lineage.
struct Curve {
    QString name;
    Tint colour = {};
    CurvePoints points;
    Place ownFrom = 0;           ///< Up to this place the curve is inherited from the parent.
    bool drawsInherited = false; ///< Set when the parent is not shown to draw the inherited part.
    bool pale = false;
    QString group = {}; ///< Curves that share a group are drawn as one.
    QString run = {};
    QString parent = {};
    bool emphasized = false; ///< The curve is to stand out from a crowd.

    bool operator==(const Curve&) const = default;
};

/// A part of a curve, ready to draw: a point for every two pixels at most, all finite.
struct Trace {
    struct Point {
        double x;
        double mean; ///< The smoothed value.
        double min;  ///< The extremes of all that it stands for; for a group, its statistic's interval.
        double max;
        int runs = 1;
    };

    std::vector<Point> points;
    std::vector<double> nonFinite; ///< Where to mark a NaN or an infinity.

    /// Interpolates between the two points around `x`. Returns nothing outside the trace.
    [[nodiscard]] std::optional<double> valueAt(double x) const;

    /// The parts before and after `x`. They meet at a point of their own, if the trace has begun by then.
    [[nodiscard]] std::pair<Trace, Trace> splitAt(double x) const;
};

struct TraceOptions {
    StepAxis axis;
    double smoothing = 0; ///< From 0 up to 1.
    bool logarithmic = false;
};

/// Traces the points in the axis's range. Smoothing fits a line to the points around each place, as far to
/// the left as to the right. So it does not lag, and it reaches equally far on all curves, however often they
/// were recorded.
Trace trace(std::span<const CurvePoint> points, const TraceOptions& options);

/// The statistic of the traces that reach each place.
Trace combined(std::span<const Trace> traces, const StepAxis& axis, Statistic statistic);

/// The point whose window holds `x`; null beyond the curve's end.
const CurvePoint* pointAt(std::span<const CurvePoint> points, double x, Measure measure = Measure::Steps);

} // namespace espalier
