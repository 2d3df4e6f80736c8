#include "app/desktop/launch/slurm_form.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/executors/slurm/place.h"
#include "engine/run/plan/remote.h"
#include "widgets/forms/controls.h"
#include "widgets/forms/job_dialog.h"
#include "widgets/forms/settings_form.h"
#include "widgets/style/format.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>

namespace espalier {
namespace {

constexpr const char* remembered = "slurm/place";

slurm::SlurmPlace lastPlace() {
    try {
        return slurm::SlurmPlace::ofDevice(QSettings().value(remembered).toString().toStdString());
    } catch (const Error&) {
        return {};
    }
}

} // namespace

SlurmForm::SlurmForm() : form_(new SettingsForm(false)) {
    std::vector<Setting> fields = lastPlace().fields();
    // Unless the fields are prominent, the form would make a heading of their keys.
    std::ranges::transform(fields, fields.begin(), declare::prominent);
    form_->addSettings(fields);
    form_->setValues(Schema(fields).resolve({}), true);
    for (const auto& [field, meaning] : {std::pair{"slurm.partition", tr("the cluster's default")},
                                         {"slurm.time", tr("the partition's; or 4:00:00, say")},
                                         {"slurm.shared", tr("one that the nodes see too")},
                                         {"slurm.program", tr("this machine's espalier-cli")}}) {
        form_->findChild<QLineEdit*>(field)->setPlaceholderText(meaning);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(makeLabel(tr("Slurm job").toUpper(), "section"));
    layout->addWidget(form_);
    hide();
}

Setting SlurmForm::deviceField(const std::vector<run::DeviceInfo>& devices) {
    std::vector<std::string> names(1);
    std::ranges::transform(devices, std::back_inserter(names), &run::DeviceInfo::name);
    names.emplace_back(run::slurmDevice);
    return declare::choice("device", tr("Device").toStdString(), names, {});
}

SlurmForm* SlurmForm::addTo(JobDialog* dialog) {
    auto* added = new SlurmForm;
    auto* layout = qobject_cast<QBoxLayout*>(dialog->layout());
    auto* form = dialog->findChild<SettingsForm*>();
    // The Slurm fields go beside the others, because below a sweep's they would not fit a laptop's screen.
    auto* row = new QHBoxLayout;
    row->setSpacing(24);
    layout->insertLayout(layout->indexOf(form), row);
    layout->removeWidget(form);
    row->addWidget(form, 1, Qt::AlignTop);
    row->addWidget(added, 1, Qt::AlignTop);
    auto* device = dialog->findChild<QComboBox*>("device");
    connect(device, &QComboBox::currentIndexChanged, added, [=, narrow = dialog->width()] {
        added->follow(device->currentData().toString().toStdString());
        layout->activate();
        const int width = added->isHidden() ? narrow : narrow * 7 / 4;
        dialog->move(std::max(0, dialog->x() - (width - dialog->width()) / 2), dialog->y());
        dialog->resize(width, std::max(dialog->height(), dialog->heightForWidth(width)));
    });
    return added;
}

void SlurmForm::follow(const std::string& device) {
    setVisible(run::kindOfDevice(device) == run::slurmDevice);
}

std::optional<std::string> SlurmForm::complete(const std::string& device) {
    if (run::kindOfDevice(device) != run::slurmDevice) {
        return device;
    }
    try {
        if (const std::optional<Settings> values = form_->read()) {
            std::string place = slurm::SlurmPlace::of(*values).device();
            QSettings().setValue(remembered, qs(place));
            return place;
        }
    } catch (const Error& error) {
        showError(error.field(), qs(error.what()));
    }
    return std::nullopt;
}

bool SlurmForm::showError(const std::string& field, const QString& message) {
    const bool shown = form_->showError(field, message);
    if (shown) {
        form_->firstError()->setFocus();
    }
    return shown;
}

} // namespace espalier
