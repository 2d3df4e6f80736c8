#pragma once

#include "engine/core/settings.h"
#include "widgets/plot/metric_plot.h"

#include <QAbstractScrollArea>
#include <QSet>

namespace espalier {

/// A plot for each metric: the favourites, then the rest under their prefixes. Only those in view exist as
/// widgets, so a run may have thousands of metrics.
class PlotGrid : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit PlotGrid(PlotViewport& plotViewport);

    void setPlots(std::vector<PlotData> plots);
    void setPlotStyle(const PlotStyle& style);

    /// Takes each metric's values of figureSchema(). Of those, a plot on screen follows the vertical axis.
    void setFigureOptions(const QHash<QString, Settings>& options);

    /// Shows only the plot of this metric, or all plots again if `key` is empty.
    void showOnly(const QString& key);

    void setSearch(const QString& words);
    void setFavourites(const QStringList& keys);
    void toggleFavourite(const QString& key);

    [[nodiscard]] const std::vector<PlotData>& plots() const { return plots_; }
    [[nodiscard]] const QStringList& favourites() const { return favourites_; }

    /// Returns the metrics whose plots are in view, and whose curves are therefore needed.
    [[nodiscard]] QStringList keysInView() const { return inView_.keys(); }

    /// Returns the plot in view that was last picked, else the first in view, else null.
    [[nodiscard]] const PlotData* current() const;

Q_SIGNALS:
    void keysInViewChanged();
    void fillToggled();
    void menuRequested(const QPoint& globalPosition);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    /// A plot, or a prefix's heading.
    struct Cell {
        QRect rect;
        QString name;
        int plot = -1;
        int count = 0;
    };

    void arrange();
    void addRows(std::span<const int> plots, int columns, int height);
    void place();
    MetricPlot* takePlot();
    void activate(const Cell& cell);
    void moveCurrent(int direction);
    void showReadout();

    PlotViewport& viewport_;
    Readout* readout_;
    std::vector<PlotData> plots_;
    PlotStyle style_;
    QHash<QString, Settings> figureOptions_;
    QString only_;
    QString search_;
    QStringList favourites_;
    QSet<QString> folded_;
    std::vector<Cell> cells_;
    QMap<QString, MetricPlot*> inView_;
    std::vector<MetricPlot*> spare_;
    QString current_;
    bool currentIsHeading_ = false;
    bool byKeys_ = false;
};

} // namespace espalier
