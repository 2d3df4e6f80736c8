#pragma once

#include "app/desktop/backend/engine_client.h"
#include "widgets/plot/plot_viewport.h"

#include <QWidget>

class QSplitter;
class QStackedWidget;

namespace espalier {

class Actions;
class CentralTabs;
class CollectionList;
class Inspector;
class QueuePanel;
class RunBrowser;
class RunPanel;
class TablePanel;
class Timeline;

/// The panels of a workspace that has runs, and how they share the space. It has two layouts, one with the
/// list of runs and one with the table, and each remembers its own sizes and folded panels.
class Workbench : public QWidget {
    Q_OBJECT

public:
    Workbench(QString workspace, EngineClient& engine, RunBrowser& browser, const Actions& actions);
    ~Workbench() override;

    void present(const std::shared_ptr<const WorkspaceView>& view);
    void select(const RunId& run, const CheckpointId& checkpoint, const std::set<RunId>& several);
    void focusFilter();
    void focusTimeline();
    void save() const;

    [[nodiscard]] PlotViewport& viewport() { return viewport_; }
    [[nodiscard]] RunPanel* runs() const { return runs_; }
    [[nodiscard]] QueuePanel* queue() const { return queue_; }
    [[nodiscard]] TablePanel* tablePanel() const { return table_; }
    [[nodiscard]] CentralTabs* tabs() const { return tabs_; }
    [[nodiscard]] Timeline* timeline() const { return timeline_; }
    [[nodiscard]] Inspector* inspector() const { return inspector_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Layout {
        bool showsRuns = true;
        bool showsTimeline = true;
        bool showsDetails = true;
        int runsWidth = 0;
        int detailsWidth = 0;
        double timelineShare = 0; ///< Of the height. The timeline takes less if it has few lanes.
        double tableShare = 0;
    };

    QWidget* makeTimelineCard();
    void load();
    [[nodiscard]] Layout& layoutInUse() { return layouts_.at(asTable_ ? 1 : 0); }
    void followBrowser();
    void fillWindow(bool fills);
    void arrange();
    void showQueueIfUseful();
    void noteSizes();

    QString workspace_;
    RunBrowser& browser_;
    const Actions& actions_;
    PlotViewport viewport_;
    std::array<Layout, 2> layouts_ = {Layout{true, true, true, 262, 280, 0.3, 0},
                                      Layout{true, true, false, 210, 280, 0.15, 0.36}};
    bool asTable_ = false;
    std::pair<int, int> lanes_ = {
        1, 1}; ///< The fewest and the most lanes that the timeline should have room for.

    QWidget* left_;
    QStackedWidget* lists_;
    QueuePanel* queue_;
    RunPanel* runs_;
    CollectionList* collections_;
    CentralTabs* tabs_;
    TablePanel* table_;
    Timeline* timeline_;
    QWidget* timelineCard_;
    Inspector* inspector_;
    QSplitter* rows_;
    QSplitter* columns_;
};

} // namespace espalier
