#include "app/desktop/launch_dialog.h"

#include "engine/core/error.h"
#include "engine/run/settings_change.h"
#include "widgets/controls.h"
#include "widgets/format.h"
#include "widgets/schedule_preview.h"
#include "widgets/settings_form.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace espalier {
namespace {

QPolygonF course(const Schedule& schedule, const Settings& settings, std::int64_t from) {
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

LaunchDialog::LaunchDialog(const QString& title, const QString& verb, QWidget* parent)
    : QDialog(parent), layout_(new QVBoxLayout(this)), scroller_(makeScroller(new QWidget)),
      schedule_(new SchedulePreview), effects_(makeParagraph()), error_(makeParagraph("error")),
      submit_(makeButton(verb, "submit", "primary")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(verb);
    resize(560, std::min(640, parent->height() - 40));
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
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(submit_);

    layout_->setContentsMargins(14, 12, 14, 12);
    layout_->setSpacing(8);
    layout_->addWidget(heading);
    layout_->addWidget(card, 1);
    layout_->addWidget(schedule_);
    layout_->addWidget(effects_);
    layout_->addWidget(error_);
    layout_->addLayout(buttons);
}

void LaunchDialog::addHeader(QLayout* row) {
    layout_->insertLayout(1, row);
}

void LaunchDialog::setUp(Setup setup) {
    setup_ = std::move(setup);
    const QString typedName = name_ != nullptr ? name_->text() : QString();
    form_ = new SettingsForm(true);
    name_ = nullptr;
    if (setup_.name) {
        name_ = new QLineEdit(typedName);
        name_->setPlaceholderText(*setup_.name);
        connect(name_, &QLineEdit::textEdited, this, &LaunchDialog::check);
        form_->addField("name", tr("Name"), name_);
    }
    device_ = new Choice;
    device_->addItem(setup_.automaticDevice);
    for (const DeviceInfo& device : setup_.devices) {
        device_->addItem(qs(device.name + " · " + device.model), qs(device.name));
    }
    form_->addField("device", tr("Device"), device_);

    const Schema& schema = setup_.type->schema;
    std::vector<Setting> offered = schema.settings();
    if (!setup_.name) {
        // A run's retention is changed in the inspector, which first shows what that would delete.
        std::erase_if(offered, [](const Setting& setting) { return setting.key.starts_with("checkpoint."); });
    }
    form_->addSettings(offered);
    form_->setBaseline(setup_.base);
    form_->setValues(setup_.base.with(setup_.proposed), true);
    for (const Setting& setting : schema.settings()) {
        if (setup_.step && setting.change == Change::FreshWeights) {
            form_->lock(setting.key,
                        tr("This sets the shape of the saved state, so only a new run can change it."));
        }
    }
    connect(form_, &SettingsForm::edited, this, &LaunchDialog::check);

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(14, 10, 8, 10);
    column->addWidget(form_);
    column->addStretch();
    scroller_->setWidget(page);
    auto* first = name_ != nullptr ? name_ : form_->findChild<QLineEdit*>();
    first->setFocus();
    first->selectAll();
    check();
}

std::optional<Settings> LaunchDialog::check() {
    error_->hide();
    std::optional<Settings> values = form_->read();
    if (!values) {
        return std::nullopt;
    }
    try {
        preview(settingsForSegment(*setup_.type, setup_.base, *values, setup_.step));
        return values;
    } catch (const Error& error) {
        if (!form_->showError(error.field(), qs(error.what()))) {
            setOrHide(error_, qs(error.what()));
        }
        return std::nullopt;
    }
}

void LaunchDialog::preview(const Settings& settings) {
    const TrainerType& type = *setup_.type;
    schedule_->setHidden(type.schedules.empty());
    if (!type.schedules.empty()) {
        const Schedule& schedule = type.schedules.front();
        schedule_->setSchedules(qs(schedule.metric),
                                setup_.step ? course(schedule, setup_.base, 0) : QPolygonF(),
                                course(schedule, settings, setup_.step.value_or(0)));
    }
    setOrHide(effects_, setup_.step
                            ? qs(joined(scheduleChanges(type, setup_.base, settings, *setup_.step), "\n"))
                            : QString());
}

void LaunchDialog::submit() {
    const std::optional<Settings> changes = check();
    if (changes) {
        submit_->setEnabled(false);
        Q_EMIT submitted({name_ != nullptr ? name_->text().trimmed().toStdString() : std::string(),
                          device_->currentData().toString().toStdString(), *changes});
    } else if (QWidget* wrong = form_->firstError()) {
        wrong->setFocus();
        scroller_->ensureWidgetVisible(wrong, 0, 80);
    }
}

void LaunchDialog::refuse(const QString& message, const std::string& field) {
    submit_->setEnabled(true);
    if (form_->showError(field, message)) {
        form_->firstError()->setFocus();
        scroller_->ensureWidgetVisible(form_->firstError(), 0, 80);
    } else {
        setOrHide(error_, message);
    }
}

} // namespace espalier
