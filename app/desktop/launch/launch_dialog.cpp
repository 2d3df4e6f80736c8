#include "app/desktop/launch/launch_dialog.h"

#include "app/desktop/launch/remote_form.h"
#include "engine/core/error.h"
#include "engine/run/api/shards.h"
#include "engine/run/plan/remote.h"
#include "engine/run/plan/settings_change.h"
#include "widgets/forms/controls.h"
#include "widgets/forms/schedule_preview.h"
#include "widgets/forms/settings_form.h"
#include "widgets/style/format.h"
#include "widgets/views/text_view.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>

namespace espalier {
namespace {

QPolygonF course(const run::Schedule& schedule, const Settings& settings, std::int64_t from) {
    constexpr int pieces = 100;
    const std::int64_t to = std::max(from, settings.integer("steps"));
    QPolygonF points;
    for (int i = 0; i <= pieces; ++i) {
        const std::int64_t step = from + (to - from) * i / pieces;
        points << QPointF(static_cast<double>(step), schedule.value(settings, step));
    }
    return points;
}

} // namespace

LaunchDialog::LaunchDialog(const QString& title, const QString& verb, EngineClient& engine, QWidget* parent)
    : QDialog(parent), layout_(new QVBoxLayout(this)), scroller_(makeScroller(new QWidget)),
      remote_(new RemoteForm(engine)), schedule_(new SchedulePreview), effects_(makeParagraph()),
      error_(makeParagraph("error")), notices_(makeParagraph("warning")), details_(makeTextView("details")),
      verb_(verb), submit_(makeButton(verb, "submit", "primary")),
      test_(makeButton(tr("Test a resume"), "doctor")) {
    notices_->setObjectName("notices");
    clear();

    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(verb);
    resize(620, std::min(720, parent->height() - 40));
    effects_->setObjectName("effects");
    error_->setObjectName("error");
    QLabel* heading = makeParagraph("title");
    heading->setText(title);

    QFrame* card = makeCard();
    auto* inside = new QVBoxLayout(card);
    inside->setContentsMargins(1, 1, 1, 1);
    inside->addWidget(scroller_);

    QPushButton* cancel = makeButton(tr("Cancel"), "cancel");
    submit_->setDefault(true);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(submit_, &QPushButton::clicked, this, &LaunchDialog::submit);
    test_->setAutoDefault(false);
    test_->setToolTip(
        tr("Trains a few steps straight and again through a resume, and names what the resume loses."));
    connect(test_, &QPushButton::clicked, this, [this] {
        if (const std::optional<Settings> changes = check()) {
            test_->setEnabled(false);
            Q_EMIT testRequested(options(*changes));
        }
    });
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(test_);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(submit_);

    layout_->setContentsMargins(14, 12, 14, 12);
    layout_->setSpacing(8);
    layout_->addWidget(heading);
    layout_->addWidget(card, 1);
    layout_->addWidget(remote_);
    layout_->addWidget(schedule_);
    layout_->addWidget(effects_);
    layout_->addWidget(notices_);
    layout_->addWidget(error_);
    layout_->addWidget(details_);
    layout_->addLayout(buttons);
}

void LaunchDialog::addHeader(QLayout* row) {
    layout_->insertLayout(1, row);
}

void LaunchDialog::setUp(Setup setup) {
    setup_ = std::move(setup);
    // Only a script's list of settings can change. Any other form stays, since the user may be typing.
    const bool fresh = form_ == nullptr;
    if (fresh || setup_.description.type.capabilities.probesSettings) {
        buildForm();
    }
    showFindings();
    if (fresh) {
        restoreTyped();
    }
}

void LaunchDialog::buildForm() {
    const QString focused = focusWidget() != nullptr ? focusWidget()->objectName() : QString();
    const run::ProbeResult& description = setup_.description;
    clear();
    form_ = new SettingsForm(true);
    if (setup_.name) {
        name_ = new QLineEdit(typedName_);
        name_->setPlaceholderText(*setup_.name);
        connect(name_, &QLineEdit::textEdited, this, &LaunchDialog::check);
        form_->addField("name", tr("Name"), name_);
        project_ = new QLineEdit(typedProject_.value_or(setup_.project));
        project_->setPlaceholderText(tr("none"));
        form_->addField("project", tr("Project"), project_);
    }
    device_ = new Choice;
    device_->addItem(setup_.automaticDevice);
    for (const run::DeviceInfo& device : run::devicesToOffer(description.type, setup_.devices)) {
        device_->addItem(qs(device.name + " · " + device.model), qs(device.name));
    }
    device_->addItem(tr("slurm · a job on the cluster"), qs(std::string(run::slurmDevice)));
    device_->addItem(tr("ssh · another machine"), qs(std::string(run::sshDevice)));
    connect(device_, &QComboBox::currentIndexChanged, remote_,
            [this] { remote_->follow(device_->currentData().toString().toStdString()); });
    device_->setCurrentIndex(std::max(0, device_->findData(chosenDevice_)));
    form_->addField("device", tr("Device"), device_);

    const Schema& schema = description.type.schema;
    std::vector<Setting> offered = schema.settings();
    if (!setup_.name) {
        // A run's retention is changed in the inspector, which first shows what that would delete.
        std::erase_if(offered, [](const Setting& setting) { return setting.key.starts_with("checkpoint."); });
    }
    if (!description.failure.empty() && description.type.capabilities.probesSettings) {
        // The script's own settings are unknown, and the failure's cause is most likely in script.*.
        std::erase_if(offered, [](const Setting& setting) { return !setting.key.starts_with("script."); });
    }
    form_->addSettings(offered);
    form_->setBaseline(setup_.baseline);
    const Settings values = schema.resolve(description.base).with(setup_.proposed);
    form_->setValues(values, true);
    intervals_ = description.type.intervals(values);
    for (const Setting& setting : schema.settings()) {
        if (setup_.step && setting.change == Change::FreshWeights) {
            form_->lock(setting.key,
                        tr("This sets the shape of the saved state, so only a new run can change it."));
        }
    }
    connect(form_, &SettingsForm::edited, this, &LaunchDialog::follow);
    connect(form_, &SettingsForm::committed, this, [this](const std::string& key) {
        if (key.starts_with("script.") ||
            setup_.description.type.schema.at(key).refers != Refers::ToNothing) {
            askAgain();
        }
    });

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(14, 10, 8, 10);
    column->addWidget(form_);
    column->addStretch();
    scroller_->setWidget(page);
    auto* first = focused.isEmpty() ? nullptr : form_->findChild<QLineEdit*>(focused);
    first = first != nullptr ? first : form_->findChild<QLineEdit*>();
    first->setFocus();
    first->selectAll();
    scroller_->ensureWidgetVisible(first, 0, 80);
}

void LaunchDialog::restoreTyped() {
    Settings kept;
    bool changesInputs = false;
    for (const auto& [key, value] : typed_) {
        const Setting* setting = setup_.description.type.schema.find(key);
        try {
            if (setting != nullptr && (!setup_.step || setting->change != Change::FreshWeights)) {
                kept.emplace(key, setting->accept(value));
                changesInputs |= setting->refers != Refers::ToNothing || key.starts_with("script.");
            }
        } catch (const Error&) {
            continue; // This recipe does not allow that value.
        }
    }
    if (!kept.empty()) {
        form_->setValues(kept, true);
        follow({});
    }
    if (changesInputs) {
        askAgain();
    }
}

void LaunchDialog::showFindings() {
    const run::ProbeResult& description = setup_.description;
    std::vector<std::string> notices = description.notices;
    if (!description.inexact.empty()) {
        notices.push_back(tr("It will not go on exactly: %1.").arg(qs(description.inexact)).toStdString());
    }
    setOrHide(notices_, qs(joined(notices, "\n")));
    const std::string details =
        description.failure.empty() ? description.diff + description.preview : description.failure;
    details_->setPlainText(qs(details));
    details_->setHidden(details.empty());
    details_->setFixedHeight(
        std::min(150, (details_->document()->blockCount() + 2) * details_->fontMetrics().lineSpacing()));
    submit_->setText(description.failure.empty() ? verb_ : tr("Try again"));
    submit_->setEnabled(true);
    test_->setVisible(setup_.testable && description.failure.empty());
    effects_->hide();
    if (const Error* objection = description.objection.get();
        check() && objection != nullptr && !form_->showError(objection->field(), qs(objection->what()))) {
        setOrHide(error_, qs(objection->what()));
    }
    // The form is laid out first, and the message lies below its field.
    QTimer::singleShot(0, this, [this] {
        if (QWidget* wrong = form_ != nullptr ? form_->firstError() : nullptr) {
            scroller_->ensureWidgetVisible(wrong, 0, 120);
        }
    });
}

void LaunchDialog::clear() {
    typedName_ = name_ != nullptr ? name_->text() : typedName_;
    typedProject_ = project_ != nullptr ? project_->text() : typedProject_;
    chosenDevice_ = device_ != nullptr ? device_->currentData() : chosenDevice_;
    typed_ = form_ != nullptr ? typed_.with(form_->valuesOf(typedKeys_)) : typed_;
    form_ = nullptr;
    name_ = nullptr;
    project_ = nullptr;
    device_ = nullptr;
    // Leaving a field commits it, which nobody asked for here.
    for (SettingsForm* old : findChildren<SettingsForm*>()) {
        old->disconnect(this);
    }
    scroller_->setWidget(new QWidget);
    for (QWidget* part :
         std::initializer_list<QWidget*>{remote_, schedule_, error_, notices_, details_, test_}) {
        part->hide();
    }
}

void LaunchDialog::showBusy(const QString& activity, bool blocks) {
    error_->hide();
    setOrHide(effects_, activity);
    submit_->setEnabled(!blocks && form_ != nullptr);
}

void LaunchDialog::follow(const std::string& key) {
    typedKeys_.insert(key);
    const run::TrainerType& type = setup_.description.type;
    const Settings values = form_->read().value_or(Settings());
    Settings next = values.contains("steps") && !setup_.step ? type.intervals(values) : intervals_;
    if (next != intervals_) {
        const Settings byHand = std::exchange(intervals_, next).changedSince(values);
        std::erase_if(next, [&](const auto& entry) { return byHand.contains(entry.first); });
        form_->setValues(next, true);
    } else if (key == "checkpoint.best_metric" && values.contains(key) && type.metrics.empty()) {
        form_->setValues(
            {{"checkpoint.best_mode", std::string(run::soundsLikeLoss(values.text(key)) ? "min" : "max")}},
            true);
    }
    check();
}

run::LaunchOptions LaunchDialog::options(const Settings& changes) const {
    return {.name = name_ != nullptr ? name_->text().trimmed().toStdString() : std::string(),
            .device = device_->currentData().toString().toStdString(),
            .changes = changes,
            .project =
                project_ != nullptr ? std::optional(project_->text().trimmed().toStdString()) : std::nullopt};
}

void LaunchDialog::askAgain() {
    if (form_ == nullptr) {
        Q_EMIT outdated({});
    } else if (const std::optional<Settings> values = form_->read()) {
        const run::ProbeResult& description = setup_.description;
        const Settings edits =
            setup_.proposed.with(*values).changedSince(description.type.schema.resolve(description.base));
        Q_EMIT outdated(options(edits));
    }
}

std::optional<Settings> LaunchDialog::check() {
    error_->hide();
    std::optional<Settings> values = form_->read();
    if (!values) {
        return std::nullopt;
    }
    try {
        const run::ProbeResult& description = setup_.description;
        const Settings changes = setup_.proposed.with(*values);
        preview(run::settingsForSegment(description.type, description.base, changes, setup_.step,
                                        setup_.withEpilogue || run::derivesNewSteps(description, changes)));
        return values;
    } catch (const Error& error) {
        if (!form_->showError(error.field(), qs(error.what()))) {
            setOrHide(error_, qs(error.what()));
        }
        return std::nullopt;
    }
}

void LaunchDialog::preview(const Settings& settings) {
    const run::TrainerType& type = setup_.description.type;
    schedule_->setHidden(type.schedules.empty());
    if (!type.schedules.empty()) {
        const run::Schedule& schedule = type.schedules.front();
        schedule_->setSchedules(qs(schedule.metric),
                                setup_.step ? course(schedule, setup_.baseline, 0) : QPolygonF(),
                                course(schedule, settings, setup_.step.value_or(0)));
    }
    setOrHide(effects_,
              setup_.step
                  ? qs(joined(run::scheduleChanges(type, setup_.baseline, settings, *setup_.step), "\n"))
                  : QString());
}

void LaunchDialog::submit() {
    if (form_ == nullptr || !setup_.description.failure.empty()) {
        askAgain();
        return;
    }
    const std::optional<Settings> changes = check();
    if (changes) {
        run::LaunchOptions chosen = options(*changes);
        if (const std::optional<std::string> device = remote_->complete(chosen.device)) {
            chosen.device = *device;
            Q_EMIT submitted(chosen);
        }
    } else if (QWidget* wrong = form_->firstError()) {
        wrong->setFocus();
        scroller_->ensureWidgetVisible(wrong, 0, 80);
    }
}

void LaunchDialog::showDiagnosis(const QString& text, bool exact) {
    test_->setEnabled(true);
    setOrHide(effects_, exact ? text : QString());
    setOrHide(notices_, exact ? QString() : text);
}

void LaunchDialog::showError(const QString& message, const std::string& field) {
    test_->setEnabled(true);
    submit_->setEnabled(true);
    effects_->hide();
    if (form_ != nullptr && form_->showError(field, message)) {
        form_->firstError()->setFocus();
        scroller_->ensureWidgetVisible(form_->firstError(), 0, 80);
    } else if (!remote_->showError(field, message)) {
        setOrHide(error_, message);
    }
}

} // namespace espalier
