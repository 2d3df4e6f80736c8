#include "widgets/timeline/timeline_marks.h"

#include "widgets/style/theme.h"

#include <QPainter>

#include <cmath>
#include <numbers>

namespace espalier {
namespace {

QPolygonF star(int corners, double outer, double inner) {
    QPolygonF polygon;
    for (int i = 0; i < 2 * corners; ++i) {
        const double angle = std::numbers::pi * i / corners;
        polygon << QPointF(std::sin(angle), -std::cos(angle)) * (i % 2 == 0 ? outer : inner);
    }
    return polygon;
}

} // namespace

QString meaningOf(MarkShape shape) {
    switch (shape) {
    case MarkShape::Best:
        return MarkLegend::tr("Among the best");
    case MarkShape::Pinned:
        return MarkLegend::tr("Pinned");
    case MarkShape::NextToGo:
        return MarkLegend::tr("Goes at the next save, unless you pin it");
    case MarkShape::Pruned:
        return MarkLegend::tr("Pruned: only its score and digest are left");
    case MarkShape::ToDelete:
        return MarkLegend::tr("The new policy would delete it");
    default:
        return {};
    }
}

void paintCluster(QPainter& painter, const QString& count, QPointF centre, const QColor& colour) {
    QRectF pill(0, 0, std::max(15, painter.fontMetrics().horizontalAdvance(count) + 9), 15);
    pill.moveCenter(centre);
    painter.setPen(QPen(theme().panel, 1.2));
    painter.setBrush(colour);
    painter.drawRoundedRect(pill, 7.5, 7.5);
    painter.drawText(pill, Qt::AlignCenter, count);
}

void paintChevron(QPainter& painter, QPointF centre, bool folded, const QColor& colour) {
    painter.setPen(QPen(colour, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline((folded ? QPolygonF({{-1.5, -3.5}, {2, 0}, {-1.5, 3.5}})
                                 : QPolygonF({{-3.5, -1.5}, {0, 2}, {3.5, -1.5}}))
                             .translated(centre));
}

void paintMark(QPainter& painter, MarkShape shape, QPointF centre, const QColor& colour, double scale) {
    painter.save();
    painter.translate(centre);
    painter.scale(scale, scale);
    painter.setPen(QPen(theme().panel, 1.2));
    painter.setBrush(colour);
    const auto cross = [&](double reach) {
        painter.drawLine(QLineF(-reach, -reach, reach, reach));
        painter.drawLine(QLineF(-reach, reach, reach, -reach));
    };
    switch (shape) {
    case MarkShape::Kept:
        painter.drawEllipse(QPointF(), 5.2, 5.2);
        break;
    case MarkShape::Best:
        painter.drawPolygon(star(5, 9.5, 4.4));
        break;
    case MarkShape::Pinned:
        painter.drawPolygon(star(2, 7.5, 7.5));
        break;
    case MarkShape::NextToGo:
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(theme().panel);
        painter.drawEllipse(QPointF(), 4.2, 4.2);
        break;
    case MarkShape::Pruned:
        painter.setPen(QPen(colour, 1));
        painter.drawLine(QLineF(0, -4, 0, 4));
        break;
    case MarkShape::ToDelete:
        painter.setPen(QPen(theme().error, 1.5));
        painter.setBrush(theme().panel);
        painter.drawEllipse(QPointF(), 6, 6);
        cross(2.5);
        break;
    case MarkShape::Failure:
        painter.setBrush(theme().warning);
        painter.drawPolygon(
            QPolygonF({{3, -9.5}, {-5.5, 1.8}, {-1, 1.8}, {-3, 9.5}, {5.5, -2.2}, {1, -2.2}}));
        break;
    case MarkShape::Broken:
        painter.setPen(QPen(theme().error, 2.2, Qt::SolidLine, Qt::RoundCap));
        cross(4);
        break;
    }
    painter.restore();
}

void MarkLegend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().muted);
    painter.setFont(smaller(font()));
    int right = width();
    for (const auto& [shape, text] : {std::pair{MarkShape::Failure, tr("interrupted")},
                                      {MarkShape::Pruned, tr("pruned")},
                                      {MarkShape::NextToGo, tr("pruned next")},
                                      {MarkShape::Pinned, tr("pinned")},
                                      {MarkShape::Best, tr("best")},
                                      {MarkShape::Kept, tr("checkpoint")}}) {
        const int left = right - painter.fontMetrics().horizontalAdvance(text);
        if (left < 24) {
            break;
        }
        painter.drawText(QRect(left, 0, width(), height()), Qt::AlignVCenter, text);
        paintMark(painter, shape, QPointF(left - 10, height() / 2.0), theme().muted, 0.85);
        right = left - 30;
    }
}

} // namespace espalier
