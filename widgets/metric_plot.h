#pragma once

#include "widgets/curve.h"

#include <QWidget>

#include <optional>

class QCustomPlot;
class QCPItemStraightLine;
class QCPItemText;

namespace espalier {

struct PlotData {
    QString key;
    QString help;
    bool smooth = true; ///< False for a schedule or an evaluation, which have no noise to hide.
    bool fromZero = false;
    std::vector<Curve> curves = {};

    bool operator==(const PlotData&) const = default;
};

struct PlotOptions {
    StepRange range;
    double smoothing = 0.6;
    bool logarithmic = false;

    bool operator==(const PlotOptions&) const = default;
};

/// One metric of several runs. Its readout is in the title row, where it hides no data.
class MetricPlot : public QWidget {
    Q_OBJECT

public:
    MetricPlot();

    /// Only notes what to draw; drawFrame() does the work.
    void setData(const PlotData& data, const PlotOptions& options);

    /// Redraws if something has changed and any of it can be seen.
    void drawFrame();

    void setCursorStep(std::optional<double> step);

    [[nodiscard]] const PlotData& data() const { return data_; }

Q_SIGNALS:
    void cursorMoved(std::optional<double> step);
    void zoomRequested(double anchor, double factor);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    [[nodiscard]] StepAxis axis() const { return StepAxis::across(options_.range, width()); }
    void styleAxes();
    void addTrace(const Trace& part, const QColor& colour, bool marksStart);
    void fitValues(const std::vector<Trace>& traces, bool log);
    void placeCursor();

    PlotData data_;
    PlotOptions options_;
    std::optional<double> cursor_;
    bool stale_ = true;
    int drawnWidth_ = 0;
    QCustomPlot* plot_;
    QCPItemStraightLine* cursorLine_;
    QCPItemText* placeholder_;
};

} // namespace espalier
