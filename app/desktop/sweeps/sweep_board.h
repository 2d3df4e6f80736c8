#pragma once

#include "app/desktop/backend/engine_client.h"
#include "engine/sweep/standings.h"

#include <QDialog>

class QLabel;
class QPushButton;
class QTableWidget;

namespace espalier {

class Choice;
class Scatter;

/// A sweep's leaderboard, the best lineage's settings over time, and the score against each setting. It reads
/// anew each second while it is shown.
class SweepBoard : public QDialog {
    Q_OBJECT

public:
    SweepBoard(EngineClient& engine, QWidget* window);

    /// Shows the named sweep, or the newest one if `name` is empty.
    void open(const std::string& name);
    using QDialog::open;

Q_SIGNALS:
    void resumeRequested(const std::string& name);
    void rerunRequested(const history::Run& run);

    /// For the timeline: the sweep's runs, the one to focus, and up to which step each of its ancestors is
    /// lit.
    void shown(const std::set<RunId>& runs, const RunId& focused, const QHash<QString, double>& lit);

protected:
    void timerEvent(QTimerEvent* event) override;

private:
    struct Reading {
        QStringList names;
        std::optional<sweep::Sweep> sweep;
        std::vector<sweep::Standing> standings;
    };

    void read();
    void present();
    void fillTable();
    void plot();
    void showInTimeline(std::size_t place);

    EngineClient& engine_;
    std::string name_;
    Reading now_;
    bool reading_ = false;

    Choice* sweeps_;
    QLabel* status_;
    QPushButton* toggle_;
    QPushButton* timeline_;
    QPushButton* rerun_;
    QTableWidget* table_;
    Choice* setting_;
    Scatter* schedule_;
    Scatter* scores_;
};

} // namespace espalier
