#include "widgets/plot/readout.h"

#include "widgets/style/theme.h"

#include <QPainter>

namespace espalier {
namespace {

constexpr int padding = 9;
constexpr int gap = 12;
constexpr int widestName = 200;

} // namespace

Readout::Readout(QWidget* parent) : QWidget(parent) {
    setObjectName("readout");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
}

void Readout::present(const QString& title, std::vector<Reading> readings, QPoint cursor, bool above) {
    const QFontMetrics metrics(smaller(font()));
    const int row = metrics.height() + 3;
    const auto most =
        static_cast<std::size_t>(std::clamp((parentWidget()->height() - 2 * padding) / row - 1, 3, 21));
    title_ = title;
    readings_ = std::move(readings);
    std::ranges::stable_sort(readings_, std::greater(), &Reading::rank);
    if (readings_.size() > most) {
        // The highest and the lowest stay, and so does the one under the pointer.
        const auto middle = readings_.begin() + static_cast<std::ptrdiff_t>(most / 2);
        const auto left = static_cast<std::ptrdiff_t>(readings_.size() - most);
        if (const auto kept = std::find_if(middle, middle + left + 1, std::mem_fn(&Reading::singledOut));
            kept <= middle + left) {
            std::iter_swap(middle - 1, kept);
        }
        *readings_.erase(middle, middle + left) = {Qt::transparent, tr("%1 more").arg(left + 1)};
    }
    widths_ = {metrics.horizontalAdvance(title) - gap, 0, 0};
    QStringList spoken{title};
    for (const Reading& reading : readings_) {
        widths_[0] = std::min(widestName, std::max(widths_[0], metrics.horizontalAdvance(reading.name) + 1));
        widths_[1] = std::max(widths_[1],
                              QFontMetrics(bolder(smaller(font()))).horizontalAdvance(reading.value) + gap);
        widths_[2] = std::max(widths_[2],
                              reading.spread.isEmpty() ? 0 : metrics.horizontalAdvance(reading.spread) + gap);
        spoken << reading.name + " " + reading.value + " " + reading.spread;
    }
    setAccessibleName(spoken.join("; "));
    resize(2 * padding + gap + widths_[0] + widths_[1] + widths_[2],
           2 * padding - 4 + row * static_cast<int>(readings_.size() + 1));
    const int left = cursor.x() - gap - width();
    move(left >= 0 ? left : std::max(0, std::min(cursor.x() + gap, parentWidget()->width() - width())),
         std::max(0, std::min(cursor.y() - (above ? height() : 0), parentWidget()->height() - height())));
    setVisible(!readings_.empty());
    raise();
    update();
}

void Readout::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().border);
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    const QFont plain = smaller(font());
    QRect row(padding, padding - 2, width() - 2 * padding, QFontMetrics(plain).height() + 3);
    const auto write = [&](const QString& text, int from, int width, Qt::Alignment side, const QColor& colour,
                           const QFont& style) {
        painter.setFont(style);
        painter.setPen(colour);
        painter.drawText(QRect(row.left() + from, row.top(), width, row.height()),
                         static_cast<int>(side | Qt::AlignVCenter),
                         painter.fontMetrics().elidedText(text, Qt::ElideMiddle, width));
    };
    write(title_, 0, row.width(), Qt::AlignLeft, theme().muted, plain);
    for (const Reading& reading : readings_) {
        row.translate(0, row.height());
        painter.setPen(Qt::NoPen);
        painter.setBrush(reading.singledOut && readings_.size() > 1 ? theme().selection : QBrush());
        painter.drawRoundedRect(row.adjusted(-5, 0, 5, 1), 3, 3);
        painter.setBrush(reading.colour);
        painter.drawEllipse(QPointF(row.left() + 3, row.center().y() + 1), 3.2, 3.2);
        write(reading.name, gap, widths_[0], Qt::AlignLeft, theme().text, plain);
        write(reading.value, gap + widths_[0], widths_[1], Qt::AlignRight, theme().text, bolder(plain));
        write(reading.spread, gap + widths_[0] + widths_[1], widths_[2], Qt::AlignRight, theme().muted,
              plain);
    }
}

} // namespace espalier
