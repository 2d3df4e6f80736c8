#include "widgets/episode/dream.h"

#include "widgets/episode/predictions.h"
#include "widgets/style/format.h"
#include "widgets/style/theme.h"

#include <QCoreApplication>

#include <cmath>

namespace espalier {
namespace {

void paintScene(QPainter& painter, const QRectF& area, const Scene& scene, const Episode::Frame& frame,
                const QColor& colour) {
    painter.save();
    painter.setClipRect(area);
    scene.paintIn(painter, area, frame, colour);
    painter.restore();
}

/// A line for each number, with a ring where it was and a dot where the model expected it.
void paintNumbers(QPainter& painter, const QRectF& area, const Episode::Dream& dream, const QColor& colour) {
    const std::vector<float>& seen = dream.seen.numbers;
    const double height = std::min(area.height() / static_cast<double>(seen.size()), 28.0);
    const double radius = std::min(height / 3, 5.0);
    // This scale is even near zero, and still has room for any number.
    const auto place = [&](double value) {
        return area.center().x() + (area.width() / 2 - 8) * value / (1 + std::abs(value));
    };
    double y = area.center().y() - height * static_cast<double>(seen.size() - 1) / 2;
    for (std::size_t i = 0; i < seen.size(); ++i, y += height) {
        painter.setPen(theme().grid);
        painter.drawLines(
            {QLineF(area.left(), y, area.right(), y), QLineF(place(0), y - radius, place(0), y + radius)});
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(QPointF(place(dream.imagined.numbers.at(i)), y), radius - 1, radius - 1);
        painter.setPen(QPen(theme().text, 1.2));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(QPointF(place(seen[i]), y), radius + 1, radius + 1);
    }
}

} // namespace

void paintDream(QPainter& painter, const QRectF& area, const Scene* scene, const Episode::Frame& frame,
                const QColor& colour) {
    if (!frame.dream) {
        return;
    }
    const Episode::Dream& dream = *frame.dream;
    const double line = painter.fontMetrics().height() + 4;
    const QRectF real(area.left(), area.top() + line, area.width() / 2 - 8, area.height() - 2 * line);
    const QRectF imagined = real.translated(area.width() / 2 + 8, 0);
    const auto write = [&](const QRectF& side, double top, const QString& text) {
        painter.setPen(theme().muted);
        painter.drawText(
            QRectF(side.left(), top, side.width(), line), Qt::AlignCenter,
            painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(side.width())));
    };
    write(real, area.top(), QCoreApplication::translate("Dream", "What happened"));
    write(imagined, area.top(),
          dream.stepsAhead == 0 ? QCoreApplication::translate("Dream", "What the model sees")
                                : QCoreApplication::translate("Dream", "What it imagines, steps ahead: %1")
                                      .arg(dream.stepsAhead));
    QString note = QCoreApplication::translate("Dream", "expected reward %1")
                       .arg(shortText(std::round(dream.reward * 100) / 100, 3));

    if (!dream.seen.picture.empty()) {
        paintPicture(painter, real, dream.seen.picture);
        paintPicture(painter, imagined, dream.imagined.picture);
    } else if (scene != nullptr && scene->frameFor != nullptr) {
        paintScene(painter, real, *scene, frame, colour);
        paintScene(painter, imagined, *scene, scene->frameFor(dream.imagined.numbers, frame.action), colour);
    } else {
        scene != nullptr ? paintScene(painter, real, *scene, frame, colour)
                         : paintPicture(painter, real, frame.picture);
        paintNumbers(painter, imagined, dream, colour);
        note += " · " + QCoreApplication::translate("Dream", "rings mark the real numbers");
    }
    write(imagined, imagined.bottom(), note);
}

} // namespace espalier
