#include "app/desktop/run_list.h"

#include "widgets/format.h"

#include <QKeyEvent>
#include <QScopedValueRollback>

namespace espalier {
namespace {

QString runAt(const QModelIndex& index) {
    return index.data(RunDelegate::rowRole).value<RunRow>().id;
}

} // namespace

void RunListModel::setRows(std::vector<RunRow> rows) {
    // Whatever lies between the common start and the common end is removed and inserted anew.
    const auto same = [](const RunRow& a, const RunRow& b) { return a.id == b.id; };
    const auto [oldFrom, newFrom] = std::ranges::mismatch(rows_, rows, same);
    const auto first = static_cast<int>(oldFrom - rows_.begin());
    const auto [oldTo, newTo] =
        std::mismatch(rows_.rbegin(), rows_.rend() - first, rows.rbegin(), rows.rend() - first, same);
    if (const auto removed = static_cast<int>(oldTo.base() - oldFrom); removed > 0) {
        beginRemoveRows({}, first, first + removed - 1);
        rows_.erase(oldFrom, oldTo.base());
        endRemoveRows();
    }
    if (const auto added = static_cast<int>(newTo.base() - newFrom); added > 0) {
        beginInsertRows({}, first, first + added - 1);
        rows_.insert(rows_.begin() + first, newFrom, newTo.base());
        endInsertRows();
    }
    for (int row = 0; row < rowCount(); ++row) {
        if (rows_[row] != rows[row]) {
            rows_[row] = std::move(rows[row]);
            Q_EMIT dataChanged(index(row), index(row));
        }
    }
}

QModelIndex RunListModel::indexOf(const QString& run) const {
    return index(static_cast<int>(std::ranges::find(rows_, run, &RunRow::id) - rows_.begin()));
}

int RunListModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

QVariant RunListModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const RunRow& row = rows_.at(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return row.name;
    case Qt::AccessibleDescriptionRole:
        return row.status;
    case Qt::ToolTipRole:
        return plainTip(row.tip);
    case RunDelegate::rowRole:
        return QVariant::fromValue(row);
    default:
        return {};
    }
}

RunList::RunList() : model_(new RunListModel(this)) {
    auto* delegate = new RunDelegate(this);
    connect(delegate, &RunDelegate::dotClicked, this, &RunList::toggled);
    viewport()->installEventFilter(delegate);
    setItemDelegate(delegate);
    QListView::setModel(model_);
    setAccessibleName(tr("Runs"));
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::CustomContextMenu);
    // Clicking the run that is already current leaves its checkpoint, and shows the run itself again.
    connect(this, &QListView::pressed, this,
            [this](const QModelIndex& index) { Q_EMIT picked(runAt(index)); });
}

void RunList::setRuns(std::vector<RunRow> rows, const QString& selected) {
    const QScopedValueRollback guard(updating_, true);
    model_->setRows(std::move(rows));
    if (const QModelIndex index = model_->indexOf(selected);
        index != currentIndex() || !selectionModel()->isSelected(index)) {
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    }
}

void RunList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && currentIndex().isValid()) {
        Q_EMIT toggled(runAt(currentIndex()));
    } else {
        QListView::keyPressEvent(event);
    }
}

void RunList::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QListView::currentChanged(current, previous);
    if (!updating_ && current.isValid()) {
        Q_EMIT picked(runAt(current));
    }
}

} // namespace espalier
