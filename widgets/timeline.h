#pragma once

#include "widgets/step_axis.h"
#include "widgets/timeline_marks.h"

#include <QAbstractScrollArea>

#include <optional>

namespace espalier {

struct Mark {
    QString id;
    double step = 0;
    MarkShape shape = MarkShape::Kept;
    bool selectable = true;
    QString tip;

    bool operator==(const Mark&) const = default;
};

/// A run's own part of its line.
struct Lane {
    QString run;
    QString name;
    QString label; ///< What changed at the fork.
    qint64 colour = 0;
    int parent = -1; ///< The index of the lane that it leaves, which comes before it.
    double from = 0;
    double to = 0;
    bool live = false;
    bool pale = false;
    std::vector<Mark> marks = {};                         ///< By step.
    std::vector<std::pair<double, QString>> changes = {}; ///< What changed at resumes.

    bool operator==(const Lane&) const = default;
};

/// A lane for each run, with its checkpoints. The arrow keys move between them.
class Timeline : public QAbstractScrollArea {
    Q_OBJECT

public:
    Timeline();

    void setLanes(std::vector<Lane> lanes, const StepRange& range);
    void setSelection(const QString& run, const QString& checkpoint);
    void setCursorStep(std::optional<double> step);

    [[nodiscard]] const std::vector<Lane>& lanes() const { return lanes_; }

    /// In the viewport.
    [[nodiscard]] QPointF position(int lane, double step) const;

Q_SIGNALS:
    /// `checkpoint` is empty when the lane itself was picked.
    void picked(const QString& run, const QString& checkpoint);
    void menuRequested(const QPoint& globalPosition);
    void cursorMoved(std::optional<double> step);
    void zoomRequested(double anchor, double factor);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    struct Hit {
        const Lane* lane = nullptr;
        const Mark* mark = nullptr;
    };

    [[nodiscard]] StepAxis axis() const { return StepAxis::across(range_, viewport()->width()); }
    [[nodiscard]] Hit hitAt(QPointF point) const;
    [[nodiscard]] int selectedLane() const;
    void fitScrollBar();
    void pickNeighbour(int direction);
    void paintAxis(QPainter& painter) const;
    void paintTrack(QPainter& painter, int index) const;
    void paintLabels(QPainter& painter, int index) const;
    void paintMarks(QPainter& painter, int index) const;

    std::vector<Lane> lanes_;
    StepRange range_;
    QString run_;
    QString checkpoint_;
    std::optional<double> cursor_;
};

} // namespace espalier
