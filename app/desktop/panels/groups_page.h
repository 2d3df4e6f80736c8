#pragma once

#include "app/desktop/runs/study_menus.h"

class QTableWidget;

namespace espalier {

class SpreadDelegate;
class PlotViewport;

/// The Groups tab: one metric's statistic for each group of runs, as it would stand in a paper.
class GroupsPage : public QWidget {
    Q_OBJECT

public:
    GroupsPage(RunBrowser& browser, PlotViewport& viewport);

    void present(const WorkspaceView& view);

    /// The owner places the controls.
    [[nodiscard]] QWidget* controls() const { return controls_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] study::TextTable asText(study::TextTable::Format format) const;
    void fillTable();

    RunBrowser& browser_;
    PlotViewport& viewport_;
    std::shared_ptr<const GroupsView> groups_ = std::make_shared<GroupsView>();
    QStringList metrics_;
    MenuButton* metric_;
    QLineEdit* moment_;
    ArrangementButton* group_;
    QWidget* controls_;
    QLabel* problem_;
    QTableWidget* table_;
    SpreadDelegate* spreads_;
};

} // namespace espalier
