#include "app/desktop/panels/inspector.h"

#include "app/desktop/panels/live_settings_panel.h"
#include "app/desktop/panels/notes_panel.h"
#include "app/desktop/runs/presentation.h"
#include "app/desktop/shell/actions.h"
#include "engine/core/numbers.h"
#include "engine/run/plan/remote.h"
#include "widgets/forms/controls.h"
#include "widgets/style/format.h"

#include <QGridLayout>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>

namespace espalier {
namespace {

QWidget* buttonRows(std::initializer_list<std::initializer_list<QAction*>> rows,
                    const QAction* primary = nullptr) {
    auto* buttons = new QWidget;
    auto* column = new QVBoxLayout(buttons);
    column->setContentsMargins(0, 4, 0, 0);
    for (const auto& actions : rows) {
        auto* row = new QHBoxLayout;
        column->addLayout(row);
        for (QAction* action : actions) {
            QToolButton* button = makeButton(action, action == primary ? "primary" : "plain");
            button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            button->setStyleSheet("padding-left: 0; padding-right: 0");
            row->addWidget(button);
        }
    }
    return buttons;
}

} // namespace

Inspector::Inspector(const Actions& actions, const run::Registry& registry)
    : registry_(registry), contents_(new QWidget), title_(makeParagraph("title")),
      subtitle_(makeParagraph("muted")), note_(makeParagraph()),
      buttons_(buttonRows(
          {{actions.resumeHere, actions.forkHere}, {actions.exportFile, actions.watchHere, actions.pin}},
          actions.forkHere)),
      manyButtons_(buttonRows({{actions.stop, actions.resume},
                               {actions.tag, actions.archive},
                               {actions.prune, actions.deleteRun},
                               {actions.moveToProject}})),
      remedy_(buttonRows({{actions.forkHealthy}})), grid_(new QGridLayout), notes_(new NotesPanel),
      watch_(new LiveSettingsPanel(registry)) {
    setProperty("role", "card");
    setMinimumWidth(250);
    title_->setObjectName("inspectorTitle");
    note_->setObjectName("inspectorNote");
    grid_->setContentsMargins(0, 8, 0, 4);
    grid_->setColumnStretch(1, 1);
    grid_->setSpacing(6);

    auto* column = new QVBoxLayout(contents_);
    column->setContentsMargins(14, 10, 12, 10);
    column->setSpacing(4);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{title_, subtitle_, note_, remedy_, buttons_, manyButtons_}) {
        column->addWidget(widget);
    }
    column->addLayout(grid_);
    column->addWidget(notes_);
    column->addWidget(watch_);
    column->addStretch(1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 1, 0, 1);
    layout->addWidget(makeScroller(contents_));
    layout->addWidget(watch_->confirmation());
}

void Inspector::presentSeveral(const WorkspaceView& view) {
    title_->setText(tr("%1 runs").arg(groupedText(std::ssize(view.selection))));
    subtitle_->setText(tr("The Compare tab shows how they differ."));
    note_->hide();
    std::map<QString, qint64> counts;
    for (const auto& info : view.selection) {
        const history::Run& run = info->run;
        ++counts[run.dropped     ? tr("dropped")
                 : info->waiting ? tr("waiting")
                                 : engineText(history::stateName(run.state))];
    }
    std::vector<Fact> facts;
    for (const auto& [state, count] : counts) {
        facts.push_back({state, groupedText(count)});
    }
    facts.push_back({tr("Deleting frees"), qs(byteSize(view.selectionFrees.value_or(0)))});
    setFacts(facts);
}

