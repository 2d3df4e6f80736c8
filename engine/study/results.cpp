#include "engine/study/results.h"

#include "engine/core/error.h"
#include "engine/history/series/metrics.h"
#include "engine/history/series/summaries.h"

#include <algorithm>
#include <charconv>

namespace espalier::study {
namespace {

constexpr std::size_t mostNamed = 3;

/// Rounds all of a column's numbers to one decimal place: that of the second digit of the typical interval.
class Rounding {
public:
    explicit Rounding(std::span<const std::optional<Estimate>> estimates) {
        std::vector<double> sizes;
        std::vector<double> reaches;
        for (const std::optional<Estimate>& estimate : estimates) {
            if (estimate && estimate->centre != 0) {
                sizes.push_back(std::abs(estimate->centre));
            }
            if (estimate && estimate->high > estimate->low) {
                reaches.push_back((estimate->high - estimate->low) / 2);
            }
        }
        std::ranges::sort(sizes);
        std::ranges::sort(reaches);
        const double size = sizes.empty() ? 1 : quantile(sizes, 0.5);
        const double reach =
            reaches.empty() ? size / 100 : std::clamp(quantile(reaches, 0.5), size / 1e5, size / 10);
        decimals_ = std::max(0, 1 - static_cast<int>(std::floor(std::log10(reach) + 1e-6)));
    }

    std::string operator()(double value) const {
        const bool fixed = decimals_ <= 6 && std::abs(value) < 1e9 &&
                           (value == 0 || std::abs(value) >= std::pow(10, -decimals_));
        std::array<char, 32> buffer{};
        return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value,
                                             fixed ? std::chars_format::fixed : std::chars_format::general,
                                             fixed ? decimals_ : 3)
                                   .ptr};
    }

private:
    int decimals_ = 0;
};

std::string estimateText(const Estimate& estimate, Statistic statistic, bool hasInterval,
                         const Rounding& rounded) {
    const std::string interval = statistic < Statistic::Median
                                     ? " ± " + rounded(estimate.reach)
                                     : " [" + rounded(estimate.low) + ", " + rounded(estimate.high) + "]";
    return rounded(estimate.centre) + (hasInterval ? interval : "");
}

} // namespace

Moment Moment::parse(std::string_view text) {
    const std::string word = lowered(trimmed(text));
    if (word.empty() || word == "last" || word == "best") {
        return {word == "best" ? Kind::Best : Kind::Last};
    }
    const std::optional<std::int64_t> step = parseInteger(word);
    if (!step || *step < 0) {
        throwInvalid("A table's values are at last, best or a step such as 50k, not '%1'.", text);
    }
    return {Kind::Step, *step};
}

history::Score sampleOf(history::Catalog& catalog, const history::Run& run, const history::Ranking& ranking,
                        const Moment& moment) {
    const std::int64_t inherited = run.origin.empty() ? -1 : run.originStep;
    if (moment.kind == Moment::Kind::Best) {
        constexpr std::int64_t fewRows = 32;
        history::Score best;
        for (const history::Summary& row :
             history::readSummaries(catalog, history::lineageOf(catalog, run), ranking.metric, inherited,
                                    run.progress.step, fewRows)) {
            const double value = ranking.lowerIsBetter ? row.lowestMean : row.highestMean;
            if (row.finite > 0 && (!best || ranking.better(value, *best))) {
                best = value;
            }
        }
        return best;
    }
    const std::int64_t step = moment.kind == Moment::Kind::Step ? moment.step : run.progress.step;
    const std::optional<history::Point> point =
        step <= run.progress.step ? history::lastPoint(catalog, run.head.id, ranking.metric, step)
                                  : std::nullopt;
    return point && point->at.step > inherited ? history::Score(point->mean) : std::nullopt;
}

std::vector<GroupResult> resultsOf(Runs runs, std::vector<Group> groups, const Moment& moment,
                                   const std::function<history::Score(const history::Run&)>& sample) {
    std::vector<GroupResult> results;
    for (Group& group : groups) {
        GroupResult& result = results.emplace_back(GroupResult{std::move(group)});
        std::vector<std::string> without;
        std::vector<std::string> notFinite;
        std::vector<std::string> unfinished;
        for (const std::size_t member : result.group.members) {
            const history::Run& run = *runs[member];
            const history::Score found = sample(run);
            if (!found || !std::isfinite(*found)) {
                (found ? notFinite : without).push_back(run.name);
                continue;
            }
            result.values.push_back(*found);
            if (moment.kind != Moment::Kind::Step && run.state != history::RunState::Finished) {
                unfinished.push_back(run.name);
            }
        }
        std::ranges::sort(result.values);
        std::vector<std::string> caveats;
        if (!without.empty()) {
            caveats.push_back(
                moment.kind == Moment::Kind::Step
                    ? i18n("Left out, with no value of their own at step %1: %2.", moment.step,
                           someOf(without, mostNamed))
                    : i18n("Left out, with no value of their own: %1.", someOf(without, mostNamed)));
        }
        if (!notFinite.empty()) {
            caveats.push_back(
                i18n("Left out, with a value that is not finite: %1.", someOf(notFinite, mostNamed)));
        }
        if (!unfinished.empty()) {
            caveats.push_back(i18n("Unfinished, but counted: %1.", someOf(unfinished, mostNamed)));
        }
        if (result.group.repeatsSeed) {
            caveats.push_back(i18n("Some runs have the same seed, so they are not independent."));
        }
        result.unfinished = std::ssize(unfinished);
        result.caveat = joined(caveats, " ");
    }
    return results;
}

