#include "app/desktop/platform/notification.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QThreadPool>

namespace espalier {

void notifyDesktop(const QString& title, const QString& body) {
    // Without an address, D-Bus would launch a bus of its own.
    if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS")) {
        return;
    }
    QThreadPool::globalInstance()->start([=] {
        const QString service = "org.freedesktop.Notifications";
        QDBusMessage call =
            QDBusMessage::createMethodCall(service, "/org/freedesktop/Notifications", service, "Notify");
        // The body may hold markup, and the title may not.
        call << "Espalier" << 0U << QString() << title << body.toHtmlEscaped() << QStringList()
             << QVariantMap() << -1;
        QDBusConnection::sessionBus().send(call);
    });
}

} // namespace espalier
