#pragma once

#include "app/desktop/backend/engine_client.h"

#include <QFrame>

class QBoxLayout;
class QCheckBox;
class QPlainTextEdit;
class QStackedWidget;
class QTabBar;

namespace espalier {

class EpisodePlayer;
class Gallery;
class GroupsPage;
class PlotsPage;
class PlotViewport;
class RunBrowser;
class StudyPage;

/// The card in the middle of the window: a page for each Tab, with that page's controls beside the tabs.
class CentralTabs : public QFrame {
    Q_OBJECT

public:
    CentralTabs(EngineClient& engine, RunBrowser& browser, PlotViewport& viewport);
    ~CentralTabs() override;

    void present(const std::shared_ptr<const WorkspaceView>& shared);
    void showTab(Tab tab);

    [[nodiscard]] const Scope& scope() const { return scope_; }
    [[nodiscard]] PlotsPage* plots() const { return plots_; }
    [[nodiscard]] StudyPage* studyPage() const { return study_; }

Q_SIGNALS:
    void scopeChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* compareControls();
    void updateScope();
    void fitHeader();

    RunBrowser& browser_;
    PlotViewport& viewport_;
    Scope scope_;
    std::shared_ptr<const WorkspaceView> view_;
    RunId logged_;
    QString logText_;

    QTabBar* tabs_;
    QBoxLayout* header_;
    std::vector<QWidget*> controls_; ///< One for each tab.
    QStackedWidget* pages_;
    PlotsPage* plots_;
    StudyPage* study_;
    GroupsPage* groups_;
    QCheckBox* allSettings_;
    CompareTable* compare_;
    QStackedWidget* watch_;
    EpisodePlayer* player_;
    Gallery* gallery_;
    QCheckBox* histograms_; ///< Shows the gallery for a run that also has episodes to watch.
    QPlainTextEdit* log_;
};

} // namespace espalier
