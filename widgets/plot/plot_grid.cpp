#include "widgets/plot/plot_grid.h"

#include "widgets/plot/figure.h"
#include "widgets/plot/plot_viewport.h"
#include "widgets/timeline/timeline_marks.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace espalier {
namespace {

constexpr int headingHeight = 30;
constexpr int lowestForTwoRows = 340;

} // namespace

PlotGrid::PlotGrid(PlotViewport& plotViewport) : viewport_(plotViewport), readout_(new Readout(viewport())) {
    setObjectName("plots");
    setAccessibleName(tr("Plots"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(24);
    viewport()->setAutoFillBackground(false);
    viewport_.attach(this);
    connect(&viewport_, &PlotViewport::cursorChanged, this, &PlotGrid::showReadout);
}

void PlotGrid::setPlots(std::vector<PlotData> plots) {
    const bool sameKeys = std::ranges::equal(plots, plots_, {}, &PlotData::key, &PlotData::key);
    plots_ = std::move(plots);
    sameKeys ? place() : arrange();
}

void PlotGrid::setPlotStyle(const PlotStyle& style) {
    style_ = style;
    place();
}

void PlotGrid::setFigureOptions(const QHash<QString, Settings>& options) {
    figureOptions_ = options;
    place();
}

void PlotGrid::showOnly(const QString& key) {
    only_ = key;
    arrange();
}

void PlotGrid::setSearch(const QString& words) {
    search_ = words.trimmed();
    verticalScrollBar()->setValue(0);
    arrange();
}

void PlotGrid::setFavourites(const QStringList& keys) {
    favourites_ = keys;
    arrange();
}

void PlotGrid::toggleFavourite(const QString& key) {
    if (favourites_.removeAll(key) == 0) {
        favourites_ << key;
    }
    arrange();
}

const PlotData* PlotGrid::current() const {
    const PlotData* found = nullptr;
    for (const Cell& cell : cells_) {
        if (cell.plot >= 0 && inView_.contains(cell.name) && (found == nullptr || cell.name == current_)) {
            found = &plots_[cell.plot];
        }
    }
    return found;
}

void PlotGrid::addRows(std::span<const int> plots, int columns, int height) {
    const int top = cells_.empty() ? 0 : cells_.back().rect.bottom() + 1;
    const int count = static_cast<int>(plots.size());
    for (int i = 0; i < count; ++i) {
        // A last row that is not full takes the whole width.
        const int width = viewport()->width() / std::min(columns, count - i / columns * columns);
        cells_.push_back({{i % columns * width, top + i / columns * height, width, height},
                          plots_[plots[i]].key,
                          plots[i]});
    }
}

void PlotGrid::arrange() {
    const QStringList words = search_.split(' ', Qt::SkipEmptyParts);
    std::vector<int> liked;
    QStringList prefixes;
    QHash<QString, std::vector<int>> sections;
    for (int i = 0; i < std::ssize(plots_); ++i) {
        const QString& key = plots_[i].key;
        if (!only_.isEmpty()) {
            liked.insert(liked.end(), key == only_ ? 1 : 0, i);
            continue;
        }
        if (!std::ranges::all_of(
                words, [&](const QString& word) { return key.contains(word, Qt::CaseInsensitive); })) {
            continue;
        }
        const QString prefix = key.left(std::max<qsizetype>(0, key.indexOf('/')));
        if (!favourites_.contains(key) && !sections.contains(prefix)) {
            prefixes << prefix;
        }
        (favourites_.contains(key) ? liked : sections[prefix]).push_back(i);
    }
    std::ranges::sort(liked, {}, [&](int i) { return favourites_.indexOf(plots_[i].key); });
    // Metrics without a prefix need no heading, and come first. Those of the machine come last.
    std::ranges::stable_sort(prefixes, {}, [](const QString& prefix) {
        return prefix.isEmpty() ? 0 : prefix == "system" ? 2 : 1;
    });

    const int room = viewport()->height();
    const int columns = std::clamp(viewport()->width() / 440, viewport()->width() > 520 ? 2 : 1, 4);
    const bool alone = liked.size() + static_cast<std::size_t>(prefixes.size()) == 1 &&
                       (prefixes.isEmpty() || sections[prefixes[0]].size() == 1);
    const int height = std::max(150, alone ? room - (liked.empty() ? headingHeight : 0) : room * 43 / 100);
    cells_.clear();
    if (!liked.empty() && room < lowestForTwoRows) {
        addRows(liked, std::min(columns + 1, 3), std::max(height, room));
    } else if (!liked.empty()) {
        addRows(std::span(liked).first(1), 1, std::max(height, room * 57 / 100));
        addRows(std::span(liked).subspan(1), columns, height);
    }
    for (const QString& prefix : prefixes) {
        const std::vector<int>& plots = sections[prefix];
        if (!prefix.isEmpty()) {
            const int top = cells_.empty() ? 0 : cells_.back().rect.bottom() + 1;
            cells_.push_back(
                {{0, top, viewport()->width(), headingHeight}, prefix, -1, static_cast<int>(plots.size())});
        }
        if (!folded_.contains(prefix) || !words.isEmpty()) {
            addRows(plots, columns, height);
        }
    }
    verticalScrollBar()->setPageStep(room);
    verticalScrollBar()->setRange(0,
                                  cells_.empty() ? 0 : std::max(0, cells_.back().rect.bottom() + 1 - room));
    verticalScrollBar()->setEnabled(verticalScrollBar()->maximum() > 0);
    place();
    viewport()->update();
}

MetricPlot* PlotGrid::takePlot() {
    if (!spare_.empty()) {
        MetricPlot* plot = spare_.back();
        spare_.pop_back();
        return plot;
    }
    auto* plot = new MetricPlot(viewport_, viewport());
    const auto pick = [this, plot] {
        current_ = plot->data().key;
        currentIsHeading_ = false;
        if (std::exchange(byKeys_, false)) {
            place();
        }
        showReadout();
    };
    connect(plot, &MetricPlot::hovered, this, pick);
    connect(plot, &MetricPlot::favouriteToggled, this,
            [this, plot] { toggleFavourite(QString(plot->data().key)); });
    connect(plot, &MetricPlot::fillToggled, this, &PlotGrid::fillToggled);
    connect(plot, &MetricPlot::menuRequested, this, [this, pick](const QPoint& position) {
        pick();
        Q_EMIT menuRequested(position);
    });
    return plot;
}

void PlotGrid::place() {
    const int scrolled = verticalScrollBar()->value();
    const auto seen = [&](const Cell& cell) {
        return cell.plot >= 0 && cell.rect.translated(0, -scrolled).intersects(viewport()->rect());
    };
    const QStringList before = keysInView();
    for (const QString& key : before) {
        if (std::ranges::none_of(cells_, [&](const Cell& cell) { return seen(cell) && cell.name == key; })) {
            MetricPlot* plot = spare_.emplace_back(inView_.take(key));
            plot->hide();
            plot->setData({}, style_);
        }
    }
    for (const Cell& cell : cells_) {
        if (seen(cell)) {
            MetricPlot*& plot = inView_[cell.name];
            plot = plot != nullptr ? plot : takePlot();
            plot->setGeometry(cell.rect.translated(0, -scrolled));
            plot->setData(plots_[cell.plot], styled(style_, figureOptions_.value(cell.name)));
            plot->setMarks(favourites_.contains(cell.name),
                           byKeys_ && !currentIsHeading_ && cell.name == current_);
            plot->show();
        }
    }
    showReadout();
    if (keysInView() != before) {
        Q_EMIT keysInViewChanged();
    }
}

void PlotGrid::showReadout() {
    const MetricPlot* plot = currentIsHeading_ ? nullptr : inView_.value(current_);
    const std::optional<double> cursor = viewport_.cursor();
    if (plot == nullptr || !cursor || !(byKeys_ || plot->underMouse())) {
        readout_->hide();
        return;
    }
    const StepAxis axis = viewport_.axis(plot->width());
    // The readout goes to the half of the plot where the curves are not.
    const std::vector<Reading> readings = plot->readings();
    const bool high = plot->areHigh(readings);
    readout_->present(
        axis.measure < Measure::Seconds ? measureName(axis.measure) + ": " + axis.exactText(*cursor)
                                        : axis.exactText(*cursor),
        readings,
        plot->pos() + QPoint(qRound(axis.x(*cursor)), high ? plot->height() - Chart::margins.bottom() - 4
                                                           : MetricPlot::titleHeight + 12),
        high);
    if (byKeys_) {
        setAccessibleDescription(current_ + ": " + readout_->accessibleName());
    }
}

void PlotGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    if (cells_.empty()) {
        painter.setPen(theme().muted);
        painter.drawText(viewport()->rect(), Qt::AlignCenter,
                         plots_.empty() ? tr("No metrics yet") : tr("No metric matches"));
    }
    for (const Cell& cell : cells_) {
        const QRect rect = cell.rect.translated(0, -verticalScrollBar()->value());
        if (cell.plot < 0 && rect.intersects(viewport()->rect())) {
            const QColor colour =
                byKeys_ && currentIsHeading_ && cell.name == current_ ? theme().accent : theme().muted;
            const QString text = cell.name + "  ·  " + QString::number(cell.count);
            paintChevron(painter, QPointF(18, rect.center().y() + 1),
                         folded_.contains(cell.name) && search_.isEmpty(), colour);
            painter.setFont(bolder(smaller(font())));
            painter.setPen(colour);
            painter.drawText(rect.adjusted(30, 0, 0, 0), Qt::AlignVCenter, text);
            painter.fillRect(
                QRect(QPoint(42 + painter.fontMetrics().horizontalAdvance(text), rect.center().y()),
                      QPoint(rect.right() - 14, rect.center().y())),
                theme().grid);
        }
    }
}

void PlotGrid::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void PlotGrid::scrollContentsBy(int /*dx*/, int /*dy*/) {
    place();
    viewport()->update();
}

void PlotGrid::activate(const Cell& cell) {
    const QString name = cell.name;
    if (cell.plot >= 0) {
        toggleFavourite(name);
        return;
    }
    if (!folded_.remove(name)) {
        folded_.insert(name);
    }
    arrange();
}

void PlotGrid::mousePressEvent(QMouseEvent* event) {
    const QPoint point = event->pos() + QPoint(0, verticalScrollBar()->value());
    const auto found = std::ranges::find_if(
        cells_, [&](const Cell& cell) { return cell.plot < 0 && cell.rect.contains(point); });
    if (found != cells_.end()) {
        activate(*found);
    }
}

void PlotGrid::moveCurrent(int direction) {
    if (cells_.empty()) {
        return;
    }
    const auto found = std::ranges::find_if(cells_, [&](const Cell& cell) {
        return cell.name == current_ && (cell.plot < 0) == currentIsHeading_;
    });
    const Cell cell = found == cells_.end()
                          ? cells_.front()
                          : cells_[std::clamp<std::ptrdiff_t>(found - cells_.begin() + direction, 0,
                                                              std::ssize(cells_) - 1)];
    current_ = cell.name;
    currentIsHeading_ = cell.plot < 0;
    byKeys_ = true;
    setAccessibleDescription(current_);
    QScrollBar* bar = verticalScrollBar();
    bar->setValue(
        std::min(cell.rect.top(), std::max(bar->value(), cell.rect.bottom() + 1 - bar->pageStep())));
    scrollContentsBy(0, 0);
}

void PlotGrid::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        moveCurrent(key == Qt::Key_Up ? -1 : 1);
    } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
        moveCurrent(0);
        moveCurrent(currentIsHeading_ ? 1 : 0);
        const StepRange range = viewport_.range();
        const double next = viewport_.cursor().value_or(range.from + range.span() / 2) +
                            range.span() / (key == Qt::Key_Left ? -50 : 50);
        viewport_.reveal(next);
        viewport_.setCursor(std::clamp(next, viewport_.range().from, viewport_.range().to));
    } else if (key == Qt::Key_Return || (key == Qt::Key_Escape && !only_.isEmpty())) {
        Q_EMIT fillToggled();
    } else if (key == Qt::Key_Space) {
        moveCurrent(0);
        const auto found = std::ranges::find_if(cells_, [&](const Cell& cell) {
            return cell.name == current_ && (cell.plot < 0) == currentIsHeading_;
        });
        if (found != cells_.end()) {
            activate(*found);
            moveCurrent(0);
        }
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void PlotGrid::contextMenuEvent(QContextMenuEvent* event) {
    Q_EMIT menuRequested(event->globalPos());
}

void PlotGrid::focusInEvent(QFocusEvent* event) {
    if (event->reason() != Qt::MouseFocusReason && event->reason() != Qt::ActiveWindowFocusReason &&
        event->reason() != Qt::PopupFocusReason) {
        moveCurrent(0);
    }
}

void PlotGrid::focusOutEvent(QFocusEvent* /*event*/) {
    byKeys_ = false;
    scrollContentsBy(0, 0);
}

} // namespace espalier
