#include "widgets/media/distribution_view.h"

#include "widgets/style/format.h"
#include "widgets/style/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace espalier {

void Distribution::Range::include(const Distribution& distribution) {
    for (const Spread& spread : distribution.course) {
        least = std::min(least, spread.quantiles.front());
        most = std::max(most, spread.quantiles.back());
    }
}

void DistributionView::setDistribution(Distribution distribution, Distribution::Range range,
                                       const QColor& colour) {
    distribution_ = std::move(distribution);
    colour_ = colour;
    least_ = range.least;
    most_ = range.most;
    if (least_ == most_) {
        const double margin = std::max(std::abs(most_), 1.0) / 2;
        least_ -= margin;
        most_ += margin;
    }
    update();
}

double DistributionView::heightOf(double value, const QRectF& area) const {
    return area.bottom() - std::clamp((value - least_) / (most_ - least_), 0.0, 1.0) * area.height();
}

void DistributionView::paintBands(QPainter& painter, const QRectF& area) const {
    const std::vector<Distribution::Spread>& course = distribution_.course;
    const double first = course.front().step;
    const double span = course.back().step - first;
    const auto across = [&](double step) {
        return area.left() + (span > 0 ? (step - first) / span : 1) * area.width();
    };
    const auto line = [&](std::size_t share) {
        // The first point stands twice, so that a single step still spans the width.
        QPolygonF points({QPointF(area.left(), heightOf(course.front().quantiles.at(share), area))});
        for (const Distribution::Spread& spread : course) {
            points << QPointF(across(spread.step), heightOf(spread.quantiles.at(share), area));
        }
        return points;
    };
    constexpr std::size_t median = Distribution::shares.size() / 2;
    QColor tint = colour_;
    tint.setAlphaF(0.22F);
    painter.setPen(Qt::NoPen);
    painter.setBrush(tint);
    for (std::size_t share = 0; share < median; ++share) {
        QPolygonF band = line(share);
        std::ranges::reverse(band);
        painter.drawPolygon(band << line(2 * median - share));
    }
    painter.setPen(QPen(colour_, 1.5));
    painter.drawPolyline(line(median));
    painter.setPen(theme().muted);
    painter.drawLine(
        QLineF(across(distribution_.step), area.top(), across(distribution_.step), area.bottom()));
    const QRectF labels(area.left(), area.bottom() + 2, area.width(), fontMetrics().height());
    painter.drawText(labels, Qt::AlignLeft, shortText(first));
    painter.drawText(labels, Qt::AlignRight, shortText(course.back().step));
}

void DistributionView::paintBins(QPainter& painter, const QRectF& area) const {
    // Bins may differ in width, so the bars show how much falls into each of some equal rows.
    constexpr int rows = 48;
    const double row = area.height() / rows;
    std::vector<double> masses(rows);
    for (std::size_t bin = 0; bin < distribution_.counts.size(); ++bin) {
        const double top = (heightOf(distribution_.edges[bin + 1], area) - area.top()) / row;
        const double from = std::min(top, rows - 1e-3);
        const double to =
            std::max((heightOf(distribution_.edges[bin], area) - area.top()) / row, from + 1e-4);
        for (int i = static_cast<int>(from); i < rows && i < to; ++i) {
            masses[i] +=
                distribution_.counts[bin] * (std::min(to, i + 1.0) - std::max<double>(from, i)) / (to - from);
        }
    }
    const double most = std::ranges::max(masses);
    for (int i = 0; i < rows; ++i) {
        if (masses[i] > 0) {
            painter.fillRect(QRectF(area.left(), area.top() + i * row,
                                    std::max(area.width() * masses[i] / most, 1.0), row * 0.85),
                             colour_);
        }
    }
}

void DistributionView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smaller(font()));
    painter.setPen(theme().muted);
    if (distribution_.course.empty()) {
        painter.drawText(rect(), Qt::AlignCenter, tr("There are no finite values."));
        return;
    }
    const int line = fontMetrics().height();
    const QRectF area =
        QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("-0.00000"), line / 2.0, 0, -line - 2);
    if (area.isEmpty()) {
        return;
    }
    constexpr int gaps = 4;
    for (int i = 0; i <= gaps; ++i) {
        const double value = std::lerp(least_, most_, static_cast<double>(i) / gaps);
        const double y = heightOf(value, area);
        painter.setPen(theme().grid);
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        painter.setPen(theme().muted);
        painter.drawText(QRectF(0, y - line / 2.0, area.left() - 6, line), Qt::AlignRight | Qt::AlignVCenter,
                         shortText(value));
    }
    const double bins = area.width() / 4;
    paintBands(painter, area.adjusted(0, 0, -bins - 8, 0));
    paintBins(painter, area.adjusted(area.width() - bins, 0, 0, 0));
}

} // namespace espalier
