#pragma once

#include "widgets/metric_plot.h"

#include <QScrollArea>
#include <QTimer>

class QGridLayout;

namespace espalier {

/// A plot for each metric: the first across the whole width, the rest in two columns. They are
/// redrawn by one frame timer, however often data arrives, and only while they can be seen.
class PlotGrid : public QScrollArea {
    Q_OBJECT

public:
    PlotGrid();

    void setPlots(const std::vector<PlotData>& plots, const PlotOptions& options);
    void setCursorStep(std::optional<double> step);

Q_SIGNALS:
    void cursorMoved(std::optional<double> step);
    void zoomRequested(double anchor, double factor);

protected:
    bool viewportEvent(QEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void fitHeights();
    void requestFrame();

    QGridLayout* grid_;
    std::vector<MetricPlot*> plots_;
    QTimer frame_;
};

} // namespace espalier
