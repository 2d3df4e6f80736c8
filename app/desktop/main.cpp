#include "app/desktop/application.h"
#include "app/desktop/platform/display.h"
#include "app/desktop/platform/menu_entry.h"
#include "app/desktop/platform/runtime.h"
#include "app/desktop/plot_command.h"
#include "app/desktop/shell/language.h"
#include "app/desktop/shell/preferences.h"
#include "engine/core/version.h"
#include "engine/executors/jobs/jobs.h"
#include "engine/process/signals.h"
#include "engine/process/startup.h"
#include "engine/service/registry.h"
#include "widgets/style/format.h"
#include "widgets/style/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFile>
#include <QIcon>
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

int plot() {
    using namespace espalier;
    useBundledFonts();
    applyTheme(false);
    try {
        runPlotCommand(QApplication::arguments(), service::builtinRegistry());
        return 0;
    } catch (const Error& error) {
        const int refused = refuse(qs(error.what()));
        return error.fault() == Fault::Request ? refused : 1;
    }
}

} // namespace

int main(int argc, char** argv) {
    using namespace espalier;
    process::prepareProgram();
    executors::allowFetching();
    try {
        service::builtinRegistry();
    } catch (const Error& error) {
        return refuse(qs(error.what()));
    }
    const bool plots = asksForPlot({argv, static_cast<std::size_t>(argc)});
    if (plots) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const bool windowed = hasDisplay();
    std::unique_ptr<QApplication> application;
    withBundledPlugins([&] { application = openDisplay(argc, argv, exitRefused); });
    // Qt adopts the user's locale, but libraries that parse numbers expect a decimal point.
    std::setlocale(LC_NUMERIC, "C");
    QApplication::setApplicationName("espalier");
    QApplication::setOrganizationName("espalier");
    QApplication::setDesktopFileName("espalier");
    const Preferences preferences = Preferences::load();
    useLanguage(preferences.language);
    QApplication::setApplicationVersion(qs(version()));

    if (plots) {
        return plot();
    }

    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::tr("Espalier: version control for training.") + "\n" +
        QApplication::tr("To draw a figure without a window, see: espalier plot --help"));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions(
        {{"workspace",
          QApplication::tr(
              "The workspace's folder; else $ESPALIER_WORKSPACE, else espalier in the XDG data folder."),
          "DIR"},
         {"theme", QApplication::tr("light or dark; else as in the preferences."), "THEME"},
         {"resume", QApplication::tr("Resumes this run; may be repeated."), "RUN"},
         {"add-to-menu", QApplication::tr("Adds Espalier to the desktop's menu, and exits.")}});
    if (!parser.parse(QApplication::arguments())) {
        return refuse(parser.errorText());
    }
    parser.process(*application);
    const QString chosen = parser.value("theme");
    if (!parser.positionalArguments().isEmpty() || !QStringList{"", "light", "dark"}.contains(chosen)) {
        return refuse(parser.helpText());
    }
    if (parser.isSet("add-to-menu")) {
        try {
            std::puts(qPrintable(addToDesktopMenu()));
            return 0;
        } catch (const Error& error) {
            return refuse(qs(error.what()));
        }
    }
    if (!windowed) {
        return refuse(QApplication::tr("There is no display to open a window on, so connect with ssh -X, or "
                                       "work in a terminal with espalier-cli."));
    }

    useBundledFonts();
    QApplication::setWindowIcon(QIcon(":/espalier.svg"));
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
