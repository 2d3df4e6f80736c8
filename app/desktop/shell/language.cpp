#include "app/desktop/shell/language.h"

#include "app/desktop/platform/runtime.h"
#include "engine/core/text.h"

#include <QCoreApplication>
#include <QDir>
#include <QTranslator>

#include <memory>

namespace espalier {
namespace {

constexpr auto english = "en";

//: Shown beside the name of this language in the preferences. It says who made this file.
constexpr auto origin = QT_TRANSLATE_NOOP("Language", "machine-translated");

QString translationsFolder() {
    return QCoreApplication::applicationDirPath() + "/translations";
}

/// Any country will do, but no other script: de_AT reads de, and zh_TW does not read zh_CN.
QString firstAvailable(const QStringList& wanted) {
    const QStringList available = availableLanguages();
    for (const QString& wish : wanted) {
        if (available.contains(wish)) {
            return wish;
        }
        const QLocale reader(wish);
        // After zh-TW, newer releases of Qt also list a bare zh, which would stand for the other script.
        if (wish.size() <= 3 && !wanted.first(wanted.indexOf(wish)).filter(wish + "-").isEmpty()) {
            continue;
        }
        for (const QString& name : available) {
            const QLocale offered(name);
            if (offered.language() == reader.language() && offered.script() == reader.script()) {
                return name;
            }
        }
    }
    return english;
}

void install(const QString& file, const QString& folder) {
    auto translator = std::make_unique<QTranslator>(QCoreApplication::instance());
    if (translator->load(file, folder)) {
        QCoreApplication::installTranslator(translator.release());
    }
}

} // namespace

QStringList availableLanguages() {
    QStringList names = {english};
    for (const QString& file : QDir(translationsFolder()).entryList({"espalier_*.qm"})) {
        names << file.section('_', 1).chopped(3);
    }
    names.removeDuplicates();
    return names;
}

QString languageTitle(const QString& name) {
    if (name == english) {
        return "English";
    }
    QTranslator translator;
    const QString mark = translator.load("espalier_" + name, translationsFolder())
                             ? translator.translate("Language", origin)
                             : QString();
    return QString("%1 (%2)").arg(QLocale(name).nativeLanguageName(), mark.isEmpty() ? origin : mark);
}

void useLanguage(const QString& name) {
    setTranslator([](std::string_view text) {
        return text.empty() ? std::string()
                            : QCoreApplication::translate("Engine", std::string(text).c_str()).toStdString();
    });
    QStringList wanted = QLocale::system().uiLanguages();
    if (!name.isEmpty()) {
        wanted.prepend(name);
    }
    const QString chosen = firstAvailable(wanted);
    // Qt's own dialogs follow our choice, so that a window is in one language.
    install("qtbase_" + chosen, qtTranslationsFolder());
    install("espalier_" + chosen, translationsFolder());
}

} // namespace espalier
