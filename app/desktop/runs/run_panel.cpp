#include "app/desktop/runs/run_panel.h"

#include "app/desktop/runs/run_list.h"
#include "widgets/forms/controls.h"
#include "widgets/style/format.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTimer>

namespace espalier {

RunPanel::RunPanel()
    : count_(makeLabel({}, "muted")), order_(new MenuButton("order", tr("Order of the runs"))),
      filter_(makeSearchField("filter", tr("Filter: name, tag:paper, lr < 1e-3"))),
      error_(makeParagraph("error")), nothing_(makeParagraph("muted")), list_(new RunList) {
    setProperty("role", "card");
    setMinimumWidth(210);
    error_->setObjectName("filterError");
    filter_->setToolTip(plainTip(
        tr("All terms must hold. A minus sign before one reverses it.\nA word: in the name, tags or notes\n"
           "lr < 1e-3, seed = 2, score > 400, step >= 50k\nstate:failed, tag:paper, recipe:ppo, device:cuda\n"
           "is:fork, is:branch, is:archived")));
    order_->setCaption(tr("Newest"));
    connect(order_->menu(), &QMenu::aboutToShow, this, &RunPanel::fillOrders);

    // A term that is half typed is often wrong, so this waits for a pause.
    auto* pause = new QTimer(this);
    pause->setSingleShot(true);
    const auto apply = [this] {
        options_.filter = filter_->text().toStdString();
        Q_EMIT optionsChanged();
    };
    connect(pause, &QTimer::timeout, this, apply);
    connect(filter_, &QLineEdit::textChanged, this,
            [=](const QString& text) { text.isEmpty() ? apply() : pause->start(150); });
    connect(filter_, &QLineEdit::returnPressed, list_, qOverload<>(&QWidget::setFocus));

    auto* header = new QHBoxLayout;
    header->setContentsMargins(9, 0, 0, 0);
    header->addWidget(makeLabel(tr("Runs"), "title"));
    header->addWidget(count_, 1);
    header->addWidget(order_);
    auto* fields = new QVBoxLayout;
    fields->setContentsMargins(4, 0, 4, 2);
    fields->addWidget(filter_);
    fields->addWidget(error_);
    fields->addWidget(nothing_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(5, 7, 5, 5);
    layout->setSpacing(5);
    layout->addLayout(header);
    layout->addLayout(fields);
    layout->addWidget(list_);
}

void RunPanel::present(const WorkspaceView& view) {
    settingKeys_ = view.settingKeys;
    list_->setRuns(view.list);
    const QString all = groupedText(static_cast<qint64>(view.runCount));
    count_->setText(view.matchCount == view.runCount
                        ? all
                        : tr("%1 of %2").arg(groupedText(static_cast<qint64>(view.matchCount)), all));
    setOrHide(error_, qs(view.filterError));
    setRole(filter_, view.filterError.empty() ? "" : "error");
    setOrHide(nothing_, view.matchCount > 0 ? QString()
                        : view.focus.list.filter.empty()
                            ? tr("All runs are archived. Type is:archived to list them.")
                            : tr("No run matches."));
}

void RunPanel::toggleFold(const RunId& run) {
    if (options_.folded.erase(run) == 0) {
        options_.folded.insert(run);
    }
    Q_EMIT optionsChanged();
}

void RunPanel::setDeleted(const std::set<RunId>& runs) {
    options_.deleted = runs;
    Q_EMIT optionsChanged();
}

void RunPanel::sortBy(const std::string& key, bool descending, const QString& caption) {
    options_.sortBy = key;
    options_.descending = descending;
    order_->setCaption(caption);
    list_->scrollToTop();
    Q_EMIT optionsChanged();
}

void RunPanel::fillOrders() {
    QMenu* menu = order_->emptyMenu();
    const auto add = [this](QMenu* into, const QString& text, const std::string& key, bool descending,
                            const QString& caption) {
        MenuButton::addChoice(into, text, key == options_.sortBy && descending == options_.descending,
                              [=, this] { sortBy(key, descending, caption); });
    };
    for (const auto& [text, key, descending] : {std::tuple{tr("Newest"), ":created", true},
                                                {tr("Oldest"), ":created", false},
                                                {tr("Name"), ":name", false},
                                                {tr("Best score"), ":score", true},
                                                {tr("Furthest"), ":step", true},
                                                {tr("State"), ":state", false}}) {
        add(menu, text, key, descending, text);
    }
    for (const bool descending : {false, true}) {
        QMenu* settings =
            menu->addMenu(descending ? tr("Setting, highest first") : tr("Setting, lowest first"));
        for (const std::string& key : settingKeys_) {
            add(settings, qs(key), key, descending, qs(key).section('.', -1) + (descending ? " ↓" : " ↑"));
        }
    }
    menu->addSeparator();
    MenuButton::addChoice(menu, tr("List archived runs"), options_.withArchived, [this] {
        options_.withArchived = !options_.withArchived;
        Q_EMIT optionsChanged();
    });
}

} // namespace espalier
