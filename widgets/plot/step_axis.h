#pragma once

#include "widgets/plot/axis_scale.h"

#include <QString>

#include <array>
#include <vector>

namespace espalier {

/// What the horizontal axis counts.
enum class Measure : std::uint8_t { Steps, Updates, Seconds, Clock };

/// A moment of a run, in every measure.
struct Place {
    Place(double step = 0) : Place(step, step, step, step) {}
    Place(double step, double updates, double seconds, double clock)
        : values{step, updates, seconds, clock} {}

    [[nodiscard]] double step() const { return values[0]; }
    double operator[](Measure measure) const { return values[static_cast<std::size_t>(measure)]; }
    bool operator==(const Place&) const = default;

    std::array<double, 4> values;
};

/// The range that the plots and the timeline show, in the axis's measure.
struct StepRange {
    double from = 0;
    double to = 1;

    [[nodiscard]] double span() const { return to - from; }
    [[nodiscard]] bool contains(double value) const { return value >= from && value <= to; }

    /// Returns this range shifted, and if need be narrowed, to lie inside `whole`.
    [[nodiscard]] StepRange within(const StepRange& whole) const;

    bool operator==(const StepRange&) const = default;
};

/// Maps a measure to pixels.
struct StepAxis {
    // The plots and the timeline share these margins, so that their axes are aligned.
    static constexpr int leftMargin = 56;
    static constexpr int rightMargin = 24;

    StepRange range;
    double left = 0;
    double right = 1;
    Measure measure = Measure::Steps;
    bool log = false; ///< Only a figure's axis can be logarithmic.

    static StepAxis across(const StepRange& range, int width, Measure measure) {
        return {range, leftMargin, static_cast<double>(std::max(width - rightMargin, leftMargin + 1)),
                measure};
    }

    [[nodiscard]] AxisScale scale() const { return {range.from, range.to, log}; }
    [[nodiscard]] double x(double value) const { return left + scale().share(value) * (right - left); }
    [[nodiscard]] double x(const Place& place) const { return x(place[measure]); }
    [[nodiscard]] double value(double x) const { return scale().value((x - left) / (right - left)); }

    /// Round values, far enough apart for their labels.
    [[nodiscard]] std::vector<double> ticks() const;
    [[nodiscard]] QString tickText(double value) const;
    [[nodiscard]] QString exactText(double value) const;

private:
    [[nodiscard]] double gap() const;
};

QString measureName(Measure measure);

} // namespace espalier
