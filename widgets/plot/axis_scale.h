#pragma once

#include <QLineF>

#include <algorithm>
#include <cmath>
#include <vector>

namespace espalier {

/// Maps values to a share of an axis's length.
struct AxisScale {
    double low = 0;
    double high = 0;
    bool log = false;

    /// On a scale of no extent, every value is in the middle.
    [[nodiscard]] double share(double value) const {
        return !(low < high) ? 0.5
               : log ? (std::log(std::max(value, 1e-300)) - std::log(low)) / (std::log(high) - std::log(low))
                     : (value - low) / (high - low);
    }

    [[nodiscard]] double value(double share) const {
        return log ? std::exp(std::log(low) + share * (std::log(high) - std::log(low)))
                   : low + share * (high - low);
    }

    /// Round values, about `most` at the most.
    [[nodiscard]] std::vector<double> ticks(int most) const;

    bool operator==(const AxisScale&) const = default;
};

/// The distance from a point to the nearest point of a line between two ends.
double distanceTo(const QLineF& line, QPointF point);

/// The least of 1, 2 and 5 times a power of ten that is at least `value`.
double roundUp(double value);

/// Returns round values that stand about evenly apart on a logarithmic axis. Returns none if the range is so
/// short that a linear axis's ticks will do.
std::vector<double> logarithmicTicks(double low, double high);

} // namespace espalier
