#include "engine/sweep/tpe.h"

#include <algorithm>
#include <numbers>

namespace espalier::sweep {
namespace {

constexpr std::int64_t randomTrials = 10;
constexpr std::int64_t candidateCount = 32;
constexpr std::size_t mostGood = 25;

/// A point with each setting as its Dimension::share().
using Shares = std::vector<double>;

Shares sharesOf(const Space& space, const Settings& point) {
    Shares shares;
    for (const Dimension& dimension : space) {
        shares.push_back(dimension.share(point.value(dimension.key)));
    }
    return shares;
}

/// A mixture of a uniform prior and one kernel for each trial. A kernel spans all settings, so the mixture
/// keeps what the settings have to do with each other.
class Density {
public:
    Density(const Space& space, const std::vector<const Trial*>& trials, bool favoursFirst) : space_(space) {
        const auto count = static_cast<double>(trials.size());
        for (const Trial* trial : trials) {
            const auto rank = static_cast<double>(kernels_.size());
            kernels_.push_back({sharesOf(space, trial->point), Shares(space.size()),
                                favoursFirst ? 2 * (count - rank) / (count + 1) : 1});
        }
        for (std::size_t setting = 0; setting < space.size(); ++setting) {
            fitWidths(setting);
        }
    }

    /// The density, up to a factor that is the same everywhere.
    [[nodiscard]] double at(const Shares& shares) const {
        double total = 1;
        for (const Kernel& kernel : kernels_) {
            double product = kernel.weight;
            for (std::size_t i = 0; i < shares.size(); ++i) {
                const double centre = kernel.centre[i];
                const double width = kernel.width[i];
                if (const auto choices = static_cast<double>(space_[i].choices.size()); choices > 0) {
                    product *= width + (shares[i] == centre ? (1 - width) * choices : 0);
                } else {
                    const double scale = width * std::numbers::sqrt2;
                    const double inside = (std::erf(centre / scale) + std::erf((1 - centre) / scale)) / 2;
                    const double distance = (shares[i] - centre) / scale;
                    product *= std::exp(-distance * distance) * std::numbers::inv_sqrtpi / scale / inside;
                }
            }
            total += product;
        }
        return total;
    }

    [[nodiscard]] Settings sample(const RandomStream& random, std::int64_t counter) const {
        std::int64_t draws = 0;
        double left = random.uniform(counter, draws++) * static_cast<double>(kernels_.size() + 1);
        const auto kernel =
            std::ranges::find_if(kernels_, [&](const Kernel& each) { return (left -= each.weight) < 0; });
        Settings point;
        for (std::size_t i = 0; i < space_.size(); ++i) {
            double share = random.uniform(counter, draws++);
            if (kernel != kernels_.end() && !space_[i].choices.empty()) {
                share = random.uniform(counter, draws++) < kernel->width[i] ? share : kernel->centre[i];
            } else if (kernel != kernels_.end()) {
                for (share = 0; share <= 0 || share >= 1;) {
                    share = kernel->centre[i] + kernel->width[i] * random.normal(counter, draws++);
                }
            }
            point[space_[i].key] = space_[i].sample(share);
        }
        return point;
    }

private:
    struct Kernel {
        Shares centre;
        Shares width; ///< For a choice, the chance that it is drawn anew.
        double weight;
    };

    /// A kernel reaches as far as the more distant of its two neighbours, but narrows only as trials add up.
    void fitWidths(std::size_t setting) {
        const auto count = static_cast<double>(kernels_.size());
        std::vector<Kernel*> sorted;
        for (Kernel& kernel : kernels_) {
            sorted.push_back(&kernel);
        }
        std::ranges::stable_sort(sorted, {}, [&](const Kernel* kernel) { return kernel->centre[setting]; });
        for (std::size_t i = 0; i < sorted.size(); ++i) {
            const double here = sorted[i]->centre[setting];
            const double gap = std::max(here - sorted[i > 0 ? i - 1 : i]->centre[setting],
                                        sorted[std::min(i + 1, sorted.size() - 1)]->centre[setting] - here);
            sorted[i]->width[setting] = space_[setting].choices.empty()
                                            ? std::max({gap, 0.01, 0.6 / (count + 2)})
                                            : std::max(0.1, 1 / (count + 1));
        }
    }

    const Space& space_;
    std::vector<Kernel> kernels_;
};

} // namespace

Settings proposePoint(const Space& space, std::span<const Trial> trials, const history::Ranking& ranking,
                      std::int64_t seed, const std::function<bool(const Settings&)>& fits) {
    const std::int64_t number = std::ssize(trials);
    const RandomStream random(seed, "proposals");
    std::vector<Settings> candidates;
    if (std::vector<const Trial*> good = bestFirst(trials, ranking);
        number >= randomTrials && good.size() > 2) {
        good.resize(std::min((good.size() + 9) / 10, mostGood));
        std::vector<const Trial*> bad;
        for (const Trial& trial : trials) {
            if (std::ranges::count(good, &trial) == 0) {
                bad.push_back(&trial);
            }
        }
        const Density ofGood(space, good, true);
        const Density ofBad(space, bad, false);
        std::multimap<double, Settings, std::greater<>> byPromise;
        for (std::int64_t i = 0; i < candidateCount; ++i) {
            const Settings point = ofGood.sample(random, number * candidateCount + i);
            const Shares shares = sharesOf(space, point);
            const double promise = ofGood.at(shares) / ofBad.at(shares);
            byPromise.emplace(std::isnan(promise) ? 0 : promise, point);
        }
        for (auto& [promise, point] : byPromise) {
            candidates.push_back(std::move(point));
        }
    }
    // The method random would try this point, and planning has checked that it fits.
    const Settings fallback = randomPoint(space, {seed, "points"}, number);
    candidates.push_back(fallback);
    for (std::int64_t i = 0; i < candidateCount; ++i) {
        candidates.push_back(randomPoint(space, {seed, "untried"}, number * candidateCount + i));
    }
    const auto chosen = std::ranges::find_if(candidates, [&](const Settings& point) {
        return std::ranges::count(trials, point, &Trial::point) == 0 && fits(point);
    });
    return chosen != candidates.end() ? *chosen : fallback;
}

} // namespace espalier::sweep
