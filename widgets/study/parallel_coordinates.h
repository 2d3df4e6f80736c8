#pragma once

#include "widgets/study/study_data.h"

#include <QWidget>

#include <memory>
#include <optional>

namespace espalier {

class PlotViewport;

/// An upright axis for each setting and for the score, and a line through them for each run. Dragging along
/// an axis brushes a range, and dims the runs outside it.
class ParallelCoordinates : public QWidget {
    Q_OBJECT

public:
    explicit ParallelCoordinates(PlotViewport& viewport);

    void setData(std::shared_ptr<const StudyData> study);

    /// Does nothing while the user is dragging a brush.
    void setBrushes(const Brushes& brushes);
    [[nodiscard]] const Brushes& brushes() const { return brushes_; }

    /// Returns where a value lies on an axis.
    [[nodiscard]] QPointF position(std::size_t axis, double value) const;

Q_SIGNALS:
    void brushMoved();  ///< With each move of a drag.
    void brushChosen(); ///< When a drag has ended, or a key has changed a brush.
    void picked(const QString& run);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// A range of shares of an axis's height, from the bottom.
    using Span = std::pair<double, double>;

    struct Drag {
        double start;
        std::optional<Span> grabbed; ///< The brush as it was, if the drag began inside it.
        bool moved = false;
    };

    [[nodiscard]] QRectF area() const;
    [[nodiscard]] double shareAt(double y) const;
    [[nodiscard]] std::optional<std::size_t> axisAt(QPointF point) const;
    [[nodiscard]] const StudyData::Line* lineAt(QPointF point) const;
    [[nodiscard]] std::optional<Span> spanOf(std::size_t axis) const;
    void brush(std::optional<Span> span);
    void layOut();
    void paintLines(QPainter& painter, bool dimmed) const;
    void paintAxis(QPainter& painter, std::size_t axis) const;

    PlotViewport& viewport_;
    std::shared_ptr<const StudyData> data_ = std::make_shared<StudyData>();
    Brushes brushes_;
    std::vector<bool> admitted_;
    std::vector<QPolygonF> courses_; ///< One for each line.
    std::vector<std::size_t> order_; ///< The lines from the one that stands out least.
    QImage dimmed_;                  ///< All lines in grey. It is null until it is needed.
    QImage picture_;                 ///< The same, with the admitted lines in colour.
    std::size_t current_ = 0;
    std::optional<Drag> drag_;
};

} // namespace espalier
