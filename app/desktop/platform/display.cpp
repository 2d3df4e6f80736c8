#include "app/desktop/platform/display.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

namespace espalier {
namespace {

/// What the message handler needs. Qt passes a handler no context of the caller's.
struct Attempt {
    QString firstWarning;
    int failureStatus = 0;
    QtMessageHandler usualHandler = nullptr;
};

Attempt& attempt() {
    static Attempt current;
    return current;
}

void explainFailure(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (type == QtFatalMsg) {
        const QString cause = attempt().firstWarning.isEmpty() ? message : attempt().firstWarning;
        // The translations are not loaded yet.
        std::fprintf(stderr,
                     "The window cannot be opened (%s), so check DISPLAY, WAYLAND_DISPLAY and "
                     "QT_QPA_PLATFORM, or use espalier-cli in a terminal.\n",
                     qPrintable(cause.section('\n', 0, 0).trimmed()));
        std::_Exit(attempt().failureStatus);
    }
    if (type == QtDebugMsg) {
        attempt().usualHandler(type, context, message);
    } else if (attempt().firstWarning.isEmpty()) {
        attempt().firstWarning = message;
    }
}

} // namespace

bool hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

std::unique_ptr<QApplication> openDisplay(int& argc, char** argv, int failureStatus) {
    if (!hasDisplay()) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    attempt().failureStatus = failureStatus;
    attempt().usualHandler = qInstallMessageHandler(explainFailure);
    auto application = std::make_unique<QApplication>(argc, argv);
    qInstallMessageHandler(attempt().usualHandler);
    return application;
}

} // namespace espalier
