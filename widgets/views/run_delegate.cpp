#include "widgets/views/run_delegate.h"

#include "widgets/style/theme.h"
#include "widgets/timeline/timeline_marks.h"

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

QPointF RunDelegate::chevronCentre(const QRect& rect, const RunRow& row) {
    return dotCentre(rect, row) + QPointF(0, rect.height() * 0.32);
}

void RunDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const {
    const auto row = index.data(rowRole).value<RunRow>();
    const QColor colour = theme().run(row.colour);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (const bool selected = option.state.testFlag(QStyle::State_Selected); selected || row.hovered) {
        painter->setPen(Qt::NoPen);
        painter->setBrush(selected ? theme().selection : theme().grid);
        painter->drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), 5, 5);
    }
    if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange)) {
        painter->setPen(theme().accent);
        painter->setBrush(Qt::NoBrush);
        painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 1.5, -0.5, -1.5), 5, 5);
    }
    if (row.descendants > 0) {
        paintChevron(*painter, chevronCentre(option.rect, row), row.folded, theme().muted);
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
    painter->setFont(bolder(option.font));
    write(row.name, theme().text, line.width() - painter->fontMetrics().horizontalAdvance(row.score) - 8);
    painter->setPen(row.shown ? theme().text : theme().muted);
    painter->drawText(line, Qt::AlignVCenter | Qt::AlignRight, row.score);

    painter->setFont(smaller(option.font));
    line.translate(0, lineHeight + 2);
    const std::array tones = {theme().muted, theme().warning, theme().error};
    // The state comes first. Tags get what room is left, and the count of folded forks always shows.
    const int spare =
        static_cast<int>(line.width()) - painter->fontMetrics().horizontalAdvance(row.status) - 10;
    const QString tags = row.folded    ? row.tags
                         : spare >= 30 ? painter->fontMetrics().elidedText(row.tags, Qt::ElideRight, spare)
                                       : QString();
    painter->setPen(theme().accent);
    painter->drawText(line, Qt::AlignVCenter | Qt::AlignRight, tags);
    write(row.status, tones.at(static_cast<std::size_t>(row.tone)),
          line.width() - (tags.isEmpty() ? 0 : painter->fontMetrics().horizontalAdvance(tags) + 8));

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
    const auto near = [&](QPointF centre) { return index.isValid() && QLineF(point, centre).length() <= 9; };
    if (near(dotCentre(view->visualRect(index), row))) {
        Q_EMIT dotClicked(row.id);
    } else if (row.descendants > 0 && near(chevronCentre(view->visualRect(index), row))) {
        Q_EMIT chevronClicked(row.id);
    } else {
        return false;
    }
    return true;
}

} // namespace espalier
