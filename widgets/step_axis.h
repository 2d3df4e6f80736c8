#pragma once

#include <vector>

namespace espalier {

/// The steps that the plots and the timeline show.
struct StepRange {
    double from = 0;
    double to = 1;

    [[nodiscard]] double span() const { return to - from; }

    /// Narrowed by `factor` around `anchor`, and kept inside `whole`.
    [[nodiscard]] StepRange zoomed(double anchor, double factor, const StepRange& whole) const;

    bool operator==(const StepRange&) const = default;
};

/// Maps steps to pixels.
struct StepAxis {
    // Shared by the plots and the timeline, so that their steps line up.
    static constexpr int leftMargin = 56;
    static constexpr int rightMargin = 24;

    StepRange range;
    double left = 0;
    double right = 1;

    static StepAxis across(const StepRange& range, int width) {
        return {range, leftMargin, static_cast<double>(width - rightMargin)};
    }

    [[nodiscard]] double x(double step) const {
        return left + (step - range.from) / range.span() * (right - left);
    }
    [[nodiscard]] double step(double x) const {
        return range.from + (x - left) / (right - left) * range.span();
    }

    /// Round steps, far enough apart for their labels.
    [[nodiscard]] std::vector<double> ticks() const;
};

/// The factor by which a turn of the wheel, in eighths of a degree, zooms.
double wheelZoom(int delta);

/// The least of 1, 2 and 5 times a power of ten that is at least `value`.
double roundUp(double value);

} // namespace espalier
