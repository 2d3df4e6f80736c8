#include "engine/sweep/importance.h"

#include "engine/core/error.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace espalier::sweep {
namespace {

constexpr double mostCells = 50;

using Cells = std::vector<double>;

/// Counts the trials in each of the choices, or else on a grid over the range.
Cells countsOf(const Dimension& dimension, std::span<const Trial* const> trials) {
    Dimension range = dimension;
    range.whole = false;
    const double values = dimension.max - dimension.min + 1;
    Cells counts(
        !dimension.choices.empty()
            ? dimension.choices.size()
            : static_cast<std::size_t>(std::min(mostCells, !dimension.whole ? mostCells
                                                           : dimension.log  ? std::ceil(std::log2(values)) + 1
                                                                            : values)));
    const auto last = static_cast<double>(counts.size() - 1);
    for (const Trial* trial : trials) {
        const Value& value = trial->point.value(dimension.key);
        const double cell = dimension.choices.empty() ? std::round(range.share(value) * last)
                                                      : static_cast<double>(dimension.place(value));
        ++counts[static_cast<std::size_t>(std::clamp(cell, 0.0, last))];
    }
    return counts;
}

/// Scott's rule, with the smaller of two measures of spread.
double bandwidthOf(const Cells& counts, double total) {
    Cells cells;
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
        cells.insert(cells.end(), static_cast<std::size_t>(counts[cell]), static_cast<double>(cell));
    }
    const double mean = std::reduce(cells.begin(), cells.end()) / total;
    double squares = 0;
    for (const double cell : cells) {
        squares += (cell - mean) * (cell - mean);
    }
    const double quartiles =
        cells[cells.size() * 3 / 4] - cells[std::max<std::size_t>(cells.size() / 4, 1) - 1];
    const double spread = std::min(quartiles / 1.34, std::sqrt(squares / std::max(1.0, total - 1)));
    return std::max(0.3, 1.059 * spread * std::pow(total, -0.2));
}

/// Smooths counts into probabilities. A broad prior counts as one more trial.
Cells densityOf(const Cells& counts, bool ordered) {
    const double total = std::reduce(counts.begin(), counts.end());
    const auto size = static_cast<double>(counts.size());
    Cells density(counts.size());
    const auto add = [&](double weight, const auto& kernel) {
        Cells own(counts.size());
        std::ranges::generate(own, [&, cell = 0.0]() mutable { return kernel(cell++); });
        const double sum = std::reduce(own.begin(), own.end());
        std::ranges::transform(density, own, density.begin(), [&](double before, double more) {
            return before + weight / (total + 1) * more / sum;
        });
    };
    const auto bell = [](double centre, double width) {
        return [centre, scale = width * std::numbers::sqrt2](double cell) {
            return std::erf((cell + 0.5 - centre) / scale) - std::erf((cell - 0.5 - centre) / scale);
        };
    };
    const double width = bandwidthOf(counts, total);
    const double leak = 1 / (1 + size - static_cast<double>(std::ranges::count(counts, 0.0)));
    for (double centre = 0; const double count : counts) {
        if (count > 0 && ordered) {
            add(count, bell(centre, width));
        } else if (count > 0) {
            add(count, [&](double cell) { return leak + (cell == centre ? 1 : 0); });
        }
        ++centre;
    }
    add(1, bell((size - 1) / 2, ordered ? size : 1e6 * size));
    return density;
}

} // namespace

std::vector<Importance> importanceOf(const Space& space, std::span<const Trial> trials,
                                     const history::Ranking& ranking) {
    std::vector<const Trial*> all = bestFirst(trials, ranking);
    if (all.size() < 2) {
        throwInvalid("Importance needs the results of at least 2 runs.");
    }
    // A setting that ruins runs matters, so those runs count as the worst.
    const std::size_t results = all.size();
    for (const Trial& trial : trials) {
        if (trial.fruitless) {
            all.push_back(&trial);
        }
    }
    const auto beats = [&](const Trial& one, const Trial& other) {
        return !one.fruitless && (other.fruitless || isBetter(one, other, ranking));
    };
    // Trials that tie with the last of the best tenth belong to it, unless that leaves no others.
    const Trial& edge = *all[std::min((all.size() - 1) / 10, results - 1)];
    const bool edgeIsWorst = !beats(edge, *all.back());
    const std::span best(all.begin(), std::ranges::find_if(all, [&](const Trial* trial) {
                             return edgeIsWorst ? !beats(*trial, edge) : beats(edge, *trial);
                         }));
    std::vector<Importance> shares;
    double total = 0;
    for (const Dimension& dimension : best.empty() ? Space() : space) {
        const Cells amongBest = densityOf(countsOf(dimension, best), dimension.choices.empty());
        const Cells amongAll = densityOf(countsOf(dimension, all), dimension.choices.empty());
        double divergence = 0; // Pearson's.
        for (std::size_t cell = 0; cell < amongAll.size(); ++cell) {
            divergence += std::pow(amongBest[cell] - amongAll[cell], 2) / amongAll[cell];
        }
        shares.push_back({dimension.key, divergence});
        total += divergence;
    }
    if (total <= 0) {
        throwInvalid("No setting makes a difference to %1 among these runs.", ranking.metric);
    }
    for (Importance& importance : shares) {
        importance.share /= total;
    }
    std::ranges::stable_sort(shares, std::greater(), &Importance::share);
    return shares;
}

} // namespace espalier::sweep
