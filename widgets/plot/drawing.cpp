#include "widgets/plot/drawing.h"

#include "widgets/plot/canvas.h"

#include <QCoreApplication>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace espalier {
namespace {

constexpr double largest = 1e249; // QCustomPlot refuses a range beyond this.
constexpr std::ptrdiff_t mostBands = 8;

/// Returns one band around all strokes, since a band for each would be slow to draw and only make a fog.
Stroke envelopeOf(const std::vector<Stroke>& strokes, const StepAxis& axis) {
    constexpr double columnPixels = 4;
    std::vector<Trace::Point> columns(static_cast<std::size_t>(axis.right / columnPixels) + 1,
                                      {0, 0, largest, -largest, 0});
    const auto columnOf = [&](double x) {
        return static_cast<std::size_t>(std::clamp(axis.x(x), 0.0, axis.right) / columnPixels);
    };
    for (const Stroke& stroke : strokes) {
        const std::vector<Trace::Point>& points = stroke.trace.points;
        for (std::size_t i = 0; i < points.size(); ++i) {
            // A point stands for the window that ends at it.
            const std::size_t last = columnOf(points[i].x);
            for (std::size_t c = i > 0 ? std::min(columnOf(points[i - 1].x) + 1, last) : last; c <= last;
                 ++c) {
                Trace::Point& column = columns[c];
                column = {axis.value((static_cast<double>(c) + 0.5) * columnPixels), points[i].mean,
                          std::min(column.min, points[i].min), std::max(column.max, points[i].max)};
            }
        }
    }
    std::erase_if(columns, [](const Trace::Point& column) { return column.runs == 0; });
    return {.colour = Qt::gray, .trace = {std::move(columns), {}}};
}

} // namespace

QString Stroke::label() const {
    if (!isGroup || trace.points.empty()) {
        return name;
    }
    const auto [fewest, most] = std::ranges::minmax(trace.points, {}, &Trace::Point::runs);
    const QString count = fewest.runs == most.runs ? QString::number(most.runs)
                                                   : QString("%1–%2").arg(fewest.runs).arg(most.runs);
    return QCoreApplication::translate("format", "%1 (n = %2)").arg(name, count);
}

Drawing::Drawing(const PlotData& data, const PlotStyle& style, const StepAxis& across, const Theme& theme)
    : axis(across), background(theme.panel) {
    // A plot with nothing above zero stays linear, rather than turning blank.
    values.log = style.logarithmic && std::ranges::any_of(data.curves, [](const Curve& curve) {
                     return std::ranges::any_of(*curve.points, [](const CurvePoint& point) {
                         return point.finite > 0 && point.mean > 0;
                     });
                 });
    const TraceOptions how{axis, data.smooth ? style.smoothing : 0, values.log};
    addRuns(data, how, theme);
    addGroups(data, how, style.statistic, theme);
    fitValues(data.fromZero, style);
}

void Drawing::addRuns(const PlotData& data, const TraceOptions& how, const Theme& theme) {
    std::vector<const Curve*> curves;
    QHash<QString, Trace> wholes;
    for (const Curve& curve : data.curves) {
        if (curve.group.isEmpty()) {
            curves.push_back(&curve);
            wholes.insert(curve.run, trace(*curve.points, how));
        }
    }
    // Of many curves, those at the ramp's high end are drawn last.
    std::ranges::stable_sort(curves, {}, [](const Curve* curve) {
        return std::pair(curve->emphasized, std::min(curve->colour, Tint()));
    });
    for (const Curve* curve : curves) {
        const QColor colour = theme.run(curve->colour);
        Stroke own{.name = curve->name,
                   .colour = curve->pale ? theme.paler(colour) : colour,
                   .trace = wholes.value(curve->run),
                   .dots = !data.smooth,
                   .emphasized = curve->emphasized,
                   .runs = {curve->run},
                   .recorded = curve->points};
        if (const double fork = curve->ownFrom[axis.measure]; curve->ownFrom.step() > 0) {
            Stroke inherited = own;
            std::tie(inherited.trace, own.trace) = own.trace.splitAt(fork);
            own.ownFrom = fork;
            own.marksStart = !inherited.trace.points.empty() && axis.range.contains(fork);
            if (const auto parent = wholes.constFind(curve->parent);
                parent != wholes.constEnd() && !inherited.trace.points.empty() && !curve->drawsInherited) {
                // The fork begins on its parent's line, wherever smoothing has put that.
                const double start = parent->valueAt(fork).value_or(own.trace.points.front().mean);
                own.trace.points.front() = {fork, start, start, start};
            }
            if (curve->drawsInherited) {
                inherited.colour = theme.paler(colour);
                inherited.inherited = true;
                inherited.emphasized = false;
                strokes.push_back(std::move(inherited));
            }
        }
        strokes.push_back(std::move(own));
    }
}

void Drawing::addGroups(const PlotData& data, const TraceOptions& how, Statistic statistic,
                        const Theme& theme) {
    std::map<std::pair<Tint, QString>, std::pair<QStringList, std::vector<Trace>>> groups;
    for (const Curve& curve : data.curves) {
        if (!curve.group.isEmpty()) {
            // What a fork inherited is no further sample, so only its own part counts.
            const auto own =
                curve.ownFrom.step() > 0
                    ? std::ranges::upper_bound(*curve.points, curve.ownFrom.step(), {},
                                               [](const CurvePoint& point) { return point.at.step(); })
                    : curve.points->begin();
            auto& [runs, traces] = groups[{curve.colour, curve.group}];
            runs << curve.run;
            traces.push_back(trace({own, curve.points->end()}, {how.axis, how.smoothing}));
        }
    }
    for (const auto& [identity, members] : groups) {
        Trace centre = combined(members.second, axis, statistic);
        std::erase_if(centre.points, [&](const Trace::Point& point) {
            return !std::isfinite(point.max) || (values.log && point.mean <= 0);
        });
        strokes.push_back({.name = identity.second,
                           .colour = theme.run(identity.first),
                           .trace = std::move(centre),
                           .isGroup = true,
                           .dots = !data.smooth,
                           .runs = members.first});
    }
}

