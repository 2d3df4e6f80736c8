#include "engine/sweep/standings.h"

#include "engine/history/runs/runs.h"
#include "engine/history/series/metrics.h"

#include <algorithm>

namespace espalier::sweep {

Standing standingOf(history::Workspace& workspace, const history::Ranking& ranking, const Member& member) {
    Standing standing{member, history::findRun(workspace, member.run).value_or(history::Run())};
    // A sync leaves out a deleted member's run.
    standing.run.deleted |= standing.run.id.empty() && !member.run.empty();
    if (!standing.run.id.empty() && !standing.run.deleted &&
        standing.run.state != history::RunState::Failed) {
        const std::optional<history::Point> newest =
            history::newestPoint(workspace.catalog(), standing.run, ranking.metric);
        standing.score = newest ? history::Score(newest->mean) : std::nullopt;
    }
    return standing;
}

std::vector<Standing> ranked(const history::Ranking& ranking, const std::vector<Standing>& standings) {
    std::vector<history::Score> scores(standings.size());
    std::ranges::transform(standings, scores.begin(), &Standing::score);
    std::vector<Standing> result;
    for (const std::size_t index : ranking.order(scores)) {
        result.push_back(standings[index]);
    }
    std::ranges::copy_if(standings, std::back_inserter(result),
                         [](const Standing& each) { return !std::isfinite(each.score.value_or(HUGE_VAL)); });
    return result;
}

std::vector<Standing> standingsOf(history::Workspace& workspace, const Sweep& sweep) {
    const history::Ranking ranking = sweep.definition.ranking();
    std::vector<Standing> standings;
    workspace.catalog().read([&] {
        for (const Member& member : membersOf(workspace.catalog(), sweep.id)) {
            Standing& standing = standings.emplace_back(standingOf(workspace, ranking, member));
            if (standing.score && !history::currentPoint(workspace.catalog(), standing.run, ranking.metric)) {
                standing.score.reset();
            }
        }
    });
    standings = ranked(ranking, standings);
    // Scores from different steps cannot be compared, so a member that lasted longer stands higher.
    std::ranges::stable_sort(standings, std::greater(), [](const Standing& each) {
        return !each.member.ended ? Trial::notDropped : each.score ? each.run.progress.step : -1;
    });
    return standings;
}

Trial trialOf(const history::Run& run, const history::Score& score, Settings point, bool generations) {
    const bool done = run.dropped || run.state == history::RunState::Finished || generations;
    return {std::move(point), done && run.state != history::RunState::Failed ? score : std::nullopt,
            run.dropped ? run.progress.step : Trial::notDropped,
            run.state == history::RunState::Failed || (done && !std::isfinite(score.value_or(0)))};
}

std::vector<Ancestor> ancestryOf(const std::vector<Standing>& standings, const Standing& member) {
    std::vector<Ancestor> line;
    for (const Standing* next = &member; next != nullptr && line.size() <= standings.size();) {
        line.push_back({next->run.id, next->run.originStep,
                        line.empty() ? next->run.progress.step : line.back().from, next->member.point});
        const auto parent =
            std::ranges::find(standings, next->run.parent, [](const Standing& each) { return each.run.id; });
        next = !next->run.parent.empty() && parent != standings.end() ? &*parent : nullptr;
    }
    std::ranges::reverse(line);
    return line;
}

} // namespace espalier::sweep
