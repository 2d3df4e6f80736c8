#include "app/desktop/runs/run_panel.h"

#include "app/desktop/runs/filter_field.h"
#include "app/desktop/runs/presentation.h"
#include "app/desktop/runs/run_list.h"
#include "widgets/forms/controls.h"
#include "widgets/style/format.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>

namespace espalier {

RunPanel::RunPanel(RunBrowser& browser, PlotViewport& plots)
    : browser_(browser), title_(makeLabel({}, "title")), count_(makeLabel({}, "muted")),
      order_(new MenuButton("order", tr("Order of the runs"))), filter_(new FilterField(browser)),
      list_(new RunList(plots)) {
    setProperty("role", "card");
    connect(order_->menu(), &QMenu::aboutToShow, this, &RunPanel::fillOrders);
    connect(filter_, &QLineEdit::returnPressed, list_, qOverload<>(&QWidget::setFocus));
    connect(&browser, &RunBrowser::changed, this, &RunPanel::relabel);
    QPushButton* table = makeButton(tr("Table"), "openTable", "flat");
    table->setToolTip(tr("Shows the runs as a table, with their projects and sweeps"));
    connect(table, &QPushButton::clicked, this, [this] { browser_.setTableOpen(true); });

    auto* header = new QHBoxLayout;
    header->setContentsMargins(9, 0, 0, 0);
    header->addWidget(title_);
    header->addWidget(count_, 1);
    header->addWidget(order_);
    auto* search = new QHBoxLayout;
    search->addWidget(filter_, 1);
    search->addWidget(table);
    auto* fields = new QVBoxLayout;
    fields->setContentsMargins(4, 0, 0, 2);
    fields->addLayout(search);
    fields->addWidget(filter_->remark());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(5, 7, 5, 5);
    layout->setSpacing(5);
    layout->addLayout(header);
    layout->addLayout(fields);
    layout->addWidget(list_);
    relabel();
}

void RunPanel::present(const WorkspaceView& view) {
    variation_ = view.variation;
    collections_ = collectionsOf(view);
    list_->setRuns(view.list);
    filter_->present(view);
    count_->setText(Presentation::share(view.matchCount, view.runCount));
}

std::vector<RunPanel::Order> RunPanel::usualOrders() {
    return {{tr("Newest"), ":created", true}, {tr("Oldest"), ":created", false},
            {tr("Name"), ":name", false},     {tr("Best score"), ":score", true},
            {tr("Furthest"), ":step", true},  {tr("State"), ":state", false}};
}

void RunPanel::relabel() {
    const ListOptions& options = browser_.list();
    const std::string& collection = !browser_.viewName().empty() ? browser_.viewName()
                                    : !options.sweep.empty()     ? options.sweep
                                                                 : options.project;
    title_->setText(title_->fontMetrics().elidedText(collection.empty() ? tr("Runs") : qs(collection),
                                                     Qt::ElideRight, width() / 2));
    QString caption =
        Presentation::columnTitle(options.sortBy, {}).section('.', -1) + (options.descending ? " ↓" : " ↑");
    for (const Order& order : usualOrders()) {
        caption =
            order.column == options.sortBy && order.descending == options.descending ? order.name : caption;
    }
    order_->setCaption(caption, 100);
}

void RunPanel::fillOrders() {
    QMenu* menu = order_->emptyMenu();
    const auto add = [this](QMenu* into, const Order& order) {
        MenuButton::addChoice(into, order.name,
                              order.column == browser_.list().sortBy &&
                                  order.descending == browser_.list().descending,
                              [this, order] {
                                  list_->scrollToTop();
                                  browser_.sortBy(order.column, order.descending);
                              });
    };
    for (const Order& order : usualOrders()) {
        add(menu, order);
    }
    for (const bool descending : {false, true}) {
        QMenu* settings =
            menu->addMenu(descending ? tr("Setting, highest first") : tr("Setting, lowest first"));
        for (const std::string& key : variation_->keys) {
            add(settings, {qs(key), key, descending});
        }
    }
    menu->addSeparator();
    MenuButton::addChoice(menu, tr("List archived runs"), browser_.list().withArchived, [this] {
        browser_.set(&ListOptions::withArchived, !browser_.list().withArchived);
    });
    QMenu* others = collections_.size() > 1 ? menu->addMenu(tr("Project, sweep or view")) : nullptr;
    for (const Collection& each : others != nullptr ? collections_ : std::vector<Collection>()) {
        MenuButton::addChoice(others, each.title, each.isOpenIn(browser_),
                              [this, each] { each.openIn(browser_); });
    }
}

} // namespace espalier
