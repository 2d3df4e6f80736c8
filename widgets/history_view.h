#pragma once

#include "widgets/metric_plot.h"
#include "widgets/timeline.h"

#include <QSplitter>

class QPushButton;

namespace espalier {

class PlotGrid;

/// The plots above the timeline, with one range of steps and one cursor between them. The range
/// follows the data until the user zooms.
class HistoryView : public QSplitter {
    Q_OBJECT

public:
    HistoryView();

    void setHistory(std::vector<PlotData> plots, std::vector<Lane> lanes, const StepRange& whole);

    [[nodiscard]] Timeline* timeline() const { return timeline_; }

private:
    QWidget* plotsCard();
    QWidget* timelineCard();
    void refresh();

    PlotGrid* grid_;
    Timeline* timeline_;
    QPushButton* showAll_;
    std::vector<PlotData> plots_;
    std::vector<Lane> lanes_;
    StepRange whole_;
    std::optional<StepRange> zoom_;
    PlotOptions options_;
};

} // namespace espalier
