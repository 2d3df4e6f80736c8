#pragma once

#include "engine/core/id.h"

#include <QAbstractItemView>

#include <functional>
#include <set>

namespace espalier {

/// The selected runs of a list or a table. They are kept by their ids, because rows come, go and move.
class RunSelection {
public:
    explicit RunSelection(QAbstractItemView& view) : view_(view) {}

    [[nodiscard]] const RunId& current() const { return current_; }

    /// Empty unless more runs than the current one are selected.
    [[nodiscard]] const std::set<RunId>& several() const { return several_; }

    [[nodiscard]] bool contains(const RunId& run) const { return run == current_ || several_.contains(run); }

    /// Takes a selection that was made elsewhere. Returns whether it is another, which show() will then
    /// reveal.
    bool set(const RunId& current, const std::set<RunId>& several);

    /// Takes the runs that the user has selected in the view. There is at least one.
    void adopt(const std::set<RunId>& selected, const RunId& underCursor);

    /// Has the next show() scroll to the current row.
    void reveal() { toReveal_ = true; }

    /// Selects the view's rows for which `isSelected` holds.
    void show(const std::function<bool(int row)>& isSelected, const QModelIndex& current);

private:
    QAbstractItemView& view_;
    RunId current_;
    std::set<RunId> several_;
    bool toReveal_ = false;
};

} // namespace espalier
