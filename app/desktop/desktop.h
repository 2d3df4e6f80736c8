#pragma once

#include "app/desktop/main_window.h"

#include <QPointer>

namespace espalier {

/// The program's windows, one for each workspace, and what they share.
class Desktop : public QObject {
    Q_OBJECT

public:
    explicit Desktop(const Platform& platform) : platform_(platform) {}
    ~Desktop() override;

    /// Raises its window if it has one.
    void open(const QString& workspace);

    /// Each window first saves and stops its runs.
    void closeAll();

private:
    void applyPreferences();

    const Platform& platform_;
    QList<QPointer<MainWindow>> windows_;
};

} // namespace espalier
