#include "widgets/plot/metric_plot.h"

#include "widgets/plot/plot_viewport.h"
#include "widgets/style/format.h"
#include "widgets/timeline/timeline_marks.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QPainter>
#include <QPointer>
#include <QThreadPool>
#include <QToolTip>

#include <cmath>
#include <ranges>

namespace espalier {
namespace {

/// All plots are drawn on one thread, so that they never take more than one core from training.
QThreadPool& easel() {
    static QPointer<QThreadPool> pool;
    if (!pool) {
        pool = new QThreadPool(qApp);
        pool->setMaxThreadCount(1);
    }
    return *pool;
}

QString valueText(const CurvePoint& point) {
    return point.finite > 0 ? metricText(point.mean) : MetricPlot::tr("not finite");
}

/// `next` is the first point at or after `x`.
template <class Point, class Place>
const Point* nearer(const Point* first, const Point* next, double x, const Place& place) {
    return next != first && x - place(next[-1]) < place(*next) - x ? next - 1 : next;
}

/// Says where a reading is from, if that is visibly not at the cursor.
QString placeText(const StepAxis& axis, double place, double cursor) {
    return std::abs(axis.x(place) - axis.x(cursor)) > 3 ? MetricPlot::tr("at %1").arg(axis.exactText(place))
                                                        : QString();
}

QString listed(QStringList parts) {
    parts.removeAll(QString());
    return parts.join(", ");
}

} // namespace

MetricPlot::MetricPlot(PlotViewport& viewport, QWidget* parent)
    : QWidget(parent), viewport_(viewport),
      chart_([this](QPainter& painter, const QRect& area) { paintCurves(painter, area); },
             [this](QPainter& painter, const QRect& area) {
                 if (drawing_.axis.measure == viewport_.measure()) {
                     drawing_.singleOut(painter, area, viewport_.range(), viewport_.hovered());
                 }
                 viewport_.paint(painter, viewport_.axis(width()), area.top(), area.bottom());
             }) {
    chart_.widget()->setParent(this);
    viewport.attach(this);
    connect(&viewport, &PlotViewport::rangeChanged, this, &MetricPlot::invalidate);
    for (const auto signal : {&PlotViewport::cursorChanged, &PlotViewport::hoveredChanged}) {
        connect(&viewport, signal, this, [this] {
            if (isVisible()) {
                chart_.redrawOverlay();
            }
        });
    }
}

void MetricPlot::setData(const PlotData& data, const PlotStyle& style) {
    if (data == data_ && style == style_) {
        return;
    }
    const bool other = data.key != data_.key;
    data_ = data;
    style_ = style;
    stale_ = true;
    update(0, 0, width(), titleHeight);
    if (other) {
        drawing_ = {};
        image_ = {};
        setObjectName(data.key);
        setAccessibleName(data.key);
        update();
        invalidate();
    }
    render();
}

void MetricPlot::setMarks(bool favourite, bool current) {
    if (std::pair(favourite, current) != std::pair(favourite_, current_)) {
        favourite_ = favourite;
        current_ = current;
        update(0, 0, width(), titleHeight);
    }
}

void MetricPlot::invalidate() {
    stale_ = true;
    if (isVisible()) {
        chart_.redraw(viewport_.axis(width()), drawing_);
        render();
    }
}

void MetricPlot::render() {
    const QSize area = chart_.widget()->size().shrunkBy(Chart::margins);
    if (!stale_ || rendering_ || !isVisible() || area.isEmpty()) {
        return;
    }
    stale_ = false;
    rendering_ = true;
    const StepAxis axis{viewport_.range(), 0, static_cast<double>(area.width()), viewport_.measure()};
    easel().start([=, self = QPointer(this), data = data_, style = style_, colours = theme(),
                   ratio = devicePixelRatioF()] {
        const auto drawing = std::make_shared<Drawing>();
        QImage image;
        try {
            *drawing = Drawing(data, style, axis, colours);
            image = drawing->render(area, ratio);
        } catch (const std::exception& error) {
            qWarning("%s: %s", qPrintable(data.key), error.what());
        }
        QMetaObject::invokeMethod(qApp, [self, drawing, image, key = data.key] {
            if (!self) {
                return;
            }
            if (key == self->data_.key) {
                self->drawing_ = std::move(*drawing);
                self->image_ = image;
                self->chart_.redraw(self->viewport_.axis(self->width()), self->drawing_);
                self->update(0, 0, self->width(), titleHeight);
            }
            self->rendering_ = false;
            self->render();
        });
    });
}

void MetricPlot::paintCurves(QPainter& painter, const QRect& area) const {
    if (drawing_.strokes.empty()) {
        painter.setPen(theme().faint);
        painter.setFont(font());
        painter.drawText(area, Qt::AlignCenter,
                         data_.loaded && data_.curves.empty() ? tr("No points yet") : QString());
        return;
    }
    const StepAxis axis = viewport_.axis(width());
    if (drawing_.axis.measure == axis.measure) {
        const double left = axis.x(drawing_.axis.range.from);
        const double scale = (axis.x(drawing_.axis.range.to) - left) / drawing_.axis.right;
        const double rim = Drawing::rim;
        painter.setClipRect(QRectF(area).adjusted(-rim, -rim, rim, rim));
        painter.drawImage(QRectF(left - rim * scale, area.top() - rim,
                                 (drawing_.axis.right + 2 * rim) * scale, area.height() + 2 * rim),
                          image_);
    }
}

std::vector<Reading> MetricPlot::readings() const {
    std::vector<Reading> readings;
    const std::optional<double> x = viewport_.cursor();
    for (const Stroke& stroke : drawing_.strokes) {
        std::optional<Reading> reading = !x               ? std::nullopt
                                         : stroke.isGroup ? groupReading(stroke, *x)
                                                          : runReading(stroke, *x);
        if (reading) {
            reading->singledOut = viewport_.hovered().contains(stroke.runs.front());
            readings.push_back(std::move(*reading));
        }
    }
    return readings;
}

std::optional<Reading> MetricPlot::runReading(const Stroke& stroke, double x) const {
    const CurvePoint* point = pointAt(*stroke.recorded, x, viewport_.measure());
    const std::vector<Trace::Point>& drawn = stroke.trace.points;
    // A fork's two strokes meet at the fork, which belongs to the inherited one.
    if (point == nullptr || (stroke.inherited && (drawn.empty() || x > drawn.back().x)) ||
        (!stroke.inherited && stroke.ownFrom && x <= *stroke.ownFrom)) {
        return std::nullopt;
    }
    // A window's mean stands for the steps before it, and an evaluation only for its own.
    const auto place = [&](const CurvePoint& each) { return each.at[viewport_.measure()]; };
    point = data_.smooth ? point : nearer(stroke.recorded->data(), point, x, place);
    const QString spread = point->finite > 0 && point->min < point->max
                               ? tr("%1 to %2").arg(metricText(point->min, 3), metricText(point->max, 3))
                               : QString();
    const std::optional<double> smoothed =
        data_.smooth && style_.smoothing > 0 && point->finite > 0 ? stroke.trace.valueAt(x) : std::nullopt;
    if (!smoothed) {
        return Reading{stroke.colour, stroke.name, point->finite > 0 ? point->mean : HUGE_VAL,
                       valueText(*point), listed({spread, placeText(drawing_.axis, place(*point), x)})};
    }
    return Reading{stroke.colour, stroke.name, *smoothed, metricText(*smoothed),
                   tr("unsmoothed %1").arg(valueText(*point)) +
                       (spread.isEmpty() ? "" : " (" + spread + ")")};
}

std::optional<Reading> MetricPlot::groupReading(const Stroke& stroke, double x) const {
    const auto next = std::ranges::lower_bound(stroke.trace.points, x, {}, &Trace::Point::x);
    if (next == stroke.trace.points.end()) {
        return std::nullopt;
    }
    const Trace::Point* point = nearer(stroke.trace.points.data(), &*next, x, std::mem_fn(&Trace::Point::x));
    const QString count = tr("n = %1").arg(point->runs);
    const QString interval = style_.statistic < Statistic::Median
                                 ? "± " + metricText(point->max - point->mean, 3)
                                 : tr("%1 to %2").arg(metricText(point->min, 3), metricText(point->max, 3));
    return Reading{
        stroke.colour, stroke.name, point->mean, metricText(point->mean),
        listed({point->runs > 1 ? interval : QString(), count, placeText(drawing_.axis, point->x, x)})};
}

void MetricPlot::hover(QPointF position) {
    const QRect area = chart_.widget()->geometry().marginsRemoved(Chart::margins);
    const Stroke* stroke = drawing_.strokeNear(position - area.topLeft(), area.size());
    viewport_.setHovered(stroke != nullptr && position.y() > titleHeight ? stroke->runs : QStringList());
    Q_EMIT hovered();
}

bool MetricPlot::areHigh(const std::vector<Reading>& readings) const {
    const double middle = drawing_.values.value(0.5);
    return 2 * std::ranges::count_if(readings,
                                     [&](const Reading& reading) { return reading.rank > middle; }) >
           std::ssize(readings);
}

QRect MetricPlot::titleButton(int fromRight) const {
    return {width() - 12 - (fromRight + 1) * 20, 2, 20, 20};
}

bool MetricPlot::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::Resize:
        chart_.widget()->setGeometry(0, titleHeight, width(), height() - titleHeight);
        [[fallthrough]];
    case QEvent::Show:
    case QEvent::StyleChange:
        invalidate();
        break;
    case QEvent::MouseMove:
    case QEvent::MouseButtonPress:
        hover(static_cast<QMouseEvent*>(event)->position());
        return true;
    case QEvent::MouseButtonRelease:
        if (const auto* click = static_cast<QMouseEvent*>(event);
            click->button() == Qt::LeftButton && titleButton(1).contains(click->pos())) {
            Q_EMIT favouriteToggled();
        } else if (click->button() == Qt::LeftButton && titleButton(2).contains(click->pos())) {
            Q_EMIT fillToggled();
        } else if (click->button() == Qt::LeftButton && titleButton(0).contains(click->pos())) {
            Q_EMIT menuRequested(mapToGlobal(titleButton(0).bottomLeft()));
        }
        return true;
    case QEvent::ContextMenu:
        Q_EMIT menuRequested(static_cast<QContextMenuEvent*>(event)->globalPos());
        return true;
    case QEvent::ToolTip: {
        // The help belongs to the title; over the data it would be in the way.
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString text =
            titleButton(1).contains(help->pos())   ? tr("Favourites come first")
            : titleButton(0).contains(help->pos()) ? tr("Set its axes, or save it as a figure")
            : titleButton(2).contains(help->pos()) ? tr("Fill the window with it, or go back")
            : help->y() < titleHeight              ? (data_.key + "\n" + data_.help).trimmed()
                                                   : QString();
        QToolTip::showText(help->globalPos(), plainTip(text), this);
        return true;
    }
    default:
        break;
    }
    return QWidget::event(event);
}

void MetricPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintMark(painter, MarkShape::Best, QRectF(titleButton(1)).center(),
              favourite_ ? theme().faint : theme().grid, 0.75);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().faint);
    for (const double offset : {-4.5, 0.0, 4.5}) {
        painter.drawEllipse(QRectF(titleButton(0)).center() + QPointF(offset, 0), 1.3, 1.3);
    }

    painter.setPen(QPen(theme().faint, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (const double side : {-1, 1}) {
        const QPointF corner = QRectF(titleButton(2)).center() + side * QPointF(4.5, -4.5);
        painter.drawPolyline(
            QPolygonF({corner - side * QPointF(4, 0), corner, corner + side * QPointF(0, 4)}));
    }

    QRect room(14, 0, titleButton(2).left() - 20, titleHeight);
    QFont title = bolder(font());
    title.setUnderline(current_);
    painter.setFont(title);
    painter.setPen(current_ ? theme().accent : theme().text);
    const QString key = painter.fontMetrics().elidedText(data_.key, Qt::ElideMiddle, room.width());
    painter.drawText(room, Qt::AlignVCenter, key);
    room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(key) + 12);
    if (style_.low || style_.high) {
        const QString note = tr("y is fixed");
        painter.setFont(smaller(font()));
        painter.setPen(theme().warning);
        painter.drawText(room, Qt::AlignVCenter, note);
        room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(note) + 12);
    }
    paintNewest(painter, room);
}

