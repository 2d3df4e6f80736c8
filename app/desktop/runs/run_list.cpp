#include "app/desktop/runs/run_list.h"

#include "app/desktop/runs/presentation.h"
#include "widgets/plot/plot_viewport.h"
#include "widgets/style/format.h"

#include <QKeyEvent>
#include <QScopedValueRollback>

namespace espalier {

bool RunListModel::setEntries(const std::vector<ListEntry>& entries) {
    // Whatever lies between the common start and the common end is removed and inserted anew.
    const auto same = [](const ListEntry& a, const ListEntry& b) {
        return a.info == b.info || a.info->run.id == b.info->run.id;
    };
    const auto [oldFrom, newFrom] = std::ranges::mismatch(entries_, entries, same);
    const auto first = static_cast<int>(oldFrom - entries_.begin());
    const auto [oldTo, newTo] = std::mismatch(entries_.rbegin(), entries_.rend() - first, entries.rbegin(),
                                              entries.rend() - first, same);
    const auto removed = static_cast<int>(oldTo.base() - oldFrom);
    const auto added = static_cast<int>(newTo.base() - newFrom);
    if (removed > 0) {
        beginRemoveRows({}, first, first + removed - 1);
        entries_.erase(oldFrom, oldTo.base());
        endRemoveRows();
    }
    if (added > 0) {
        beginInsertRows({}, first, first + added - 1);
        entries_.insert(entries_.begin() + first, newFrom, newTo.base());
        endInsertRows();
    }
    std::vector<int> changed;
    for (int row = 0; row < std::ssize(entries); ++row) {
        if (entries_[row] != entries[row]) {
            entries_[row] = entries[row];
            changed.push_back(row);
        }
    }
    // A list view lays all its rows out again when it is told of a range.
    for (const int row : changed) {
        Q_EMIT dataChanged(index(row), index(row));
    }
    return removed + added > 0;
}

QModelIndex RunListModel::indexOf(const RunId& run) const {
    return index(static_cast<int>(
        std::ranges::find_if(entries_, [&](const ListEntry& entry) { return entry.info->run.id == run; }) -
        entries_.begin()));
}

int RunListModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(entries_.size());
}

QVariant RunListModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const ListEntry& entry = entries_.at(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return qs(entry.info->run.name);
    case Qt::AccessibleDescriptionRole:
        return Presentation::status(entry.info->run, entry.info->waiting);
    case Qt::ToolTipRole:
        return plainTip(Presentation::tip(*entry.info));
    case RunDelegate::rowRole: {
        RunRow row = Presentation::row(entry);
        row.hovered = plots_.hovered().contains(row.id);
        return QVariant::fromValue(row);
    }
    default:
        return {};
    }
}

RunList::RunList(PlotViewport& plots) : plots_(plots), model_(new RunListModel(plots, this)) {
    auto* delegate = new RunDelegate(this);
    connect(delegate, &RunDelegate::dotClicked, this, [this](const QString& run) {
        Q_EMIT toggled(run.toStdString(),
                       !model_->entries().at(model_->indexOf(run.toStdString()).row()).shown);
    });
    connect(delegate, &RunDelegate::chevronClicked, this,
            [this](const QString& run) { Q_EMIT foldToggled(run.toStdString()); });
    viewport()->installEventFilter(delegate);
    setItemDelegate(delegate);
    QListView::setModel(model_);
    setObjectName("runs");
    setAccessibleName(tr("Runs"));
    setUniformItemSizes(true);
    setMouseTracking(true);
    connect(&plots, &PlotViewport::hoveredChanged, viewport(), qOverload<>(&QWidget::update));
    setSelectionMode(ExtendedSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::CustomContextMenu);
    // Clicking the run that is already current leaves its checkpoint, and shows the run itself again.
    connect(this, &QListView::pressed, this, &RunList::announce);
}

void RunList::setRuns(const std::vector<ListEntry>& entries) {
    const QScopedValueRollback guard(updating_, true);
    const bool seen = visualRect(currentIndex()).intersects(viewport()->rect());
    if (model_->setEntries(entries)) {
        if (seen) {
            selection_.reveal();
        }
        applySelection();
    }
}

void RunList::select(const RunId& current, const std::set<RunId>& several) {
    if (selection_.set(current, several)) {
        const QScopedValueRollback guard(updating_, true);
        applySelection();
    }
}

void RunList::applySelection() {
    selection_.show([&](int row) { return selection_.contains(model_->entries()[row].info->run.id); },
                    model_->indexOf(selection_.current()));
}

void RunList::announce() {
    std::set<RunId> selected;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            selected.insert(model_->entries().at(row).info->run.id);
        }
    }
    if (selected.empty()) {
        const QScopedValueRollback guard(updating_, true);
        applySelection();
        return;
    }
    const RunId underCursor =
        currentIndex().isValid() ? model_->entries().at(currentIndex().row()).info->run.id : RunId();
    selection_.adopt(selected, underCursor);
    plots_.setHovered({});
    Q_EMIT picked(RunId(selection_.current()), std::set(selection_.several()));
}

void RunList::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QListView::selectionChanged(selected, deselected);
    if (!updating_) {
        announce();
    }
}

bool RunList::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::Leave) {
        // The selected run is where the pointer rests after a click, and its family must stay in sight then.
        const QModelIndex index =
            event->type() == QEvent::Leave ? QModelIndex() : indexAt(static_cast<QMouseEvent*>(event)->pos());
        plots_.setHovered(index.isValid() && index != currentIndex()
                              ? QStringList{qs(model_->entries().at(index.row()).info->run.id)}
                              : QStringList());
    }
    return QListView::viewportEvent(event);
}

void RunList::keyPressEvent(QKeyEvent* event) {
    const int key = currentIndex().isValid() && event->modifiers() == Qt::NoModifier ? event->key() : 0;
    const ListEntry entry = key != 0 ? model_->entries().at(currentIndex().row()) : ListEntry();
    if (key == Qt::Key_Space) {
        Q_EMIT toggled(entry.info->run.id, !entry.shown);
    } else if (key != Qt::Key_Left && key != Qt::Key_Right) {
        QListView::keyPressEvent(event);
    } else if (entry.descendants > 0 && entry.folded == (key == Qt::Key_Right)) {
        Q_EMIT foldToggled(entry.info->run.id);
    }
}

} // namespace espalier
