#include "widgets/run_delegate.h"

#include "widgets/theme.h"

#include <QAbstractItemView>
#include <QMouseEvent>
#include <QPainter>

namespace espalier {

QSize RunDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const {
    return {100, 2 * option.fontMetrics.height() + 24};
}

QPointF RunDelegate::dotCentre(const QRect& rect, const RunRow& row) {
    return {rect.left() + 16.0 + 14 * std::min(row.depth, 5), rect.top() + rect.height() * 0.3};
}

void RunDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const {
    const auto row = index.data(rowRole).value<RunRow>();
    const QColor colour = theme().run(row.colour);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->setPen(Qt::NoPen);
        painter->setBrush(theme().selection);
        painter->drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), 5, 5);
    }

    const QPointF dot = dotCentre(option.rect, row);
    painter->setPen(QPen(colour, 1.5));
    painter->setBrush(row.shown ? QBrush(colour) : QBrush());
    painter->drawEllipse(dot, 4.3, 4.3);

    const int lineHeight = option.fontMetrics.height();
    QRectF line(dot.x() + 14, dot.y() - lineHeight / 2.0, option.rect.right() - dot.x() - 22, lineHeight);
    const auto write = [&](const QString& text, const QColor& pen, double width) {
        painter->setPen(pen);
        painter->drawText(line, Qt::AlignVCenter,
                          painter->fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(width)));
    };
    QFont font = option.font;
    font.setWeight(QFont::DemiBold);
    painter->setFont(font);
    write(row.name, theme().text, line.width() - painter->fontMetrics().horizontalAdvance(row.score) - 8);
    painter->setPen(row.shown ? theme().text : theme().muted);
    painter->drawText(line, Qt::AlignVCenter | Qt::AlignRight, row.score);

    font = option.font;
    font.setPointSizeF(font.pointSizeF() - 1);
    painter->setFont(font);
    line.translate(0, lineHeight + 2);
    const std::array tones = {theme().muted, theme().warning, theme().error};
    write(row.status, tones.at(static_cast<std::size_t>(row.tone)), line.width());

    if (row.progress >= 0) {
        QRectF bar(line.left(), line.bottom() + 3, line.width(), 3);
        painter->setPen(Qt::NoPen);
        painter->setBrush(theme().border);
        painter->drawRoundedRect(bar, 1.5, 1.5);
        bar.setWidth(bar.width() * std::min(row.progress, 1.0));
        painter->setBrush(colour);
        painter->drawRoundedRect(bar, 1.5, 1.5);
    }
    painter->restore();
}

bool RunDelegate::eventFilter(QObject* watched, QEvent* event) {
    const auto* view = qobject_cast<QAbstractItemView*>(watched->parent());
    if (view == nullptr ||
        (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick)) {
        return false;
    }
    const QPointF point = static_cast<QMouseEvent*>(event)->position();
    const QModelIndex index = view->indexAt(point.toPoint());
    const auto row = index.data(rowRole).value<RunRow>();
    if (!index.isValid() || QLineF(point, dotCentre(view->visualRect(index), row)).length() > 10) {
        return false;
    }
    Q_EMIT dotClicked(row.id);
    return true;
}

} // namespace espalier