/// Paints the newest values in the title row, where they hide no data. The legend has the names. If the
/// values do not all fit, only that of the curve that stands out is painted.
void MetricPlot::paintNewest(QPainter& painter, QRect room) const {
    constexpr int dotRoom = 22;
    painter.setFont(smaller(font()));
    std::vector<const Curve*> curves;
    int wanted = 0;
    for (const Curve& curve : data_.curves) {
        if (curve.group.isEmpty() &&
            (curve.points->back().at.step() > curve.ownFrom.step() || curve.ownFrom.step() == 0)) {
            curves.push_back(&curve);
            wanted +=
                wanted > room.width()
                    ? 0
                    : painter.fontMetrics().horizontalAdvance(valueText(curve.points->back())) + dotRoom;
        }
    }
    if (wanted > room.width() || curves.size() > Tint::paletteSize) {
        std::erase_if(curves, [](const Curve* curve) { return !curve->emphasized; });
    }
    for (const Curve* curve : std::views::reverse(curves)) {
        const QString text = valueText(curve->points->back());
        const int advance = painter.fontMetrics().horizontalAdvance(text);
        painter.setPen(theme().muted);
        painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight, text);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().run(curve->colour));
        painter.drawEllipse(QPointF(room.right() - advance - 6, titleHeight / 2.0), 3, 3);
        room.setRight(room.right() - advance - dotRoom);
    }
}

} // namespace espalier
