#pragma once

#include "app/desktop/backend/view.h"
#include "app/desktop/runs/run_selection.h"

#include <QAbstractListModel>
#include <QListView>

namespace espalier {

class PlotViewport;

class RunListModel : public QAbstractListModel {
    Q_OBJECT

public:
    RunListModel(const PlotViewport& plots, QObject* parent) : QAbstractListModel(parent), plots_(plots) {}

    /// Tells views only what changed, so that they keep their place. True if rows came, went or moved.
    bool setEntries(const std::vector<ListEntry>& entries);

    [[nodiscard]] const std::vector<ListEntry>& entries() const { return entries_; }
    [[nodiscard]] QModelIndex indexOf(const RunId& run) const;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    const PlotViewport& plots_;
    std::vector<ListEntry> entries_;
};

/// The tree of runs, drawn as an indented list.
class RunList : public QListView {
    Q_OBJECT

public:
    explicit RunList(PlotViewport& plots);

    void setRuns(const std::vector<ListEntry>& entries);

    /// `several` is empty unless more runs than `current` are selected.
    void select(const RunId& current, const std::set<RunId>& several);

Q_SIGNALS:
    void picked(const RunId& current, const std::set<RunId>& several);
    void toggled(const RunId& run, bool show); ///< By a click on its dot, or by Space.
    void foldToggled(const RunId& run);

protected:
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void announce();
    void applySelection();

    PlotViewport& plots_;
    RunListModel* model_;
    RunSelection selection_{*this};
    bool updating_ = false;
};

} // namespace espalier
