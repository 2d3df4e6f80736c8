#include "widgets/plot/plot_viewport.h"

#include "widgets/style/theme.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QWidget>

#include <cmath>

namespace espalier {

void PlotViewport::setWhole(const StepRange& whole, Measure measure) {
    const auto before = std::tuple(range(), zoom_, measure_);
    if (measure != measure_ || (zoom_ && (zoom_->from >= whole.to || zoom_->to <= whole.from))) {
        zoom_.reset();
        cursor_.reset();
    }
    whole_ = whole;
    measure_ = measure;
    if (before != std::tuple(range(), zoom_, measure_)) {
        Q_EMIT rangeChanged();
    }
}

void PlotViewport::zoomTo(const StepRange& range) {
    const double widening = std::max(0.0, (measure_ < Measure::Seconds ? 10 : 0.02) - range.span()) / 2;
    const StepRange fitted = StepRange{range.from - widening, range.to + widening}.within(whole_);
    if (const auto zoom = fitted != whole_ ? std::optional(fitted) : std::nullopt;
        std::exchange(zoom_, zoom) != zoom) {
        Q_EMIT rangeChanged();
    }
}

void PlotViewport::zoomBy(double factor, std::optional<double> anchor) {
    const StepRange now = range();
    const double fixed = anchor.value_or(cursor_.value_or((now.from + now.to) / 2));
    zoomTo({fixed - (fixed - now.from) / factor, fixed + (now.to - fixed) / factor});
}

void PlotViewport::panBy(double shareOfRange) {
    if (zoom_) {
        const double shift = zoom_->span() * shareOfRange;
        zoomTo({zoom_->from + shift, zoom_->to + shift});
    }
}

void PlotViewport::follow() {
    zoomTo(whole_);
}

void PlotViewport::setCursor(std::optional<double> value) {
    value = value && range().contains(*value) ? value : std::nullopt;
    if (std::exchange(cursor_, value) != value) {
        Q_EMIT cursorChanged();
    }
}

void PlotViewport::setHovered(const QStringList& runs) {
    if (const QSet<QString> now(runs.begin(), runs.end()); std::exchange(hovered_, now) != now) {
        Q_EMIT hoveredChanged();
    }
}

void PlotViewport::reveal(double value) {
    if (const StepRange now = range(); !now.contains(value)) {
        panBy((value - now.from) / now.span() - 0.5);
    }
}

void PlotViewport::attach(QWidget* widget) {
    widget->setMouseTracking(true);
    widget->installEventFilter(this);
}

void PlotViewport::paint(QPainter& painter, const StepAxis& axis, double top, double bottom) const {
    if (band_) {
        QColor shade = theme().accent;
        shade.setAlpha(40);
        painter.fillRect(QRectF(QPointF(axis.x(band_->from), top), QPointF(axis.x(band_->to), bottom)),
                         shade);
    } else if (cursor_) {
        painter.setPen(QPen(theme().muted, 1, Qt::DashLine));
        const double x = std::floor(axis.x(*cursor_)) + 0.5;
        painter.drawLine(QLineF(x, top, x, bottom));
    }
}

bool PlotViewport::onMouse(const QMouseEvent& event, const StepAxis& axis) {
    const double x = event.position().x();
    if (event.type() == QEvent::MouseButtonDblClick && event.button() == Qt::LeftButton && x > axis.left) {
        follow();
    } else if (event.type() == QEvent::MouseButtonPress && event.button() != Qt::RightButton) {
        drag_ = {x, axis,
                 event.button() == Qt::MiddleButton || event.modifiers().testFlag(Qt::ShiftModifier)};
    } else if (event.type() == QEvent::MouseButtonRelease) {
        const std::optional<Drag> drag = std::exchange(drag_, {});
        if (const std::optional<StepRange> band = std::exchange(band_, {})) {
            zoomTo(*band);
            Q_EMIT cursorChanged();
        }
        return drag && drag->moved;
    } else if (event.type() == QEvent::MouseMove && drag_ &&
               (drag_->moved || std::abs(x - drag_->x) > QApplication::startDragDistance())) {
        drag_->moved = true;
        const StepRange start = drag_->axis.range;
        const double grabbed = drag_->axis.value(drag_->x);
        const double now = drag_->axis.value(x);
        cursor_.reset();
        if (!drag_->pans) {
            band_ = {std::clamp(std::min(grabbed, now), start.from, start.to),
                     std::clamp(std::max(grabbed, now), start.from, start.to)};
        } else if (zoom_) {
            zoomTo({start.from + grabbed - now, start.to + grabbed - now});
        }
        Q_EMIT cursorChanged();
        return true;
    } else if (event.type() == QEvent::MouseMove) {
        setCursor(axis.value(x));
    }
    return false;
}

bool PlotViewport::onWheel(const QWheelEvent& event, const StepAxis& axis) {
    const QPoint turn = event.angleDelta();
    if (event.modifiers().testFlag(Qt::ControlModifier)) {
        zoomBy(std::pow(1.3, turn.y() / 120.0), axis.value(event.position().x()));
    } else if (event.modifiers().testFlag(Qt::ShiftModifier) || std::abs(turn.x()) > std::abs(turn.y())) {
        panBy(-(turn.x() + turn.y()) / 1200.0);
    } else {
        return false;
    }
    return true;
}

bool PlotViewport::onKey(const QKeyEvent& event) {
    const int key = event.key();
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomBy(key == Qt::Key_Minus ? 0.5 : 2);
    } else if (key == Qt::Key_0) {
        follow();
    } else if ((key == Qt::Key_Left || key == Qt::Key_Right) &&
               event.modifiers().testFlag(Qt::ShiftModifier)) {
        panBy(key == Qt::Key_Left ? -0.2 : 0.2);
    } else {
        return false;
    }
    return true;
}

bool PlotViewport::eventFilter(QObject* watched, QEvent* event) {
    const auto across = [&] { return axis(static_cast<QWidget*>(watched)->width()); };
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
        return onMouse(*static_cast<QMouseEvent*>(event), across());
    case QEvent::Wheel:
        return onWheel(*static_cast<QWheelEvent*>(event), across());
    case QEvent::KeyPress:
        return onKey(*static_cast<QKeyEvent*>(event));
    case QEvent::Leave:
        setCursor({});
        setHovered({});
        return false;
    default:
        return false;
    }
}

} // namespace espalier
