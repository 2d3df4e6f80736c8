#pragma once

#include "widgets/plot/drawing.h"

#include <functional>

class QCustomPlot;

namespace espalier {

/// The axes and the grid of a plot on screen. What lies between them is painted by others.
class Chart {
public:
    static constexpr QMargins margins{StepAxis::leftMargin, 8, StepAxis::rightMargin, 24};

    using Painter = std::function<void(QPainter&, const QRect& area)>;

    /// `overlay` is buffered apart, so that moving the cursor redraws nothing else.
    Chart(Painter curves, Painter overlay);

    /// Returns the chart's widget, which a parent must adopt.
    [[nodiscard]] QWidget* widget() const;

    void redraw(const StepAxis& axis, const Drawing& drawing);
    void redrawOverlay();

private:
    QCustomPlot* plot_;
};

} // namespace espalier
