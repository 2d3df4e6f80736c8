#include "widgets/plot/chart.h"

#include "widgets/style/format.h"

#include <qcustomplot.h>

namespace espalier {
namespace {

class Painted final : public QCPLayerable {
public:
    Painted(QCustomPlot* plot, const QString& layer, Chart::Painter paint)
        : QCPLayerable(plot, layer), paint_(std::move(paint)) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
    void draw(QCPPainter* painter) override { paint_(*painter, parentPlot()->axisRect()->rect()); }

private:
    Chart::Painter paint_;
};

} // namespace

Chart::Chart(Painter curves, Painter overlay) : plot_(new QCustomPlot) {
    plot_->setAttribute(Qt::WA_TransparentForMouseEvents);
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->axisRect()->setAutoMargins(QCP::msNone);
    plot_->axisRect()->setMargins(margins);
    plot_->xAxis->grid()->setVisible(false);
    // The plot takes ownership of both objects.
    new Painted(plot_, "main", std::move(curves));
    new Painted(plot_, "overlay", std::move(overlay));
}

QWidget* Chart::widget() const {
    return plot_;
}

void Chart::redraw(const StepAxis& axis, const Drawing& drawing) {
    plot_->setBackground(theme().panel);
    for (QCPAxis* side : {plot_->xAxis, plot_->yAxis}) {
        side->setBasePen(Qt::NoPen);
        side->setTickPen(Qt::NoPen);
        side->setSubTicks(false);
        side->setNumberFormat("g"); // Without this, 1e-4 is typeset as a power.
        side->setTickLabelFont(smaller(plot_->font()));
        side->setTickLabelColor(theme().muted);
        side->grid()->setPen(QPen(theme().grid, 0));
        side->grid()->setZeroLinePen(Qt::NoPen);
    }
    const auto labels = QSharedPointer<QCPAxisTickerText>::create();
    for (const double value : axis.ticks()) {
        labels->addTick(value, axis.tickText(value));
    }
    plot_->xAxis->setTicker(labels);
    plot_->xAxis->setRange(axis.range.from, axis.range.to);

    plot_->yAxis->setTicks(drawing.hasValues());
    plot_->yAxis->grid()->setVisible(drawing.hasValues());
    const AxisScale& scale = drawing.values;
    const auto values = QSharedPointer<QCPAxisTickerText>::create();
    for (const double value : scale.ticks(std::clamp(plot_->height() / 34, 3, 7))) {
        values->addTick(value, metricText(value, 5));
    }
    plot_->yAxis->setTicker(values);
    plot_->yAxis->setScaleType(scale.log ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    plot_->yAxis->setRange(scale.low, scale.high);
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void Chart::redrawOverlay() {
    plot_->layer("overlay")->replot();
}

} // namespace espalier
