#include "widgets/timeline/timeline.h"

#include "widgets/plot/plot_viewport.h"
#include "widgets/style/format.h"
#include "widgets/style/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>
#include <ranges>
#include <set>

namespace espalier {
namespace {

constexpr int laneHeight = 42;
constexpr int trackInLane = 30;
constexpr int axisHeight = 24;
constexpr double bend = 12;
constexpr double reach = 10; ///< How near a click must be to a mark.
constexpr double foldX = 22;
constexpr double failureOffset = 13;

QColor colourOf(const Lane& lane) {
    return lane.pale ? theme().paler(theme().run(lane.colour)) : theme().run(lane.colour);
}

double xOf(const Spot& spot) {
    return spot.x + (spot.first->shape == MarkShape::Failure ? failureOffset : 0);
}

} // namespace

Timeline::Timeline(PlotViewport& plotViewport) : viewport_(plotViewport) {
    setObjectName("timeline");
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setMinimumHeight(heightFor(1));
    setAccessibleName(tr("Timeline"));
    viewport()->setAutoFillBackground(false);
    verticalScrollBar()->setSingleStep(laneHeight / 3);
    viewport_.attach(this);
    viewport_.attach(viewport());
    for (const auto signal :
         {&PlotViewport::rangeChanged, &PlotViewport::cursorChanged, &PlotViewport::hoveredChanged}) {
        connect(&viewport_, signal, viewport(), qOverload<>(&QWidget::update));
    }
}

StepAxis Timeline::axis() const {
    return viewport_.axis(viewport()->width());
}

void Timeline::setLanes(std::vector<Lane> lanes) {
    if (lanes != lanes_) {
        // A selected lane that was in view stays so when others come before it.
        const int before = selectedLane();
        const bool seen = before >= 0 && viewport()->rect().contains(0, qRound(position(before, 0).y()));
        lanes_ = std::move(lanes);
        toReveal_ |= seen && selectedLane() != before;
        fitScrollBar();
        setSelection(run_, checkpoint_);
    }
}

void Timeline::setSelection(const QString& run, const QString& checkpoint) {
    toReveal_ |= run_ != run;
    run_ = run;
    checkpoint_ = checkpoint;
    if (const int lane = selectedLane(); lane >= 0 && std::exchange(toReveal_, false)) {
        QScrollBar* bar = verticalScrollBar();
        bar->setValue(
            std::min(lane * laneHeight, std::max(bar->value(), (lane + 1) * laneHeight - bar->pageStep())));
    }
    viewport()->update();
}

int Timeline::heightFor(int lanes) {
    return lanes * laneHeight + axisHeight;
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

QPointF Timeline::position(int lane, const Place& place) const {
    return {axis().x(place),
            static_cast<double>(lane * laneHeight + trackInLane - verticalScrollBar()->value())};
}

Timeline::Hit Timeline::hitAt(QPointF point) const {
    const auto index = static_cast<int>(point.y() + verticalScrollBar()->value()) / laneHeight;
    if (point.y() < 0 || index >= std::ssize(lanes_) || point.y() > viewport()->height() - axisHeight) {
        return {};
    }
    Hit hit{.lane = &lanes_[index], .fold = lanes_[index].descendants > 0 && point.x() < axis().left - reach};
    double least = 3 * reach;
    for (const Spot& spot : spotsOf(*hit.lane, axis())) {
        // A selectable mark wins over one that is not, and over the cluster around it.
        const double distance = QLineF(point, {xOf(spot), position(index, 0).y()}).length();
        const double rank = distance + (spot.count > 1 ? reach / 2 : spot.first->selectable ? 0 : reach);
        if (distance <= reach + (spot.count > 1 ? 5 : 0) && rank <= least) {
            least = rank;
            hit.spot = spot;
        }
    }
    return hit;
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    const int bottom = viewport()->height() - axisHeight;
    const int first = verticalScrollBar()->value() / laneHeight;
    const int end = std::min(static_cast<int>(lanes_.size()), first + bottom / laneHeight + 2);
    for (int index = first; index < end && lanes_.size() > 1; ++index) {
        if (viewport_.hovered().contains(lanes_[index].run)) {
            const QRect lane(0, index * laneHeight - verticalScrollBar()->value(), width(), laneHeight);
            painter.fillRect(lane.intersected({0, 0, width(), bottom}), theme().window);
        }
    }
    paintAxis(painter);
    painter.setClipRect(QRectF(axis().left - 2, 0, axis().right - axis().left + 12, bottom));
    paintBranches(painter, end);
    painter.setRenderHint(QPainter::Antialiasing);
    // Upper lanes are drawn over lower ones.
    for (int index = end - 1; index >= first; --index) {
        paintTrack(painter, index);
    }
    painter.setClipRect(0, 0, width(), bottom);
    for (int index = first; index < end; ++index) {
        paintLabels(painter, index);
        paintMarks(painter, index);
    }
}

void Timeline::paintAxis(QPainter& painter) const {
    const int bottom = viewport()->height() - axisHeight;
    const StepAxis across = axis();
    const std::optional<double> cursor = viewport_.cursor();
    painter.setFont(smaller(font()));
    const auto label = [&](double value, const QString& text) {
        const double half = painter.fontMetrics().horizontalAdvance(text) / 2.0 + 1;
        painter.drawText(QRectF(std::min(across.x(value) - half, viewport()->width() - 2 * half), bottom,
                                2 * half, axisHeight),
                         Qt::AlignCenter, text);
    };
    for (const double value : across.ticks()) {
        painter.setPen(theme().grid);
        painter.drawLine(QLineF(across.x(value), 0, across.x(value), bottom));
        if (!cursor ||
            std::abs(across.x(value) - across.x(*cursor)) > (across.measure == Measure::Clock ? 80 : 50)) {
            painter.setPen(theme().muted);
            label(value, across.tickText(value));
        }
    }
    viewport_.paint(painter, across, 0, bottom);
    if (cursor) {
        painter.setPen(theme().text);
        label(*cursor, across.exactText(*cursor));
    }
}

/// Paints the branches to lanes below the view, from lanes in or above it. Each column of pixels gets only
/// the nearest one.
void Timeline::paintBranches(QPainter& painter, int end) const {
    const StepAxis across = axis();
    std::set<int> drawn;
    for (const Lane& lane : lanes_ | std::views::drop(end)) {
        if (lane.parent >= 0 && lane.parent < end && across.range.contains(lane.from[across.measure])) {
            const QPointF top = position(lane.parent, lane.from);
            if (drawn.insert(qRound(top.x())).second) {
                painter.fillRect(QRectF(QPointF(std::round(top.x()) - 1, std::max(top.y(), 0.0)),
                                        QPointF(std::round(top.x()) + 1, height())),
                                 colourOf(lane));
            }
        }
    }
}

void Timeline::setLit(const QHash<QString, double>& steps) {
    lit_ = steps;
    viewport()->update();
}

void Timeline::paintTrack(QPainter& painter, int index) const {
    const Lane& lane = lanes_[index];
    // Zoomed far in, a dashed line to an end millions of pixels away would take long to draw.
    const auto near = [&](QPointF point) {
        return QPointF(std::clamp(point.x(), -100.0, width() + 100.0), std::max(point.y(), -100.0));
    };
    const QPointF start = near(position(index, lane.from));
    const QPointF end = near(position(index, lane.to));
    QPainterPath path(start);
    if (lane.parent >= 0) {
        const double radius = std::clamp(end.x() - start.x(), 0.0, bend);
        path.moveTo(near(position(lane.parent, lane.from)));
        path.lineTo(start - QPointF(0, radius));
        path.quadTo(start, start + QPointF(radius, 0));
    }
    if (lit_.contains(lane.run)) {
        const double share = std::min(1.0, (lit_[lane.run] - lane.from.step()) /
                                               std::max(1.0, lane.to.step() - lane.from.step()));
        QPainterPath ancestry = path;
        ancestry.lineTo(
            near({std::lerp(position(index, lane.from).x(), position(index, lane.to).x(), share), end.y()}));
        QColor glow = theme().accent;
        glow.setAlpha(70);
        painter.strokePath(ancestry, QPen(glow, 11, Qt::SolidLine, Qt::RoundCap));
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
    const StepAxis across = axis();
    const QFont plain = smaller(font());
    const double y = position(index, 0).y() - 12;
    const double limit = across.right + 12;
    double x = 0;
    const auto write = [&](const QString& text, const QFont& style, const QColor& colour) {
        painter.setFont(style);
        painter.setPen(colour);
        const QString shown =
            painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(limit - x) + 1);
        painter.drawText(QPointF(x, y), shown);
        x += shown.isEmpty() ? 0 : painter.fontMetrics().horizontalAdvance(shown) + 10;
    };
    if (lane.descendants > 0) {
        paintChevron(painter, {foldX, y + 12}, lane.folded, theme().muted);
    }

    // A fork near the right edge has its label before the branch instead of after it.
    const double needed = QFontMetrics(bolder(plain)).horizontalAdvance(lane.name) + 12 +
                          QFontMetrics(plain).horizontalAdvance(lane.label);
    const double start = across.x(lane.from);
    x = start + (lane.parent >= 0 ? 14 : 0);
    if (x + needed > limit && start - across.left > limit - x) {
        x = std::min(start, limit) - needed - 6;
    }
    x = std::max(x, across.left);
    QFont name = bolder(plain);
    name.setUnderline(hasFocus() && lane.run == run_);
    // The pale end of the ramp would be hard to read.
    write(lane.name, name,
          lane.pale                                 ? theme().muted
          : lane.colour.kind == Tint::Kind::Palette ? colourOf(lane)
                                                    : theme().text);
    write(lane.label, plain, theme().muted);
    write(lane.folded ? tr("%1 more folded").arg(groupedText(lane.descendants)) : QString(), plain,
          theme().muted);
    for (const auto& [place, text] : lane.changes) {
        if (across.range.contains(place[across.measure])) {
            x = std::max(x, across.x(place) - 3);
            write("↓ " + text, plain, theme().muted);
        }
    }
}

void Timeline::paintMarks(QPainter& painter, int index) const {
    const Lane& lane = lanes_[index];
    const double y = position(index, 0).y();
    painter.setFont(bolder(smaller(smaller(font()))));
    for (const Spot& spot : spotsOf(lane, axis())) {
        if (spot.count > 1) {
            paintCluster(painter, shortText(spot.count, 2), {spot.x, y}, colourOf(lane));
        } else {
            paintMark(painter, spot.first->shape, {xOf(spot), y}, colourOf(lane));
        }
    }
    const auto selected = lane.run == run_ && !checkpoint_.isEmpty()
                              ? std::ranges::find(*lane.marks, checkpoint_, &Mark::id)
                              : lane.marks->end();
    if (selected != lane.marks->end() && axis().range.contains(selected->at[axis().measure])) {
        paintMark(painter, selected->shape, position(index, selected->at), colourOf(lane));
        painter.setPen(QPen(theme().text, 1.6));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(position(index, selected->at), 10.5, 10.5);
    }
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    // A left press may yet become a drag. The context menu comes with the right one.
    if (event->button() == Qt::RightButton) {
        mouseReleaseEvent(event);
    }
}

void Timeline::mouseReleaseEvent(QMouseEvent* event) {
    const Hit hit = hitAt(event->position());
    const bool left = event->button() == Qt::LeftButton;
    // The signals send copies, because a receiver may replace the lanes.
    if (left && hit.fold) {
        Q_EMIT foldToggled(QString(hit.lane->run));
    } else if (left && hit.spot.count > 1) {
        const double from = hit.spot.first->at[axis().measure];
        const double to = hit.spot.last->at[axis().measure];
        viewport_.zoomTo({from - (to - from) / 4, to + (to - from) / 4});
        // Checkpoints at one place in this measure stay clustered at any zoom, so the last is picked.
        Q_EMIT picked(QString(hit.lane->run), from == to ? QString(hit.spot.last->id) : QString());
    } else if (left || event->type() == QEvent::MouseButtonPress) {
        Q_EMIT picked(QString(hit.lane != nullptr ? hit.lane->run : run_),
                      hit.spot.count == 1 && hit.spot.first->selectable ? QString(hit.spot.first->id)
                                                                        : QString());
    }
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    const Hit hit = hitAt(event->position());
    viewport()->setCursor(hit.fold || (hit.spot.count > 0 && hit.spot.first->selectable)
                              ? Qt::PointingHandCursor
                              : Qt::ArrowCursor);
    // Only a lane's line counts, so that the plots do not flicker while the pointer passes over the timeline.
    const bool onLine = hit.lane != nullptr &&
                        distanceTo({position(static_cast<int>(hit.lane - lanes_.data()), hit.lane->from),
                                    position(static_cast<int>(hit.lane - lanes_.data()), hit.lane->to)},
                                   event->position()) <= reach;
    viewport_.setHovered(onLine ? QStringList{hit.lane->run} : QStringList());
    if (hit.spot.count == 1) {
        viewport_.setCursor(hit.spot.first->at[axis().measure]);
    }
}

void Timeline::pickNeighbour(int key) {
    const Lane lane = lanes_[selectedLane()];
    std::vector<const Mark*> marks;
    for (const Mark& mark : *lane.marks) {
        if (mark.selectable) {
            marks.push_back(&mark);
        }
    }
    if (marks.empty()) {
        return;
    }
    const auto current = std::ranges::find(marks, checkpoint_, &Mark::id);
    const std::ptrdiff_t last = std::ssize(marks) - 1;
    const Mark* next = marks[key == Qt::Key_Home ? 0
                             : key == Qt::Key_End || current == marks.end()
                                 ? last
                                 : std::clamp<std::ptrdiff_t>(
                                       current - marks.begin() + (key == Qt::Key_Left ? -1 : 1), 0, last)];
    viewport_.reveal(next->at[axis().measure]);
    viewport_.setCursor(next->at[axis().measure]);
    setAccessibleDescription(lane.name + ": " + Spot{next, next, 1}.tip(lane));
    Q_EMIT picked(lane.run, next->id);
}

void Timeline::keyPressEvent(QKeyEvent* event) {
    const int lane = selectedLane();
    const int key = lanes_.empty() ? 0 : event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_Escape) {
        const int next = lane + (key == Qt::Key_Down ? 1 : 0) - (key == Qt::Key_Up ? 1 : 0);
        const Lane picks = lanes_[std::clamp<std::ptrdiff_t>(next, 0, std::ssize(lanes_) - 1)];
        setAccessibleDescription(picks.name + " " + picks.label);
        viewport_.setCursor({});
        Q_EMIT picked(picks.run, {});
    } else if (lane >= 0 &&
               (key == Qt::Key_Left || key == Qt::Key_Right || key == Qt::Key_Home || key == Qt::Key_End)) {
        pickNeighbour(key);
    } else if (lane >= 0 && key == Qt::Key_Space && lanes_[lane].descendants > 0) {
        Q_EMIT foldToggled(QString(run_));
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
        const Hit hit = hitAt(help->pos());
        const QString text = hit.fold             ? tr("Fold or unfold its forks")
                             : hit.spot.count > 0 ? hit.spot.tip(*hit.lane)
                             : hit.lane != nullptr && !hit.lane->label.isEmpty()
                                 ? hit.lane->name + "\n" + hit.lane->label
                                 : QString();
        QToolTip::showText(help->globalPos(), plainTip(text), this);
        return true;
    }
    if (event->type() == QEvent::Resize) {
        fitScrollBar();
        toReveal_ = true;
        setSelection(run_, checkpoint_);
    }
    return QAbstractScrollArea::viewportEvent(event);
}

} // namespace espalier
