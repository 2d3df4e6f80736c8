#include "app/desktop/launch/remote_form.h"

#include "app/desktop/launch/slurm_form.h"
#include "app/desktop/launch/ssh_form.h"
#include "engine/core/declare.h"
#include "engine/run/plan/remote.h"
#include "widgets/forms/job_dialog.h"
#include "widgets/forms/settings_form.h"

#include <QBoxLayout>
#include <QComboBox>

namespace espalier {

RemoteForm::RemoteForm(EngineClient& engine) : slurm_(new SlurmForm), ssh_(new SshForm(engine)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(slurm_);
    layout->addWidget(ssh_);
    follow({});
}

Setting RemoteForm::deviceField(const std::vector<run::DeviceInfo>& devices) {
    std::vector<std::string> names(1);
    std::ranges::transform(devices, std::back_inserter(names), &run::DeviceInfo::name);
    names.insert(names.end(), run::remoteDevices.begin(), run::remoteDevices.end());
    return declare::choice("device", tr("Device").toStdString(), names, {});
}

RemoteForm* RemoteForm::addTo(JobDialog* dialog, EngineClient& engine) {
    auto* added = new RemoteForm(engine);
    auto* layout = qobject_cast<QBoxLayout*>(dialog->layout());
    auto* form = dialog->findChild<SettingsForm*>();
    // These fields go beside the others, because below a sweep's they would not fit a laptop's screen.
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

void RemoteForm::follow(const std::string& device) {
    slurm_->setVisible(device == run::slurmDevice);
    ssh_->setVisible(device == run::sshDevice);
    setVisible(run::isRemote(device));
}

std::optional<std::string> RemoteForm::complete(const std::string& device) {
    return device == run::slurmDevice ? slurm_->complete()
           : device == run::sshDevice ? ssh_->complete()
                                      : device;
}

bool RemoteForm::showError(const std::string& field, const QString& message) {
    return !slurm_->isHidden() && slurm_->showError(field, message);
}

} // namespace espalier
