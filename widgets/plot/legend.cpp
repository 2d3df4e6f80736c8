#include "widgets/plot/legend.h"

#include "widgets/plot/plot_viewport.h"
#include "widgets/style/format.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace espalier {
namespace {

constexpr int swatch = 14;
constexpr int rampLength = 70;
constexpr int gap = 5;
constexpr int spacing = 16;

QString rampStart(const Legend& legend) {
    return legend.ramp + ": " + legend.low;
}

} // namespace

std::vector<QRect> Legend::cells(const QFontMetrics& metrics, int width) const {
    std::vector<int> widths;
    widths.reserve(entries.size() + 1);
    for (const Entry& entry : entries) {
        widths.push_back(std::min(swatch + gap + metrics.horizontalAdvance(entry.name) + 2,
                                  entries.size() > 4 ? std::max(width / 2 - spacing, 120) : width));
    }
    if (!ramp.isEmpty()) {
        widths.push_back(metrics.horizontalAdvance(rampStart(*this) + high) + rampLength + 2 * gap + 4);
    }
    std::vector<QRect> placed;
    for (QPoint next; const int wanted : widths) {
        next = next.x() > 0 && next.x() + wanted > width ? QPoint(0, placed.back().bottom() + 1) : next;
        placed.emplace_back(next, QSize(std::min(wanted, width), metrics.height() + 2));
        next.rx() += wanted + spacing;
    }
    return placed;
}

int Legend::height(const QFontMetrics& metrics, int width) const {
    const std::vector<QRect> placed = cells(metrics, width);
    return placed.empty() ? 0 : placed.back().bottom() + 1;
}

void Legend::paint(QPainter& painter, const QRect& area, const Theme& colours) const {
    const QFontMetrics metrics(painter.font());
    const std::vector<QRect> placed = cells(metrics, area.width());
    const auto write = [&](const QString& text, int left, const QRect& cell) {
        const QString shown = metrics.elidedText(oneLine(text), Qt::ElideMiddle, cell.right() + 1 - left);
        painter.drawText(QPoint(left, cell.top() + 1 + metrics.ascent()), shown);
        return left + metrics.horizontalAdvance(shown);
    };
    painter.setPen(colours.text);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const QRect cell = placed[i].translated(area.topLeft());
        painter.fillRect(cell.left(), cell.center().y(), swatch, 3, colours.run(entries[i].colour));
        write(entries[i].name, cell.left() + swatch + gap, cell);
    }
    if (!ramp.isEmpty()) {
        const QRect cell = placed.back().translated(area.topLeft());
        const int left = write(rampStart(*this), cell.left(), cell) + gap;
        for (int x = 0; x < rampLength; x += gap) {
            painter.fillRect(left + x, cell.center().y() - 2, gap, 7,
                             colours.run(Tint::ramp(1.0 * x / (rampLength - gap))));
        }
        write(high, left + rampLength + gap, cell);
    }
}

LegendStrip::LegendStrip(PlotViewport& viewport) : viewport_(viewport) {
    setObjectName("legend");
    setMouseTracking(true);
    setFixedHeight(0);
    connect(&viewport, &PlotViewport::hoveredChanged, this, qOverload<>(&QWidget::update));
}

void LegendStrip::setLegend(const Legend& legend) {
    if (legend != legend_) {
        legend_ = legend;
        QStringList names;
        std::ranges::transform(legend.entries, std::back_inserter(names), &Legend::Entry::name);
        setAccessibleName(names.join(", ") + " " + legend.ramp);
        fitHeight();
        update();
    }
}

QRect LegendStrip::area() const {
    return rect().adjusted(14, 1, -14, 0);
}

void LegendStrip::fitHeight() {
    setFixedHeight(legend_.height(QFontMetrics(smaller(font())), std::max(area().width(), 200)) + 2);
}

const Legend::Entry* LegendStrip::entryAt(QPoint point) const {
    const std::vector<QRect> placed = legend_.cells(QFontMetrics(smaller(font())), area().width());
    const auto index =
        std::ranges::find_if(placed,
                             [&](const QRect& cell) { return cell.contains(point - area().topLeft()); }) -
        placed.begin();
    return index < std::ssize(legend_.entries) ? &legend_.entries[index] : nullptr;
}

bool LegendStrip::event(QEvent* event) {
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::Leave) {
        const Legend::Entry* entry =
            event->type() == QEvent::Leave ? nullptr : entryAt(static_cast<QMouseEvent*>(event)->pos());
        viewport_.setHovered(entry != nullptr ? entry->runs : QStringList());
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const Legend::Entry* entry = entryAt(help->pos());
        QToolTip::showText(help->globalPos(), plainTip(entry != nullptr ? entry->name : QString()), this);
        return true;
    } else if (event->type() == QEvent::Resize) {
        fitHeight();
    }
    return QWidget::event(event);
}

void LegendStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setFont(smaller(font()));
    const std::vector<QRect> placed = legend_.cells(painter.fontMetrics(), area().width());
    for (std::size_t i = 0; i < legend_.entries.size() && placed.size() > 1; ++i) {
        if (std::ranges::any_of(legend_.entries[i].runs,
                                [&](const QString& run) { return viewport_.hovered().contains(run); })) {
            painter.fillRect(placed[i].translated(area().topLeft()).adjusted(-4, 0, 4, 0), theme().selection);
        }
    }
    legend_.paint(painter, area(), theme());
}

} // namespace espalier
