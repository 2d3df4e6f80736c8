#include "widgets/study/study_data.h"

#include "widgets/style/format.h"

namespace espalier {

QString ValueAxis::text(double value) const {
    return names.isEmpty() ? metricText(value) : names.value(qRound(value));
}

std::vector<double> ValueAxis::ticks(int most) const {
    std::vector<double> values = names.isEmpty() ? scale.ticks(most) : std::vector<double>();
    for (qsizetype i = 0; i < names.size(); i += (names.size() + most) / (most + 1)) {
        values.push_back(static_cast<double>(i));
    }
    return values;
}

bool Brush::admits(const ValueAxis& axis, double value) const {
    return names.isEmpty() ? axis.names.isEmpty() && value >= low && value <= high
                           : !std::isnan(value) && names.contains(axis.text(value));
}

std::vector<bool> StudyData::admitted(const Brushes& brushes) const {
    std::vector<bool> result(lines.size(), true);
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        const auto brush = brushes.find(axes[axis].title);
        for (std::size_t i = 0; i < lines.size() && brush != brushes.end(); ++i) {
            result[i] = result[i] && brush->second.admits(axes[axis], lines[i].values[axis]);
        }
    }
    return result;
}

} // namespace espalier
