#pragma once

#include "widgets/step_axis.h"

#include <QString>

#include <memory>
#include <span>

namespace espalier {

struct CurvePoint {
    double step;
    double mean;
    double min;
    double max;
};

using CurvePoints = std::shared_ptr<const std::vector<CurvePoint>>;

/// One metric along one run's whole line.
struct Curve {
    QString name;
    qint64 colour = 0;
    CurvePoints points;
    double ownFrom = 0;          ///< Up to this step it is inherited.
    bool drawsInherited = false; ///< Set when its parent is not there to show that part.
    bool pale = false;

    bool operator==(const Curve&) const = default;
};

/// A part of a curve, ready to draw: a few points for each pixel at most, all finite.
struct Trace {
    std::vector<CurvePoint> points; ///< The smoothed mean, and the extremes of all that each stands for.
    std::vector<double> nonFinite;  ///< Steps at which to mark a NaN or an infinity.
};

struct TraceOptions {
    StepAxis axis;
    double smoothing = 0; ///< The weight of the past in a debiased moving average, from 0 up to 1.
    bool logarithmic = false;
};

/// The part of `points` from the last one at or before `part.from` to the last at or before `part.to`.
/// Smoothing runs over the whole line, so that a fork leaves its parent without a jump.
Trace trace(std::span<const CurvePoint> points, const StepRange& part, const TraceOptions& options);

/// The point whose window holds `step`; null beyond the curve's end.
const CurvePoint* pointAt(std::span<const CurvePoint> points, double step);

} // namespace espalier
