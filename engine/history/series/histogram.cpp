#include "engine/history/series/histogram.h"

#include "engine/core/bytes.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace espalier::history {

Histogram Histogram::of(std::span<const float> values) {
    auto finite = values | std::views::filter([](float value) { return std::isfinite(value); });
    if (finite.empty()) {
        return {};
    }
    const auto [least, most] = std::ranges::minmax(finite);
    const double span = double{most} - least;
    const std::size_t bins = span > 0 ? 64 : 1;
    Histogram histogram;
    histogram.counts.resize(bins);
    for (std::size_t i = 0; i <= bins; ++i) {
        histogram.edges.push_back(
            std::lerp(double{least}, double{most}, static_cast<double>(i) / static_cast<double>(bins)));
    }
    for (const double value : finite) {
        const double place = span > 0 ? (value - least) / span * static_cast<double>(bins) : 0;
        ++histogram.counts[std::min(static_cast<std::size_t>(place), bins - 1)];
        histogram.sum += value;
        histogram.sumOfSquares += value * value;
    }
    return histogram;
}

std::string Histogram::encode() const {
    ByteWriter out;
    out.put(sum).put(sumOfSquares);
    for (const std::vector<double>* numbers : {&edges, &counts}) {
        out.putRaw(textOf(std::as_bytes(std::span(*numbers))));
    }
    return out.data();
}

Histogram Histogram::decode(std::string_view bytes) {
    const std::size_t numbers = bytes.size() / sizeof(double);
    if (bytes.size() % sizeof(double) != 0 || numbers < 5 || numbers % 2 == 0) {
        return {};
    }
    ByteReader in(bytes);
    Histogram histogram{in.take<double>(), in.take<double>(), std::vector<double>((numbers - 1) / 2),
                        std::vector<double>((numbers - 3) / 2)};
    std::ranges::generate(histogram.edges, [&] { return in.take<double>(); });
    std::ranges::generate(histogram.counts, [&] { return in.take<double>(); });
    const bool sound =
        std::ranges::all_of(histogram.edges, [](double edge) { return std::abs(edge) < 1e300; }) &&
        std::ranges::is_sorted(histogram.edges) &&
        std::ranges::all_of(histogram.counts, [](double count) { return count >= 0 && count < 1e300; });
    return sound && histogram.count() > 0 ? histogram : Histogram();
}

double Histogram::count() const {
    return std::reduce(counts.begin(), counts.end());
}

double Histogram::quantile(double share) const {
    double below = share * count();
    for (std::size_t i = 0; i < counts.size(); below -= counts[i++]) {
        if (counts[i] > 0 && below <= counts[i]) {
            return std::lerp(edges[i], edges[i + 1], below / counts[i]);
        }
    }
    return edges.back();
}

} // namespace espalier::history
