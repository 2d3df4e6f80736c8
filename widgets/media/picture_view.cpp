#include "widgets/media/picture_view.h"

#include "widgets/style/theme.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace espalier {
namespace {

constexpr int largestSide = 2048;
constexpr int mostFrames = 2000;
constexpr double mostPixels = 32e6;

} // namespace

Footage Footage::decode(QByteArray file) {
    QBuffer buffer(&file);
    QImageReader reader(&buffer);
    const int count = std::clamp(reader.imageCount(), 1, mostFrames);
    const int side = std::min(largestSide, static_cast<int>(std::sqrt(mostPixels / count)));
    Footage footage;
    for (QImage frame; std::ssize(footage.frames) < count && reader.read(&frame);) {
        const bool large = std::max(frame.width(), frame.height()) > side;
        footage.frames.push_back(
            large ? frame.scaled(side, side, Qt::KeepAspectRatio, Qt::SmoothTransformation) : frame);
        footage.ends.push_back((footage.ends.empty() ? 0 : footage.ends.back()) +
                               std::max(reader.nextImageDelay(), 10));
    }
    return footage;
}

void PictureView::setFootage(Footage footage) {
    footage_ = std::move(footage);
    update();
}

void PictureView::setTime(int milliseconds) {
    time_ = milliseconds;
    update();
}

QImage PictureView::image() const {
    const auto index = std::ranges::upper_bound(footage_.ends, time_) - footage_.ends.begin();
    return footage_.frames.empty() ? QImage()
                                   : footage_.frames[std::min(index, std::ssize(footage_.frames) - 1)];
}

void PictureView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QImage shown = image();
    if (shown.isNull()) {
        painter.setPen(theme().muted);
        painter.drawText(rect(), Qt::AlignCenter, tr("This picture cannot be decoded."));
        return;
    }
    QRect frame({}, shown.size().scaled(size(), Qt::KeepAspectRatio));
    frame.moveCenter(rect().center());
    // A small picture keeps its pixels sharp.
    painter.setRenderHint(QPainter::SmoothPixmapTransform, frame.width() < 3 * shown.width());
    painter.drawImage(frame, shown);
}

} // namespace espalier
