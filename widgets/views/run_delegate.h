#pragma once

#include "widgets/style/theme.h"

#include <QStyledItemDelegate>

namespace espalier {

/// One row of the run list. A model offers it under RunDelegate::rowRole.
struct RunRow {
    enum class Tone : std::uint8_t { Plain, Warning, Error };

    QString id;
    QString name;
    QString status;
    Tone tone = Tone::Plain;
    QString score;
    QString tags;
    Tint colour = {};
    int depth = 0;
    bool shown = false;
    int descendants = 0;
    bool folded = false;
    double progress = -1; ///< From 0 to 1 while the run trains.
    bool hovered = false; ///< The pointer is on this run, here or in another view.

    bool operator==(const RunRow&) const = default;
};

class RunDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    static constexpr int rowRole = Qt::UserRole;

    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

    /// The dot that shows or hides the run, given the row's rectangle.
    static QPointF dotCentre(const QRect& rect, const RunRow& row);

    /// The chevron that folds a run's forks. It lies below the dot.
    static QPointF chevronCentre(const QRect& rect, const RunRow& row);

    /// On the list's viewport, this filter takes clicks on the dot and the chevron before they select a row.
    bool eventFilter(QObject* watched, QEvent* event) override;

Q_SIGNALS:
    void dotClicked(const QString& run);
    void chevronClicked(const QString& run);
};

} // namespace espalier

Q_DECLARE_METATYPE(espalier::RunRow)
