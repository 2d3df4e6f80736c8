#pragma once

#include <QWidget>

#include <array>
#include <cmath>

namespace espalier {

/// How some values are distributed at one step, and how that changes over the steps.
struct Distribution {
    /// The extremes, and between them the median and one and two standard deviations of a normal
    /// distribution.
    static constexpr std::array shares = {0.0, 0.0228, 0.1587, 0.5, 0.8413, 0.9772, 1.0};

    struct Spread {
        double step = 0;
        std::array<double, shares.size()> quantiles = {};
    };

    /// The values that an axis spans. Distributions that stand side by side share one.
    struct Range {
        double least = HUGE_VAL;
        double most = -HUGE_VAL;

        void include(const Distribution& distribution);
    };

    std::vector<Spread> course; ///< In order of step.
    double step = 0;
    std::vector<double> edges; ///< Those of the bins at `step`.
    std::vector<double> counts;
};

/// Draws a distribution's quantiles over the steps as bands, and beside them the bins of one step.
class DistributionView : public QWidget {
    Q_OBJECT

public:
    void setDistribution(Distribution distribution, Distribution::Range range, const QColor& colour);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] double heightOf(double value, const QRectF& area) const;
    void paintBands(QPainter& painter, const QRectF& area) const;
    void paintBins(QPainter& painter, const QRectF& area) const;

    Distribution distribution_;
    QColor colour_;
    double least_ = 0;
    double most_ = 1;
};

} // namespace espalier
