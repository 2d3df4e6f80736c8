#pragma once

#include "widgets/plot/chart.h"
#include "widgets/plot/readout.h"

#include <QWidget>

namespace espalier {

class PlotViewport;

/// One metric of several runs. The curves are drawn on another thread; until a new picture arrives, a pan or
/// a zoom moves the last one. So a frame takes the same time however much is plotted.
class MetricPlot : public QWidget {
    Q_OBJECT

public:
    static constexpr int titleHeight = 24;

    explicit MetricPlot(PlotViewport& viewport, QWidget* parent = nullptr);

    void setData(const PlotData& data, const PlotStyle& style);
    void setMarks(bool favourite, bool current);

    [[nodiscard]] const PlotData& data() const { return data_; }

    [[nodiscard]] const Drawing& drawing() const { return drawing_; }

    /// Whether the picture on show is of the present data, range and size.
    [[nodiscard]] bool sharp() const { return !stale_ && !rendering_; }

    /// The values at the cursor.
    [[nodiscard]] std::vector<Reading> readings() const;

    /// Returns whether the readings lie mostly in the upper half of the plot.
    [[nodiscard]] bool areHigh(const std::vector<Reading>& readings) const;

Q_SIGNALS:
    void hovered();
    void favouriteToggled();
    void fillToggled();
    void menuRequested(const QPoint& globalPosition);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QRect titleButton(int fromRight) const;
    [[nodiscard]] std::optional<Reading> runReading(const Stroke& stroke, double x) const;
    [[nodiscard]] std::optional<Reading> groupReading(const Stroke& stroke, double x) const;
    void hover(QPointF position);
    void invalidate();
    void render();
    void paintCurves(QPainter& painter, const QRect& area) const;
    void paintNewest(QPainter& painter, QRect room) const;

    PlotViewport& viewport_;
    Chart chart_;
    PlotData data_;
    PlotStyle style_;
    Drawing drawing_;
    QImage image_;
    bool stale_ = true;
    bool rendering_ = false;
    bool favourite_ = false;
    bool current_ = false;
};

} // namespace espalier
