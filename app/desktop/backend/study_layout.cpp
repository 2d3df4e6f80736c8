#include "app/desktop/backend/study_layout.h"

#include "engine/core/error.h"
#include "engine/sweep/importance.h"
#include "engine/sweep/standings.h"
#include "widgets/style/format.h"

#include <algorithm>

namespace espalier {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();

sweep::Space spaceOf(study::Runs runs, const std::vector<std::string>& columns) {
    constexpr std::size_t mostAxes = 10;
    constexpr std::size_t mostChoices = 50; // A setting with more, such as a path, only names its run.
    sweep::Space space;
    for (const std::string& column : columns) {
        if (!column.starts_with(':') && space.size() < mostAxes) {
            if (sweep::Dimension dimension = study::dimensionOf(runs, column);
                dimension.choices.size() != 1 && dimension.choices.size() <= mostChoices) {
                space.push_back(std::move(dimension));
            }
        }
    }
    return space;
}

ValueAxis axisOf(const sweep::Dimension& dimension) {
    ValueAxis axis{qs(dimension.key), {dimension.min, dimension.max, dimension.log}};
    for (const Value& choice : dimension.choices) {
        axis.names << qs(valueText(choice));
        axis.scale = {0, static_cast<double>(axis.names.size() - 1)};
    }
    return axis;
}

double positionOf(const sweep::Dimension& dimension, const Value& value) {
    if (dimension.choices.empty()) {
        const double number = numberIn(value).value_or(none);
        return number >= dimension.min && number <= dimension.max ? number : none;
    }
    const std::size_t place = dimension.place(value);
    return place < dimension.choices.size() ? static_cast<double>(place) : none;
}

/// A loss that spans orders of magnitude gets a logarithmic axis, so that the good runs stay apart.
AxisScale scaleOf(const std::vector<StudyData::Line>& lines, bool lowerIsBetter) {
    AxisScale scale{HUGE_VAL, -HUGE_VAL};
    for (const StudyData::Line& line : lines) {
        if (const double score = line.values.back(); !std::isnan(score)) {
            scale = {std::min(scale.low, score), std::max(scale.high, score)};
        }
    }
    scale.log = lowerIsBetter && scale.low > 0 && scale.high > 30 * scale.low;
    return scale.low <= scale.high ? scale : AxisScale();
}

} // namespace

StudyView layOutStudy(std::vector<const RunIndex::Slot*> runs, const sweep::Sweep* sweep,
                      const std::vector<std::string>& columns) {
    std::ranges::sort(runs, {}, [](const RunIndex::Slot* slot) { return slot->info->run.colour; });
    std::vector<history::Ranking> rankings(runs.size());
    std::ranges::transform(runs, rankings.begin(),
                           [](const RunIndex::Slot* slot) { return slot->info->ranking; });
    StudyView view{.ranking = study::usualRanking(rankings)};
    // Runs of another kind would only add axes that say nothing about this score.
    std::vector<const history::Run*> records;
    for (const RunIndex::Slot* slot : runs) {
        if (slot->info->ranking == view.ranking) {
            records.push_back(&slot->info->run);
        }
    }
    view.alike = std::ssize(records);
    const sweep::Space space = sweep != nullptr ? sweep->definition.space : spaceOf(records, columns);
    StudyData data;
    std::vector<sweep::Trial> trials;
    for (const RunIndex::Slot* slot : runs) {
        const history::Run& run = slot->info->run;
        const bool comparable = run.state != history::RunState::Failed &&
                                slot->info->ranking == view.ranking &&
                                std::isfinite(slot->info->score.value_or(none));
        const history::Score score = comparable ? slot->info->score : std::nullopt;
        StudyData::Line& line = data.lines.emplace_back(StudyData::Line{qs(run.id), qs(run.name)});
        Settings point;
        for (const sweep::Dimension& dimension : space) {
            line.values.push_back(
                positionOf(dimension, point[dimension.key] = study::settingOf(run, dimension.key)));
        }
        line.values.push_back(score.value_or(none));
        // Outside a sweep, nothing says whether a stopped run will go on, so it counts as it stands.
        const bool anyScoreCounts = sweep != nullptr ? sweep->definition.hasGenerations() : !run.active();
        const sweep::Trial& trial = trials.emplace_back(
            sweep::trialOf(run, slot->info->ranking == view.ranking ? slot->info->score : std::nullopt,
                           std::move(point), anyScoreCounts));
        trials.back().fruitless &= slot->info->ranking == view.ranking;
        view.courses.push_back({static_cast<double>(run.originStep), static_cast<double>(run.progress.step),
                                trial.hasResult() && !run.dropped});
        view.done +=
            run.dropped || run.state == history::RunState::Finished || run.state == history::RunState::Failed
                ? 1
                : 0;
    }
    std::ranges::transform(space, std::back_inserter(data.axes), axisOf);
    data.axes.push_back({qs(view.ranking.metric), scaleOf(data.lines, view.ranking.lowerIsBetter)});
    view.data = std::make_shared<const StudyData>(std::move(data));
    if (const std::vector<const sweep::Trial*> order = sweep::bestFirst(trials, view.ranking);
        !order.empty()) {
        // Of equals, the later one leads, as on the leaderboard.
        const auto worse = std::ranges::find_if(order, [&](const sweep::Trial* trial) {
            return sweep::isBetter(*order.front(), *trial, view.ranking);
        });
        view.best = runs[worse[-1] - trials.data()]->info;
    }
    try {
        for (const auto& [key, share] : sweep::importanceOf(space, trials, view.ranking)) {
            view.importance.emplace_back(qs(key), share);
        }
    } catch (const Error& error) {
        view.whyNoImportance = qs(error.what());
    }
    return view;
}

} // namespace espalier
