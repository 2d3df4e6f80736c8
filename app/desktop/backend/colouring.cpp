#include "app/desktop/backend/colouring.h"

#include "widgets/style/format.h"

#include <QCoreApplication>

#include <algorithm>

namespace espalier {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(Colouring)
};

Tint rampAt(std::size_t place, std::size_t count) {
    return Tint::ramp(count > 1 ? static_cast<double>(place) / static_cast<double>(count - 1) : 1);
}

std::vector<const history::Run*> oldestFirst(study::Runs runs) {
    std::vector<const history::Run*> ordered(runs.begin(), runs.end());
    std::ranges::sort(ordered, {}, &history::Run::colour);
    return ordered;
}

Colouring colourByAge(study::Runs runs) {
    const std::vector<const history::Run*> ordered = oldestFirst(runs);
    Colouring colouring{
        .legend = {{}, Words::tr("Order of the runs"), qs(ordered.front()->name), qs(ordered.back()->name)},
        .byRun = false};
    for (std::size_t i = 0; i < ordered.size(); ++i) {
        colouring.runs[ordered[i]->id] = {rampAt(i, ordered.size())};
    }
    return colouring;
}

} // namespace

Colouring colourByRun(study::Runs runs, const Colouring& before) {
    if (runs.size() > Tint::paletteSize) {
        return colourByAge(runs);
    }
    const std::vector<const history::Run*> ordered = oldestFirst(runs);
    Colouring colouring;
    std::set<Tint> taken;
    for (const history::Run* run : ordered) {
        if (const auto had = before.runs.find(run->id);
            had != before.runs.end() && before.byRun && had->second.tint.kind == Tint::Kind::Palette) {
            taken.insert((colouring.runs[run->id] = had->second).tint);
        }
    }
    // First each run that can have its usual colour takes that, and then the rest take the next that are
    // free.
    for (std::int64_t shift = 0; shift < Tint::paletteSize; ++shift) {
        for (const history::Run* run : ordered) {
            if (!colouring.runs.contains(run->id) && taken.insert(run->colour + shift).second) {
                colouring.runs[run->id] = {run->colour + shift};
            }
        }
    }
    for (const history::Run* run : ordered) {
        colouring.legend.entries.push_back({qs(run->name), colouring.tintOf(*run), {qs(run->id)}});
    }
    return colouring;
}

Colouring colourByScore(std::span<const RunInfo* const> infos, const RunId& focused) {
    std::vector<const history::Run*> runs;
    std::vector<history::Ranking> rankings;
    for (const RunInfo* info : infos) {
        runs.push_back(&info->run);
        rankings.push_back(info->ranking);
    }
    const history::Ranking ranking = study::usualRanking(rankings);
    const auto worse = [&](double one, double other) { return ranking.better(other, one); };
    std::vector<std::pair<const history::Run*, double>> scored;
    std::vector<double> distinct;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (const double score = infos[i]->score.value_or(HUGE_VAL);
            std::isfinite(score) && rankings[i] == ranking && runs[i]->state != history::RunState::Failed) {
            distinct.push_back(scored.emplace_back(runs[i], score).second);
        }
    }
    std::ranges::sort(distinct, worse);
    distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
    if (distinct.size() < 2) {
        return colourByRun(runs, {});
    }
    // Colours go by rank, because one run that has blown up would leave all others in the same colour.
    Colouring colouring{
        .legend = {{}, qs(ranking.metric), metricText(distinct.front()), metricText(distinct.back())},
        .byRun = false};
    colouring.runs.reserve(scored.size());
    for (const auto& [run, score] : scored) {
        colouring.runs[run->id] = {
            rampAt(std::ranges::lower_bound(distinct, score, worse) - distinct.begin(), distinct.size())};
    }
    if (const auto run = std::ranges::find(runs, focused, &history::Run::id); run != runs.end()) {
        constexpr std::int64_t orange = 1;
        colouring.runs[focused] = {orange};
        colouring.legend.entries.push_back({qs((*run)->name), orange, {qs(focused)}});
    }
    return colouring;
}

Colouring colourByGroup(study::Runs runs, std::span<const study::Group> groups, bool asOne) {
    const bool few = groups.size() <= Tint::paletteSize;
    Colouring colouring{.byRun = false};
    if (!few) {
        colouring.legend = {{},
                            Words::tr("%n groups", nullptr, static_cast<int>(groups.size())),
                            qs(groups.front().name),
                            qs(groups.back().name)};
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
        Legend::Entry entry{qs(groups[i].name),
                            few ? Tint(static_cast<qint64>(i)) : rampAt(i, groups.size())};
        for (const std::size_t member : groups[i].members) {
            colouring.runs[runs[member]->id] = {entry.colour, asOne ? entry.name : QString()};
            entry.runs << qs(runs[member]->id);
        }
        if (few) {
            colouring.legend.entries.push_back(std::move(entry));
        }
    }
    return colouring;
}

} // namespace espalier
