#pragma once

#include "app/desktop/backend/engine_client.h"
#include "app/desktop/runs/study_menus.h"

namespace espalier {

class FilterField;
class PlotViewport;
class RunTableView;

/// The table of runs, with its filter, its columns and its saved views.
class TablePanel : public QFrame {
    Q_OBJECT

public:
    TablePanel(EngineClient& engine, RunBrowser& browser, PlotViewport& plots);

    void present(const std::shared_ptr<const WorkspaceView>& view);
    void deleteView(const std::string& name);

    [[nodiscard]] RunTableView* table() const { return table_; }
    [[nodiscard]] FilterField* filter() const { return filter_; }

private:
    void saveView();
    void showBrushes();

    EngineClient& engine_;
    RunBrowser& browser_;
    std::shared_ptr<const WorkspaceView> view_;
    QLabel* count_;
    FilterField* filter_;
    QPushButton* brushes_;
    ArrangementButton* group_;
    QPushButton* save_;
    RunTableView* table_;
};

} // namespace espalier