void Inspector::present(const WorkspaceView& view) {
    const RunView* entry = view.focused();
    const bool several = view.selection.size() > 1;
    contents_->setVisible(view.current.has_value());
    buttons_->setVisible(view.checkpoint.has_value());
    manyButtons_->setVisible(several);
    remedy_->setVisible(!several && !view.checkpoint && entry != nullptr && entry->run.alert);
    notes_->setVisible(!several && !view.checkpoint);
    notes_->setEnabled(view.writable);
    watch_->setVisible(!several && entry != nullptr && registry_.trainer(entry->run.trainer).trainable() &&
                       history::whyUnresumable(entry->run.settings).empty());
    if (!view.current) {
        return;
    }
    const history::Run& run = view.current->run;
    notes_->present(run);
    if (several) {
        presentSeveral(view);
        return;
    }
    if (entry == nullptr) {
        title_->setText(qs(run.name));
        subtitle_->setText(tr("It needs a newer Espalier."));
        setOrHide(note_, qs(view.current->unusable));
        setFacts({});
        return;
    }
    if (view.checkpoint) {
        const history::Checkpoint& checkpoint = view.checkpoint->entry.checkpoint;
        title_->setText(tr("Checkpoint at %1").arg(groupedText(checkpoint.step())));
        subtitle_->setText(tr("%1 · saved %2").arg(qs(run.name), agoText(wallTime() - checkpoint.created)));
        setOrHide(note_, checkpoint.stored()
                             ? QString()
                             : tr("Its data is damaged. 'espalier-cli check' names the files."));
        setRole(note_, "error");
        setFacts(facts(*view.checkpoint, run));
    } else {
        title_->setText(qs(run.name));
        subtitle_->setText(run.state == history::RunState::Failed && !run.sideBranch
                               ? tr("Failed")
                               : Presentation::status(run, entry->waiting));
        setOrHide(note_,
                  ((run.alert ? qs(run.alert->message) + "\n" : QString()) + advice(view, run)).trimmed());
        setRole(note_, run.state == history::RunState::Failed                     ? "error"
                       : run.state == history::RunState::Interrupted || run.alert ? "warning"
                                                                                  : "muted");
        setFacts(facts(*entry));
    }
    watch_->present(view, *entry);
}

QString Inspector::advice(const WorkspaceView& view, const history::Run& run) {
    const QString cause = qs(history::whyUnresumable(run.settings));
    const QString recorded =
        cause.isEmpty() ? cause : tr("It is only recorded, and cannot be resumed. %1").arg(cause);
    const QString next =
        !recorded.isEmpty() && run.progress.step > 0 ? recorded
        : view.newest ? tr("Resume or fork from its checkpoint at %1.").arg(groupedText(view.newest->step()))
                      : tr("It has no checkpoint, so Resume starts it again.");
    if (run.state == history::RunState::Interrupted) {
        return (run.note.empty() ? tr("The process that trained it ended without saving.") + " "
                                 : qs(run.note) + "\n") +
               next;
    }
    return run.state == history::RunState::Failed
               ? qs(run.note).section('\n', 0, 0) + "\n" +
                     (run.note.find('\n') != std::string::npos ? tr("The Log tab has the traceback.") + " "
                                                               : QString()) +
                     next
               : (qs(run.note) + "\n" + recorded).trimmed();
}

std::vector<Inspector::Fact> Inspector::facts(const RunView& entry) {
    const history::Run& run = entry.run;
    std::vector<Fact> facts = {
        {qs(history::Ranking::of(run.settings).metric),
         entry.score ? metricText(*entry.score) : tr("none yet"),
         entry.score ? qs(exactNumber(*entry.score)) : QString()},
        {tr("Step"),
         run.length()
             ? tr("%1 of %2").arg(groupedText(run.progress.step), groupedText(run.settings.integer("steps")))
             : groupedText(run.progress.step)},
        {tr("Updates"), groupedText(run.progress.updates)},
        {tr("Trained for"), qs(duration(run.progress.seconds))},
        {tr("Device"), qs(run.head.device), qs(toJson(run.head.fingerprint))},
        {tr("Job"), run.host.starts_with(run::jobHostPrefix) ? qs(run.host) : QString()},
        {tr("Recipe"), qs(run.recipe)},
        {tr("Project"), qs(run.annotation.project)},
        {tr("Sweep"), qs(run.sweep)}};
    std::erase_if(facts, [](const Fact& fact) { return fact.value.isEmpty(); });
    if (!entry.parentName.empty() && run.origin.empty()) {
        facts.push_back({tr("Weights from"), qs(entry.parentName)});
    } else if (!entry.parentName.empty()) {
        facts.push_back(
            {tr("Forked from"),
             tr("%1 at %2").arg(qs(entry.parentName), shortText(static_cast<double>(run.originStep))),
             groupedText(run.originStep)});
    }
    for (const history::SegmentRange& range : entry.lineage) {
        if (!range.segment.inexact.empty()) {
            facts.push_back(
                {tr("Not exact"),
                 tr("from %1: %2").arg(groupedText(range.segment.startStep), qs(range.segment.inexact))});
        }
    }
    return facts;
}

