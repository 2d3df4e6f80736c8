#pragma once

#include "engine/core/statistics.h"
#include "widgets/plot/axis_scale.h"

#include <QStyledItemDelegate>

namespace espalier {

/// Draws a column in which each row shows a sample's values as dots, with its estimate and interval. All rows
/// share one scale.
class SpreadDelegate : public QStyledItemDelegate {
public:
    struct Row {
        std::vector<double> values; ///< Finite and ascending.
        Estimate estimate;
    };

    using QStyledItemDelegate::QStyledItemDelegate;

    void setRows(std::vector<Row> rows);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    std::vector<Row> rows_;
    AxisScale scale_;
};

} // namespace espalier
