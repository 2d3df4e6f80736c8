#pragma once

#include "app/desktop/backend/engine_client.h"
#include "widgets/plot/plot_viewport.h"

#include <QSplitter>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QSettings;
class QSlider;
class QStackedWidget;
class QTabBar;

namespace espalier {

class EpisodePlayer;
class Gallery;
class MenuButton;
class PlotGrid;
class Timeline;

/// The middle of the window: the tabs above the timeline.
class CentralTabs : public QSplitter {
    Q_OBJECT

public:
    explicit CentralTabs(EngineClient& engine);
    ~CentralTabs() override;

    void present(const std::shared_ptr<const WorkspaceView>& shared);
    void showTab(Tab tab);
    void searchMetrics();
    void groupBy(std::string_view key);

    void load(const QSettings& settings);
    void save(QSettings& settings) const;

    [[nodiscard]] const Scope& scope() const { return scope_; }
    [[nodiscard]] PlotStyle plotStyle() const;
    [[nodiscard]] PlotViewport& viewport() { return viewport_; }
    [[nodiscard]] PlotGrid* plots() const { return plots_; }
    [[nodiscard]] Timeline* timeline() const { return timeline_; }

Q_SIGNALS:
    void scopeChanged();

private:
    QWidget* tabsCard();
    QWidget* timelineCard();
    QWidget* plotControls();
    QWidget* compareControls();
    void fillMeasures();
    void fillGroups();
    void updateScope();

    PlotViewport viewport_;
    Scope scope_;
    std::shared_ptr<const WorkspaceView> view_;
    std::vector<std::string> settingKeys_;
    std::set<std::string> differing_;
    RunId logged_;
    QString logText_;

    QTabBar* tabs_;
    QStackedWidget* controls_;
    QStackedWidget* pages_;
    QLineEdit* search_;
    QSlider* smoothing_;
    MenuButton* measure_;
    MenuButton* group_;
    QCheckBox* logarithmic_;
    QCheckBox* allSettings_;
    PlotGrid* plots_;
    CompareTable* compare_;
    QStackedWidget* watch_;
    EpisodePlayer* player_;
    Gallery* gallery_;
    QCheckBox* histograms_; ///< Shows the gallery for a run that also has episodes to watch.
    QPlainTextEdit* log_;
    QPushButton* follow_;
    Timeline* timeline_;
};

} // namespace espalier
