#include "app/desktop/language.h"

#include "engine/core/text.h"

#include <QCoreApplication>
#include <QDir>
#include <QLibraryInfo>
#include <QTranslator>

namespace espalier {
namespace {

QString translationsFolder() {
    return QCoreApplication::applicationDirPath() + "/translations";
}

} // namespace

QStringList availableLanguages() {
    QStringList names = {"en"};
    for (const QString& file : QDir(translationsFolder()).entryList({"espalier_*.qm"})) {
        names << file.section('_', 1).chopped(3);
    }
    return names;
}

void useLanguage(const QString& name) {
    setTranslator([](std::string_view english) {
        return english.empty()
                   ? std::string()
                   : QCoreApplication::translate("Engine", std::string(english).c_str()).toStdString();
    });
    const QLocale locale = name.isEmpty() ? QLocale::system() : QLocale(name);
    // Qt's own dialogs are translated only along with ours, so that a window is in one language.
    for (const auto& [catalog, folder] : {std::pair{"espalier", translationsFolder()},
                                          {"qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath)}}) {
        auto* translator = new QTranslator(QCoreApplication::instance());
        if (!translator->load(locale, catalog, "_", folder)) {
            return;
        }
        QCoreApplication::installTranslator(translator);
    }
}

} // namespace espalier
