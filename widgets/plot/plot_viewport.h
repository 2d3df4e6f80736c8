#pragma once

#include "widgets/plot/step_axis.h"

#include <QObject>
#include <QSet>

#include <optional>

class QKeyEvent;
class QMouseEvent;
class QPainter;
class QWheelEvent;

namespace espalier {

/// The one range and the one cursor of the plots and the timeline, and the gestures that move them. The
/// range follows the data until the user zooms.
class PlotViewport : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Sets the full range of the data, and the measure of the axis.
    void setWhole(const StepRange& whole, Measure measure);

    [[nodiscard]] Measure measure() const { return measure_; }
    [[nodiscard]] StepRange range() const { return zoom_.value_or(whole_); }
    [[nodiscard]] std::optional<StepRange> zoom() const { return zoom_; }
    [[nodiscard]] std::optional<double> cursor() const { return cursor_; }
    [[nodiscard]] StepAxis axis(int width) const { return StepAxis::across(range(), width, measure_); }

    void zoomTo(const StepRange& range);
    void zoomBy(double factor, std::optional<double> anchor = {});
    void panBy(double shareOfRange);
    void follow();
    void setCursor(std::optional<double> value);

    /// The runs that the pointer is on, in whichever view. All views single them out.
    [[nodiscard]] const QSet<QString>& hovered() const { return hovered_; }
    void setHovered(const QStringList& runs);

    /// Pans to `value` if it is out of view.
    void reveal(double value);

    /// Handles pan and zoom on a widget that is as wide as its axis. Clicks and other keys pass through.
    void attach(QWidget* widget);

    /// Paints the cursor, and the range that is being dragged out.
    void paint(QPainter& painter, const StepAxis& axis, double top, double bottom) const;

Q_SIGNALS:
    void rangeChanged();
    void cursorChanged();
    void hoveredChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Drag {
        double x;
        StepAxis axis;
        bool pans;
        bool moved = false;
    };

    bool onMouse(const QMouseEvent& event, const StepAxis& axis);
    bool onWheel(const QWheelEvent& event, const StepAxis& axis);
    bool onKey(const QKeyEvent& event);

    StepRange whole_;
    Measure measure_ = Measure::Steps;
    std::optional<StepRange> zoom_;
    std::optional<double> cursor_;
    QSet<QString> hovered_;
    std::optional<Drag> drag_;
    std::optional<StepRange> band_;
};

} // namespace espalier
