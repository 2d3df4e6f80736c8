#include "app/desktop/shell/central_tabs.h"

#include "app/desktop/panels/episode_player.h"
#include "app/desktop/panels/gallery.h"
#include "app/desktop/panels/groups_page.h"
#include "app/desktop/panels/plots_page.h"
#include "app/desktop/sweeps/study_page.h"
#include "widgets/plot/plot_grid.h"
#include "widgets/plot/plot_viewport.h"
#include "widgets/views/text_view.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QStackedWidget>
#include <QTabBar>

namespace espalier {

CentralTabs::CentralTabs(EngineClient& engine, RunBrowser& browser, PlotViewport& viewport)
    : browser_(browser), viewport_(viewport), tabs_(new QTabBar),
      header_(new QBoxLayout(QBoxLayout::LeftToRight)), pages_(new QStackedWidget),
      plots_(new PlotsPage(browser, viewport)), study_(new StudyPage(engine, browser, viewport)),
      groups_(new GroupsPage(browser, viewport)), allSettings_(new QCheckBox(tr("All settings"))),
      compare_(new CompareTable), watch_(new QStackedWidget), player_(new EpisodePlayer(engine)),
      gallery_(new Gallery(engine)), histograms_(new QCheckBox(tr("Histograms"))), log_(makeTextView("log")) {
    setProperty("role", "card");
    // The header's width decides only whether it takes one row or two.
    setMinimumSize(300, 190);
    tabs_->setObjectName("tabs");
    tabs_->setAccessibleName(tr("View"));
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setUsesScrollButtons(false);
    histograms_->setObjectName("histograms");
    log_->setAccessibleName(tr("Log"));
    watch_->addWidget(player_);
    watch_->addWidget(gallery_);
    pages_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    header_->setContentsMargins(14, 6, 12, 4);
    header_->setSpacing(4);
    header_->addWidget(tabs_);
    for (const auto& [title, controls, page] :
         {std::tuple<QString, QWidget*, QWidget*>{tr("Plots"), plots_->controls(), plots_},
          {tr("Study"), study_->controls(), study_},
          {tr("Groups"), groups_->controls(), groups_},
          {tr("Compare"), compareControls(), compare_},
          {tr("Watch"), makeRow({histograms_}), watch_},
          {tr("Log"), makeRow({}), log_}}) {
        tabs_->addTab(title);
        header_->addWidget(controls_.emplace_back(controls), 1);
        pages_->addWidget(page);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(1, 1, 1, 4);
    layout->setSpacing(0);
    layout->addLayout(header_);
    layout->addWidget(pages_, 1);

    connect(&viewport_, &PlotViewport::rangeChanged, this, &CentralTabs::updateScope);
    connect(plots_, &PlotsPage::scopeChanged, this, &CentralTabs::updateScope);
    connect(allSettings_, &QCheckBox::toggled, this, &CentralTabs::updateScope);
    // A study is of the runs in the table, so the two open and close together.
    connect(tabs_, &QTabBar::currentChanged, this, [this](int index) {
        browser_.setTableOpen(browser_.study().asTable || static_cast<Tab>(index) == Tab::Study);
        updateScope();
    });
    connect(&browser, &RunBrowser::changed, this, [this] {
        if (!browser_.study().asTable && scope_.tab == Tab::Study) {
            tabs_->setCurrentIndex(static_cast<int>(Tab::Plots));
        }
    });
    connect(histograms_, &QCheckBox::toggled, this, [this] { present(view_); });
    connect(&viewport_, &PlotViewport::cursorChanged, this, [this] {
        if (const std::optional<double> place = viewport_.cursor();
            place && gallery_->isVisible() && view_ && view_->focused() != nullptr) {
            gallery_->showStep(view_->stepAt(*place));
        }
    });
    updateScope();
}

CentralTabs::~CentralTabs() {
    plots_->disconnect(this);
    tabs_->disconnect(this);
}

QWidget* CentralTabs::compareControls() {
    allSettings_->setObjectName("allSettings");
    QPushButton* copy = makeButton(tr("Copy"), "copy", "flat");
    copy->setToolTip(tr("Copies the table, with exact values, for a spreadsheet"));
    connect(copy, &QPushButton::clicked, compare_, &CompareTable::copy);
    return makeRow({allSettings_, copy});
}

void CentralTabs::updateScope() {
    const Tab before = scope_.tab;
    scope_ = {static_cast<Tab>(tabs_->currentIndex()),
              {},
              plots_->measure(),
              viewport_.zoom(),
              allSettings_->isChecked()};
    for (const QString& key : plots_->grid()->keysInView()) {
        scope_.metrics.insert(key.toStdString());
    }
    if (scope_.tab != before || !isVisible()) {
        for (int index = 0; index < tabs_->count(); ++index) {
            controls_[index]->setVisible(index == tabs_->currentIndex());
        }
        fitHeader();
        pages_->setCurrentIndex(tabs_->currentIndex());
    }
    Q_EMIT scopeChanged();
}

void CentralTabs::fitHeader() {
    // The captions of the controls change, and must not make the header jump.
    constexpr int slack = 90;
    const int wanted =
        tabs_->sizeHint().width() + controls_[tabs_->currentIndex()]->minimumSizeHint().width() + slack;
    header_->setDirection(wanted <= width() ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

void CentralTabs::resizeEvent(QResizeEvent* /*event*/) {
    fitHeader();
}

void CentralTabs::showTab(Tab tab) {
    tabs_->setCurrentIndex(static_cast<int>(tab));
    (tab == Tab::Watch ? watch_->currentWidget() : pages_->currentWidget())
        ->setFocus(Qt::ShortcutFocusReason);
}

void CentralTabs::present(const std::shared_ptr<const WorkspaceView>& shared) {
    view_ = shared;
    const WorkspaceView& view = *shared;
    plots_->present(view);
    const Tab tab = view.focus.scope.tab;
    const bool playable = view.playable.contains(view.focus.run);
    const bool hasBoth = playable && !view.albums.empty() && !view.albums.front().steps->empty();
    histograms_->setVisible(hasBoth);
    if (tab == Tab::Study) {
        study_->present(view);
    } else if (tab == Tab::Groups) {
        groups_->present(view);
    } else if (tab == Tab::Compare) {
        compare_->setComparison(view.comparison);
    } else if (tab == Tab::Watch && playable && !(hasBoth && histograms_->isChecked())) {
        watch_->setCurrentWidget(player_);
        player_->present(view);
    } else if (tab == Tab::Watch) {
        watch_->setCurrentWidget(gallery_);
        gallery_->present(view.albums);
    } else if (tab == Tab::Log) {
        const bool other = std::exchange(logged_, view.focus.run) != view.focus.run;
        replaceText(log_, std::exchange(logText_, view.log), view.log, other);
    }
}

} // namespace espalier
