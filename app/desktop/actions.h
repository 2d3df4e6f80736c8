#pragma once

#include "app/desktop/view.h"

#include <QAction>

namespace espalier {

/// What the user can do, and when. A disabled action's tooltip gives the reason.
class Actions : public QObject {
    Q_OBJECT

public:
    explicit Actions(QWidget* window);

    /// Null while there is no workspace to act on.
    void update(const WorkspaceView* view);

    QAction* start;
    QAction* startPicked; ///< The welcome page's, which asks nothing.
    QAction* adjustPicked;
    QAction* stop;
    QAction* resume;
    QAction* resumeWithChanges;
    QAction* fork;
    QAction* save;
    QAction* exportFile;
    QAction* importBundle;
    QAction* importEvents;
    QAction* openScript;
    QAction* deleteRun;

    QAction* resumeHere;
    QAction* forkHere;
    QAction* pin;
    QAction* release;

private:
    QAction* add(const char* name, const QString& text, const QString& shortcut, const QString& help);
};

} // namespace espalier
