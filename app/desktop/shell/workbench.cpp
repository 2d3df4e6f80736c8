#include "app/desktop/shell/workbench.h"

#include "app/desktop/panels/inspector.h"
#include "app/desktop/panels/plots_page.h"
#include "app/desktop/runs/filter_field.h"
#include "app/desktop/runs/queue_panel.h"
#include "app/desktop/runs/run_list.h"
#include "app/desktop/runs/run_panel.h"
#include "app/desktop/shell/actions.h"
#include "app/desktop/shell/central_tabs.h"
#include "app/desktop/shell/preferences.h"
#include "app/desktop/table/run_table_view.h"
#include "app/desktop/table/table_panel.h"
#include "widgets/plot/plot_grid.h"
#include "widgets/style/format.h"
#include "widgets/timeline/timeline.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>

namespace espalier {
namespace {

constexpr std::array layoutKeys = {"layout/list", "layout/table"};

QSplitter* splitterOf(Qt::Orientation orientation, std::initializer_list<QWidget*> parts, int stretching) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(8);
    splitter->setChildrenCollapsible(false);
    for (QWidget* part : parts) {
        splitter->addWidget(part);
    }
    splitter->setStretchFactor(stretching, 1);
    return splitter;
}

} // namespace

Workbench::Workbench(QString workspace, EngineClient& engine, RunBrowser& browser, const Actions& actions)
    : workspace_(std::move(workspace)), browser_(browser), actions_(actions),
      asTable_(browser.study().asTable), left_(new QWidget), lists_(new QStackedWidget),
      queue_(new QueuePanel(engine)), runs_(new RunPanel(browser, viewport_)),
      collections_(new CollectionList(browser)), tabs_(new CentralTabs(engine, browser, viewport_)),
      table_(new TablePanel(engine, browser, viewport_)), timeline_(new Timeline(viewport_)),
      timelineCard_(makeTimelineCard()), inspector_(new Inspector(actions, engine.registry())),
      rows_(splitterOf(Qt::Vertical, {tabs_, table_, timelineCard_}, 0)),
      columns_(splitterOf(Qt::Horizontal, {left_, rows_, inspector_}, 1)) {
    lists_->addWidget(runs_);
    lists_->addWidget(collections_);
    auto* column = new QVBoxLayout(left_);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(8);
    column->addWidget(lists_, 1);
    column->addWidget(queue_);
    left_->setMinimumWidth(170);
    table_->setMinimumSize(300, 110);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(columns_);

    connect(&browser, &RunBrowser::changed, this, &Workbench::followBrowser);
    connect(collections_, &CollectionList::deletionRequested, table_, &TablePanel::deleteView);
    connect(columns_, &QSplitter::splitterMoved, this, &Workbench::noteSizes);
    connect(rows_, &QSplitter::splitterMoved, this, &Workbench::noteSizes);
    connect(actions.runsTable, &QAction::triggered, this, [this](bool open) {
        browser_.setTableOpen(open);
        (open ? static_cast<QWidget*>(table_->table()) : runs_->list())->setFocus();
    });
    connect(actions.fillWindow, &QAction::toggled, this, &Workbench::fillWindow);
    connect(tabs_->plots()->grid(), &PlotGrid::fillToggled, actions.fillWindow, &QAction::trigger);
    connect(tabs_, &CentralTabs::scopeChanged, this, [this] {
        actions_.fillWindow->setChecked(actions_.fillWindow->isChecked() && tabs_->scope().tab == Tab::Plots);
    });
    for (const auto& [action, shows] : {std::pair{actions.showRuns, &Layout::showsRuns},
                                        {actions.showTimeline, &Layout::showsTimeline},
                                        {actions.showDetails, &Layout::showsDetails}}) {
        connect(action, &QAction::triggered, this, [this, flag = shows](bool checked) {
            layoutInUse().*flag = checked;
            actions_.fillWindow->setChecked(false);
            arrange();
        });
    }
    load();
    arrange();
}

Workbench::~Workbench() {
    // The panels refer to the PlotViewport, which would otherwise be destroyed first.
    viewport_.disconnect();
    tabs_->disconnect();
    delete columns_;
}

QWidget* Workbench::makeTimelineCard() {
    QLabel* title = makeLabel(tr("Timeline"), "title");
    title->setToolTip(plainTip(tr("Here and in the plots: drag to zoom, Shift+drag to pan, Ctrl+wheel to "
                                  "zoom, double-click to show all.")));
    QPushButton* follow = makeButton(tr("Show all and follow"), "follow", "flat");
    follow->hide();
    connect(follow, &QPushButton::clicked, &viewport_, &PlotViewport::follow);
    connect(&viewport_, &PlotViewport::rangeChanged, follow,
            [this, follow] { follow->setVisible(viewport_.zoom().has_value()); });
    auto* legend = new MarkLegend;
    legend->setFixedHeight(22);
    auto* header = new QHBoxLayout;
    header->setContentsMargins(14, 4, 12, 0);
    header->setSpacing(8);
    header->addWidget(title);
    header->addWidget(follow);
    header->addWidget(legend, 1);
    QFrame* card = makeCard();
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(1, 1, 1, 1);
    layout->setSpacing(0);
    layout->addLayout(header);
    layout->addWidget(timeline_, 1);
    return card;
}

