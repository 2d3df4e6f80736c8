#include "widgets/study/parallel_coordinates.h"

#include "engine/core/numbers.h"
#include "widgets/plot/plot_viewport.h"
#include "widgets/style/format.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

#include <bit>
#include <numeric>

namespace espalier {
namespace {

constexpr double grip = 12;                  ///< How near the pointer must be to an axis.
constexpr std::size_t mostSmoothLines = 300; ///< Antialiasing more would take longer than a frame.
constexpr std::size_t mostDraggedLines = 800;

/// Rounds to as few digits as keep the value within a pixel or so.
double roundedOn(const AxisScale& scale, double share) {
    const double value = scale.value(share);
    for (int digits = 1; digits < 12; ++digits) {
        if (const double near = parseReal(shortNumber(value, digits)).value_or(value);
            std::abs(scale.share(near) - share) < 0.004) {
            return near;
        }
    }
    return value;
}

} // namespace

ParallelCoordinates::ParallelCoordinates(PlotViewport& viewport) : viewport_(viewport) {
    setObjectName("parallel");
    setAccessibleName(tr("Parallel coordinates"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(200, 130);
    connect(&viewport, &PlotViewport::hoveredChanged, this, qOverload<>(&QWidget::update));
}

void ParallelCoordinates::setData(std::shared_ptr<const StudyData> study) {
    if (study != data_ && *study != *data_) {
        drag_ = study->axes.size() == data_->axes.size() ? drag_ : std::nullopt;
        data_ = std::move(study);
        current_ = current_ < data_->axes.size() ? current_ : 0;
        layOut();
    }
}

void ParallelCoordinates::setBrushes(const Brushes& brushes) {
    if (!drag_ && std::exchange(brushes_, brushes) != brushes) {
        admitted_ = data_->admitted(brushes_);
        picture_ = {};
        update();
    }
}

QRectF ParallelCoordinates::area() const {
    const double side = std::min(52.0, width() / 8.0);
    return QRectF(rect()).adjusted(side, 42, -side, -22);
}

QPointF ParallelCoordinates::position(std::size_t axis, double value) const {
    const double across = data_->axes.size() > 1
                              ? static_cast<double>(axis) / static_cast<double>(data_->axes.size() - 1)
                              : 0.5;
    return {area().left() + across * area().width(),
            area().bottom() - data_->axes[axis].scale.share(value) * area().height()};
}

double ParallelCoordinates::shareAt(double y) const {
    return std::clamp((area().bottom() - y) / area().height(), 0.0, 1.0);
}

void ParallelCoordinates::layOut() {
    courses_.clear();
    for (const StudyData::Line& line : data_->lines) {
        // A line ends before the first axis on which its run has no value.
        QPolygonF& course = courses_.emplace_back();
        for (std::size_t axis = 0; axis < line.values.size() && !std::isnan(line.values[axis]); ++axis) {
            course << position(axis, line.values[axis]);
        }
    }
    order_.resize(courses_.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](std::size_t i) { return data_->lines[i].colour; });
    admitted_ = data_->admitted(brushes_);
    dimmed_ = picture_ = {};
    update();
}

void ParallelCoordinates::paintLines(QPainter& painter, bool dimmed) const {
    const auto drawn =
        dimmed ? courses_.size() : static_cast<std::size_t>(std::ranges::count(admitted_, true));
    painter.setRenderHint(QPainter::Antialiasing, (drag_ ? courses_.size() : drawn) <= mostSmoothLines);
    // While a range is being dragged, an even sample stands for a crowd.
    const std::size_t stride = drag_ && !dimmed ? std::bit_ceil(drawn / mostDraggedLines + 1) : 1;
    const bool ramped = std::ranges::any_of(
        data_->lines, [](const StudyData::Line& line) { return line.colour.kind != Tint::Kind::Palette; });
    const double thinnest = courses_.size() <= mostSmoothLines ? 1 : 0; // 0 is one pixel of the screen.
    std::optional<Tint> inPen;
    for (const std::size_t i : order_) {
        if (!dimmed && (!admitted_[i] || i % stride != 0)) {
            continue;
        }
        if (const Tint colour = data_->lines[i].colour; std::exchange(inPen, colour) != colour) {
            const bool standsOut =
                !dimmed && colour.kind == Tint::Kind::Palette && courses_.size() <= mostSmoothLines;
            painter.setPen(QPen(dimmed ? theme().grid : theme().run(colour),
                                standsOut ? (ramped ? 2.4 : 1.4) : thinnest));
        }
        painter.drawPolyline(courses_[i]);
    }
}

void ParallelCoordinates::paintEvent(QPaintEvent* /*event*/) {
    if (dimmed_.isNull()) {
        dimmed_ = QImage(size() * devicePixelRatioF(), QImage::Format_RGB32);
        dimmed_.setDevicePixelRatio(devicePixelRatioF());
        dimmed_.fill(theme().panel);
        QPainter painter(&dimmed_);
        paintLines(painter, true);
    }
    if (picture_.isNull()) {
        picture_ = dimmed_.copy();
        QPainter painter(&picture_);
        paintLines(painter, false);
    }
    QPainter painter(this);
    painter.drawImage(0, 0, picture_);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0;
         i < courses_.size() && viewport_.hovered().size() <= 40 && !viewport_.hovered().isEmpty(); ++i) {
        if (viewport_.hovered().contains(data_->lines[i].run)) {
            painter.setPen(QPen(theme().panel, 7));
            painter.drawPolyline(courses_[i]);
            painter.setPen(QPen(theme().run(data_->lines[i].colour), 3));
            painter.drawPolyline(courses_[i]);
        }
    }
    for (std::size_t axis = 0; axis < data_->axes.size(); ++axis) {
        paintAxis(painter, axis);
    }
}

void ParallelCoordinates::paintAxis(QPainter& painter, std::size_t axis) const {
    const ValueAxis& values = data_->axes[axis];
    const QRectF inner = area();
    const double x = position(axis, values.scale.low).x();
    const double room = inner.width() / std::max(1.0, static_cast<double>(data_->axes.size()) - 1) - 6;
    const auto write = [&](const QString& text, double y, bool backed,
                           Qt::TextElideMode elide = Qt::ElideRight) {
        const QString shown =
            painter.fontMetrics().elidedText(oneLine(text), elide, static_cast<int>(std::min(room, 160.0)));
        // Part of a number is another number.
        if (shown != oneLine(text) && elide == Qt::ElideRight && parseReal(text.toStdString())) {
            return;
        }
        QRectF box(0, 0, painter.fontMetrics().horizontalAdvance(shown) + 4, painter.fontMetrics().height());
        box.moveCenter(
            {std::clamp(x, box.width() / 2, std::max(box.width() / 2, width() - box.width() / 2)), y});
        painter.fillRect(box, backed ? theme().panel : QColor(Qt::transparent));
        painter.drawText(box, Qt::AlignCenter, shown);
    };
    const bool focused = hasFocus() && axis == current_;
    painter.setPen(QPen(focused ? theme().accent : theme().faint, 1));
    painter.drawLine(QLineF(x, inner.top(), x, inner.bottom()));
    if (const std::optional<Span> span = spanOf(axis)) {
        QColor shade = theme().accent;
        shade.setAlpha(50);
        painter.setPen(theme().accent);
        painter.setBrush(shade);
        painter.drawRect(QRectF(QPointF(x - 6, inner.bottom() - span->second * inner.height() - 2),
                                QPointF(x + 6, inner.bottom() - span->first * inner.height() + 2)));
    }
    painter.setFont(font());
    painter.setPen(focused ? theme().accent : theme().text);
    write(values.title, 12, false, Qt::ElideLeft);
    painter.setFont(smaller(font()));
    painter.setPen(theme().muted);
    write(values.text(values.scale.high), inner.top() - 11, false);
    write(values.text(values.scale.low), inner.bottom() + 11, false);
    for (const double tick : values.ticks(static_cast<int>(inner.height()) / 36)) {
        if (const double y = position(axis, tick).y(); y > inner.top() + 12 && y < inner.bottom() - 12) {
            write(values.text(tick), values.names.isEmpty() ? y : y - 11, true);
        }
    }
}

std::optional<ParallelCoordinates::Span> ParallelCoordinates::spanOf(std::size_t axis) const {
    const ValueAxis& values = data_->axes[axis];
    const auto found = brushes_.find(values.title);
    if (found == brushes_.end()) {
        return std::nullopt;
    }
    const Brush& chosen = found->second;
    const auto share = [&](double number, const QString& name) {
        return std::clamp(values.scale.share(chosen.names.isEmpty()
                                                 ? number
                                                 : static_cast<double>(values.names.indexOf(name))),
                          0.0, 1.0);
    };
    return Span{share(chosen.low, chosen.names.value(0)),
                share(chosen.high, chosen.names.value(chosen.names.size() - 1))};
}

void ParallelCoordinates::brush(std::optional<Span> span) {
    const ValueAxis& values = data_->axes[current_];
    brushes_.erase(values.title);
    if (span && values.names.isEmpty()) {
        // A brush that touches an end is open there, so that it takes in what is still to come.
        brushes_[values.title] = {span->first <= 0 ? -HUGE_VAL : roundedOn(values.scale, span->first),
                                  span->second >= 1 ? HUGE_VAL : roundedOn(values.scale, span->second)};
    } else if (span) {
        const int first = qRound(values.scale.value(span->first));
        brushes_[values.title].names =
            values.names.mid(first, qRound(values.scale.value(span->second)) - first + 1);
    }
    admitted_ = data_->admitted(brushes_);
    setAccessibleDescription(tr("%1 of %2").arg(std::ranges::count(admitted_, true)).arg(admitted_.size()));
    picture_ = {};
    update();
    Q_EMIT brushMoved();
}

std::optional<std::size_t> ParallelCoordinates::axisAt(QPointF point) const {
    for (std::size_t axis = 0; axis < data_->axes.size(); ++axis) {
        if (std::abs(position(axis, 1).x() - point.x()) <= grip) {
            return axis;
        }
    }
    return std::nullopt;
}

const StudyData::Line* ParallelCoordinates::lineAt(QPointF point) const {
    const StudyData::Line* nearest = nullptr;
    double least = 5;
    for (const std::size_t i : order_) {
        for (qsizetype end = 1; end < courses_[i].size() && admitted_[i]; ++end) {
            const QLineF piece(courses_[i][end - 1], courses_[i][end]);
            if (piece.x1() <= point.x() && point.x() <= piece.x2() && distanceTo(piece, point) <= least) {
                least = distanceTo(piece, point);
                nearest = &data_->lines[i];
            }
        }
    }
    return nearest;
}

void ParallelCoordinates::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<std::size_t> axis = axisAt(event->position())) {
        current_ = *axis;
        const double share = shareAt(event->position().y());
        const std::optional<Span> span = spanOf(current_);
        drag_ = {share, span && span->first < share && share < span->second ? span : std::nullopt};
    } else if (const StudyData::Line* line = lineAt(event->position())) {
        Q_EMIT picked(QString(line->run));
    }
}

