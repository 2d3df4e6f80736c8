#include "app/desktop/runs/run_selection.h"

#include <utility>

namespace espalier {

bool RunSelection::set(const RunId& current, const std::set<RunId>& several) {
    if (current == current_ && several == several_) {
        return false;
    }
    current_ = current;
    several_ = several;
    reveal();
    return true;
}

void RunSelection::adopt(const std::set<RunId>& selected, const RunId& underCursor) {
    current_ = selected.contains(underCursor) ? underCursor
               : selected.contains(current_)  ? current_
                                              : *selected.begin();
    several_ = selected.size() > 1 ? selected : std::set<RunId>();
}

void RunSelection::show(const std::function<bool(int row)>& isSelected, const QModelIndex& current) {
    const QAbstractItemModel& model = *view_.model();
    const int rows = model.rowCount();
    QItemSelection selection;
    for (int row = 0; row < rows; ++row) {
        if (const int first = row; isSelected(row)) {
            while (row + 1 < rows && isSelected(row + 1)) {
                ++row;
            }
            selection.select(model.index(first, 0), model.index(row, model.columnCount() - 1));
        }
    }
    view_.setAutoScroll(false);
    view_.selectionModel()->setCurrentIndex(current, QItemSelectionModel::NoUpdate);
    view_.selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    view_.setAutoScroll(true);
    if (current.isValid() && std::exchange(toReveal_, false)) {
        view_.scrollTo(current);
    }
}

} // namespace espalier
