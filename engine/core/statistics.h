#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Statistics of a sample of runs. Each is defined as in NumPy and SciPy.
namespace espalier {

/// A centre together with an interval around it.
enum class Statistic : std::uint8_t {
    Confidence, ///< The mean, and its 95% confidence interval by Student's t.
    Deviation,  ///< The mean, and one sample standard deviation to each side.
    Error,      ///< The mean, and one standard error to each side.
    Median,     ///< The median, and the quartiles.
    Iqm,        ///< The interquartile mean, and its 95% percentile bootstrap interval.
};

/// Takes ci, std, sem, median or iqm, and refuses any other name.
Statistic statisticNamed(std::string_view name);
std::string_view statisticName(Statistic statistic);

/// Says in words what the centre and the interval are.
std::string statisticText(Statistic statistic);

struct Estimate {
    double centre = 0;
    double low = 0;
    double high = 0;
    double reach = 0; ///< Half of an interval that is symmetric, without the rounding of `high - centre`.
};

/// Keeps what it has worked out for each size of sample, so that estimating along a curve is quick. The same
/// values always give the same estimate.
class Estimator {
public:
    /// The bootstrap draws at most `resamples` times, and less often for a sample of hundreds.
    explicit Estimator(int resamples = 10'000) : resamples_(resamples) {}

    /// `sorted` is not empty, finite and ascending. A single value has an interval of no width.
    Estimate operator()(Statistic statistic, std::span<const double> sorted);

private:
    Estimate bootstrap(std::span<const double> sorted);

    int resamples_;
    std::map<std::size_t, double> studentQuantiles_; ///< By the size of the sample.
    std::size_t resampledSize_ = 0;

    /// For each resample, how often each of the sorted values is in its middle half.
    std::vector<std::uint8_t> middleCounts_;
};

/// A metric's value for people. It is short, but thousands stay whole: -1,237 and not -1.237k.
std::string metricNumber(double value, int digits = 4);

/// Interpolates linearly between the two nearest of the sorted values.
double quantile(std::span<const double> sorted, double share);

} // namespace espalier
