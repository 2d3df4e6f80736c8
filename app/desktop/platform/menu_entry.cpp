#include "app/desktop/platform/menu_entry.h"

#include "engine/core/error.h"
#include "engine/store/output_file.h"
#include "widgets/forms/dialogs.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace espalier {
namespace {

QByteArray resource(const QString& name) {
    QFile file(name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void write(const QString& path, const QByteArray& content) {
    QDir().mkpath(QFileInfo(path).path());
    store::OutputFile file(store::Files::real(), pathOf(path), true);
    file.append(content.toStdString());
    file.commit();
}

// The Desktop Entry Specification has one set of escapes for every value, and another within a command.
QString asValue(QString text) {
    return text.replace('\\', R"(\\)").replace('\n', R"(\n)");
}

QString asCommand(QString program) {
    return asValue('"' + program.replace(QRegularExpression(R"((["`$\\]))"), R"(\\1)").replace('%', "%%") +
                   '"');
}

} // namespace

QString addToDesktopMenu() {
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    const QString program = QCoreApplication::applicationFilePath();
    const QString entry = data + "/applications/espalier.desktop";
    write(data + "/icons/hicolor/scalable/apps/espalier.svg", resource(":/espalier.svg"));
    // With TryExec, the entry disappears from the menu when the program is uninstalled.
    const QString lines = "\nTryExec=" + asValue(program) + "\nExec=" + asCommand(program) + "\n";
    write(entry, resource(":/espalier.desktop").replace("\nExec=espalier\n", lines.toUtf8()));
    return QCoreApplication::translate("MenuEntry",
                                       "Espalier is now in the desktop's menu. To take it out, delete %1.")
        .arg(entry);
}

} // namespace espalier
