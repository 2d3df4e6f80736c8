#pragma once

#include <QFileDialog>

#include <filesystem>
#include <functional>

namespace espalier {

/// For one file that exists. It deletes itself when closed.
QFileDialog* fileDialog(QWidget* parent, const QString& title, const QStringList& filters);

/// Asks before something that cannot be taken back. Cancel is the default.
QDialog* confirm(QWidget* parent, const QString& question, const QString& details, const QString& verb,
                 const std::function<void()>& act);

inline std::filesystem::path pathOf(const QString& file) {
    return QFile::encodeName(file).toStdString();
}

} // namespace espalier
