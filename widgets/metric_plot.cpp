#include "widgets/metric_plot.h"

#include "widgets/format.h"
#include "widgets/theme.h"

#include <qcustomplot.h>

#include <ranges>

namespace espalier {
namespace {

constexpr int titleHeight = 24;

template <class Ticker>
class ShortLabels final : public Ticker {
protected:
    double getTickStep(const QCPRange& range) override {
        return roundUp(range.size() / (this->tickCount() + 1));
    }

    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/,
                         int /*precision*/) override {
        return shortText(tick, 5);
    }
};

QCPGraph* addGraph(QCustomPlot* plot, const std::vector<CurvePoint>& points, double CurvePoint::* value) {
    QVector<QCPGraphData> data;
    data.reserve(std::ssize(points));
    for (const CurvePoint& point : points) {
        data.append({point.step, point.*value});
    }
    QCPGraph* graph = plot->addGraph();
    graph->data()->set(data, true);
    graph->setAdaptiveSampling(false);
    graph->setPen(Qt::NoPen);
    return graph;
}

} // namespace

MetricPlot::MetricPlot()
    : plot_(new QCustomPlot), cursorLine_(new QCPItemStraightLine(plot_)),
      placeholder_(new QCPItemText(plot_)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, titleHeight, 0, 0);
    layout->addWidget(plot_);

    // Stroking segment by segment is many times faster than stroking a wide path.
    plot_->setPlottingHint(QCP::phFastPolylines);
    plot_->setNotAntialiasedElement(QCP::aeFills);
    plot_->axisRect()->setAutoMargins(QCP::msNone);
    plot_->axisRect()->setMargins({StepAxis::leftMargin, 8, StepAxis::rightMargin, 24});
    plot_->addLayer("bands", plot_->layer("main"), QCustomPlot::limBelow);
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->installEventFilter(this);

    // Marks for non-finite values sit at the top edge, whatever the range of the finite ones.
    plot_->yAxis2->setRange(0, 1);

    // The overlay is buffered, so moving the cursor redraws nothing else.
    cursorLine_->setLayer("overlay");
    cursorLine_->setAntialiased(false);
    cursorLine_->point1->setTypeY(QCPItemPosition::ptAxisRectRatio);
    cursorLine_->point2->setTypeY(QCPItemPosition::ptAxisRectRatio);
    placeholder_->setText(tr("No points yet"));
    placeholder_->position->setType(QCPItemPosition::ptAxisRectRatio);
    placeholder_->position->setCoords(0.5, 0.5);
    styleAxes();
}

void MetricPlot::setData(const PlotData& data, const PlotOptions& options) {
    if (data != data_ || options != options_) {
        data_ = data;
        options_ = options;
        stale_ = true;
        setObjectName(data.key);
        setAccessibleName(data.key);
        setToolTip(plainTip(data.help));
    }
}

void MetricPlot::styleAxes() {
    plot_->setBackground(theme().panel);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() - 1);
    for (QCPAxis* side : {plot_->xAxis, plot_->yAxis}) {
        side->setBasePen(Qt::NoPen);
        side->setTickPen(Qt::NoPen);
        side->setSubTicks(false);
        side->setNumberFormat("g"); // Without this, 1e-4 is typeset as a power.
        side->setTickLabelFont(small);
        side->setTickLabelColor(theme().muted);
        side->grid()->setPen(QPen(theme().grid, 0));
        side->grid()->setZeroLinePen(Qt::NoPen);
    }
    plot_->xAxis->grid()->setVisible(false);
    placeholder_->setFont(font());
    placeholder_->setColor(theme().faint);
    cursorLine_->setPen(QPen(theme().muted, 0, Qt::DashLine));

    const auto steps = QSharedPointer<QCPAxisTickerText>::create();
    for (const double step : axis().ticks()) {
        steps->addTick(step, shortText(step, 7));
    }
    plot_->xAxis->setTicker(steps);
    plot_->xAxis->setRange(options_.range.from, options_.range.to);
}