void Workbench::present(const std::shared_ptr<const WorkspaceView>& view) {
    if (view->table) {
        collections_->present(*view);
        table_->present(view);
    } else {
        runs_->present(*view);
    }
    queue_->present(view->queue);
    showQueueIfUseful();
    // After a replacement another view follows at once, and showing an empty one in between would flicker.
    if (!view->replacement.empty()) {
        return;
    }
    viewport_.setWhole(view->whole, view->focus.scope.measure);
    tabs_->present(view);
    timeline_->setLanes(view->lanes);
    timeline_->setLit(view->lit);
    inspector_->present(*view);
    // A family tree needs a few lanes to be seen as one.
    const bool branches = (!view->table || !view->focus.list.sweep.empty()) &&
                          std::ranges::any_of(view->lanes, [](const Lane& lane) { return lane.parent >= 0; });
    const auto count = static_cast<int>(view->lanes.size());
    if (const std::pair lanes(branches ? std::min(count, 3) : 1, std::max(count, 1));
        std::exchange(lanes_, lanes) != lanes) {
        arrange();
    }
}

void Workbench::select(const RunId& run, const CheckpointId& checkpoint, const std::set<RunId>& several) {
    runs_->list()->select(run, several);
    table_->table()->select(run, several);
    timeline_->setSelection(qs(run), qs(checkpoint));
}

void Workbench::focusFilter() {
    actions_.fillWindow->setChecked(false);
    layoutInUse().showsRuns |= !asTable_;
    arrange();
    QLineEdit* filter = asTable_ ? table_->filter() : runs_->filter();
    filter->setFocus();
    filter->selectAll();
}

void Workbench::focusTimeline() {
    actions_.fillWindow->setChecked(false);
    layoutInUse().showsTimeline = true;
    arrange();
    timeline_->setFocus();
}

void Workbench::followBrowser() {
    if (std::exchange(asTable_, browser_.study().asTable) != browser_.study().asTable) {
        actions_.fillWindow->setChecked(false);
        arrange();
    }
}

void Workbench::fillWindow(bool fills) {
    PlotGrid* grid = tabs_->plots()->grid();
    grid->showOnly(fills && grid->current() != nullptr ? grid->current()->key : QString());
    arrange();
    grid->setFocus();
}

void Workbench::arrange() {
    const Layout& now = layoutInUse();
    const bool filled = actions_.fillWindow->isChecked();
    actions_.runsTable->setChecked(asTable_);
    actions_.showRuns->setChecked(now.showsRuns);
    actions_.showTimeline->setChecked(now.showsTimeline);
    actions_.showDetails->setChecked(now.showsDetails);
    lists_->setCurrentIndex(asTable_ ? 1 : 0);
    showQueueIfUseful();
    left_->setVisible(now.showsRuns && !filled);
    table_->setVisible(asTable_ && !filled);
    timelineCard_->setVisible(now.showsTimeline && !filled);
    inspector_->setVisible(now.showsDetails && !filled);

    const auto sizeIf = [](const QWidget* part, int size) { return part->isHidden() ? 0 : size; };
    const int gap = rows_->handleWidth();
    const int left = sizeIf(left_, now.runsWidth);
    const int right = sizeIf(inspector_, now.detailsWidth);
    columns_->setSizes({left, width() - left - right - sizeIf(left_, gap) - sizeIf(inspector_, gap), right});
    const int frame = timelineCard_->minimumSizeHint().height() - Timeline::heightFor(1);
    int lanes = lanes_.first;
    while (lanes < lanes_.second &&
           frame + Timeline::heightFor(lanes + 1) <= now.timelineShare * height() + gap) {
        ++lanes;
    }
    const int timeline = sizeIf(timelineCard_, frame + Timeline::heightFor(lanes));
    const int table = sizeIf(table_, qRound(now.tableShare * height()) -
                                         (Timeline::heightFor(lanes_.first) - Timeline::heightFor(1)) / 2);
    rows_->setSizes(
        {height() - table - timeline - sizeIf(table_, gap) - sizeIf(timelineCard_, gap), table, timeline});
}

/// The list of runs already says what trains, so beside that the queue shows only while a run waits.
void Workbench::showQueueIfUseful() {
    queue_->setVisible(asTable_ ? !queue_->isEmpty() : queue_->hasWaiting());
}

void Workbench::noteSizes() {
    Layout& now = layoutInUse();
    now.runsWidth = left_->isVisible() ? left_->width() : now.runsWidth;
    now.detailsWidth = inspector_->isVisible() ? inspector_->width() : now.detailsWidth;
    if (sender() == rows_) {
        now.tableShare = table_->isVisible() ? 1.0 * table_->height() / height() : now.tableShare;
        now.timelineShare =
            timelineCard_->isVisible() ? 1.0 * timelineCard_->height() / height() : now.timelineShare;
    }
}

void Workbench::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void Workbench::load() {
    const QSettings settings;
    for (std::size_t i = 0; i < layouts_.size(); ++i) {
        if (const QVariantList saved = settings.value(layoutKeys.at(i)).toList(); saved.size() == 7) {
            layouts_.at(i) = {saved[0].toBool(), saved[1].toBool(),   saved[2].toBool(),  saved[3].toInt(),
                              saved[4].toInt(),  saved[5].toDouble(), saved[6].toDouble()};
        }
    }
    tabs_->plots()->load(settings, workspaceKey(workspace_, "figures"));
}

void Workbench::save() const {
    QSettings settings;
    for (std::size_t i = 0; i < layouts_.size(); ++i) {
        const Layout& each = layouts_.at(i);
        settings.setValue(layoutKeys.at(i),
                          QVariantList{each.showsRuns, each.showsTimeline, each.showsDetails, each.runsWidth,
                                       each.detailsWidth, each.timelineShare, each.tableShare});
    }
    tabs_->plots()->save(settings, workspaceKey(workspace_, "figures"));
}

} // namespace espalier
