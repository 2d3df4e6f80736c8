#include "widgets/timeline.h"

#include "widgets/format.h"
#include "widgets/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace espalier {
namespace {

constexpr int laneHeight = 44;
constexpr int trackInLane = 32;
constexpr int axisHeight = 24;
constexpr double bend = 12;
constexpr double reach = 10; ///< How near a click must be to a mark.

QColor colourOf(const Lane& lane) {
    return lane.pale ? theme().paler(theme().run(lane.colour)) : theme().run(lane.colour);
}

} // namespace

Timeline::Timeline() {
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setAccessibleName(tr("Timeline"));
    viewport()->setMouseTracking(true);
    viewport()->setAutoFillBackground(false);
    verticalScrollBar()->setSingleStep(laneHeight / 3);
}

void Timeline::setLanes(std::vector<Lane> lanes, const StepRange& range) {
    if (lanes != lanes_ || range != range_) {
        const bool grew = lanes.size() > lanes_.size();
        lanes_ = std::move(lanes);
        range_ = range;
        fitScrollBar();
        if (grew) {
            setSelection(std::exchange(run_, {}), checkpoint_);
        }
        viewport()->update();
    }
}

void Timeline::setSelection(const QString& run, const QString& checkpoint) {
    const bool moved = std::exchange(run_, run) != run;
    checkpoint_ = checkpoint;
    if (const int lane = selectedLane(); moved && lane >= 0) {
        QScrollBar* bar = verticalScrollBar();
        bar->setValue(
            std::min(lane * laneHeight, std::max(bar->value(), (lane + 1) * laneHeight - bar->pageStep())));
    }
    viewport()->update();
}

void Timeline::setCursorStep(std::optional<double> step) {
    cursor_ = step;
    viewport()->update();
}

void Timeline::fitScrollBar() {
    const int room = viewport()->height() - axisHeight;
    verticalScrollBar()->setPageStep(room);
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(lanes_.size()) * laneHeight - room));
    // The bar keeps its place even when unused, so that the steps stay aligned with the plots.
    verticalScrollBar()->setEnabled(verticalScrollBar()->maximum() > 0);
}

int Timeline::selectedLane() const {
    const auto found = std::ranges::find(lanes_, run_, &Lane::run);
    return found != lanes_.end() ? static_cast<int>(found - lanes_.begin()) : -1;
}

QPointF Timeline::position(int lane, double step) const {
    return {axis().x(step),
            static_cast<double>(lane * laneHeight + trackInLane - verticalScrollBar()->value())};
}

Timeline::Hit Timeline::hitAt(QPointF point) const {
    const auto index = static_cast<int>(point.y() + verticalScrollBar()->value()) / laneHeight;
    if (point.y() < 0 || index >= std::ssize(lanes_) || point.y() > viewport()->height() - axisHeight) {
        return {};
    }
    Hit hit{&lanes_[index]};
    double least = 2 * reach;
    for (const Mark& mark : hit.lane->marks) {
        // One that can be selected wins over any that cannot.
        const double distance = QLineF(point, position(index, mark.step)).length();
        const double rank = distance + (mark.selectable ? 0 : reach);
        if (distance <= reach && rank < least) {
            least = rank;
            hit.mark = &mark;
        }
    }
    return hit;
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    paintAxis(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(
        QRectF(axis().left - 12, 0, axis().right - axis().left + 30, viewport()->height() - axisHeight));
    const int count = static_cast<int>(lanes_.size());
    const int first = verticalScrollBar()->value() / laneHeight;
    const int end = std::min(count, first + viewport()->height() / laneHeight + 2);
    // A lane below the view may still leave one within it. Upper lanes are drawn over lower ones.
    for (int index = count - 1; index >= first; --index) {
        if (index < end || (lanes_[index].parent >= 0 && lanes_[index].parent < end)) {
            paintTrack(painter, index);
        }
    }
    for (int index = first; index < end; ++index) {
        paintLabels(painter, index);
        paintMarks(painter, index);
    }
}

void Timeline::paintAxis(QPainter& painter) const {
    const int bottom = viewport()->height() - axisHeight;
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() - 1);
    painter.setFont(small);
    const auto label = [&](double step) { return QRectF(axis().x(step) - 45, bottom, 90, axisHeight); };
    for (const double step : axis().ticks()) {
        painter.setPen(theme().grid);
        painter.drawLine(QLineF(axis().x(step), 0, axis().x(step), bottom));
        if (!cursor_ || std::abs(axis().x(step) - axis().x(*cursor_)) > 50) {
            painter.setPen(theme().muted);
            painter.drawText(label(step), Qt::AlignCenter, shortText(step, 7));
        }
    }
    if (cursor_) {
        painter.setPen(QPen(theme().muted, 0, Qt::DashLine));
        painter.drawLine(QLineF(axis().x(*cursor_), 0, axis().x(*cursor_), bottom));
        painter.setPen(theme().text);
        painter.drawText(label(*cursor_), Qt::AlignCenter, groupedText(std::llround(*cursor_)));
    }
}

