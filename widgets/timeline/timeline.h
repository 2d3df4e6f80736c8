#pragma once

#include "widgets/timeline/lane.h"

#include <QAbstractScrollArea>

namespace espalier {

class PlotViewport;

/// A lane for each run, with its checkpoints. The arrow keys move between them.
class Timeline : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit Timeline(PlotViewport& plotViewport);

    void setLanes(std::vector<Lane> lanes);
    void setSelection(const QString& run, const QString& checkpoint);

    /// Lights each of these runs' lanes up to a step.
    void setLit(const QHash<QString, double>& steps);

    [[nodiscard]] const std::vector<Lane>& lanes() const { return lanes_; }

    static int heightFor(int lanes);

    /// Returns the position of a place on a lane, in the coordinates of the scroll area's viewport.
    [[nodiscard]] QPointF position(int lane, const Place& place) const;

Q_SIGNALS:
    /// `checkpoint` is empty when the lane itself was picked.
    void picked(const QString& run, const QString& checkpoint);
    void foldToggled(const QString& run);
    void menuRequested(const QPoint& globalPosition);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    struct Hit {
        const Lane* lane = nullptr;
        Spot spot = {};
        bool fold = false;
    };

    [[nodiscard]] StepAxis axis() const;
    [[nodiscard]] Hit hitAt(QPointF point) const;
    [[nodiscard]] int selectedLane() const;
    void fitScrollBar();
    void pickNeighbour(int key);
    void paintAxis(QPainter& painter) const;
    void paintBranches(QPainter& painter, int end) const;
    void paintTrack(QPainter& painter, int index) const;
    void paintLabels(QPainter& painter, int index) const;
    void paintMarks(QPainter& painter, int index) const;

    PlotViewport& viewport_;
    std::vector<Lane> lanes_;
    QString run_;
    QString checkpoint_;
    bool toReveal_ = false;
    QHash<QString, double> lit_;
};

} // namespace espalier
