#include "app/desktop/launch/ssh_form.h"

#include "app/desktop/backend/engine_client.h"
#include "engine/executors/ssh/install.h"
#include "engine/executors/ssh/submission.h"
#include "engine/run/api/shards.h"
#include "engine/run/plan/remote.h"
#include "widgets/forms/controls.h"
#include "widgets/style/format.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QSettings>
#include <QTimer>

namespace espalier {
namespace {

constexpr const char* lastAddress = "ssh/address";
constexpr const char* lastPython = "ssh/python";

} // namespace

SshForm::SshForm(EngineClient& engine)
    : engine_(engine), address_(new QLineEdit(QSettings().value(lastAddress).toString())),
      device_(new Choice), python_(new QLineEdit(QSettings().value(lastPython).toString())),
      connect_(makeButton(tr("Connect"), "ssh.connect")),
      install_(makeButton(tr("Install there"), "ssh.install")), status_(makeParagraph()),
      error_(makeParagraph("error")), progress_(new QProgressBar) {
    address_->setObjectName("ssh.address");
    address_->setPlaceholderText(tr("such as ssh://box/~/espalier"));
    device_->setObjectName("ssh.device");
    device_->addItem(tr("auto"));
    python_->setObjectName("ssh.python");
    python_->setPlaceholderText(tr("the same path as here, or else python3"));
    status_->setObjectName("ssh.status");
    error_->setObjectName("ssh.error");
    progress_->setTextVisible(false);
    connect_->setAutoDefault(false);
    install_->setAutoDefault(false);
    connect(connect_, &QPushButton::clicked, this, [this] { look(false); });
    connect(install_, &QPushButton::clicked, this, [this] { look(true); });
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [this] { progress_->setValue(qRound(100 * watch_->share)); });
    timer->start(200);

    auto* first = new QHBoxLayout;
    first->addWidget(address_, 1);
    first->addWidget(connect_);
    first->addWidget(install_);
    auto* layout = new QFormLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addRow(makeLabel(tr("Another machine").toUpper(), "section"));
    layout->addRow(tr("Address"), first);
    layout->addRow(tr("Its device"), device_);
    layout->addRow(tr("Its Python"), python_);
    for (QWidget* whole : std::initializer_list<QWidget*>{status_, error_, progress_}) {
        layout->addRow(whole);
    }
    address_->setAccessibleName(tr("Address"));
    tell({});
}

SshForm::~SshForm() {
    watch_->cancelled = true;
}

void SshForm::showEvent(QShowEvent* /*event*/) {
    if (device_->count() == 1 && connect_->isEnabled() && !address_->text().isEmpty()) {
        look(false);
    }
}

void SshForm::tell(const QString& status, const QString& error) {
    setOrHide(status_, status);
    setOrHide(error_, error);
    connect_->setEnabled(true);
    install_->hide();
    progress_->hide();
}

std::optional<std::string> SshForm::complete() {
    try {
        const QString typed = address_->text().trimmed();
        ssh::Address address =
            ssh::Address::parse((typed.contains("://") ? typed : "ssh://" + typed).toStdString());
        for (const auto& [key, value] : {std::pair{"device", device_->currentData().toString()},
                                         {"python", python_->text().trimmed()}}) {
            if (!value.isEmpty()) {
                address.options[key] = value.toStdString();
            }
        }
        QSettings().setValue(lastAddress, typed);
        QSettings().setValue(lastPython, python_->text().trimmed());
        return address.text();
    } catch (const Error& error) {
        tell({}, qs(error.what()));
        address_->setFocus();
        return std::nullopt;
    }
}

/// Asks the machine for its devices.
void SshForm::look(bool installs) {
    const std::optional<std::string> address = complete();
    if (!address) {
        return;
    }
    tell(installs ? tr("Copying Espalier…") : tr("Connecting…"));
    connect_->setEnabled(false);
    progress_->setVisible(installs);
    engine_.perform(
        EngineClient::Pace::Slow,
        [=, watch = watch_, &engine = engine_](const service::Session& /*session*/) {
            const ssh::Address parsed = ssh::Address::parse(*address);
            if (installs) {
                ssh::install(
                    parsed, [&] { return watch->cancelled || engine.closing(); },
                    [&](std::int64_t done, std::int64_t total) {
                        watch->share = static_cast<double>(done) / static_cast<double>(total);
                    });
            }
            return ssh::devicesOf(parsed);
        },
        [this](const std::vector<run::DeviceInfo>& devices) {
            const QVariant chosen = device_->currentData();
            while (device_->count() > 1) {
                device_->removeItem(1);
            }
            for (const run::DeviceInfo& each : run::withGpuGroups(devices)) {
                device_->addItem(
                    tr("%1 · %2 · %3 free").arg(qs(each.name), qs(each.model), qs(byteSize(each.freeBytes))),
                    qs(each.name));
            }
            device_->addItem(tr("slurm · a job on its cluster"), qs(std::string(run::slurmDevice)));
            device_->setCurrentIndex(std::max(0, device_->findData(chosen)));
            tell(tr("Connected. GPUs there: %1.").arg(std::max<std::ptrdiff_t>(std::ssize(devices) - 1, 0)));
        },
        [this](const Problem& problem) {
            const bool missing = problem.code == ErrorCode::NeedsInstall;
            missing ? tell(problem.text) : tell({}, problem.text);
            install_->setVisible(missing);
        },
        this);
}

} // namespace espalier
