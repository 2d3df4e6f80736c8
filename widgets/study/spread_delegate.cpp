#include "widgets/study/spread_delegate.h"

#include "widgets/style/theme.h"

#include <QPainter>

namespace espalier {

void SpreadDelegate::setRows(std::vector<Row> rows) {
    rows_ = std::move(rows);
    scale_ = {HUGE_VAL, -HUGE_VAL};
    for (const Row& row : rows_) {
        if (!row.values.empty()) {
            scale_ = {std::min({scale_.low, row.values.front(), row.estimate.low}),
                      std::max({scale_.high, row.values.back(), row.estimate.high})};
        }
    }
}

void SpreadDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                           const QModelIndex& index) const {
    QStyledItemDelegate::paint(painter, option, index);
    if (index.row() >= std::ssize(rows_) || rows_[index.row()].values.empty() ||
        !std::isfinite(scale_.high - scale_.low)) {
        return;
    }
    const Row& row = rows_[index.row()];
    const QRectF room = QRectF(option.rect).adjusted(14, 0, -14, 0);
    const auto at = [&](double value, double below) {
        return QPointF(room.left() + scale_.share(value) * room.width(), room.center().y() + below);
    };
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(theme().faint, 3.5, Qt::SolidLine, Qt::RoundCap));
    for (const double value : row.values) {
        painter->drawPoint(at(value, 5));
    }
    painter->setPen(QPen(theme().text, 1.5));
    painter->drawLine(at(row.estimate.low, -2), at(row.estimate.high, -2));
    painter->setPen(QPen(theme().text, 7, Qt::SolidLine, Qt::RoundCap));
    painter->drawPoint(at(row.estimate.centre, -2));
    painter->restore();
}

QSize SpreadDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const {
    return {220, 0};
}

} // namespace espalier
