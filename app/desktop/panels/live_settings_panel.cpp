#include "app/desktop/panels/live_settings_panel.h"

#include "engine/core/error.h"
#include "engine/run/plan/settings_change.h"
#include "widgets/forms/controls.h"
#include "widgets/forms/settings_form.h"
#include "widgets/style/format.h"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace espalier {

LiveSettingsPanel::LiveSettingsPanel(const run::Registry& registry)
    : registry_(registry), layout_(new QVBoxLayout(this)), summary_(makeParagraph("muted")),
      warning_(makeParagraph("warning")), confirmation_(new QWidget), question_(makeParagraph("warning")) {
    layout_->setContentsMargins(0, 0, 0, 0);
    // The form must not move when the first checkpoint comes, so the summary keeps to one line.
    summary_->setWordWrap(false);
    layout_->addWidget(summary_);
    layout_->addWidget(warning_);

    question_->setObjectName("retentionQuestion");
    QPushButton* confirm = makeButton(tr("Apply"), "applyRetention", "primary");
    QPushButton* cancel = makeButton(tr("Cancel"), "cancelRetention");
    connect(confirm, &QPushButton::clicked, this, [this] { asking_ ? apply(true) : commit(); });
    connect(cancel, &QPushButton::clicked, this, &LiveSettingsPanel::discard);
    auto* grid = new QGridLayout(confirmation_);
    grid->addWidget(question_, 0, 0, 1, 2);
    grid->addWidget(cancel, 1, 0);
    grid->addWidget(confirm, 1, 1);
    confirmation_->hide();
}

void LiveSettingsPanel::rebuild(const std::string& trainer) {
    std::vector<Setting> settings = registry_.trainer(trainer).schema.settings();
    std::erase_if(settings, [](const Setting& setting) { return setting.change != Change::Anytime; });
    std::ranges::stable_partition(settings,
                                  [](const Setting& setting) { return !setting.key.starts_with("script."); });
    delete form_;
    form_ = new SettingsForm(false);
    form_->addSettings(settings);
    connect(form_, &SettingsForm::entered, this, &LiveSettingsPanel::commit);
    connect(form_, &SettingsForm::edited, this, [this] {
        edited_ = true;
        asking_ = false;
        pending_.clear();
        Q_EMIT previewRequested({});
        question_->setText(tr("This change has not been applied yet."));
        confirmation_->show();
    });
    layout_->insertWidget(1, form_);
}

void LiveSettingsPanel::present(const WorkspaceView& view, const RunView& entry) {
    if (entry.run.trainer != run_.trainer) {
        rebuild(entry.run.trainer);
    }
    const bool other = entry.run.id != run_.id;
    const bool changed = entry.run.settings != run_.settings;
    run_ = entry.run;
    if (other) {
        pending_.clear();
        edited_ = false;
    }
    stale_ |= other || changed;
    if (stale_ && !edited_) {
        stale_ = false;
        shown_ = registry_.trainer(run_.trainer).schema.resolve(run_.settings);
        form_->setValues(shown_, other);
    }
    form_->setEnabled(view.writable);

    const auto kept =
        std::ranges::count_if(entry.plan->entries, [](const auto& each) { return each.checkpoint.stored(); });
    summary_->setText(tr("Keeps %1 of %2 checkpoints · %3")
                          .arg(kept)
                          .arg(entry.plan->entries.size())
                          .arg(qs(byteSize(view.keptBytes))));
    if (entry.plan->entries.empty()) {
        summary_->setText(tr("No checkpoint yet"));
    }
    setOrHide(warning_, qs(entry.plan->warning));

    const bool previewed = !pending_.empty() && view.focus.preview == pending_;
    asking_ = previewed && !view.preview.expired.empty();
    confirmation_->setVisible(asking_ || edited_);
    if (asking_) {
        question_->setText(
            tr("This deletes %1 of its %2 checkpoints, crossed out on the timeline, and frees %3.")
                .arg(view.preview.expired.size())
                .arg(kept)
                .arg(qs(byteSize(view.preview.bytes))));
    }
    if (previewed && view.preview.expired.empty()) {
        apply(false);
    }
}

void LiveSettingsPanel::commit() {
    const std::optional<Settings> values = form_->read();
    if (!values) {
        return;
    }
    try {
        pending_ =
            run::settingsWhileTraining(registry_.trainer(run_.trainer), shown_, values->changedSince(shown_))
                .changedSince(shown_);
        pending_.empty() ? discard() : Q_EMIT previewRequested(pending_);
    } catch (const Error& error) {
        form_->showError(error.field(), qs(error.what()));
    }
}

void LiveSettingsPanel::apply(bool pruneNow) {
    shown_ = shown_.with(pending_);
    Q_EMIT applyRequested(run_.id, std::exchange(pending_, {}), pruneNow);
    discard();
}

void LiveSettingsPanel::discard() {
    pending_.clear();
    edited_ = asking_ = false;
    form_->setValues(shown_, true);
    confirmation_->hide();
    Q_EMIT previewRequested({});
}

} // namespace espalier