void MetricPlot::addTrace(const Trace& part, const QColor& colour, bool marksStart) {
    QColor shade = colour;
    shade.setAlpha(theme().dark ? 46 : 34);
    QCPGraph* lower = addGraph(plot_, part.points, &CurvePoint::min);
    QCPGraph* band = addGraph(plot_, part.points, &CurvePoint::max);
    band->setLayer("bands");
    band->setBrush(shade);
    band->setChannelFillGraph(lower);

    QCPGraph* line = addGraph(plot_, part.points, &CurvePoint::mean);
    line->setPen(QPen(colour, 1.6, Qt::SolidLine, Qt::RoundCap));
    if (part.points.size() * 20 < static_cast<std::size_t>(width()) && !data_.smooth) {
        line->setScatterStyle({QCPScatterStyle::ssDisc, colour, 3.5});
    } else if (part.points.size() == 1) {
        line->setScatterStyle({QCPScatterStyle::ssDisc, colour, 4});
    }
    if (marksStart && !part.points.empty()) {
        addGraph(plot_, {part.points.front()}, &CurvePoint::mean)
            ->setScatterStyle({QCPScatterStyle::ssCircle, QPen(colour, 1.4), theme().panel, 7});
    }
    if (!part.nonFinite.empty()) {
        QCPGraph* marks = plot_->addGraph(plot_->xAxis, plot_->yAxis2);
        for (const double step : part.nonFinite) {
            marks->addData(step, 0.95);
        }
        marks->setLineStyle(QCPGraph::lsNone);
        marks->setScatterStyle({QCPScatterStyle::ssCrossCircle, QPen(colour, 1.6), theme().panel, 11});
    }
}

void MetricPlot::fitValues(const std::vector<Trace>& traces, bool log) {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const Trace& part : traces) {
        for (const CurvePoint& point : part.points) {
            low = std::min({low, point.min, point.mean});
            high = std::max({high, point.max, point.mean});
        }
    }
    const bool empty = low > high;
    placeholder_->setVisible(empty && plot_->graphCount() == 0);
    plot_->yAxis->setTicks(!empty);
    plot_->yAxis->grid()->setVisible(!empty);
    if (empty) {
        return;
    }
    if (data_.fromZero && !log) {
        low = std::min(low, 0.0);
    }
    QSharedPointer<QCPAxisTicker> ticker;
    // A logarithmic ticker would leave a range of less than two decades without labels.
    if (log && high > 100 * low) {
        ticker.reset(new ShortLabels<QCPAxisTickerLog>);
    } else {
        ticker.reset(new ShortLabels<QCPAxisTicker>);
    }
    ticker->setTickCount(std::clamp(plot_->height() / 50, 2, 6));
    plot_->yAxis->setTicker(ticker);
    plot_->yAxis->setScaleType(log ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    if (log) {
        plot_->yAxis->setRange(low / 1.1, high * 1.1);
    } else {
        const double margin = high > low ? (high - low) / 25 : (high != 0 ? std::abs(high) / 10 : 1);
        plot_->yAxis->setRange(low - margin, high + margin);
    }
}

void MetricPlot::drawFrame() {
    if ((!stale_ && drawnWidth_ == width()) || visibleRegion().isEmpty()) {
        return;
    }
    stale_ = false;
    drawnWidth_ = width();
    styleAxes();
    plot_->clearGraphs();
    // A plot with nothing above zero stays linear, rather than turning blank.
    const bool logarithmic =
        options_.logarithmic && std::ranges::any_of(data_.curves, [](const Curve& curve) {
            return std::ranges::any_of(*curve.points, [](const CurvePoint& point) { return point.mean > 0; });
        });
    const TraceOptions how{axis(), data_.smooth ? options_.smoothing : 0, logarithmic};
    std::vector<Trace> traces;
    for (const Curve& curve : data_.curves) {
        const QColor colour = theme().run(curve.colour);
        if (curve.drawsInherited) {
            addTrace(traces.emplace_back(trace(*curve.points, {0, curve.ownFrom}, how)),
                     theme().paler(colour), false);
        }
        const Trace& own = traces.emplace_back(
            trace(*curve.points, {curve.ownFrom, std::numeric_limits<double>::max()}, how));
        addTrace(own, curve.pale ? theme().paler(colour) : colour,
                 curve.ownFrom > 0 && curve.ownFrom >= options_.range.from);
    }
    fitValues(traces, logarithmic);
    placeCursor();
    plot_->replot(QCustomPlot::rpQueuedRefresh);
    update(0, 0, width(), titleHeight);
}

