#pragma once

#include "widgets/plot/axis_scale.h"
#include "widgets/style/theme.h"

#include <map>

// Runs as points in a space of settings, with their scores.
namespace espalier {

/// An axis of numbers, or of named choices.
struct ValueAxis {
    QString title;
    AxisScale scale = {};
    QStringList names = {}; ///< If there are names, the axis's values are indices into them.

    [[nodiscard]] QString text(double value) const;

    /// Values to label, about `most` at the most.
    [[nodiscard]] std::vector<double> ticks(int most) const;

    bool operator==(const ValueAxis&) const = default;
};

/// The part of an axis that the user has picked. Choices are kept by name, because new ones may come.
struct Brush {
    double low = 0;
    double high = 0;
    QStringList names = {};

    [[nodiscard]] bool admits(const ValueAxis& axis, double value) const;

    bool operator==(const Brush&) const = default;
};

using Brushes = std::map<QString, Brush>; ///< By the axis's title.

struct StudyData {
    struct Line {
        QString run;
        QString name;
        std::vector<double> values; ///< One for each axis; NaN where the run has none.
        Tint colour = {};

        bool operator==(const Line&) const = default;
    };

    std::vector<ValueAxis> axes; ///< The score's axis is the last.
    std::vector<Line> lines;     ///< In the order in which the runs were made.

    /// For each line, whether all brushes admit it. A brush whose axis is gone admits all.
    [[nodiscard]] std::vector<bool> admitted(const Brushes& brushes) const;

    bool operator==(const StudyData&) const = default;
};

} // namespace espalier
