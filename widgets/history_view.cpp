#include "widgets/history_view.h"

#include "widgets/controls.h"
#include "widgets/plot_grid.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QSlider>

namespace espalier {
namespace {

/// A card with a title row, to which the caller adds, above `body`.
std::pair<QWidget*, QHBoxLayout*> titledCard(const QString& title, QWidget* body) {
    QFrame* card = makeCard();
    auto* header = new QHBoxLayout;
    header->setContentsMargins(14, 8, 14, 2);
    header->setSpacing(10);
    header->addWidget(makeLabel(title, "title"));
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(1, 1, 1, 4);
    layout->setSpacing(0);
    layout->addLayout(header);
    layout->addWidget(body, 1);
    return {card, header};
}

} // namespace

HistoryView::HistoryView()
    : QSplitter(Qt::Vertical), grid_(new PlotGrid), timeline_(new Timeline),
      showAll_(makeButton(tr("Show all steps"), "showAll", "flat")) {
    addWidget(plotsCard());
    addWidget(timelineCard());
    setHandleWidth(10);
    setChildrenCollapsible(false);
    setSizes({2000, 1000});

    const auto moveCursor = [this](std::optional<double> step) {
        grid_->setCursorStep(step);
        timeline_->setCursorStep(step);
    };
    const auto zoom = [this](double anchor, double factor) {
        const StepRange range = options_.range.zoomed(anchor, factor, whole_);
        zoom_ = range.span() < whole_.span() ? std::optional(range) : std::nullopt;
        refresh();
    };
    connect(grid_, &PlotGrid::cursorMoved, this, moveCursor);
    connect(timeline_, &Timeline::cursorMoved, this, moveCursor);
    connect(grid_, &PlotGrid::zoomRequested, this, zoom);
    connect(timeline_, &Timeline::zoomRequested, this, zoom);
    connect(showAll_, &QPushButton::clicked, this, [this] {
        zoom_.reset();
        refresh();
    });
}

QWidget* HistoryView::plotsCard() {
    auto* smoothing = new QSlider(Qt::Horizontal);
    smoothing->setRange(0, 99);
    smoothing->setValue(qRound(options_.smoothing * 100));
    smoothing->setFixedSize(100, 20);
    smoothing->setAccessibleName(tr("Smoothing"));
    smoothing->setToolTip(
        tr("Smooths the line. The band behind it always spans the lowest and highest values."));
    connect(smoothing, &QSlider::valueChanged, this, [this](int percent) {
        options_.smoothing = percent / 100.0;
        refresh();
    });
    auto* logarithmic = new QCheckBox(tr("Log y"));
    logarithmic->setToolTip(tr("Values at or below zero are left out."));
    connect(logarithmic, &QCheckBox::toggled, this, [this](bool on) {
        options_.logarithmic = on;
        refresh();
    });

    const auto [card, header] = titledCard(tr("Plots"), grid_);
    header->addStretch();
    header->addWidget(showAll_);
    header->addWidget(makeLabel(tr("Smoothing"), "muted"));
    header->addWidget(smoothing);
    header->addSpacing(8);
    header->addWidget(logarithmic);
    return card;
}

QWidget* HistoryView::timelineCard() {
    const auto [card, header] = titledCard(tr("Timeline"), timeline_);
    auto* legend = new MarkLegend;
    legend->setMinimumHeight(20);
    header->addWidget(legend, 1);
    return card;
}

void HistoryView::setHistory(std::vector<PlotData> plots, std::vector<Lane> lanes, const StepRange& whole) {
    plots_ = std::move(plots);
    lanes_ = std::move(lanes);
    whole_ = whole;
    if (zoom_ && zoom_->from >= whole.to) {
        zoom_.reset();
    }
    refresh();
}

void HistoryView::refresh() {
    options_.range = zoom_.value_or(whole_);
    showAll_->setVisible(zoom_.has_value());
    grid_->setPlots(plots_, options_);
    timeline_->setLanes(lanes_, options_.range);
}

} // namespace espalier