void ParallelCoordinates::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_) {
        const bool onAxis = axisAt(event->position()).has_value();
        const StudyData::Line* line = onAxis ? nullptr : lineAt(event->position());
        setCursor(onAxis ? Qt::SizeVerCursor : line != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
        viewport_.setHovered(line != nullptr ? QStringList{line->run} : QStringList());
        return;
    }
    const double share = shareAt(event->position().y());
    drag_->moved |= std::abs(share - drag_->start) * area().height() > 3;
    if (const std::optional<Span> was = drag_->grabbed; was && drag_->moved) {
        const double shift = std::clamp(share - drag_->start, -was->first, 1 - was->second);
        brush(Span{was->first + shift, was->second + shift});
    } else if (drag_->moved) {
        brush(std::minmax(drag_->start, share));
    }
}

void ParallelCoordinates::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (const std::optional<Drag> drag = std::exchange(drag_, {})) {
        if (!drag->moved) {
            brush({});
        }
        picture_ = {};
        update();
        Q_EMIT brushChosen();
    }
}

void ParallelCoordinates::keyPressEvent(QKeyEvent* event) {
    const int key = data_->axes.empty() ? 0 : event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        current_ = (current_ + (key == Qt::Key_Left ? data_->axes.size() - 1 : 1)) % data_->axes.size();
        setAccessibleDescription(data_->axes[current_].title);
        update();
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        const qsizetype choices = data_->axes[current_].names.size();
        const double pace =
            (key == Qt::Key_Up ? 1 : -1) / (choices > 1 ? static_cast<double>(choices - 1) : 20);
        const double size = choices > 0 ? 0 : 0.25;
        Span span = key == Qt::Key_Up ? Span{1 - size, 1} : Span{0, size};
        if (const std::optional<Span> was = spanOf(current_);
            was && event->modifiers().testFlag(Qt::ShiftModifier)) {
            span = {std::clamp(was->first + pace, 0.0, was->second), was->second};
        } else if (was) {
            const double shift = std::clamp(pace, -was->first, 1 - was->second);
            span = {was->first + shift, was->second + shift};
        }
        brush(span);
        Q_EMIT brushChosen();
    } else if (key == Qt::Key_Escape || key == Qt::Key_Backspace) {
        brush({});
        Q_EMIT brushChosen();
    } else {
        QWidget::keyPressEvent(event);
    }
}

bool ParallelCoordinates::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::StyleChange) {
        layOut();
    } else if (event->type() == QEvent::Leave) {
        viewport_.setHovered({});
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QStringList lines;
        if (const std::optional<std::size_t> axis = axisAt(help->pos())) {
            lines << data_->axes[*axis].title
                  << tr("Drag along the axis to pick a range. Click it to clear the range.");
        } else if (const StudyData::Line* line = lineAt(help->pos())) {
            lines << line->name;
            for (std::size_t i = 0; i < line->values.size() && !std::isnan(line->values[i]); ++i) {
                lines << data_->axes[i].title + "  " + data_->axes[i].text(line->values[i]);
            }
        }
        QToolTip::showText(help->globalPos(), plainTip(lines.join('\n')), this);
        return true;
    }
    return QWidget::event(event);
}

} // namespace espalier
