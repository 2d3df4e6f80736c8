#pragma once

#include "app/desktop/backend/engine_client.h"

#include <QDialog>
#include <QPointer>

namespace espalier {

/// Settles what becomes of the window's runs before it closes, and offers to resume what a crash or a
/// shutdown has left.
class CloseController : public QObject {
    Q_OBJECT

public:
    CloseController(EngineClient& engine, QWidget* window);

    /// Asks the user what to do with any training runs. ready() follows, unless that is cancelled or fails.
    void begin();

    void lookForInterrupted();
    void resumeInterrupted();

Q_SIGNALS:
    void ready();
    void foundInterrupted(const QString& message);
    void sweepWanted(const std::string& name);

private:
    void moveToBackground();

    EngineClient& engine_;
    QWidget* window_;
    QPointer<QDialog> question_;
    bool moving_ = false;
};

} // namespace espalier
