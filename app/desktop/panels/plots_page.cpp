#include "app/desktop/panels/plots_page.h"

#include "engine/core/error.h"
#include "widgets/plot/figure_dialog.h"
#include "widgets/plot/plot_grid.h"
#include "widgets/plot/plot_viewport.h"
#include "widgets/style/format.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>
#include <QSlider>

namespace espalier {

PlotsPage::PlotsPage(RunBrowser& browser, PlotViewport& viewport)
    : browser_(browser), viewport_(viewport), search_(makeSearchField("search", tr("Find metric"))),
      smoothing_(new QSlider(Qt::Horizontal)), measures_(new MenuButton("measure", tr("Horizontal axis"))),
      group_(new ArrangementButton(browser, ArrangementButton::Kind::Group, "group")),
      colour_(new ArrangementButton(browser, ArrangementButton::Kind::Colour, "colour")),
      logarithmic_(new QCheckBox(tr("Log y"))),
      controls_(makeRow(
          {search_, makeLabel(tr("Smooth"), "muted"), smoothing_, measures_, group_, colour_, logarithmic_})),
      grid_(new PlotGrid(viewport)), legend_(new LegendStrip(viewport)) {
    search_->setMinimumWidth(90);
    search_->setMaximumWidth(170);
    smoothing_->setObjectName("smoothing");
    smoothing_->setRange(0, 99);
    smoothing_->setFixedSize(72, 20);
    smoothing_->setAccessibleName(tr("Smoothing"));
    smoothing_->setValue(qRound(PlotStyle().smoothing * 100));
    logarithmic_->setObjectName("logarithmic");
    logarithmic_->setToolTip(tr("Values at or below zero are left out."));
    connect(search_, &QLineEdit::textChanged, grid_, &PlotGrid::setSearch);
    connect(smoothing_, &QSlider::valueChanged, this, &PlotsPage::restyle);
    connect(logarithmic_, &QCheckBox::toggled, this, &PlotsPage::restyle);
    connect(&browser, &RunBrowser::changed, this, &PlotsPage::restyle);
    connect(grid_, &PlotGrid::keysInViewChanged, this, &PlotsPage::scopeChanged);
    connect(measures_->menu(), &QMenu::aboutToShow, this, [this] {
        QMenu* menu = measures_->emptyMenu();
        for (const Measure measure : {Measure::Steps, Measure::Updates, Measure::Seconds, Measure::Clock}) {
            MenuButton::addChoice(menu, measureName(measure), measure == measure_,
                                  [this, measure] { setMeasure(measure); });
        }
    });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(grid_, 1);
    layout->addWidget(legend_);
    setFocusProxy(grid_);
    restyle();
}

PlotsPage::~PlotsPage() {
    grid_->disconnect(this);
}

PlotStyle PlotsPage::plotStyle() const {
    return {smoothing_->value() / 100.0, logarithmic_->isChecked(), browser_.study().statistic};
}

void PlotsPage::restyle() {
    smoothing_->setToolTip(
        plainTip(tr("Smoothing %1. The band behind the line always spans the lowest and highest values.")
                     .arg(plotStyle().smoothing)));
    grid_->setPlotStyle(plotStyle());
}

void PlotsPage::setMeasure(Measure measure) {
    measure_ = measure;
    measures_->setCaption(tr("X: %1").arg(measureName(measure)));
    viewport_.follow();
    Q_EMIT scopeChanged();
}

void PlotsPage::present(const WorkspaceView& view) {
    group_->present(view);
    colour_->present(view);
    grid_->setPlots(view.plots);
    QSet<QString> shown;
    for (const RunId& run : view.shown) {
        shown.insert(qs(run));
    }
    Legend legend = view.colouring->legend;
    for (Legend::Entry& entry : legend.entries) {
        entry.runs.removeIf([&](const QString& run) { return !shown.contains(run); });
    }
    std::erase_if(legend.entries, [](const Legend::Entry& entry) { return entry.runs.isEmpty(); });
    legend_->setLegend(legend);
}

void PlotsPage::searchMetrics() {
    search_->setFocus();
    search_->selectAll();
}

void PlotsPage::editFigure() {
    const PlotData* plot = grid_->current();
    if (plot == nullptr) {
        return;
    }
    Figure figure{*plot, legend_->legend(), plotStyle(), viewport_.measure(), viewport_.zoom()};
    figure.options = figure.options.with(figureOptions_.value(plot->key));
    figure.options["logy"] = std::exchange(figure.style.logarithmic, false) || figure.options.flag("logy");
    auto* dialog = new FigureDialog(window(), std::move(figure));
    connect(dialog, &FigureDialog::optionsChanged, this, [this, key = plot->key](const Settings& options) {
        figureOptions_[key] = options;
        grid_->setFigureOptions(figureOptions_);
    });
    connect(dialog, &FigureDialog::saveRequested, this, &PlotsPage::saveRequested);
    dialog->show();
}

void PlotsPage::load(const QSettings& settings, const QString& figuresKey) {
    smoothing_->setValue(settings.value("plots/smoothing", smoothing_->value()).toInt());
    logarithmic_->setChecked(settings.value("plots/logarithmic").toBool());
    const QStringList usual = {"episode/return", "loss",      "train/loss",  "eval/return",
                               "eval/accuracy",  "eval/loss", "optimizer/lr"};
    grid_->setFavourites(settings.value("plots/favourites", usual).toStringList());
    const QVariantMap figures = settings.value(figuresKey).toMap();
    for (const QString& key : figures.keys()) {
        try {
            figureOptions_[key] =
                figureSchema().resolve(settingsFromJson(figures[key].toString().toStdString()));
        } catch (const Error&) {
            continue; // Another version has written these options.
        }
    }
    grid_->setFigureOptions(figureOptions_);
    setMeasure(static_cast<Measure>(
        std::clamp(settings.value("plots/measure").toInt(), 0, static_cast<int>(Measure::Clock))));
}

void PlotsPage::save(QSettings& settings, const QString& figuresKey) const {
    settings.setValue("plots/smoothing", smoothing_->value());
    settings.setValue("plots/logarithmic", logarithmic_->isChecked());
    // An empty list would read back as a missing one.
    settings.setValue("plots/favourites",
                      grid_->favourites().isEmpty() ? QStringList{""} : grid_->favourites());
    settings.setValue("plots/measure", static_cast<int>(measure_));
    QVariantMap figures;
    for (const QString& key : figureOptions_.keys()) {
        figures[key] = qs(toJson(figureOptions_[key]));
    }
    settings.setValue(figuresKey, figures);
}

} // namespace espalier
