#pragma once

#include "widgets/study/study_data.h"

#include <QWidget>

namespace espalier {

class PlotViewport;

/// A small plot of dots and strokes, each of which may stand for a run.
class Scatter : public QWidget {
    Q_OBJECT

public:
    /// A stroke whose ends are the same is drawn as a dot.
    struct Stroke {
        QLineF line;
        Tint colour = {};
        QString run = {};
        QString tip = {};
        bool dimmed = false;

        bool operator==(const Stroke&) const = default;
    };

    Scatter(PlotViewport& viewport, const QString& name);

    /// Strokes with a value that is not finite are left out.
    void present(const ValueAxis& x, const ValueAxis& y, std::vector<Stroke> strokes);

    [[nodiscard]] const std::vector<Stroke>& strokes() const { return strokes_; }

Q_SIGNALS:
    void picked(const QString& run);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QRectF area() const;
    [[nodiscard]] QPointF pixel(QPointF point) const;
    [[nodiscard]] const Stroke* strokeAt(QPointF point) const;
    void paintAxes(QPainter& painter) const;

    PlotViewport& viewport_;
    ValueAxis x_;
    ValueAxis y_;
    std::vector<Stroke> strokes_;
};

} // namespace espalier