void Drawing::fitValues(bool fromZero, const PlotStyle& style) {
    const bool logarithmic = values.log;
    double least = largest;
    double most = -largest;
    for (const Stroke& stroke : strokes) {
        const std::vector<Trace::Point>& points = stroke.trace.points;
        for (const Trace::Point& point : points) {
            // A curve that lies wholly beside the range has one point, which is not seen.
            if (points.size() > 1 || axis.range.contains(point.x)) {
                least = std::min({least, logarithmic && point.min <= 0 ? point.mean : point.min, point.mean});
                most = std::max({most, point.max, point.mean});
            }
        }
    }
    if (least > most) {
        return;
    }
    least = std::max(fromZero && !logarithmic ? std::min(least, 0.0) : least,
                     logarithmic ? 1 / largest : -largest / 4);
    most = std::clamp(most, least, std::max(least, largest / 4));
    const double size = std::max(std::abs(least), std::abs(most));
    const double margin = most - least > size * 1e-9 ? (most - least) / 25
                          : size > 1 / largest       ? size / 10
                                                     : 1;
    const auto chosen = [&](std::optional<double> bound) {
        return bound && (*bound > 0 || !logarithmic) ? std::optional(std::clamp(*bound, -largest, largest))
                                                     : std::nullopt;
    };
    values.low = chosen(style.low).value_or(logarithmic ? least / 1.1 : least - margin);
    values.high = chosen(style.high).value_or(logarithmic ? most * 1.1 : most + margin);
    // One chosen bound may lie beyond all of the curves.
    if (values.low >= values.high && chosen(style.low)) {
        values.high = values.low + std::max(std::abs(values.low), 1.0);
    } else if (values.low >= values.high) {
        values.low = logarithmic ? values.high / 10 : values.high - std::max(std::abs(values.high), 1.0);
    }
}

bool Drawing::hasOwnBands() const {
    return std::ranges::count(strokes, false, &Stroke::inherited) <= mostBands;
}

void Drawing::paint(QPainter& painter, const QRectF& area) const {
    Canvas canvas(painter, *this, area, axis.range);
    painter.save();
    painter.setClipRect(area.adjusted(-2, -2, 2, 2));
    if (hasValues()) {
        if (hasOwnBands()) {
            std::ranges::for_each(strokes, [&](const Stroke& stroke) { canvas.band(stroke); });
        } else if (!strokes.back().isGroup) {
            canvas.band(envelopeOf(strokes, axis));
        }
        for (const Stroke& stroke : strokes) {
            canvas.line(stroke, stroke.emphasized);
        }
    }
    painter.setClipRect(area.adjusted(-rim, -rim, rim, rim));
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Stroke& stroke : strokes) {
        canvas.marks(stroke);
    }
    painter.restore();
}

void Drawing::singleOut(QPainter& painter, const QRectF& area, const StepRange& across,
                        const QSet<QString>& runs) const {
    std::vector<const Stroke*> chosen;
    for (const Stroke& stroke : runs.isEmpty() || !hasValues() ? std::span<const Stroke>() : strokes) {
        if (std::ranges::any_of(stroke.runs, [&](const QString& run) { return runs.contains(run); })) {
            chosen.push_back(&stroke);
        }
    }
    if (chosen.empty() || chosen.size() == strokes.size()) {
        return;
    }
    painter.save();
    painter.setClipRect(area.adjusted(-2, -2, 2, 2));
    QColor veil = background;
    veil.setAlpha(170);
    painter.fillRect(area.adjusted(-2, -2, 2, 2), veil);
    Canvas canvas(painter, *this, area, across);
    for (const Stroke* stroke : chosen) {
        if (chosen.size() <= 2) {
            canvas.band(*stroke);
        }
        canvas.line(*stroke, std::ssize(chosen) <= mostBands);
    }
    painter.restore();
}

const Stroke* Drawing::strokeNear(QPointF point, QSizeF area) const {
    const StepAxis across{axis.range, 0, area.width()};
    const auto pixelOf = [&](const Trace::Point& at) {
        return QPointF(across.x(at.x), (1 - values.share(at.mean)) * area.height());
    };
    const Stroke* nearest = nullptr;
    double least = 6;
    for (const Stroke& stroke : strokes) {
        const std::vector<Trace::Point>& points = stroke.trace.points;
        for (auto next =
                 std::ranges::lower_bound(points, across.value(point.x() - least), {}, &Trace::Point::x);
             next != points.end(); ++next) {
            const QLineF piece(pixelOf(next == points.begin() ? *next : next[-1]), pixelOf(*next));
            if (piece.x1() > point.x() + least) {
                break;
            }
            if (const double distance = distanceTo(piece, point); distance <= least) {
                least = distance;
                nearest = &stroke;
            }
        }
    }
    return nearest;
}

QImage Drawing::render(QSize area, double pixelRatio) const {
    QImage image((area + QSize(2 * rim, 2 * rim)) * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    paint(painter, QRectF(QPointF(rim, rim), area));
    return image;
}

} // namespace espalier
