#include "app/desktop/runs/collection_list.h"

#include "widgets/forms/controls.h"
#include "widgets/style/format.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>

#include <ranges>

namespace espalier {

bool Collection::isOpenIn(const RunBrowser& browser) const {
    return !viewName.empty() || !browser.viewName().empty()
               ? viewName == browser.viewName()
               : sweep == browser.list().sweep && (!sweep.empty() || project == browser.list().project);
}

void Collection::openIn(RunBrowser& browser) const {
    viewName.empty() ? browser.showCollection(project, sweep) : browser.showView(viewName, definition);
}

std::vector<Collection> collectionsOf(const WorkspaceView& view) {
    std::map<std::string, std::int64_t> projects = view.collections->projects;
    projects[""] = static_cast<std::int64_t>(view.runCount);
    for (const sweep::Sweep& each : view.sweeps) {
        projects.try_emplace(each.definition.project, 0);
    }
    std::vector<Collection> all;
    for (const auto& [project, count] : projects) {
        all.push_back({project.empty() ? CollectionList::tr("All runs") : qs(project), groupedText(count),
                       false, project});
        for (const sweep::Sweep& each : std::views::reverse(view.sweeps)) {
            if (const auto size = view.collections->sweepSizes.find(each.name);
                each.definition.project == project) {
                all.push_back({CollectionList::tr("%1 · sweep").arg(qs(each.name)),
                               groupedText(size != view.collections->sweepSizes.end() ? size->second : 0),
                               true, project, each.name});
            }
        }
    }
    for (const auto& [name, definition] : view.savedViews) {
        all.push_back({.title = qs(name),
                       .remark = CollectionList::tr("view"),
                       .viewName = name,
                       .definition = definition});
    }
    return all;
}

CollectionList::CollectionList(RunBrowser& browser) : browser_(browser), tree_(new QTreeWidget) {
    setProperty("role", "card");
    tree_->setObjectName("collections");
    tree_->setAccessibleName(tr("Projects, sweeps and views"));
    tree_->setColumnCount(2);
    tree_->setHeaderHidden(true);
    tree_->setRootIsDecorated(false);
    tree_->setTextElideMode(Qt::ElideRight);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    tree_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    tree_->setContextMenuPolicy(Qt::ActionsContextMenu);
    auto* forget = new QAction(tr("Delete this view"), tree_);
    forget->setObjectName("deleteView");
    tree_->addAction(forget);
    connect(forget, &QAction::triggered, this,
            [this] { Q_EMIT deletionRequested(std::string(browser_.viewName())); });
    const auto open = [this](QTreeWidgetItem* item, bool again) {
        if (const Collection chosen = collections_.at(tree_->indexOfTopLevelItem(item));
            again || !chosen.isOpenIn(browser_)) {
            chosen.openIn(browser_);
        }
    };
    // Selecting, unlike becoming current, does not happen by merely getting the focus.
    connect(tree_, &QTreeWidget::itemSelectionChanged, this, [this, open] {
        if (!tree_->selectedItems().isEmpty()) {
            open(tree_->selectedItems().front(), false);
        }
    });
    connect(tree_, &QTreeWidget::itemActivated, this, [open](QTreeWidgetItem* item) { open(item, true); });
    connect(&browser, &RunBrowser::changed, this, &CollectionList::markOpen);

    QLabel* title = makeLabel(tr("Projects"), "title");
    title->setContentsMargins(9, 3, 0, 3);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(5, 7, 5, 5);
    layout->addWidget(title);
    layout->addWidget(tree_);
}

void CollectionList::present(const WorkspaceView& view) {
    if (std::vector<Collection> now = collectionsOf(view); now != collections_) {
        collections_ = std::move(now);
        const QSignalBlocker quiet(tree_);
        while (tree_->topLevelItemCount() > std::ssize(collections_)) {
            delete tree_->takeTopLevelItem(0);
        }
        for (int row = 0; row < std::ssize(collections_); ++row) {
            const Collection& each = collections_[row];
            QTreeWidgetItem* item =
                row < tree_->topLevelItemCount() ? tree_->topLevelItem(row) : new QTreeWidgetItem(tree_);
            item->setText(0, (each.indented ? "    " : "") + each.title);
            item->setToolTip(0, plainTip(each.title));
            item->setFont(0, each.indented || !each.viewName.empty() ? font() : bolder(font()));
            item->setText(1, each.remark);
            item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        }
        markOpen();
    }
}

void CollectionList::markOpen() {
    const QSignalBlocker quiet(tree_);
    const auto open =
        std::ranges::find_if(collections_, [&](const Collection& each) { return each.isOpenIn(browser_); });
    tree_->setCurrentItem(tree_->topLevelItem(static_cast<int>(open - collections_.begin())));
    tree_->actions().front()->setEnabled(!browser_.viewName().empty());
}

} // namespace espalier
