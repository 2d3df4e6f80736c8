#include "widgets/plot/axis_scale.h"

namespace espalier {

std::vector<double> AxisScale::ticks(int most) const {
    std::vector<double> values = log ? logarithmicTicks(low, high) : std::vector<double>();
    if (!values.empty()) {
        return values;
    }
    if (!(low < high) || !std::isfinite(high - low)) {
        return {low};
    }
    const double gap = roundUp((high - low) / (most + 1));
    const double first = std::ceil(low / gap - 1e-9);
    for (int i = 0; i <= most + 1 && (first + i) * gap <= high + gap * 1e-9; ++i) {
        values.push_back((first + i) * gap);
    }
    return values;
}

double distanceTo(const QLineF& line, QPointF point) {
    const QPointF along = line.p2() - line.p1();
    const double share =
        QPointF::dotProduct(point - line.p1(), along) / std::max(QPointF::dotProduct(along, along), 1e-9);
    return QLineF(line.pointAt(std::clamp(share, 0.0, 1.0)), point).length();
}

std::vector<double> logarithmicTicks(double low, double high) {
    const double decades = std::log10(high) - std::log10(low);
    std::vector<double> ticks;
    if (!std::isfinite(decades) || decades < 0.7) {
        return ticks;
    }
    using Digits = std::vector<double>;
    const Digits digits = decades < 1.6 ? Digits{1, 2, 5} : decades < 2.6 ? Digits{1, 3} : Digits{1};
    const auto stride = static_cast<int>(std::ceil(decades / 5));
    for (auto power = static_cast<int>(std::floor(std::log10(low) / stride)) * stride;
         power <= std::log10(high) + 1; power += stride) {
        for (const double digit : digits) {
            if (const double value = digit * std::pow(10, power);
                value >= low * (1 - 1e-9) && value <= high * (1 + 1e-9)) {
                ticks.push_back(value);
            }
        }
    }
    return ticks;
}

double roundUp(double value) {
    const double power = std::pow(10, std::floor(std::log10(value)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= value) {
            return factor * power;
        }
    }
    return 10 * power;
}

} // namespace espalier
