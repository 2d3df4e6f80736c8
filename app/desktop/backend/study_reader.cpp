#include "app/desktop/backend/study_reader.h"

#include "app/desktop/backend/colouring.h"
#include "app/desktop/backend/study_layout.h"
#include "app/desktop/backend/table_layout.h"
#include "engine/core/error.h"
#include "engine/study/selection.h"
#include "widgets/style/format.h"

#include <algorithm>

namespace espalier {

void StudyReader::readListed(WorkspaceView& view, bool hurried) {
    constexpr std::size_t thousands = 2000;
    const StudyOptions& options = view.focus.study;
    listed_.clear();
    brushedOut_.clear();
    uncoloured_.reset();
    lags_ = false;
    if (!options.asTable) {
        return;
    }
    for (const RunIndex::Slot* slot : index_.listed()) {
        listed_.push_back(&slot->info->run);
    }
    index_.provide(options.columns.empty() ? Keys{":size"} : options.columns);
    lags_ = hurried && listed_.size() >= thousands && listedVariation_ && options.groupBy.empty();
    // A filter that matches nothing leaves the columns as they were.
    if (!lags_ && (!listed_.empty() || !listedVariation_)) {
        listedVariation_ =
            variation_({index_.revision(), true, {}}, [&] { return study::variationOf(listed_, registry_); });
    }
    view.variation = listedVariation_;
    columns_ = options.columns.empty() ? usualColumns(listed_, *view.variation) : options.columns;
    if (view.focus.scope.tab != Tab::Study && options.brushes.empty()) {
        return;
    }
    const sweep::Sweep* sweep = view.sweepNamed(view.focus.list.sweep);
    uncoloured_ = layout_({index_.revision(), columns_, sweep != nullptr},
                          [&] { return layOutStudy(index_.listed(), sweep, columns_); });
    const std::vector<bool> admitted = uncoloured_->data->admitted(options.brushes);
    for (std::size_t i = 0; i < admitted.size(); ++i) {
        if (!admitted[i]) {
            brushedOut_.insert(index_.find(uncoloured_->data->lines[i].run.toStdString()));
        }
    }
}

void StudyReader::readRest(WorkspaceView& view, std::span<ShownRun* const> shownRuns) {
    const Focus& focus = view.focus;
    const StudyOptions& options = focus.study;
    const std::int64_t revision = index_.revision();
    Records shown(shownRuns.size());
    std::ranges::transform(shownRuns, shown.begin(), [](const ShownRun* each) { return &each->run; });
    const bool allListed = options.asTable && focus.selected.size() < 2;
    const Ids picked = allListed ? Ids() : view.shown;
    if (!options.asTable) {
        view.variation =
            variation_({revision, false, picked}, [&] { return study::variationOf(shown, registry_); });
    }
    if (!lags_) {
        coloured_ = colouring_(
            {revision, options.asTable, picked, focus.run, options.groupBy, options.colourBy},
            [&] { return colour(view, options.asTable ? listed_ : shown, allListed ? listed_ : shown); });
    }
    view.colouring = coloured_;
    std::vector<const RunIndex::Slot*> admitted;
    if (options.asTable) {
        std::ranges::copy_if(index_.listed(), std::back_inserter(admitted),
                             std::bind_front(&StudyReader::admits, this));
        view.table = table_({revision, focus.list, options, columns_},
                            [&] { return layOutTable(admitted, columns_, *coloured_, focus); });
    }
    if (uncoloured_) {
        view.studied = study_({uncoloured_, coloured_}, [&] {
            StudyData data = *uncoloured_->data;
            for (StudyData::Line& line : data.lines) {
                line.colour = coloured_->tintOf(index_.find(line.run.toStdString())->info->run);
            }
            StudyView studied = *uncoloured_;
            studied.data = std::make_shared<const StudyData>(std::move(data));
            return studied;
        });
    }
    if (focus.scope.tab == Tab::Groups) {
        view.groups = groups_({revision, options, picked}, [&] {
            Records runs = allListed ? Records() : shown;
            for (const RunIndex::Slot* slot : admitted) {
                if (allListed && slot != index_.straggler()) {
                    runs.push_back(&slot->info->run);
                }
            }
            return tabulate(options, runs);
        });
    }
}

/// Groups and settings colour the whole `subject`, so that selecting some of its runs changes no colour.
Colouring StudyReader::colour(const WorkspaceView& view, const Records& subject, const Records& shown) {
    const StudyOptions& options = view.focus.study;
    if (!options.groupBy.empty()) {
        return colourByGroup(subject, group_(subject, options.groupBy), true);
    }
    if (!options.colourBy.empty() && !options.colourBy.starts_with(':')) {
        return colourByGroup(subject, group_(subject, {options.colourBy}), false);
    }
    if (options.colourBy == ":name" || (options.colourBy.empty() && shown.size() <= Tint::paletteSize)) {
        Colouring colouring = colourByRun(shown, *coloured_);
        // Beside the few runs that are picked from a table, the others fade.
        for (const history::Run* run : subject.size() > shown.size() ? subject : Records()) {
            colouring.runs.try_emplace(run->id, Colouring::Entry{Tint::neutral()});
        }
        return colouring;
    }
    std::vector<const RunInfo*> infos;
    for (const history::Run* run : shown) {
        infos.push_back(index_.find(run->id)->info.get());
    }
    return colourByScore(infos, view.focus.run);
}

GroupsView StudyReader::tabulate(const StudyOptions& options, const Records& all) {
    history::Catalog& catalog = workspace_.catalog();
    GroupsView groups{.metric = options.metric.empty() ? study::usualRanking(all).metric : options.metric,
                      .blamesMoment = true};
    try {
        const study::Moment moment = study::Moment::parse(options.moment);
        groups.blamesMoment = false;
        const Records runs = study::withMetric(catalog, all, groups.metric);
        groups.lowerIsBetter = study::lowerIsBetter(groups.metric, runs);
        const history::Ranking ranking{groups.metric, groups.lowerIsBetter.value_or(false)};
        if (const std::tuple wanted(ranking, moment); std::exchange(sampled_, wanted) != wanted) {
            samples_.clear();
        }
        groups.results = study::resultsOf(
            runs, group_(runs, options.groupBy.empty() ? Keys{study::overSeeds} : options.groupBy), moment,
            [&](const history::Run& run) {
                auto& [revision, sample] = samples_[run.id];
                if (std::exchange(revision, index_.find(run.id)->revision) != index_.find(run.id)->revision) {
                    sample = study::sampleOf(catalog, run, ranking, moment);
                }
                return sample;
            });
        Estimator estimator;
        for (const study::GroupResult& result : groups.results) {
            groups.estimates.push_back(result.values.empty() ? Estimate()
                                                             : estimator(options.statistic, result.values));
            std::ranges::transform(result.group.members, std::back_inserter(groups.runs.emplace_back()),
                                   [&](std::size_t member) { return qs(runs[member]->id); });
        }
        groups.table = study::tableOf(groups.results, groups.metric, groups.lowerIsBetter, options.statistic,
                                      study::TextTable::Format::Text);
    } catch (const Error& error) {
        if (error.fault() != Fault::Request) {
            throw;
        }
        groups.problem = qs(error.what());
    }
    return groups;
}

} // namespace espalier