void Timeline::paintTrack(QPainter& painter, int index) const {
    const Lane& lane = lanes_[index];
    // Zoomed far in, a dashed line to an end millions of pixels away would take long to draw.
    const auto near = [&](QPointF point) {
        return QPointF(std::clamp(point.x(), -100.0, width() + 100.0), point.y());
    };
    const QPointF start = near(position(index, lane.from));
    QPointF end = near(position(index, lane.to));
    QPainterPath path(start);
    if (lane.parent >= 0) {
        const double radius = std::clamp(end.x() - start.x(), 0.0, bend);
        path.moveTo(near(position(lane.parent, lane.from)));
        path.lineTo(start - QPointF(0, radius));
        path.quadTo(start, start + QPointF(radius, 0));
    }
    path.lineTo(end);
    painter.strokePath(path, QPen(colourOf(lane), lane.run == run_ ? 2.6 : 1.8,
                                  lane.pale ? Qt::DashLine : Qt::SolidLine, Qt::RoundCap));
    if (lane.live) {
        QColor halo = colourOf(lane);
        halo.setAlpha(60);
        painter.setPen(Qt::NoPen);
        painter.setBrush(halo);
        painter.drawEllipse(end, 8, 8);
        painter.setBrush(colourOf(lane));
        painter.drawEllipse(end, 2.5, 2.5);
    }
}

void Timeline::paintLabels(QPainter& painter, int index) const {
    const Lane& lane = lanes_[index];
    QFont plain = font();
    plain.setPointSizeF(plain.pointSizeF() - 0.5);
    QFont bold = plain;
    bold.setWeight(QFont::DemiBold);
    const double y = position(index, 0).y() - 13;
    const double limit = axis().right + 12;
    double x = 0;
    const auto write = [&](const QString& text, const QFont& style, const QColor& colour) {
        painter.setFont(style);
        painter.setPen(colour);
        const QString shown =
            painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(limit - x) + 1);
        painter.drawText(QPointF(x, y), shown);
        x += painter.fontMetrics().horizontalAdvance(shown) + 10;
    };

    // A fork near the right edge has its label before the branch instead of after it.
    const double needed = QFontMetrics(bold).horizontalAdvance(lane.name) + 12 +
                          QFontMetrics(plain).horizontalAdvance(lane.label);
    const double start = axis().x(lane.from);
    x = start + (lane.parent >= 0 ? 14 : 0);
    if (x + needed > limit && start - axis().left > limit - x) {
        x = std::min(start, limit) - needed - 6;
    }
    x = std::max(x, axis().left);
    write(lane.name, bold, lane.pale ? theme().muted : colourOf(lane));
    write(lane.label, plain, theme().muted);
    for (const auto& [step, text] : lane.changes) {
        if (step >= range_.from && step <= range_.to) {
            x = std::max(x, axis().x(step) - 3);
            write("↓ " + text, plain, theme().muted);
        }
    }
}

