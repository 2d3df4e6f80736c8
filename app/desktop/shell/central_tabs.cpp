#include "app/desktop/shell/central_tabs.h"

#include "app/desktop/panels/episode_player.h"
#include "app/desktop/panels/gallery.h"
#include "widgets/forms/controls.h"
#include "widgets/plot/plot_grid.h"
#include "widgets/style/format.h"
#include "widgets/timeline/timeline.h"
#include "widgets/views/text_view.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>
#include <QSlider>
#include <QStackedWidget>
#include <QTabBar>

namespace espalier {
namespace {

/// A card with a row, to which the caller adds, above `body`.
std::pair<QWidget*, QHBoxLayout*> cardWithHeader(QWidget* body) {
    QFrame* card = makeCard();
    auto* header = new QHBoxLayout;
    header->setContentsMargins(14, 6, 12, 4);
    header->setSpacing(8);
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(1, 1, 1, 4);
    layout->setSpacing(0);
    layout->addLayout(header);
    layout->addWidget(body, 1);
    return {card, header};
}

QWidget* rowOf(std::initializer_list<QWidget*> widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(6);
    layout->addStretch();
    for (QWidget* widget : widgets) {
        layout->addWidget(widget, qobject_cast<QLineEdit*>(widget) != nullptr ? 100 : 0);
    }
    return row;
}

} // namespace

CentralTabs::CentralTabs(EngineClient& engine)
    : QSplitter(Qt::Vertical), tabs_(new QTabBar), controls_(new QStackedWidget), pages_(new QStackedWidget),
      search_(makeSearchField("search", tr("Find metric"))), smoothing_(new QSlider(Qt::Horizontal)),
      measure_(new MenuButton("measure", tr("Horizontal axis"))),
      group_(new MenuButton("group", tr("Group runs"))), logarithmic_(new QCheckBox(tr("Log y"))),
      allSettings_(new QCheckBox(tr("All settings"))), plots_(new PlotGrid(viewport_)),
      compare_(new CompareTable), watch_(new QStackedWidget), player_(new EpisodePlayer(engine)),
      gallery_(new Gallery(engine)), histograms_(new QCheckBox(tr("Histograms"))), log_(makeTextView("log")),
      follow_(makeButton(tr("Show all and follow"), "follow", "flat")), timeline_(new Timeline(viewport_)) {
    addWidget(tabsCard());
    addWidget(timelineCard());
    setHandleWidth(10);
    setChildrenCollapsible(false);
    setSizes({2000, 900});

    connect(&viewport_, &PlotViewport::rangeChanged, this, &CentralTabs::updateScope);
    connect(plots_, &PlotGrid::keysInViewChanged, this, &CentralTabs::updateScope);
    connect(tabs_, &QTabBar::currentChanged, this, &CentralTabs::updateScope);
    connect(allSettings_, &QCheckBox::toggled, this, &CentralTabs::updateScope);
    histograms_->setObjectName("histograms");
    connect(histograms_, &QCheckBox::toggled, this, [this] { present(view_); });
    connect(&viewport_, &PlotViewport::cursorChanged, this, [this] {
        if (const std::optional<double> place = viewport_.cursor();
            place && gallery_->isVisible() && view_ && view_->focused() != nullptr) {
            gallery_->showStep(view_->stepAt(*place));
        }
    });
    connect(follow_, &QPushButton::clicked, &viewport_, &PlotViewport::follow);
    updateScope();
}

CentralTabs::~CentralTabs() {
    // The plots and the timeline refer to the PlotViewport, which would otherwise be destroyed first.
    viewport_.disconnect();
    plots_->disconnect(this);
    tabs_->disconnect(this);
    delete plots_;
    delete timeline_;
}

QWidget* CentralTabs::plotControls() {
    search_->setMinimumWidth(40);
    search_->setMaximumWidth(170);
    connect(search_, &QLineEdit::textChanged, plots_, &PlotGrid::setSearch);
    smoothing_->setObjectName("smoothing");
    smoothing_->setRange(0, 99);
    smoothing_->setFixedSize(72, 20);
    smoothing_->setAccessibleName(tr("Smoothing"));
    logarithmic_->setObjectName("logarithmic");
    logarithmic_->setToolTip(tr("Values at or below zero are left out."));
    const auto restyle = [this] {
        smoothing_->setToolTip(
            plainTip(tr("Smoothing %1. The band behind the line always spans the lowest and highest values.")
                         .arg(plotStyle().smoothing)));
        plots_->setPlotStyle(plotStyle());
    };
    connect(smoothing_, &QSlider::valueChanged, this, restyle);
    connect(logarithmic_, &QCheckBox::toggled, this, restyle);
    smoothing_->setValue(qRound(PlotStyle().smoothing * 100));
    connect(measure_->menu(), &QMenu::aboutToShow, this, &CentralTabs::fillMeasures);
    connect(group_->menu(), &QMenu::aboutToShow, this, &CentralTabs::fillGroups);
    return rowOf({search_, makeLabel(tr("Smooth"), "muted"), smoothing_, measure_, group_, logarithmic_});
}

QWidget* CentralTabs::compareControls() {
    allSettings_->setObjectName("allSettings");
    QPushButton* copy = makeButton(tr("Copy"), "copy", "flat");
    copy->setToolTip(tr("Copies the table, with exact values, for a spreadsheet"));
    connect(copy, &QPushButton::clicked, compare_, &CompareTable::copy);
    return rowOf({allSettings_, copy});
}

QWidget* CentralTabs::tabsCard() {
    tabs_->setObjectName("tabs");
    tabs_->setAccessibleName(tr("View"));
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setUsesScrollButtons(false);
    log_->setAccessibleName(tr("Log"));
    watch_->addWidget(player_);
    watch_->addWidget(gallery_);
    for (const auto& [title, controls, page] :
         {std::tuple<QString, QWidget*, QWidget*>{tr("Plots"), plotControls(), plots_},
          {tr("Compare"), compareControls(), compare_},
          {tr("Watch"), rowOf({histograms_}), watch_},
          {tr("Log"), new QWidget, log_}}) {
        tabs_->addTab(title);
        controls_->addWidget(controls);
        pages_->addWidget(page);
    }
    controls_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    const auto [card, header] = cardWithHeader(pages_);
    header->addWidget(tabs_);
    header->addWidget(controls_, 1);
    return card;
}

QWidget* CentralTabs::timelineCard() {
    const auto [card, header] = cardWithHeader(timeline_);
    auto* legend = new MarkLegend;
    legend->setMinimumHeight(22);
    QLabel* title = makeLabel(tr("Timeline"), "title");
    title->setToolTip(plainTip(tr("Here and in the plots: drag to zoom, Shift+drag to pan, Ctrl+wheel to "
                                  "zoom, double-click to show all.")));
    header->addWidget(title);
    header->addWidget(follow_);
    header->addWidget(legend, 1);
    return card;
}

void CentralTabs::fillMeasures() {
    QMenu* menu = measure_->emptyMenu();
    for (const Measure measure : {Measure::Steps, Measure::Updates, Measure::Seconds, Measure::Clock}) {
        MenuButton::addChoice(menu, measureName(measure), measure == scope_.measure, [this, measure] {
            scope_.measure = measure;
            viewport_.follow();
            updateScope();
        });
    }
}

void CentralTabs::groupBy(std::string_view key) {
    scope_.groupBy = key;
    updateScope();
}

void CentralTabs::fillGroups() {
    QMenu* menu = group_->emptyMenu();
    const auto add = [this](QMenu* into, const QString& text, std::string_view key) {
        MenuButton::addChoice(into, text, key == scope_.groupBy,
                              [this, chosen = std::string(key)] { groupBy(chosen); });
    };
    add(menu, tr("No groups"), {});
    add(menu, tr("Runs that differ only in their seed"), Scope::seeds);
    menu->addSeparator();
    for (const std::string& key : differing_) {
        add(menu, qs(key), key);
    }
    QMenu* others = menu->addMenu(tr("Settings that do not differ"));
    for (const std::string& key : settingKeys_) {
        if (!differing_.contains(key)) {
            add(others, qs(key), key);
        }
    }
}

void CentralTabs::updateScope() {
    scope_.tab = static_cast<Tab>(tabs_->currentIndex());
    scope_.zoom = viewport_.zoom();
    scope_.allSettings = allSettings_->isChecked();
    scope_.metrics.clear();
    for (const QString& key : plots_->keysInView()) {
        scope_.metrics.insert(key.toStdString());
    }
    controls_->setCurrentIndex(tabs_->currentIndex());
    pages_->setCurrentIndex(tabs_->currentIndex());
    follow_->setVisible(scope_.zoom.has_value());
    measure_->setCaption(tr("X: %1").arg(measureName(scope_.measure)));
    group_->setCaption(scope_.groupBy.empty() ? tr("Group")
                       : scope_.groupBy == Scope::seeds
                           ? tr("Over seeds")
                           : tr("By %1").arg(qs(scope_.groupBy).section('.', -1)));
    Q_EMIT scopeChanged();
}

PlotStyle CentralTabs::plotStyle() const {
    return {smoothing_->value() / 100.0, logarithmic_->isChecked()};
}

void CentralTabs::showTab(Tab tab) {
    tabs_->setCurrentIndex(static_cast<int>(tab));
    (tab == Tab::Watch ? watch_->currentWidget() : pages_->currentWidget())
        ->setFocus(Qt::ShortcutFocusReason);
}

void CentralTabs::searchMetrics() {
    showTab(Tab::Plots);
    search_->setFocus();
    search_->selectAll();
}

void CentralTabs::present(const std::shared_ptr<const WorkspaceView>& shared) {
    view_ = shared;
    const WorkspaceView& view = *shared;
    settingKeys_ = view.settingKeys;
    differing_ = view.differing;
    viewport_.setWhole(view.whole, view.focus.scope.measure);
    plots_->setPlots(view.plots);
    timeline_->setLanes(view.lanes);
    const Tab tab = view.focus.scope.tab;
    const bool playable = view.playable.contains(view.focus.run);
    const bool hasBoth = playable && !view.albums.empty() && !view.albums.front().steps->empty();
    histograms_->setVisible(hasBoth);
    if (tab == Tab::Compare) {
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

void CentralTabs::load(const QSettings& settings) {
    restoreState(settings.value("layout/workbench").toByteArray());
    smoothing_->setValue(settings.value("plots/smoothing", smoothing_->value()).toInt());
    logarithmic_->setChecked(settings.value("plots/logarithmic").toBool());
    const QStringList usual = {"episode/return", "loss",      "train/loss",  "eval/return",
                               "eval/accuracy",  "eval/loss", "optimizer/lr"};
    plots_->setFavourites(settings.value("plots/favourites", usual).toStringList());
    scope_.measure = static_cast<Measure>(
        std::clamp(settings.value("plots/measure").toInt(), 0, static_cast<int>(Measure::Clock)));
    updateScope();
}

void CentralTabs::save(QSettings& settings) const {
    settings.setValue("layout/workbench", saveState());
    settings.setValue("plots/smoothing", smoothing_->value());
    settings.setValue("plots/logarithmic", logarithmic_->isChecked());
    // An empty list would read back as a missing one.
    settings.setValue("plots/favourites",
                      plots_->favourites().isEmpty() ? QStringList{""} : plots_->favourites());
    settings.setValue("plots/measure", static_cast<int>(scope_.measure));
}

} // namespace espalier
