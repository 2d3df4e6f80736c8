#pragma once

#include "app/desktop/runs/run_browser.h"
#include "app/desktop/runs/run_selection.h"
#include "app/desktop/table/run_table_model.h"

#include <QTableView>

namespace espalier {

class PlotViewport;

/// A row for each run. Selecting a heading selects all of its runs.
class RunTableView : public QTableView {
    Q_OBJECT

public:
    RunTableView(RunBrowser& browser, PlotViewport& plots);

    void present(const WorkspaceView& view);

    /// `several` is empty unless more runs than `current` are selected.
    void select(const RunId& current, const std::set<RunId>& several);

    [[nodiscard]] const RunTableModel& runs() const { return *model_; }

Q_SIGNALS:
    void picked(const RunId& current, const std::set<RunId>& several);
    void toggled(const RunId& run, bool show);
    void sweepRequested(const std::string& name);
    void copyRequested();

protected:
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void sortAt(int column);
    void toggle(int row);
    void fitColumns();
    void announce();
    void applySelection();

    RunBrowser& browser_;
    PlotViewport& plots_;
    RunTableModel* model_;
    RunSelection selection_{*this};
    std::string currentHeading_;    ///< The key of the heading that has the keyboard, if one has.
    std::set<std::string> resized_; ///< The columns whose width the user has chosen.
    bool updating_ = false;
    std::pair<std::string, std::string> collection_; ///< The project and the sweep that are listed.
};

} // namespace espalier
