#include "engine/sweep/space.h"

#include "engine/core/error.h"
#include "engine/run/plan/fork_many.h"

#include <algorithm>
#include <ranges>

namespace espalier::sweep {
namespace {

/// Clamps `value` to the range. Unless the range is narrow, a real is rounded to the four digits of a label.
Value within(const Dimension& range, double value) {
    if (range.whole) {
        return static_cast<std::int64_t>(std::clamp(std::round(value), range.min, range.max));
    }
    const double scale = value != 0 ? std::pow(10.0, 3 - std::floor(std::log10(std::abs(value)))) : 1;
    const bool coarse = !std::isfinite(scale) || (range.max - range.min) * scale < 100;
    return std::clamp(coarse ? value : parseReal(shortNumber(value, 4)).value_or(value), range.min,
                      range.max);
}

} // namespace

Dimension Dimension::parse(const std::string& key, std::string_view text) {
    Dimension dimension{key};
    const std::size_t dots = text.find("..");
    if (dots == std::string_view::npos) {
        std::ranges::move(run::splitValues(text), std::back_inserter(dimension.choices));
        return dimension;
    }
    std::string_view rest = trimmed(text.substr(dots + 2));
    dimension.log = rest.ends_with("log");
    rest.remove_suffix(dimension.log ? 3 : 0);
    const std::optional<double> min = parseReal(trimmed(text.substr(0, dots)));
    const std::optional<double> max = parseReal(trimmed(rest));
    if (!min || !max) {
        throwInvalidField(key, "The range of %1 must be like 0..1 or 1e-5..1e-2 log, not '%2'.", key, text);
    }
    dimension.min = *min;
    dimension.max = *max;
    return dimension;
}

void Dimension::fitTo(const Setting& setting) {
    if (!choices.empty()) {
        std::ranges::transform(choices, choices.begin(),
                               [&](const Value& choice) { return setting.accept(choice); });
        return;
    }
    if (!(min < max)) {
        throwInvalidField(key,
                          min > max ? "The range of %1 is inverted: min is %2, and max %3."
                                    : "%1 has no values to try: it needs choices, or a min below its max.",
                          key, min, max);
    }
    if (log && min <= 0) {
        throwInvalidField(key, "The range of %1 is logarithmic, so its min must be above 0.", key);
    }
    whole = setting.accepts == Accepts::OwnType && std::holds_alternative<std::int64_t>(setting.fallback);
    std::ignore = setting.accept(min);
    std::ignore = setting.accept(max);
}

Value Dimension::sample(double draw) const {
    if (!choices.empty()) {
        return choices[static_cast<std::size_t>(draw * static_cast<double>(choices.size()))];
    }
    // The ends of a range of whole numbers are as likely as the rest.
    const double slack = whole ? 0.5 : 0;
    return within(*this, log ? std::exp(std::lerp(std::log(min - slack), std::log(max + slack), draw))
                             : std::lerp(min - slack, max + slack, draw));
}

std::size_t Dimension::place(const Value& value) const {
    return std::ranges::find_if(choices, [&](const Value& choice) { return sameValue(choice, value); }) -
           choices.begin();
}

double Dimension::share(const Value& value) const {
    if (!choices.empty()) {
        return (static_cast<double>(place(value)) + 0.5) / static_cast<double>(choices.size());
    }
    const double slack = whole ? 0.5 : 0;
    const auto scaled = [&](double number) { return log ? std::log(number) : number; };
    return (scaled(numberIn(value).value_or(min)) - scaled(min - slack)) /
           (scaled(max + slack) - scaled(min - slack));
}

Value Dimension::nudged(const Value& value, bool up) const {
    if (!choices.empty()) {
        const auto now = static_cast<std::int64_t>(place(value));
        return choices[std::clamp<std::int64_t>(now + (up ? 1 : -1), 0, std::ssize(choices) - 1)];
    }
    const double now = numberIn(value).value_or(min);
    const double step = std::max(std::abs(now) / 5, whole ? 1 : now == 0 ? (max - min) / 100 : 0);
    return within(*this, up ? now + step : now - step);
}

Settings gridPoint(const Space& space, std::int64_t number) {
    Settings point;
    for (const Dimension& dimension : std::views::reverse(space)) {
        point[dimension.key] = dimension.choices[number % std::ssize(dimension.choices)];
        number /= std::ssize(dimension.choices);
    }
    return point;
}

Settings randomPoint(const Space& space, const RandomStream& random, std::int64_t counter) {
    Settings point;
    for (const Dimension& dimension : space) {
        const double draw = random.uniform(counter, std::ssize(point));
        point[dimension.key] = dimension.sample(draw);
    }
    return point;
}

Settings mutated(const Space& space, const Settings& point, const RandomStream& random,
                 std::int64_t counter) {
    Settings next;
    for (const Dimension& dimension : space) {
        const double draw = random.uniform(counter, 2 * std::ssize(next));
        const bool anew = random.uniform(counter, 2 * std::ssize(next) + 1) < 0.25;
        next[dimension.key] =
            anew ? dimension.sample(draw) : dimension.nudged(point.value(dimension.key), draw < 0.5);
    }
    return next;
}

} // namespace espalier::sweep
