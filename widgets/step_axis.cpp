#include "widgets/step_axis.h"

#include <algorithm>
#include <cmath>

namespace espalier {

StepRange StepRange::zoomed(double anchor, double factor, const StepRange& whole) const {
    const double width = std::min(std::max(span() / factor, 10.0), whole.span());
    const double start =
        std::max(whole.from, std::min(anchor - (anchor - from) / span() * width, whole.to - width));
    return {start, start + width};
}

std::vector<double> StepAxis::ticks() const {
    constexpr double leastPixels = 80;
    const double gap =
        std::max(1.0, roundUp(range.span() * leastPixels / std::max(right - left, leastPixels)));
    std::vector<double> steps;
    for (auto i = std::llround(std::ceil(range.from / gap)); static_cast<double>(i) * gap <= range.to; ++i) {
        steps.push_back(static_cast<double>(i) * gap);
    }
    return steps;
}

double wheelZoom(int delta) {
    return std::pow(1.3, delta / 120.0);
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
