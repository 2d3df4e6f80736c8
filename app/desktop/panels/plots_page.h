#pragma once

#include "app/desktop/runs/study_menus.h"
#include "widgets/plot/figure.h"

class QCheckBox;
class QSettings;
class QSlider;

namespace espalier {

class PlotGrid;
class PlotViewport;

/// The Plots tab: the plots above their legend, and the controls that apply to them all.
class PlotsPage : public QWidget {
    Q_OBJECT

public:
    PlotsPage(RunBrowser& browser, PlotViewport& viewport);
    ~PlotsPage() override;

    void present(const WorkspaceView& view);
    void searchMetrics();

    /// Opens the form for the current plot's figure.
    void editFigure();

    /// The figures' options belong to one workspace, and are kept under `figuresKey`.
    void load(const QSettings& settings, const QString& figuresKey);
    void save(QSettings& settings, const QString& figuresKey) const;

    /// The owner places the controls.
    [[nodiscard]] QWidget* controls() const { return controls_; }
    [[nodiscard]] PlotGrid* grid() const { return grid_; }
    [[nodiscard]] Measure measure() const { return measure_; }

Q_SIGNALS:
    void scopeChanged();
    void saveRequested(const Figure& figure);

private:
    [[nodiscard]] PlotStyle plotStyle() const;
    void restyle();
    void setMeasure(Measure measure);

    RunBrowser& browser_;
    PlotViewport& viewport_;
    Measure measure_ = Measure::Steps;
    QHash<QString, Settings> figureOptions_; ///< By metric.
    QLineEdit* search_;
    QSlider* smoothing_;
    MenuButton* measures_;
    ArrangementButton* group_;
    ArrangementButton* colour_;
    QCheckBox* logarithmic_;
    QWidget* controls_;
    PlotGrid* grid_;
    LegendStrip* legend_;
};

} // namespace espalier
