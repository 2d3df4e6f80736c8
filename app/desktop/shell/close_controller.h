#pragma once

#include "app/desktop/backend/engine_client.h"

#include <QDialog>
#include <QPointer>

namespace espalier {

/// Settles what becomes of the window's runs before it closes, and offers to resume what a crash, a
/// shutdown or the last window has left.
class CloseController : public QObject {
    Q_OBJECT

public:
    CloseController(const QString& workspace, EngineClient& engine, QWidget* window);

    /// Asks the user what to do with any training runs. ready() follows, unless that is cancelled or fails.
    void begin();

    /// Remembers what closing has stopped, for the workspace's next window.
    void rememberStopped();

    void lookForInterrupted();

    /// Resumes all that the last foundInterrupted() has named.
    void resumeInterrupted();

Q_SIGNALS:
    void ready();
    void foundInterrupted(const QString& message);
    void sweepWanted(const std::string& name);

private:
    void moveToBackground();

    /// What is still as the last window has left it.
    struct Stopped {
        std::vector<RunId> runs;
        std::vector<std::string> sweeps;
    };

    QString settingsKey_;
    QStringList remembered_; ///< The ids of runs and sweeps.
    Stopped stopped_;
    EngineClient& engine_;
    QWidget* window_;
    QPointer<QDialog> question_;
    bool moving_ = false;
};

} // namespace espalier
