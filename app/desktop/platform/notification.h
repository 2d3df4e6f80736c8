#pragma once

#include <QString>

namespace espalier {

/// Sends a message through the desktop's notification service, if there is one, without waiting.
void notifyDesktop(const QString& title, const QString& body);

} // namespace espalier
