#include "app/desktop/launch/slurm_form.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/executors/slurm/place.h"
#include "widgets/forms/controls.h"
#include "widgets/forms/settings_form.h"
#include "widgets/style/format.h"

#include <QBoxLayout>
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

std::optional<std::string> SlurmForm::complete() {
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