void Timeline::paintMarks(QPainter& painter, int index) const {
    const Lane& lane = lanes_[index];
    // Pruned ones lie beneath the rest. Marks that would cover one another are drawn once.
    for (const bool pruned : {true, false}) {
        double lastX = -100;
        for (const Mark& mark : lane.marks) {
            const QPointF centre = position(index, mark.step);
            const bool ordinary = mark.shape == MarkShape::Kept || mark.shape == MarkShape::Pruned;
            if ((mark.shape == MarkShape::Pruned) == pruned && centre.x() < width() &&
                (!ordinary || centre.x() - lastX >= 4)) {
                paintMark(painter, mark.shape, centre, colourOf(lane));
                lastX = centre.x();
            }
        }
    }
    if (const auto selected = std::ranges::find(lane.marks, checkpoint_, &Mark::id);
        selected != lane.marks.end()) {
        painter.setPen(QPen(theme().text, 1.6));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(position(index, selected->step), 10.5, 10.5);
    }
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    const Hit hit = hitAt(event->position());
    // Copies, because whoever hears this may replace the lanes.
    Q_EMIT picked(QString(hit.lane != nullptr ? hit.lane->run : run_),
                  hit.mark != nullptr && hit.mark->selectable ? QString(hit.mark->id) : QString());
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    const Mark* mark = hitAt(event->position()).mark;
    viewport()->setCursor(mark != nullptr && mark->selectable ? Qt::PointingHandCursor : Qt::ArrowCursor);
    const double step = mark != nullptr ? mark->step : axis().step(event->position().x());
    Q_EMIT cursorMoved(step >= range_.from && step <= range_.to ? std::optional(step) : std::nullopt);
}

void Timeline::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        Q_EMIT zoomRequested(axis().step(event->position().x()), wheelZoom(event->angleDelta().y()));
    } else {
        QAbstractScrollArea::wheelEvent(event);
    }
}

void Timeline::pickNeighbour(int direction) {
    std::vector<Mark> marks = lanes_[selectedLane()].marks;
    std::erase_if(marks, [](const Mark& mark) { return !mark.selectable; });
    if (!marks.empty()) {
        const auto current = std::ranges::find(marks, checkpoint_, &Mark::id);
        const std::ptrdiff_t last = std::ssize(marks) - 1;
        const std::ptrdiff_t next =
            current == marks.end() ? last
                                   : std::clamp<std::ptrdiff_t>(current - marks.begin() + direction, 0, last);
        Q_EMIT picked(QString(run_), marks[next].id);
    }
}

void Timeline::keyPressEvent(QKeyEvent* event) {
    const int lane = selectedLane();
    const int key = lane >= 0 ? event->key() : 0;
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        pickNeighbour(key == Qt::Key_Left ? -1 : 1);
    } else if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_Escape) {
        const int next = lane + (key == Qt::Key_Down ? 1 : 0) - (key == Qt::Key_Up ? 1 : 0);
        Q_EMIT picked(QString(lanes_[std::clamp<std::ptrdiff_t>(next, 0, std::ssize(lanes_) - 1)].run), {});
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void Timeline::contextMenuEvent(QContextMenuEvent* event) {
    Q_EMIT menuRequested(event->globalPos());
}

bool Timeline::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const Mark* mark = hitAt(help->pos()).mark;
        QToolTip::showText(help->globalPos(), mark != nullptr ? plainTip(mark->tip) : QString(), this);
        return true;
    }
    if (event->type() == QEvent::Leave) {
        Q_EMIT cursorMoved(std::nullopt);
    } else if (event->type() == QEvent::Resize) {
        fitScrollBar();
    }
    return QAbstractScrollArea::viewportEvent(event);
}

} // namespace espalier
