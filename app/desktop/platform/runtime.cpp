#include "app/desktop/platform/runtime.h"

#include "engine/process/command.h"

#include <QCoreApplication>
#include <QDir>
#include <QFontDatabase>
#include <QLibraryInfo>

namespace espalier {
namespace {

QDir runtime() {
    return {process::besideProgram("runtime")};
}

} // namespace

void withBundledPlugins(const std::function<void()>& makeApplication) {
    if (!runtime().exists()) {
        makeApplication();
        return;
    }
    // The plugins that a desktop or a conda environment names are made for another Qt, and can crash this
    // one.
    QCoreApplication::setLibraryPaths({runtime().filePath("qt6/plugins")});
    constexpr const char* variable = "QT_QPA_PLATFORM_PLUGIN_PATH";
    const QByteArray forScripts = qgetenv(variable);
    qunsetenv(variable);
    // A server that is reached through ssh -X often has no fonts set up at all.
    if (!QFile::exists("/etc/fonts/fonts.conf") && !qEnvironmentVariableIsSet("FONTCONFIG_FILE")) {
        qputenv("FONTCONFIG_FILE", QFile::encodeName(runtime().filePath("fonts/fonts.conf")));
    }
    makeApplication();
    if (!forScripts.isEmpty()) {
        qputenv(variable, forScripts);
    }
}

void useBundledFonts() {
    for (const QFileInfo& font : QDir(runtime().filePath("fonts")).entryInfoList({"*.ttf"})) {
        QFontDatabase::addApplicationFont(font.filePath());
    }
}

QString qtTranslationsFolder() {
    return runtime().exists() ? runtime().filePath("translations")
                              : QLibraryInfo::path(QLibraryInfo::TranslationsPath);
}

} // namespace espalier
