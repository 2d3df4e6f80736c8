#pragma once

#include "widgets/plot/curve.h"
#include "widgets/style/theme.h"

#include <QImage>
#include <QSet>

// Turns curves into pixels. This code uses no widget, so that it can run on another thread.
namespace espalier {

struct PlotData {
    QString key;
    QString help = {};
    bool smooth = true; ///< False for a schedule or an evaluation, which have no noise to hide.
    bool fromZero = false;
    std::vector<Curve> curves = {};
    bool loaded = true; ///< False while its curves are being read.

    bool operator==(const PlotData&) const = default;
};

struct PlotStyle {
    double smoothing = 0.6;
    bool logarithmic = false;
    Statistic statistic = Statistic::Confidence;
    std::optional<double> low = {}; ///< Without them, the vertical axis is fitted to the curves.
    std::optional<double> high = {};

    bool operator==(const PlotStyle&) const = default;
};

/// A run's curve or a part of it, or a group's statistic.
struct Stroke {
    QString name;
    QColor colour;
    Trace trace;
    bool marksStart = false;
    bool inherited = false;
    bool isGroup = false;
    bool dots = false;
    bool emphasized = false;
    QStringList runs = {};
    CurvePoints recorded = {};          ///< Null for a group.
    std::optional<double> ownFrom = {}; ///< Where a fork leaves its parent.

    /// Returns the name, and for a group also its number of runs.
    [[nodiscard]] QString label() const;
};

struct Drawing {
    /// Room in the picture around the axes, for the marks at their edges.
    static constexpr int rim = 6;

    Drawing() = default;

    /// `across` begins at pixel 0.
    Drawing(const PlotData& data, const PlotStyle& style, const StepAxis& across, const Theme& theme);

    void paint(QPainter& painter, const QRectF& area) const;

    /// Paints the strokes of these runs over a veil, if it has any of them. `across` is the axis as it is
    /// now.
    void singleOut(QPainter& painter, const QRectF& area, const StepRange& across,
                   const QSet<QString>& runs) const;

    /// The stroke that passes closest to a point of an area of this size, if one is within a few pixels.
    [[nodiscard]] const Stroke* strokeNear(QPointF point, QSizeF area) const;

    [[nodiscard]] QImage render(QSize area, double pixelRatio) const;
    [[nodiscard]] bool hasValues() const { return values.low < values.high; }

    /// Many runs share one band, and many groups have none.
    [[nodiscard]] bool hasOwnBands() const;

    StepAxis axis;
    std::vector<Stroke> strokes;
    AxisScale values; ///< The vertical axis.
    QColor background;
    bool vector = false; ///< The drawing is for a vector file, where a curve should be one path.

private:
    void addRuns(const PlotData& data, const TraceOptions& how, const Theme& theme);
    void addGroups(const PlotData& data, const TraceOptions& how, Statistic statistic, const Theme& theme);
    void fitValues(bool fromZero, const PlotStyle& style);
};

} // namespace espalier
