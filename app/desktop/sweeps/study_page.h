#pragma once

#include "app/desktop/backend/engine_client.h"
#include "app/desktop/runs/run_browser.h"
#include "widgets/study/scatter.h"

class QLabel;
class QPushButton;

namespace espalier {

class ImportanceBars;
class MenuButton;
class ParallelCoordinates;

/// The Study tab: which settings won, among a sweep's runs or any others that are listed.
class StudyPage : public QWidget {
    Q_OBJECT

public:
    StudyPage(EngineClient& engine, RunBrowser& browser, PlotViewport& viewport);

    void present(const WorkspaceView& view);

    /// The owner places the controls.
    [[nodiscard]] QWidget* controls() const { return controls_; }

Q_SIGNALS:
    void picked(const RunId& run);
    void resumeRequested(const std::string& sweep);
    void rerunRequested(const RunId& run);

private:
    void describe();
    void toggleSweep();
    void fillChoices();
    void plotScores();
    void plotProgress();

    /// The index of the setting's axis, or else that of the most important one.
    [[nodiscard]] std::size_t axisOf(const QString& key) const;

    EngineClient& engine_;
    RunBrowser& browser_;
    std::shared_ptr<const StudyView> study_;
    std::optional<sweep::Sweep> sweep_;
    QHash<QString, double> lit_;
    bool writable_ = false;
    bool filtered_ = false;

    // What the scatter plot shows: the score by `first_`, or `second_` by `first_`, or `first_` over the
    // steps.
    QString first_;
    QString second_;
    bool overSteps_ = false;

    QLabel* status_;
    QPushButton* toggle_;
    QPushButton* rerun_;
    QWidget* controls_;
    ParallelCoordinates* parallel_;
    ImportanceBars* importance_;
    Scatter* progress_;
    MenuButton* choice_;
    Scatter* scores_;
};

} // namespace espalier