std::vector<Inspector::Fact> Inspector::facts(const CheckpointView& checkpoint,
                                              const history::Run& run) const {
    const history::PrunePlan::Entry& entry = checkpoint.entry;
    const history::Footprint& size = checkpoint.footprint;
    const QString digest = qs(entry.checkpoint.digest.hex());
    const QString exactness = registry_.capabilitiesOf(run.trainer).runsUserCode
                                  ? tr("as exact as the script")
                                  : tr("bit-exact on this machine");
    return {{qs(history::Ranking::of(run.settings).metric),
             entry.score ? metricText(*entry.score) : tr("not evaluated here"),
             entry.score ? qs(exactNumber(*entry.score)) : QString()},
            {tr("Kept because"), keptBecause(checkpoint)},
            {tr("Size"),
             !checkpoint.away.empty()
                 ? tr("%1, on %2").arg(qs(byteSize(entry.checkpoint.bytes)), qs(checkpoint.away))
             : size.own == size.stored
                 ? qs(byteSize(size.stored))
                 : tr("%1 (%2 its own)").arg(qs(byteSize(size.stored)), qs(byteSize(size.own))),
             tr("%1 bytes").arg(groupedText(size.stored))},
            {tr("Resume"),
             checkpoint.inexact.empty() ? exactness : tr("not exact: %1").arg(qs(checkpoint.inexact))},
            {tr("Updates"), groupedText(entry.checkpoint.progress.updates)},
            {tr("Digest"), digest.left(12), digest}};
}

QString Inspector::keptBecause(const CheckpointView& checkpoint) {
    const std::map<history::KeptFor, QString> words = {
        {history::KeptFor::Last, tr("it is recent")},
        {history::KeptFor::Best, tr("it is among the best")},
        {history::KeptFor::Milestone, tr("it is a milestone")},
        {history::KeptFor::Thinned, tr("it marks older history")},
        {history::KeptFor::Pin, tr("it is pinned")},
        {history::KeptFor::Fork,
         checkpoint.forks > 1 ? tr("%1 forks start here").arg(checkpoint.forks) : tr("a fork starts here")}};
    QStringList reasons;
    for (const history::KeptFor reason : checkpoint.entry.keptFor) {
        if (words.contains(reason)) {
            reasons << words.at(reason);
        }
    }
    return reasons.isEmpty() ? tr("only while selected") : reasons.join(", ");
}

void Inspector::setFacts(const std::vector<Fact>& facts) {
    while (rows_.size() < facts.size()) {
        const auto row = static_cast<int>(rows_.size());
        const auto& [name, value] = rows_.emplace_back(makeLabel({}, "muted"), makeParagraph());
        value->setAlignment(Qt::AlignRight);
        grid_->addWidget(name, row, 0, Qt::AlignTop);
        grid_->addWidget(value, row, 1);
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const Fact fact = i < facts.size() ? facts[i] : Fact();
        setOrHide(rows_[i].first, fact.name);
        setOrHide(rows_[i].second, fact.value);
        rows_[i].second->setToolTip(plainTip(fact.exact));
    }
}

} // namespace espalier
