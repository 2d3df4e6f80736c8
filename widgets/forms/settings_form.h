#pragma once

#include "engine/core/schema.h"

#include <QWidget>

#include <set>

class QGridLayout;
class QLabel;
class QLineEdit;

namespace espalier {

/// Editors made from the declarations of settings. Each editor's object name is its setting's key.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    /// With `showsBaseline`, a third column gives the earlier value of each setting that was changed.
    explicit SettingsForm(bool showsBaseline);

    /// Adds the settings under headings for their key's first part; the prominent ones come first.
    void addSettings(const std::vector<Setting>& settings);

    /// Adds an editor that is no setting. Errors for `field` show beneath it.
    void addField(const std::string& field, const QString& label, QWidget* editor);

    void setBaseline(const Settings& baseline) { baseline_ = baseline; }

    /// Fills the editors. Unless `discardEdits`, skips any that is being typed in or shows an error.
    void setValues(const Settings& values, bool discardEdits);

    /// Returns the valid values of these fields, and shows no error.
    [[nodiscard]] Settings valuesOf(const std::set<std::string>& keys) const;

    /// Shows or hides a field with its label.
    void setOffered(const std::string& key, bool offered);

    void lock(const std::string& key, const QString& reason);

    /// Returns the editors' values. If one is invalid, shows the error beneath it and returns nothing.
    std::optional<Settings> read();

    /// Shows an error beneath a field until the next read(). Returns false if the form has no such field.
    bool showError(const std::string& field, const QString& message);

    /// The editor of the first field that shows an error, or null.
    [[nodiscard]] QWidget* firstError() const;

Q_SIGNALS:
    void edited(const std::string& key);    ///< On each keystroke or choice.
    void committed(const std::string& key); ///< On Enter, on leaving a changed field, and on a choice.
    void entered();                         ///< On Enter in a field of text.

private:
    struct Field {
        std::string key;
        std::optional<Setting> setting;
        QWidget* editor;
        QLabel* before;
        QLabel* error;
        QLabel* name;
    };

    [[nodiscard]] Value accepted(const QWidget* editor, const Setting& setting) const;
    void followDependencies();

    QWidget* makeEditor(const Setting& setting);
    void followTyping(QLineEdit* line, const std::string& key);
    static void setError(const Field& field, const QString& message);

    QGridLayout* grid_;
    bool showsBaseline_;
    std::vector<Field> fields_;
    Settings baseline_;
};

} // namespace espalier
