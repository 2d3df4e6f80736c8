#include "widgets/views/queue_list.h"

#include "widgets/style/format.h"
#include "widgets/style/theme.h"

#include <QDropEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace espalier {
namespace {

constexpr int numberRole = Qt::UserRole;
constexpr int shareRole = Qt::UserRole + 1;
constexpr int faintRole = Qt::UserRole + 2;

class LineDelegate final : public QStyledItemDelegate {
public:
    explicit LineDelegate(QueueList* list) : QStyledItemDelegate(list), list_(list) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                                 const QModelIndex& /*index*/) const override {
        return {100, list_->rowHeight()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Theme& colours = theme();
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->setBrush(colours.selection);
            painter->drawRoundedRect(option.rect, 5, 5);
        }
        const bool heading = !index.flags().testFlag(Qt::ItemIsSelectable);
        QRect room = option.rect.adjusted(heading ? 8 : 18, 0, -6, 0);
        if (const QVariant share = index.data(shareRole); share.isValid()) {
            const double width = std::min(64.0, room.width() / 3.0);
            QRectF bar(room.right() - width, room.center().y() - 1, width, 4);
            painter->setBrush(colours.border);
            painter->drawRoundedRect(bar, 2, 2);
            bar.setWidth(width * std::clamp(share.toDouble(), 0.0, 1.0));
            painter->setBrush(colours.accent);
            painter->drawRoundedRect(bar, 2, 2);
            room.setRight(qRound(bar.left()) - 6);
        }
        painter->setPen(colours.muted);
        if (const qlonglong number = index.data(numberRole).toLongLong(); number > 0) {
            painter->drawText(room, Qt::AlignVCenter, QString::number(number));
            room.setLeft(room.left() + option.fontMetrics.horizontalAdvance(QString::number(number)) + 8);
        }
        painter->setPen(index.data(faintRole).toBool() ? colours.muted : colours.text);
        painter->drawText(
            room, Qt::AlignVCenter,
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, room.width()));
        painter->restore();
    }

private:
    QueueList* list_;
};

} // namespace

QueueList::QueueList() {
    setItemDelegate(new LineDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setDragDropMode(QAbstractItemView::InternalMove);
    setMinimumHeight(2 * rowHeight());
}

void QueueList::setLines(const std::vector<Line>& lines) {
    while (count() > std::ssize(lines)) {
        delete takeItem(count() - 1);
    }
    for (int row = 0; row < std::ssize(lines); ++row) {
        const Line& line = lines[row];
        QListWidgetItem* shown = row < count() ? item(row) : new QListWidgetItem(this);
        shown->setText(line.text);
        shown->setToolTip(line.heading ? QString() : plainTip(line.text + "\n" + line.tip));
        shown->setData(numberRole, static_cast<qlonglong>(line.number));
        shown->setData(shareRole, line.share ? QVariant(*line.share) : QVariant());
        shown->setData(faintRole, line.faint);
        shown->setFlags(line.heading ? Qt::NoItemFlags
                                     : Qt::ItemIsEnabled | Qt::ItemIsSelectable |
                                           (line.number > 0 ? Qt::ItemIsDragEnabled : Qt::NoItemFlags));
    }
}

void QueueList::dropEvent(QDropEvent* event) {
    const QPoint place = event->position().toPoint();
    const QModelIndex under = indexAt(place);
    // With any other action, the view would take the dragged line away.
    event->setDropAction(Qt::IgnoreAction);
    event->accept();
    stopAutoScroll();
    setState(NoState);
    viewport()->update();
    Q_EMIT dropped(!under.isValid() ? count()
                                    : under.row() + (place.y() > visualRect(under).center().y() ? 1 : 0));
}

} // namespace espalier
