#pragma once

#include "engine/run/api/devices.h"

#include <QDialog>

namespace espalier {

/// What the user has chosen for all workspaces.
struct Preferences {
    QString theme;                          ///< light or dark; else as the desktop.
    QString language;                       ///< A locale's name; if empty, the system's.
    std::map<std::string, int> deviceSlots; ///< 0 leaves it to the device.
    int refreshRate = 5;                    ///< How many times a second live runs are drawn.
    bool notifies = true;

    static Preferences load();
    void save() const;

    [[nodiscard]] bool dark() const;
};

/// The key in QSettings of something that is remembered for one workspace.
QString workspaceKey(const QString& workspace, const QString& name);

/// Returns the recently opened workspaces, the newest first.
QStringList recentWorkspaces();
void noteRecentWorkspace(const QString& folder);

/// The dialog for Preferences. Each valid change is saved at once.
class PreferencesDialog : public QDialog {
    Q_OBJECT

public:
    PreferencesDialog(QWidget* parent, const std::vector<run::DeviceInfo>& devices);

Q_SIGNALS:
    void changed();
};

} // namespace espalier