void MetricPlot::placeCursor() {
    cursorLine_->setVisible(cursor_.has_value());
    cursorLine_->point1->setCoords(cursor_.value_or(0), 0);
    cursorLine_->point2->setCoords(cursor_.value_or(0), 1);
}

void MetricPlot::setCursorStep(std::optional<double> step) {
    cursor_ = step;
    placeCursor();
    if (!visibleRegion().isEmpty()) {
        cursorLine_->layer()->replot();
        update(0, 0, width(), titleHeight);
    } else {
        stale_ = true;
    }
}

bool MetricPlot::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseMove) {
        const double step = axis().step(static_cast<QMouseEvent*>(event)->position().x());
        Q_EMIT cursorMoved(step >= options_.range.from && step <= options_.range.to ? std::optional(step)
                                                                                    : std::nullopt);
    } else if (event->type() == QEvent::Leave) {
        Q_EMIT cursorMoved(std::nullopt);
    } else if (event->type() == QEvent::Wheel) {
        // QCustomPlot would swallow the wheel, which without Ctrl is for scrolling the plots.
        const auto* wheel = static_cast<QWheelEvent*>(event);
        event->setAccepted(wheel->modifiers().testFlag(Qt::ControlModifier));
        if (event->isAccepted()) {
            Q_EMIT zoomRequested(axis().step(wheel->position().x()), wheelZoom(wheel->angleDelta().y()));
        }
        return true;
    }
    // The help belongs to the title; over the data it would be in the way.
    return event->type() == QEvent::ToolTip;
}

void MetricPlot::changeEvent(QEvent* event) {
    stale_ = stale_ || event->type() == QEvent::StyleChange;
}

void MetricPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QRect room(14, 0, width() - 14 - StepAxis::rightMargin, titleHeight);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    painter.setFont(bold);
    painter.setPen(theme().text);
    painter.drawText(room, Qt::AlignVCenter, data_.key);
    room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(data_.key) + 12);

    // The values at the cursor, else the newest; with the runs' names if there is room.
    painter.setFont(font());
    constexpr int dotRoom = 24;
    std::vector<std::pair<const Curve*, QString>> values;
    int wanted = 0;
    for (const Curve& curve : data_.curves) {
        const CurvePoint* point = cursor_ ? pointAt(*curve.points, *cursor_) : &curve.points->back();
        if (point != nullptr && (point->step > curve.ownFrom || curve.drawsInherited)) {
            values.emplace_back(&curve, shortText(point->mean, 4));
            wanted += fontMetrics().horizontalAdvance(curve.name + "  " + values.back().second) + dotRoom;
        }
    }
    const bool named = wanted <= room.width();
    for (const auto& [curve, value] : std::views::reverse(values)) {
        const QString text = named ? curve->name + "  " + value : value;
        const int advance = fontMetrics().horizontalAdvance(text);
        if (advance + dotRoom / 2 > room.width()) {
            break;
        }
        painter.setPen(theme().muted);
        painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight, text);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().run(curve->colour));
        painter.drawEllipse(QPointF(room.right() - advance - 7, titleHeight / 2.0), 3.5, 3.5);
        room.setRight(room.right() - advance - dotRoom);
    }
}

} // namespace espalier
