#include "app/desktop/application.h"
#include "app/desktop/shell/language.h"
#include "app/desktop/shell/preferences.h"
#include "engine/core/version.h"
#include "engine/process/signals.h"
#include "engine/process/startup.h"
#include "engine/service/registry.h"
#include "widgets/style/format.h"
#include "widgets/style/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFile>
#include <QProcess>
#include <QTimer>

#include <clocale>
#include <cstdio>

namespace {

constexpr int exitRefused = 2;

int refuse(const QString& message) {
    std::fprintf(stderr, "%s\n", qPrintable(message));
    return exitRefused;
}

bool hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

} // namespace

int main(int argc, char** argv) {
    using namespace espalier;
    process::prepareProgram();
    try {
        service::builtinRegistry();
    } catch (const Error& error) {
        return refuse(qs(error.what()));
    }
    // Without a display Qt would abort, even before --help.
    const bool windowed = hasDisplay();
    if (!windowed) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    // Qt adopts the user's locale, but libraries that parse numbers expect a decimal point.
    std::setlocale(LC_NUMERIC, "C");
    QApplication::setApplicationName("espalier");
    QApplication::setOrganizationName("espalier");
    const Preferences preferences = Preferences::load();
    useLanguage(preferences.language);
    QApplication::setApplicationVersion(qs(version()));

    QCommandLineParser parser;
    parser.setApplicationDescription(QApplication::tr("Espalier: version control for training."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions(
        {{"workspace",
          QApplication::tr(
              "The workspace's folder; else $ESPALIER_WORKSPACE, else espalier in the XDG data folder."),
          "DIR"},
         {"theme", QApplication::tr("light or dark; else as in the preferences."), "THEME"},
         {"resume", QApplication::tr("Resumes this run; may be repeated."), "RUN"}});
    if (!parser.parse(QApplication::arguments())) {
        return refuse(parser.errorText());
    }
    parser.process(application);
    const QString chosen = parser.value("theme");
    if (!parser.positionalArguments().isEmpty() || !QStringList{"", "light", "dark"}.contains(chosen)) {
        return refuse(parser.helpText());
    }
    if (!windowed) {
        return refuse(QApplication::tr(
            "There is no display to open a window on. espalier-cli does the same work in a terminal."));
    }

    applyTheme(chosen.isEmpty() ? preferences.dark() : chosen == "dark");
    Application desktop(service::builtinRegistry());
    desktop
        .open(QFile::decodeName(
            history::Workspace::locate(QFile::encodeName(parser.value("workspace")).toStdString()).c_str()))
        .resume(parser.values("resume"));

    process::catchStopSignals();
    QTimer signalCheck;
    QObject::connect(&signalCheck, &QTimer::timeout, &desktop, [&] {
        if (process::stopSignalled()) {
            desktop.closeAll();
        }
    });
    signalCheck.start(250);
    const int status = QApplication::exec();
    for (QStringList arguments : desktop.successors()) {
        if (!chosen.isEmpty()) {
            arguments << "--theme" << chosen;
        }
        QProcess::startDetached(QApplication::applicationFilePath(), arguments);
    }
    return status;
}
