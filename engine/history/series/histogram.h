#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace espalier::history {

/// The distribution of some values, as an artifact holds it. docs/format.md describes its bytes.
struct Histogram {
    static constexpr std::string_view mediaType = "application/x-histogram";

    double sum = 0;
    double sumOfSquares = 0;
    std::vector<double> edges;  ///< In ascending order. There is one more than there are counts, or none.
    std::vector<double> counts; ///< Empty if there were no finite values.

    /// Sorts the finite values into bins of equal width.
    static Histogram of(std::span<const float> values);

    [[nodiscard]] std::string encode() const;

    /// Bytes that are no histogram give an empty one.
    static Histogram decode(std::string_view bytes);

    [[nodiscard]] double count() const;

    /// The value below which this share of all lies, if each bin is filled evenly. There must be counts.
    [[nodiscard]] double quantile(double share) const;
};

} // namespace espalier::history
