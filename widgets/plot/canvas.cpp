#include "widgets/plot/canvas.h"

#include <QPainter>

#include <algorithm>

namespace espalier {
namespace {

constexpr std::size_t crowd = 40;

} // namespace

Canvas::Canvas(QPainter& painter, const Drawing& drawing, const QRectF& area, const StepRange& across)
    : painter_(painter), drawing_(drawing), area_(area),
      axis_{across, area.left(), area.right(), drawing.axis.measure, drawing.axis.log},
      crowded_(drawing.strokes.size() > crowd) {}

void Canvas::band(const Stroke& stroke) {
    const std::vector<Trace::Point>& points = stroke.trace.points;
    QPolygonF outline = course(points, &Trace::Point::max);
    const QPolygonF lower = course(points, &Trace::Point::min);
    std::ranges::reverse_copy(lower, std::back_inserter(outline));
    QColor shade = stroke.colour;
    shade.setAlpha(drawing_.background.lightness() < 128 ? 46 : 34);
    painter_.setRenderHint(QPainter::Antialiasing, stroke.isGroup);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(shade);
    painter_.drawPolygon(outline);

    // Where a window has one value the band has no width, and is drawn as a pale line.
    shade.setAlpha(90);
    painter_.setRenderHint(QPainter::Antialiasing);
    painter_.setPen(QPen(shade, 1));
    for (qsizetype i = 1; i < lower.size() && !stroke.isGroup; ++i) {
        if (lower[i].y() - outline[i].y() < 1 && lower[i - 1].y() - outline[i - 1].y() < 1) {
            painter_.drawLine(lower[i - 1], lower[i]);
        }
    }

    // A spike of one step is a sliver too thin for the shade to show.
    shade.setAlpha(170);
    painter_.setRenderHint(QPainter::Antialiasing, false);
    painter_.setPen(QPen(shade, 1));
    for (const auto edge : {&Trace::Point::max, &Trace::Point::min}) {
        const auto reach = [&](std::size_t i) {
            return i < points.size() ? std::abs(y(points[i].*edge) - y(points[i].mean)) : 0;
        };
        // In a ragged band, two narrow neighbours make no spike.
        const auto usualReach = [&](std::size_t i) {
            constexpr std::size_t around = 8;
            double total = 0;
            for (std::size_t away = 1; away <= around; ++away) {
                total += reach(i - away) + reach(i + away);
            }
            return total / (2 * around);
        };
        // A fork's first point is its parent's.
        for (std::size_t i = stroke.marksStart ? 1 : 0; i < points.size() && !stroke.isGroup; ++i) {
            const double base =
                x(points[std::min(i + 1, points.size() - 1)].x) - x(points[i > 0 ? i - 1 : 0].x);
            if (base < 16 && reach(i) > 8 + 4 * std::max(reach(i - 1), reach(i + 1)) &&
                reach(i) > 3 * usualReach(i)) {
                painter_.drawLine(
                    QLineF(x(points[i].x), y(points[i].*edge), x(points[i].x), y(points[i].mean)));
            }
        }
    }
}

void Canvas::line(const Stroke& stroke, bool emphasized) {
    const QPolygonF points = course(stroke.trace.points, &Trace::Point::mean);
    const double width = emphasized ? 2.4 : stroke.isGroup ? 2 : !crowded_ ? 1.6 : drawing_.vector ? 0.8 : 0;
    painter_.setRenderHint(QPainter::Antialiasing);
    painter_.setPen(QPen(stroke.colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter_.setBrush(Qt::NoBrush);
    // Stroking short pieces is many times faster than stroking one long, jagged path.
    const qsizetype piece = drawing_.vector ? points.size() : 8;
    for (qsizetype i = 0; i + 1 < points.size(); i += piece) {
        painter_.drawPolyline(&points[i], static_cast<int>(std::min(piece + 1, points.size() - i)));
    }
    if (points.size() == 1 ||
        (stroke.dots && !crowded_ && static_cast<double>(points.size()) * 20 < area_.width())) {
        painter_.setBrush(stroke.colour);
        for (const QPointF point : points) {
            painter_.drawEllipse(point, 1.4, 1.4);
        }
    }
}

void Canvas::marks(const Stroke& stroke) {
    painter_.setPen(QPen(stroke.colour, 1.4));
    painter_.setBrush(drawing_.background);
    if (stroke.marksStart && !crowded_ && !stroke.trace.points.empty()) {
        painter_.drawEllipse(QPointF(x(stroke.trace.points.front().x), y(stroke.trace.points.front().mean)),
                             3.5, 3.5);
    }
    // The marks of non-finite values sit at the top edge, whatever the range of the finite values.
    double last = -100;
    for (const double place : stroke.trace.nonFinite) {
        if (const QPointF centre(x(place), area_.top() + 3); std::abs(centre.x() - last) >= 12) {
            painter_.drawEllipse(centre, 5, 5);
            painter_.drawLine(centre - QPointF(2.2, 2.2), centre + QPointF(2.2, 2.2));
            painter_.drawLine(centre - QPointF(2.2, -2.2), centre + QPointF(2.2, -2.2));
            last = centre.x();
        }
    }
}

double Canvas::y(double value) const {
    const double share = drawing_.values.share(std::clamp(value, -1e300, 1e300));
    return area_.bottom() - std::clamp(share, -20.0, 20.0) * area_.height();
}

/// Zoomed far in, a curve's ends can be millions of pixels away. That is too far for the rasterizer.
QPolygonF Canvas::course(const std::vector<Trace::Point>& points, double Trace::Point::* value) const {
    QPolygonF polygon;
    for (const Trace::Point& point : points) {
        polygon << QPointF(x(point.x), y(point.*value));
    }
    const auto shorten = [&](QPointF& end, QPointF next) {
        if (const double limit = std::clamp(end.x(), area_.left() - 100, area_.right() + 100);
            limit != end.x() && next.x() != end.x()) {
            end = {limit, std::lerp(next.y(), end.y(),
                                    std::clamp((limit - next.x()) / (end.x() - next.x()), 0.0, 1.0))};
        }
    };
    if (polygon.size() > 1) {
        shorten(polygon.front(), polygon[1]);
        shorten(polygon.back(), polygon[polygon.size() - 2]);
    }
    return polygon;
}

} // namespace espalier
