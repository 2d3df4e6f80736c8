#pragma once

#include "widgets/plot/drawing.h"

namespace espalier {

/// Paints a Drawing's strokes into an area.
class Canvas {
public:
    Canvas(QPainter& painter, const Drawing& drawing, const QRectF& area, const StepRange& across);

    void band(const Stroke& stroke);
    void line(const Stroke& stroke, bool emphasized);

    /// Paints where a fork begins, and where values were not finite.
    void marks(const Stroke& stroke);

private:
    [[nodiscard]] double x(double value) const { return axis_.x(value); }
    [[nodiscard]] double y(double value) const;
    [[nodiscard]] QPolygonF course(const std::vector<Trace::Point>& points,
                                   double Trace::Point::* value) const;

    QPainter& painter_;
    const Drawing& drawing_;
    QRectF area_;
    StepAxis axis_;
    bool crowded_;
};

} // namespace espalier
