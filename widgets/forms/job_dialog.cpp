#include "widgets/forms/job_dialog.h"

#include "widgets/forms/controls.h"
#include "widgets/forms/settings_form.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QTimer>

namespace espalier {

JobDialog::JobDialog(QWidget* parent, const QString& title, const QString& help, const QString& verb,
                     const std::vector<Setting>& fields)
    : QDialog(parent), form_(new SettingsForm(false)), estimate_(makeParagraph()),
      error_(makeParagraph("error")), progress_(new QProgressBar), other_(makeButton(QString(), "other")),
      submit_(makeButton(verb, "submit", "primary")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(verb);
    QLabel* heading = makeParagraph("title");
    heading->setText(title);
    QLabel* explanation = makeParagraph("muted");
    explanation->setText(help);
    form_->addSettings(fields);
    form_->setValues(Schema(fields).resolve({}), true);
    estimate_->setObjectName("estimate");
    error_->setObjectName("error");
    progress_->setRange(0, 1000);
    progress_->setTextVisible(false);
    progress_->setAccessibleName(tr("Progress"));
    QPushButton* cancel = makeButton(tr("Cancel"), "cancel");
    submit_->setDefault(true);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(other_);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(submit_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(18, 16, 18, 14);
    layout->setSpacing(10);
    for (QWidget* part :
         std::initializer_list<QWidget*>{heading, explanation, form_, estimate_, error_, progress_}) {
        layout->addWidget(part);
    }
    layout->addStretch();
    layout->addLayout(buttons);
    setBusy(false);
    resize(520, layout->heightForWidth(520) + 60);
    if (auto* first = form_->findChild<QLineEdit*>()) {
        first->setFocus();
        first->selectAll();
    }

    auto* ticks = new QTimer(this);
    connect(ticks, &QTimer::timeout, this, [this] {
        progress_->setValue(qRound(std::clamp(watch_->share.load(), 0.0, 1.0) * progress_->maximum()));
    });
    ticks->start(100);
    connect(this, &QDialog::finished, this, [this] { watch_->cancelled = true; });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(form_, &SettingsForm::edited, this, [this] {
        setBusy(false);
        Q_EMIT edited();
    });
    connect(submit_, &QPushButton::clicked, this, [this] {
        if (const std::optional<Settings> given = values()) {
            setBusy(true);
            Q_EMIT submitted(*given);
        }
    });
}

std::optional<Settings> JobDialog::values() {
    return form_->read();
}

void JobDialog::setBusy(bool busy) {
    form_->setEnabled(!busy);
    submit_->setEnabled(!busy);
    watch_->share = 0;
    progress_->setValue(0);
    progress_->setVisible(busy);
    error_->hide();
    other_->hide();
}

void JobDialog::setEstimate(const QString& text) {
    estimate_->setText(text);
}

void JobDialog::showError(const QString& message) {
    setBusy(false);
    setOrHide(error_, message);
    resize(width(), std::max(height(), heightForWidth(width())));
}

void JobDialog::offer(const QString& verb, const std::function<void()>& act) {
    other_->setText(verb);
    other_->disconnect(this);
    connect(other_, &QPushButton::clicked, this, [this, act] {
        act();
        accept();
    });
    other_->show();
}

} // namespace espalier
