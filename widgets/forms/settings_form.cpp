#include "widgets/forms/settings_form.h"

#include "engine/core/error.h"
#include "widgets/forms/controls.h"
#include "widgets/forms/dialogs.h"
#include "widgets/style/format.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QStyle>

namespace espalier {
namespace {

QString heading(const Setting& setting) {
    const std::string group = setting.key.substr(0, setting.key.find('.'));
    const std::map<std::string, QString> names = {
        {"env", SettingsForm::tr("Environment")},     {"model", SettingsForm::tr("Model")},
        {"optimizer", SettingsForm::tr("Optimizer")}, {"checkpoint", SettingsForm::tr("Checkpoints")},
        {"metrics", SettingsForm::tr("Metrics")},     {"eval", SettingsForm::tr("Metrics")},
        {"script", SettingsForm::tr("Script")},       {"stop", SettingsForm::tr("Finishing early")},
        {"compute", SettingsForm::tr("Computation")}, {"data", SettingsForm::tr("Data")},
        {"train", SettingsForm::tr("Updates")},       {"replay", SettingsForm::tr("Replay memory")},
        {"explore", SettingsForm::tr("Exploration")}, {"act", SettingsForm::tr("Acting")},
        {"selfplay", SettingsForm::tr("Opponents")},  {"init", SettingsForm::tr("First weights")},
        {"profile", SettingsForm::tr("Profiler")}};
    if (setting.prominent || group == setting.key) {
        return {};
    }
    return (names.contains(group) ? names.at(group) : qs(group)).toUpper();
}

/// Translates a unit word at the end of `text` into or out of English, which the engine reads and writes.
QString withUnit(const Setting& setting, QString text, bool inEnglish) {
    if (setting.unit == Unit::None) {
        return text;
    }
    text = text.trimmed();
    for (const char* english : {QT_TRANSLATE_NOOP("Unit", "steps"), QT_TRANSLATE_NOOP("Unit", "off")}) {
        const QString local = QCoreApplication::translate("Unit", english);
        const QString from = inEnglish ? local : english;
        if (text.endsWith(from, Qt::CaseInsensitive)) {
            return text.chopped(from.size()) + (inEnglish ? english : local);
        }
    }
    return text;
}

QString textOf(const Setting& setting, const Value& value) {
    return withUnit(setting, qs(setting.display(value)), false);
}

Value typedIn(const QWidget* editor, const Setting& setting) {
    if (const auto* box = qobject_cast<const QCheckBox*>(editor)) {
        return box->isChecked();
    }
    if (const auto* choice = qobject_cast<const QComboBox*>(editor)) {
        return (choice->isEditable() ? choice->currentText() : choice->currentData().toString())
            .toStdString();
    }
    return withUnit(setting, qobject_cast<const QLineEdit*>(editor)->text(), true).toStdString();
}

void display(QWidget* editor, const Setting& setting, const Value& value) {
    const QString text = textOf(setting, value);
    if (auto* box = qobject_cast<QCheckBox*>(editor)) {
        box->setChecked(std::get<bool>(value));
    } else if (auto* choice = qobject_cast<QComboBox*>(editor)) {
        choice->setCurrentIndex(choice->findData(text));
        choice->setEditText(text);
    } else if (auto* line = qobject_cast<QLineEdit*>(editor);
               line != nullptr && (line->text() != text || line->isModified())) {
        line->setText(text);
        // A narrow field shows the cursor's end, and 1,000,000 without its first digit would mislead.
        if (!std::holds_alternative<std::string>(value) && !line->hasFocus()) {
            line->setCursorPosition(0);
        }
    }
}

void offerBrowsing(QLineEdit* line, const QString& title, const std::function<void()>& chosen) {
    auto* menu = new QMenu(line);
    const auto offer = [&](const QString& text, QFileDialog::FileMode mode) {
        menu->addAction(text, line, [=] {
            QFileDialog* chooser = fileDialog(line->window(), title, {SettingsForm::tr("All files (*)")});
            chooser->setFileMode(mode);
            QObject::connect(chooser, &QFileDialog::fileSelected, line, [=](const QString& path) {
                line->setText(path);
                chosen();
            });
            chooser->open();
        });
    };
    offer(SettingsForm::tr("Choose a file…"), QFileDialog::ExistingFile);
    offer(SettingsForm::tr("Choose a folder…"), QFileDialog::Directory);
    QAction* browse =
        line->addAction(line->style()->standardIcon(QStyle::SP_DirOpenIcon), QLineEdit::TrailingPosition);
    browse->setText(SettingsForm::tr("Browse"));
    QObject::connect(browse, &QAction::triggered, line, [=] {
        menu->popup(line->mapToGlobal(QPoint(line->width() - menu->sizeHint().width(), line->height())));
    });
}

} // namespace

SettingsForm::SettingsForm(bool showsBaseline) : grid_(new QGridLayout(this)), showsBaseline_(showsBaseline) {
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setHorizontalSpacing(12);
    grid_->setVerticalSpacing(5);
    grid_->setColumnStretch(1, 1);
    grid_->setColumnMinimumWidth(2, showsBaseline ? 130 : 0);
    connect(this, &SettingsForm::edited, this, &SettingsForm::followDependencies);
}

QWidget* SettingsForm::makeEditor(const Setting& setting) {
    const auto chosen = [this, key = setting.key] {
        Q_EMIT edited(key);
        Q_EMIT committed(key);
    };
    if (std::holds_alternative<bool>(setting.fallback)) {
        auto* box = new QCheckBox;
        connect(box, &QCheckBox::clicked, this, chosen);
        return box;
    }
    if (!setting.choices.empty()) {
        auto* choice = new Choice;
        for (const std::string& option : setting.choices) {
            choice->addItem(option.empty() ? tr("default") : qs(option), qs(option));
        }
        connect(choice, &QComboBox::activated, this, chosen);
        if (!setting.openPrefix.empty()) {
            choice->addItem(qs(setting.openPrefix + setting.choices.front()));
            choice->setEditable(true);
            choice->setInsertPolicy(QComboBox::NoInsert);
            choice->setCompleter(nullptr);
            followTyping(choice->lineEdit(), setting.key);
        }
        return choice;
    }
    auto* line = new QLineEdit;
    followTyping(line, setting.key);
    if (setting.refers == Refers::ToPath) {
        offerBrowsing(line, engineText(setting.label), chosen);
    }
    return line;
}

void SettingsForm::followTyping(QLineEdit* line, const std::string& key) {
    connect(line, &QLineEdit::textEdited, this, [this, key] { Q_EMIT edited(key); });
    connect(line, &QLineEdit::returnPressed, this, &SettingsForm::entered);
    connect(line, &QLineEdit::editingFinished, this, [this, line, key] {
        if (line->isModified()) {
            line->setModified(false);
            Q_EMIT committed(key);
        }
    });
}

void SettingsForm::addSettings(const std::vector<Setting>& settings) {
    std::vector<Setting> ordered = settings;
    std::erase_if(ordered, [](const Setting& setting) { return setting.refers == Refers::ToFinding; });
    std::ranges::stable_partition(ordered, &Setting::prominent);
    QString current;
    for (const Setting& setting : ordered) {
        if (const QString title = heading(setting); std::exchange(current, title) != title) {
            grid_->addWidget(makeLabel(title, "section"), grid_->rowCount(), 0, 1, 2);
        }
        QWidget* editor = makeEditor(setting);
        editor->setToolTip(
            plainTip(engineText(setting.help) + qs("\n" + setting.key + ": " + setting.expectation())));
        addField(setting.key, setting.label == setting.key ? qs(setting.key) : engineText(setting.label),
                 editor);
        fields_.back().setting = setting;
    }
}

void SettingsForm::addField(const std::string& field, const QString& label, QWidget* editor) {
    const int row = grid_->rowCount();
    QLabel* name = makeLabel(label, "muted");
    name->setToolTip(editor->toolTip());
    // In a narrow panel, a long label must not push its editor out of sight.
    name->setWordWrap(!showsBaseline_ && name->sizeHint().width() > 110);
    editor->setObjectName(qs(field));
    editor->setAccessibleName(label);
    const Field& added = fields_.emplace_back(Field{field,
                                                    {},
                                                    editor,
                                                    showsBaseline_ ? makeParagraph("changed") : nullptr,
                                                    makeParagraph("error"),
                                                    name});
    added.error->setObjectName(qs(field + ":error"));
    added.error->hide();
    grid_->addWidget(name, row, 0);
    grid_->addWidget(editor, row, 1);
    if (showsBaseline_) {
        added.before->setObjectName(qs(field + ":before"));
        grid_->addWidget(added.before, row, 2);
    }
    grid_->addWidget(added.error, row + 1, 0, 1, showsBaseline_ ? 3 : 2);
}

void SettingsForm::setValues(const Settings& values, bool discardEdits) {
    for (const Field& field : fields_) {
        const auto* line = qobject_cast<QLineEdit*>(field.editor);
        const bool busy = (line != nullptr && line->isModified()) || !field.error->isHidden();
        if (field.setting && values.contains(field.key) && (discardEdits || !busy)) {
            display(field.editor, *field.setting, values.value(field.key));
            setError(field, {});
        }
    }
    followDependencies();
}

void SettingsForm::setOffered(const std::string& key, bool offered) {
    if (const auto field = std::ranges::find(fields_, key, &Field::key); field != fields_.end()) {
        for (QWidget* part : std::initializer_list<QWidget*>{field->name, field->editor, field->before}) {
            if (part != nullptr) {
                part->setVisible(offered);
            }
        }
    }
}

/// A field that has no effect stays in sight only while it holds something.
void SettingsForm::followDependencies() {
    for (const Field& field : fields_) {
        const auto other =
            field.setting ? std::ranges::find(fields_, field.setting->dependsOn, &Field::key) : fields_.end();
        const std::optional<Setting> cause = other != fields_.end() ? other->setting : std::nullopt;
        if (field.setting && cause) {
            setOffered(field.key, valueText(typedIn(other->editor, *cause)).starts_with(cause->openPrefix) ||
                                      field.editor->hasFocus() ||
                                      typedIn(field.editor, *field.setting) != field.setting->fallback);
        }
    }
}

Value SettingsForm::accepted(const QWidget* editor, const Setting& setting) const {
    return setting.accept(typedIn(editor, setting), locale().decimalPoint() == "," ? ',' : '.');
}

Settings SettingsForm::valuesOf(const std::set<std::string>& keys) const {
    Settings values;
    for (const Field& field : fields_) {
        try {
            if (field.setting && keys.contains(field.key)) {
                values.emplace(field.key, accepted(field.editor, *field.setting));
            }
        } catch (const Error&) {
            continue;
        }
    }
    return values;
}

void SettingsForm::lock(const std::string& key, const QString& reason) {
    if (const auto field = std::ranges::find(fields_, key, &Field::key); field != fields_.end()) {
        field->editor->setEnabled(false);
        field->editor->setToolTip(plainTip(reason));
    }
}

std::optional<Settings> SettingsForm::read() {
    Settings values;
    for (const Field& field : fields_) {
        QString error;
        try {
            if (field.setting) {
                const Value& value = values[field.key] = accepted(field.editor, *field.setting);
                if (showsBaseline_ && baseline_.contains(field.key)) {
                    const Value& was = baseline_.value(field.key);
                    const QString shown = textOf(*field.setting, was);
                    field.before->setText(value == was      ? QString()
                                          : shown.isEmpty() ? tr("was empty")
                                                            : tr("was %1").arg(shown));
                }
            }
        } catch (const Error& refusal) {
            error = qs(refusal.what());
        }
        setError(field, error);
    }
    return firstError() == nullptr ? std::optional(values) : std::nullopt;
}

void SettingsForm::setError(const Field& field, const QString& message) {
    setOrHide(field.error, message);
    setRole(field.editor, message.isEmpty() ? "" : "error");
}

bool SettingsForm::showError(const std::string& field, const QString& message) {
    setOffered(field, true);
    const auto found = std::ranges::find(fields_, field, &Field::key);
    if (found != fields_.end()) {
        setError(*found, message);
    }
    return found != fields_.end();
}

QWidget* SettingsForm::firstError() const {
    const auto found =
        std::ranges::find_if(fields_, [](const Field& field) { return !field.error->isHidden(); });
    return found != fields_.end() ? found->editor : nullptr;
}

} // namespace espalier
