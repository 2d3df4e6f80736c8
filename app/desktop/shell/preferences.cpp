#include "app/desktop/shell/preferences.h"

#include "app/desktop/shell/language.h"
#include "engine/core/error.h"
#include "engine/core/hash.h"
#include "engine/run/alerts/notifier.h"
#include "widgets/forms/controls.h"
#include "widgets/forms/settings_form.h"
#include "widgets/style/format.h"
#include "widgets/style/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>

namespace espalier {
namespace {

constexpr int mostRecent = 8;
constexpr int fastestRefresh = 30;

Choice* choiceOf(const std::vector<std::pair<QString, QString>>& options, const QString& chosen) {
    auto* choice = new Choice;
    for (const auto& [text, value] : options) {
        choice->addItem(text, value);
    }
    choice->setCurrentIndex(std::max(0, choice->findData(chosen)));
    return choice;
}

} // namespace

Preferences Preferences::load() {
    QSettings settings;
    Preferences loaded{settings.value("theme").toString(), settings.value("language").toString()};
    loaded.refreshRate =
        std::clamp(settings.value("refreshRate", loaded.refreshRate).toInt(), 1, fastestRefresh);
    loaded.notifies = settings.value("notifies", true).toBool();
    settings.beginGroup("slots");
    for (const QString& device : settings.childKeys()) {
        loaded.deviceSlots[device.toStdString()] = settings.value(device).toInt();
    }
    return loaded;
}

void Preferences::save() const {
    QSettings settings;
    settings.setValue("theme", theme);
    settings.setValue("language", language);
    settings.setValue("refreshRate", refreshRate);
    settings.setValue("notifies", notifies);
    for (const auto& [device, count] : deviceSlots) {
        settings.setValue("slots/" + qs(device), count);
    }
}

bool Preferences::dark() const {
    return theme == "dark" || (theme != "light" && desktopIsDark());
}

QString workspaceKey(const QString& workspace, const QString& name) {
    return "workspaces/" + qs(Hash::of(workspace.toStdString()).hex()) + "/" + name;
}

QStringList recentWorkspaces() {
    return QSettings().value("recent").toStringList();
}

void noteRecentWorkspace(const QString& folder) {
    QStringList recent = recentWorkspaces();
    recent.removeAll(folder);
    recent.prepend(folder);
    QSettings().setValue("recent", recent.mid(0, mostRecent));
}

PreferencesDialog::PreferencesDialog(QWidget* parent, const std::vector<run::DeviceInfo>& devices)
    : QDialog(parent) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Preferences"));
    setMinimumWidth(420);
    Preferences present = Preferences::load();
    auto* form = new SettingsForm(false);
    Choice* theme =
        choiceOf({{tr("As the desktop"), ""}, {tr("Light"), "light"}, {tr("Dark"), "dark"}}, present.theme);
    std::vector<std::pair<QString, QString>> languages = {{tr("As the system"), ""}};
    for (const QString& name : availableLanguages()) {
        languages.emplace_back(languageTitle(name), name);
    }
    Choice* language = choiceOf(languages, present.language);
    language->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* notifies = new QCheckBox;
    notifies->setChecked(present.notifies);
    form->addField("theme", tr("Theme"), theme);
    form->addField("language", tr("Language, from the next start"), language);
    form->addField("notifies", tr("Notify of ends and alerts"), notifies);
    auto* command = new QLineEdit(qs(run::notifyCommand()));
    command->setToolTip(
        plainTip(tr("A shell command for each run that finishes, fails or raises an alert, also "
                    "with no window open. It gets the facts as JSON on its input.")));
    form->addField("command", tr("Then run"), command);
    connect(command, &QLineEdit::editingFinished, this, [=] {
        try {
            if (command->text().trimmed() != qs(run::notifyCommand())) {
                run::setNotifyCommand(command->text().toStdString());
            }
        } catch (const Error& error) {
            form->showError("command", qs(error.what()));
        }
    });

    std::vector<Setting> numbers = {{.key = "refresh",
                                     .label = tr("Refreshes a second").toStdString(),
                                     .fallback = std::int64_t{1},
                                     .help = tr("How often live runs are drawn.").toStdString(),
                                     .min = 1,
                                     .max = fastestRefresh}};
    Settings values = {{"refresh", std::int64_t{present.refreshRate}}};
    for (const run::DeviceInfo& device : devices) {
        numbers.push_back(
            {.key = device.name,
             .label = tr("Slots on %1").arg(qs(device.name)).toStdString(),
             .fallback = std::int64_t{1},
             .help = tr("How many runs, or on the CPU threads, may train on it at once.").toStdString(),
             .min = 1,
             .max = 1024});
        values[device.name] = std::int64_t{
            present.deviceSlots[device.name] > 0 ? present.deviceSlots[device.name] : device.slots};
    }
    form->addSettings(numbers);
    form->setValues(values, true);

    const auto apply = [=, this] {
        Preferences chosen = Preferences::load();
        chosen.theme = theme->currentData().toString();
        chosen.language = language->currentData().toString();
        chosen.notifies = notifies->isChecked();
        if (const std::optional<Settings> typed = form->read()) {
            chosen.refreshRate = static_cast<int>(typed->integer("refresh"));
            for (const run::DeviceInfo& device : devices) {
                const auto count = static_cast<int>(typed->integer(device.name));
                chosen.deviceSlots[device.name] = count == device.slots ? 0 : count;
            }
        }
        chosen.save();
        Q_EMIT changed();
    };
    connect(theme, &QComboBox::activated, this, apply);
    connect(language, &QComboBox::activated, this, apply);
    connect(notifies, &QCheckBox::clicked, this, apply);
    connect(form, &SettingsForm::committed, this, apply);

    QPushButton* done = makeButton(tr("Close"), "close");
    connect(done, &QPushButton::clicked, this, &QDialog::accept);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(18, 16, 18, 14);
    layout->addWidget(form);
    layout->addSpacing(8);
    layout->addWidget(done, 0, Qt::AlignRight);
}

} // namespace espalier
