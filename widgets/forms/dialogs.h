#pragma once

#include <QFileDialog>

#include <filesystem>
#include <functional>

class QLabel;

namespace espalier {

/// Makes a dialog that picks one existing file, and deletes itself when closed.
QFileDialog* fileDialog(QWidget* parent, const QString& title, const QStringList& filters);

/// Asks before something that cannot be taken back. Cancel is the default.
QDialog* confirm(QWidget* parent, const QString& question, const QString& details, const QString& verb,
                 const std::function<void()>& act);

struct Answer {
    QString verb;
    std::function<void()> act;
};

/// Asks which of two ways to go on, beside Cancel. `usual` is the default.
QDialog* chooseBetween(QWidget* parent, const QString& question, const QString& details, const Answer& other,
                       const Answer& usual);

/// Asks for one line of text, and stays open until it is accepted or cancelled.
class LineDialog : public QDialog {
    Q_OBJECT

public:
    LineDialog(QWidget* parent, const QString& title, const QString& text);

    void showError(const QString& message);

Q_SIGNALS:
    void submitted(const QString& text);

private:
    QLabel* error_;
};

/// Trims a typed path, and expands a leading ~.
inline QString withHome(const QString& typed) {
    return typed.trimmed().startsWith("~/") ? QDir::homePath() + typed.trimmed().mid(1) : typed.trimmed();
}

inline std::filesystem::path pathOf(const QString& file) {
    return QFile::encodeName(file).toStdString();
}

} // namespace espalier