std::vector<std::pair<std::string, Value>> statisticsOf(const GroupResult& result, Estimator& estimator) {
    const std::vector<double> values = result.values.empty() ? std::vector{0.0} : result.values;
    const auto ifAtLeast = [&](std::size_t count, double value) {
        return result.values.size() >= count ? Value(value) : Value();
    };
    const Estimate mean = estimator(Statistic::Confidence, values);
    const Estimate median = estimator(Statistic::Median, values);
    const Estimate iqm = estimator(Statistic::Iqm, values);
    return {{"count", std::ssize(result.values)},
            {"mean", ifAtLeast(1, mean.centre)},
            {"std", ifAtLeast(2, estimator(Statistic::Deviation, values).reach)},
            {"sem", ifAtLeast(2, estimator(Statistic::Error, values).reach)},
            {"median", ifAtLeast(1, median.centre)},
            {"iqm", ifAtLeast(1, iqm.centre)},
            {"min", ifAtLeast(1, values.front())},
            {"max", ifAtLeast(1, values.back())},
            {"ci_low", ifAtLeast(2, mean.low)},
            {"ci_high", ifAtLeast(2, mean.high)},
            {"q1", ifAtLeast(1, median.low)},
            {"q3", ifAtLeast(1, median.high)},
            {"iqm_low", ifAtLeast(2, iqm.low)},
            {"iqm_high", ifAtLeast(2, iqm.high)},
            {"unfinished", result.unfinished}};
}

TextTable tableOf(std::span<const GroupResult> results, const std::string& metric,
                  std::optional<bool> lowerIsBetter, Statistic statistic, TextTable::Format format) {
    Estimator estimator;
    TextTable table;
    for (const auto& [key, value] : results.empty() ? Settings() : results.front().group.traits) {
        table.header.push_back(key);
    }
    for (const GroupResult& result : results) {
        std::vector<TextTable::Cell>& row = table.rows.emplace_back();
        for (const auto& [key, value] : result.group.traits) {
            row.push_back(TextTable::Cell::of(value, format));
        }
    }
    if (TextTable::isForSpreadsheets(format)) {
        for (const auto& [name, value] : statisticsOf({}, estimator)) {
            table.header.push_back(name);
        }
        for (std::size_t i = 0; i < results.size(); ++i) {
            for (const auto& [name, value] : statisticsOf(results[i], estimator)) {
                table.rows[i].push_back(TextTable::Cell::of(value, format));
            }
        }
        return table;
    }
    // The table is read without the caveats, so it says itself where runs are missing or unfinished.
    const auto leftOut = [](const GroupResult& result) {
        return std::max<std::int64_t>(0, std::ssize(result.group.members) - std::ssize(result.values));
    };
    const auto addCount = [&](const std::string& title, const auto& count) {
        if (std::ranges::any_of(results, [&](const GroupResult& result) { return count(result) > 0; })) {
            table.header.emplace_back(title);
            for (std::size_t i = 0; i < results.size(); ++i) {
                table.rows[i].push_back(TextTable::Cell::of(count(results[i]), format));
            }
        }
    };
    addCount(i18n("left out"), leftOut);
    addCount(i18n("unfinished"), std::mem_fn(&GroupResult::unfinished));
    table.header.insert(table.header.end(), {"n", metric + " (" + statisticText(statistic) + ")"});
    std::vector<std::optional<Estimate>> estimates;
    std::vector<history::Score> centres;
    for (const GroupResult& result : results) {
        const std::optional<Estimate>& estimate = estimates.emplace_back(
            result.values.empty() ? std::nullopt : std::optional(estimator(statistic, result.values)));
        centres.push_back(estimate ? history::Score(estimate->centre) : std::nullopt);
    }
    const std::vector<std::size_t> order =
        history::Ranking{metric, lowerIsBetter.value_or(false)}.order(centres);
    const bool contested = lowerIsBetter && !order.empty() && centres[order.front()] != centres[order.back()];
    const Rounding rounded(estimates);
    for (std::size_t i = 0; i < results.size(); ++i) {
        const std::optional<Estimate>& estimate = estimates[i];
        table.rows[i].push_back(TextTable::Cell::of(std::ssize(results[i].values), format));
        table.rows[i].push_back(
            {estimate ? estimateText(*estimate, statistic, results[i].values.size() > 1, rounded) : "", true,
             contested && results[i].unfinished == 0 && centres[i] == centres[order.front()]});
    }
    return table;
}

} // namespace espalier::study
