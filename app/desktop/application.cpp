#include "app/desktop/application.h"

#include "app/desktop/platform/notification.h"
#include "app/desktop/shell/preferences.h"
#include "widgets/forms/dialogs.h"

#include <QApplication>

namespace espalier {

Application::~Application() {
    for (const QPointer<MainWindow>& window : windows_) {
        delete window.data();
    }
}

MainWindow& Application::open(const QString& workspace) {
    windows_.removeAll(nullptr);
    for (const QPointer<MainWindow>& window : windows_) {
        if (QDir(window->workspace()) == QDir(workspace)) {
            window->raise();
            window->activateWindow();
            return *window;
        }
    }
    auto* window = new MainWindow(pathOf(workspace), registry_);
    windows_ << window;
    window->setAttribute(Qt::WA_DeleteOnClose);
    connect(window, &MainWindow::workspaceRequested, this, [this](const QString& folder) { open(folder); });
    connect(window, &MainWindow::quitRequested, this, &Application::quit);
    connect(window, &MainWindow::preferencesChanged, this, &Application::applyPreferences);
    connect(window, &MainWindow::runEnded, this, [window](const QString& title, const QString& details) {
        if (Preferences::load().notifies) {
            QApplication::alert(window);
            notifyDesktop(title, details);
        }
    });
    connect(window, &MainWindow::restartRequested, this, [this] {
        restarting_ = true;
        closeAll();
    });
    connect(window, &MainWindow::finished, this, [this, window](const QStringList& cutShort) {
        if (restarting_) {
            QStringList& arguments =
                successors_.emplace_back(QStringList{"--workspace", window->workspace()});
            for (const QString& run : cutShort) {
                arguments << "--resume" << run;
            }
        }
    });
    window->show();
    return *window;
}

void Application::closeAll() {
    for (const QPointer<MainWindow>& window : windows_) {
        if (window) {
            window->saveAndClose();
        }
    }
}

void Application::quit() {
    for (const QPointer<MainWindow>& window : windows_) {
        if (window) {
            window->close();
        }
    }
}

void Application::applyPreferences() {
    if (const bool dark = Preferences::load().dark(); dark != theme().dark) {
        applyTheme(dark);
    }
    for (const QPointer<MainWindow>& window : windows_) {
        if (window) {
            window->applyPreferences();
        }
    }
}

} // namespace espalier
