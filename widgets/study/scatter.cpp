#include "widgets/study/scatter.h"

#include "widgets/plot/plot_viewport.h"
#include "widgets/style/format.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace espalier {
namespace {

constexpr int labelRoom = 48;
constexpr std::size_t crowd = 300;

} // namespace

Scatter::Scatter(PlotViewport& viewport, const QString& name) : viewport_(viewport) {
    setObjectName(name);
    setMinimumSize(130, 60);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&viewport, &PlotViewport::hoveredChanged, this, qOverload<>(&QWidget::update));
}

void Scatter::present(const ValueAxis& x, const ValueAxis& y, std::vector<Stroke> strokes) {
    x_ = x;
    y_ = y;
    strokes_ = std::move(strokes);
    std::erase_if(strokes_,
                  [](const Stroke& stroke) { return !std::isfinite(stroke.line.dx() + stroke.line.dy()); });
    std::ranges::stable_sort(strokes_, {},
                             [](const Stroke& stroke) { return std::pair(!stroke.dimmed, stroke.colour); });
    setAccessibleName(tr("%1 against %2").arg(y.title, x.title));
    update();
}

QRectF Scatter::area() const {
    return QRectF(rect()).adjusted(labelRoom + 8, 8, -16, -26);
}

QPointF Scatter::pixel(QPointF point) const {
    const QRectF inner = area();
    return {inner.left() + x_.scale.share(point.x()) * inner.width(),
            inner.bottom() - y_.scale.share(point.y()) * inner.height()};
}

void Scatter::paintAxes(QPainter& painter) const {
    const QRectF inner = area().adjusted(-5, -5, 5, 5);
    const auto label = [&](const QRectF& box, Qt::Alignment side, const QString& text) {
        painter.setPen(theme().muted);
        painter.drawText(
            box, static_cast<int>(side | Qt::AlignVCenter),
            painter.fontMetrics().elidedText(oneLine(text), Qt::ElideRight, static_cast<int>(box.width())));
    };
    double free = 0; // Where the last label ended.
    for (const double tick : x_.ticks(static_cast<int>(inner.width()) / 60)) {
        const double x = pixel({tick, 1}).x();
        const double half = std::min(40, painter.fontMetrics().horizontalAdvance(x_.text(tick)) / 2 + 2);
        painter.setPen(theme().grid);
        painter.drawLine(QLineF(x, inner.top(), x, inner.bottom()));
        if (const double left = std::min(x - half, width() - 2 * half); left >= free) {
            label({left, inner.bottom(), 2 * half, 20}, Qt::AlignHCenter, x_.text(tick));
            free = left + 2 * half + 4;
        }
    }
    for (const double tick : y_.ticks(std::max(2, static_cast<int>(inner.height()) / 40))) {
        const double y = pixel({1, tick}).y();
        painter.setPen(theme().grid);
        painter.drawLine(QLineF(inner.left(), y, inner.right(), y));
        label({0, y - 10, labelRoom, 20}, Qt::AlignRight, y_.text(tick));
    }
}

void Scatter::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setFont(smaller(font()));
    if (!strokes_.empty()) {
        paintAxes(painter);
    }
    const auto draw = [&](const Stroke& stroke, const QColor& colour, double growth) {
        const QLineF line(pixel(stroke.line.p1()), pixel(stroke.line.p2()));
        if (line.isNull() && growth == 0 && strokes_.size() > crowd) {
            painter.fillRect(qRound(line.x1()) - 1, qRound(line.y1()) - 1, 3, 3, colour);
            return;
        }
        painter.setPen(QPen(colour, (line.isNull() ? 5.5 : 1.4) + growth, Qt::SolidLine, Qt::RoundCap));
        line.isNull() ? painter.drawPoint(line.p1()) : painter.drawLine(line);
    };
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Stroke& stroke : strokes_) {
        const bool standsOut =
            !stroke.dimmed && stroke.colour.kind == Tint::Kind::Palette && !stroke.run.isEmpty();
        draw(stroke, stroke.dimmed ? theme().border : theme().run(stroke.colour), standsOut ? 2 : 0);
    }
    for (const Stroke& stroke : strokes_) {
        if (viewport_.hovered().contains(stroke.run)) {
            draw(stroke, theme().text, 6);
            draw(stroke, theme().run(stroke.colour), 3);
        }
    }
}

const Scatter::Stroke* Scatter::strokeAt(QPointF point) const {
    const Stroke* nearest = nullptr;
    double least = 7;
    for (const Stroke& stroke : strokes_) {
        const double distance = distanceTo({pixel(stroke.line.p1()), pixel(stroke.line.p2())}, point);
        if (distance <= least && !stroke.run.isEmpty() && !stroke.dimmed) {
            least = distance;
            nearest = &stroke;
        }
    }
    return nearest;
}

bool Scatter::event(QEvent* event) {
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonPress) {
        const Stroke* stroke = strokeAt(static_cast<QMouseEvent*>(event)->position());
        viewport_.setHovered(stroke != nullptr ? QStringList{stroke->run} : QStringList());
        if (stroke != nullptr && event->type() == QEvent::MouseButtonPress) {
            Q_EMIT picked(QString(stroke->run));
        }
    } else if (event->type() == QEvent::Leave) {
        viewport_.setHovered({});
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const Stroke* stroke = strokeAt(help->pos());
        QToolTip::showText(help->globalPos(), plainTip(stroke != nullptr ? stroke->tip : QString()), this);
        return true;
    }
    return QWidget::event(event);
}

} // namespace espalier
