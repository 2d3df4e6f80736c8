#include "widgets/plot_grid.h"

#include <QEvent>
#include <QGridLayout>

namespace espalier {

PlotGrid::PlotGrid() {
    auto* contents = new QWidget;
    grid_ = new QGridLayout(contents);
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setSpacing(0);
    grid_->setAlignment(Qt::AlignTop);
    grid_->setColumnStretch(0, 1);
    grid_->setColumnStretch(1, 1);
    setWidget(contents);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);

    frame_.setSingleShot(true);
    frame_.setInterval(30);
    connect(&frame_, &QTimer::timeout, this,
            [this] { std::ranges::for_each(plots_, &MetricPlot::drawFrame); });
}

void PlotGrid::setPlots(const std::vector<PlotData>& plots, const PlotOptions& options) {
    while (plots_.size() > plots.size()) {
        delete plots_.back();
        plots_.pop_back();
    }
    while (plots_.size() < plots.size()) {
        const auto index = static_cast<int>(plots_.size());
        MetricPlot* plot = plots_.emplace_back(new MetricPlot);
        grid_->addWidget(plot, (index + 1) / 2, index == 0 ? 0 : (index + 1) % 2, 1, index == 0 ? 2 : 1);
        connect(plot, &MetricPlot::cursorMoved, this, &PlotGrid::cursorMoved);
        connect(plot, &MetricPlot::zoomRequested, this, &PlotGrid::zoomRequested);
        fitHeights();
    }
    for (std::size_t i = 0; i < plots.size(); ++i) {
        plots_[i]->setData(plots[i], options);
    }
    requestFrame();
}

void PlotGrid::setCursorStep(std::optional<double> step) {
    for (MetricPlot* plot : plots_) {
        plot->setCursorStep(step);
    }
}

void PlotGrid::fitHeights() {
    const int height = viewport()->height();
    for (MetricPlot* plot : plots_) {
        plot->setFixedHeight(std::max(140, plot == plots_.front() ? height * 57 / 100 : height * 43 / 100));
    }
}

void PlotGrid::requestFrame() {
    if (!frame_.isActive()) {
        frame_.start();
    }
}

bool PlotGrid::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show ||
        event->type() == QEvent::StyleChange) {
        fitHeights();
        requestFrame();
    }
    return QScrollArea::viewportEvent(event);
}

void PlotGrid::scrollContentsBy(int dx, int dy) {
    QScrollArea::scrollContentsBy(dx, dy);
    requestFrame();
}

} // namespace espalier
