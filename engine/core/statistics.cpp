#include "engine/core/statistics.h"

#include "engine/core/error.h"
#include "engine/core/numbers.h"
#include "engine/core/random.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace espalier {
namespace {

constexpr std::array<std::string_view, 5> names = {"ci", "std", "sem", "median", "iqm"};

/// A running mean, which is exact for equal values.
double meanOf(std::span<const double> values) {
    double mean = 0;
    for (double count = 1; const double value : values) {
        mean += value / count - mean / count;
        ++count;
    }
    return mean;
}

double deviationOf(std::span<const double> values, double mean) {
    double root = 0;
    for (const double value : values) {
        root = std::hypot(root, value - mean);
    }
    return values.size() > 1 ? root / std::sqrt(static_cast<double>(values.size() - 1)) : 0;
}

} // namespace

Statistic statisticNamed(std::string_view name) {
    const auto* found = std::ranges::find(names, name);
    if (found == names.end()) {
        throwInvalid("There is no statistic '%1'. Choose from %2.", name,
                     joined({names.begin(), names.end()}));
    }
    return static_cast<Statistic>(found - names.begin());
}

std::string_view statisticName(Statistic statistic) {
    return names.at(static_cast<std::size_t>(statistic));
}

std::string statisticText(Statistic statistic) {
    switch (statistic) {
    case Statistic::Confidence:
        return translated("mean ± 95% confidence interval");
    case Statistic::Deviation:
        return translated("mean ± standard deviation");
    case Statistic::Error:
        return translated("mean ± standard error");
    case Statistic::Median:
        return translated("median and quartiles");
    case Statistic::Iqm:
        break;
    }
    return translated("interquartile mean and 95% bootstrap interval");
}

std::string metricNumber(double value, int digits) {
    const double size = std::abs(value);
    return size >= 999.95 && size < 1e5 && (digits <= 4 || size == std::round(size))
               ? groupedNumber(std::llround(value))
               : shortNumber(value, digits);
}

double quantile(std::span<const double> sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                     place - std::floor(place));
}

Estimate Estimator::operator()(Statistic statistic, std::span<const double> sorted) {
    if (statistic == Statistic::Median) {
        return {quantile(sorted, 0.5), quantile(sorted, 0.25), quantile(sorted, 0.75)};
    }
    if (statistic == Statistic::Iqm) {
        return bootstrap(sorted);
    }
    const auto count = static_cast<double>(sorted.size());
    const double mean = meanOf(sorted);
    double reach = deviationOf(sorted, mean) / (statistic == Statistic::Deviation ? 1 : std::sqrt(count));
    if (statistic == Statistic::Confidence && sorted.size() > 1) {
        double& factor = studentQuantiles_[sorted.size()];
        factor = factor > 0 ? factor : boost::math::quantile(boost::math::students_t(count - 1), 0.975);
        reach *= factor;
    }
    return {mean, mean - reach, mean + reach, reach};
}

Estimate Estimator::bootstrap(std::span<const double> sorted) {
    const std::size_t size = sorted.size();
    const std::size_t cut = size / 4;
    if (std::exchange(resampledSize_, size) != size) {
        const auto most = static_cast<std::size_t>(resamples_);
        const std::size_t resamples = std::clamp(100 * most / size, most / 10, most);
        const RandomStream random(0, "bootstrap");
        middleCounts_.assign(resamples * size, 0);
        for (std::size_t resample = 0; resample < resamples; ++resample) {
            const std::span counts = std::span(middleCounts_).subspan(resample * size, size);
            for (std::int64_t draw = 0; draw < std::ssize(counts); ++draw) {
                ++counts[static_cast<std::size_t>(random.uniform(static_cast<std::int64_t>(resample), draw) *
                                                  static_cast<double>(size))];
            }
            for (std::size_t rank = 0; std::uint8_t& count : counts) {
                const std::size_t first = std::clamp(rank, cut, size - cut);
                rank += count;
                count = static_cast<std::uint8_t>(std::clamp(rank, cut, size - cut) - first);
            }
        }
    }
    const double centre = meanOf(sorted.subspan(cut, size - 2 * cut));
    std::vector<double> means(middleCounts_.size() / size);
    for (auto count = middleCounts_.begin(); double& mean : means) {
        for (const double value : sorted) {
            mean += *count++ * (value - centre);
        }
        mean = centre + mean / static_cast<double>(size - 2 * cut);
    }
    std::ranges::sort(means);
    return {centre, quantile(means, 0.025), quantile(means, 0.975)};
}

} // namespace espalier
