#include "engine/sweep/bayes.h"

#include "engine/history/runs/runs.h"
#include "engine/history/series/metrics.h"
#include "engine/sweep/tpe.h"

#include <algorithm>

namespace espalier::sweep {
namespace {

/// A search gives up if this many runs at its start have no finite score.
constexpr std::size_t mostFruitless = 10;

class Search {
public:
    explicit Search(Crew& crew)
        : crew_(crew), workspace_(crew.workspace()), catalog_(workspace_.catalog()), sweep_(crew.sweep()),
          members_(membersOf(catalog_, sweep_.id)), courses_(members_.size()) {
        const std::int64_t steps = sweep_.definition.recipe.settings.integer("steps");
        for (std::int64_t rung = sweep_.definition.plan.integer("every_steps");
             sweep_.definition.selects() && rung < steps; rung *= 2) {
            rungs_.push_back(rung);
        }
    }

    bool run() {
        const auto runs = static_cast<std::size_t>(sweep_.definition.plan.integer("runs"));
        for (std::size_t settled = 0; settled < runs;) {
            // The members before `settled` have their results, so those before `end` know all that they may.
            const std::size_t end = std::min(runs, settled + parallel());
            for (std::size_t number = settled; number < end; ++number) {
                if (number == members_.size()) {
                    addMember();
                }
                if (crew_.stopping() || !advance(number)) {
                    return false;
                }
            }
            if (!courses_[settled].result) {
                crew_.pause();
            } else if (++settled == std::min(runs, mostFruitless)) {
                requireAResultAmong(settled);
            }
        }
        return true;
    }

private:
    /// What this process has seen of a member. All of it can be worked out again from the catalog.
    struct Course {
        std::vector<history::Score> atRungs;
        std::int64_t launchedTo = -1;
        std::optional<Trial> result;
    };

    [[nodiscard]] std::size_t parallel() const {
        return static_cast<std::size_t>(sweep_.definition.plan.integer("parallel"));
    }

    /// The courses whose results the member may see.
    [[nodiscard]] std::span<const Course> visibleTo(std::size_t number) const {
        return std::span(courses_).first(number + 1 - std::min(number + 1, parallel()));
    }

    void addMember() {
        std::vector<Trial> trials;
        for (const Member& member : members_) {
            const bool visible = trials.size() < visibleTo(members_.size()).size();
            trials.push_back(
                (visible ? courses_[trials.size()].result : std::nullopt).value_or(Trial{member.point}));
        }
        const SweepDefinition& definition = sweep_.definition;
        const Member member{std::ssize(members_), proposePoint(definition.space, trials, definition.ranking(),
                                                               definition.plan.integer("seed"),
                                                               std::bind_front(&Crew::fits, &crew_))};
        catalog_.write(history::Catalog::Durable::No, [&] { insertMember(catalog_, sweep_.id, member); });
        members_.push_back(member);
        courses_.emplace_back();
    }

    /// Takes a member as far as it can go now. Returns false if someone has stopped it.
    bool advance(std::size_t number) {
        Member& member = members_[number];
        Course& course = courses_[number];
        while (!course.result && !crew_.isActive(member)) {
            const std::optional<history::Run> run = history::findRun(workspace_, member.run);
            const bool atLastRung = course.atRungs.size() == rungs_.size();
            // The space may vary the steps.
            const std::int64_t steps = sweep_.definition.recipe.settings.with(member.point).integer("steps");
            const std::int64_t target = atLastRung ? steps : rungs_[course.atRungs.size()];
            if (run ? !member.ended && crew_.hasWorkLeft(*run, target) : member.run.empty()) {
                if (std::exchange(course.launchedTo, target) == target) {
                    return false;
                }
                crew_.launch(member, target, members_);
                continue;
            }
            const Standing standing = crew_.scored(member);
            const std::optional<std::int64_t> boundary =
                atLastRung || !run || run->deleted ? std::nullopt : savedAtOrAfter(*run, target);
            if (!run || !boundary) {
                course.result = {member.point, standing.score,
                                 member.ended ? standing.run.progress.step : Trial::notDropped};
                break;
            }
            course.atRungs.push_back(scoreAt(*run, *boundary));
            // A member that has gone on from this rung had its verdict before the sweep was interrupted.
            const bool judged = *boundary == run->progress.step && run->state == history::RunState::Stopped;
            if (judged && !member.ended && !survives(number)) {
                member.ended = true;
                catalog_.write(history::Catalog::Durable::No, [&] {
                    catalog_.run("UPDATE members SET ended = 1 WHERE sweep = ? AND number = ?", sweep_.id,
                                 number);
                });
            }
        }
        return true;
    }

    /// A member stops and saves at the first iteration boundary at or after each rung. The record of that
    /// checkpoint tells the boundary even after the member has gone on.
    std::optional<std::int64_t> savedAtOrAfter(const history::Run& run, std::int64_t step) {
        for (const history::Checkpoint& record :
             history::checkpointsOn(catalog_, history::lineageOf(catalog_, run), history::Records::All)) {
            if (record.step() >= step && record.status != history::Checkpoint::Status::NonFinite) {
                return record.step();
            }
        }
        return std::nullopt;
    }

    history::Score scoreAt(const history::Run& run, std::int64_t step) {
        const std::optional<history::Point> point =
            history::lastPoint(catalog_, run.head.id, sweep_.definition.ranking().metric, step);
        return point && std::isfinite(point->mean) ? history::Score(point->mean) : std::nullopt;
    }

    /// Whether the member is in the better half of those that it may see at its newest rung.
    [[nodiscard]] bool survives(std::size_t number) const {
        const std::size_t rung = courses_[number].atRungs.size() - 1;
        const history::Score own = courses_[number].atRungs[rung];
        int lead = 0;
        for (const Course& other : visibleTo(number)) {
            if (const history::Score score = rung < other.atRungs.size() ? other.atRungs[rung] : std::nullopt;
                score && own) {
                lead += sweep_.definition.ranking().better(*score, *own) ? -1 : 1;
            }
        }
        return own && lead >= 0;
    }

    void requireAResultAmong(std::size_t count) {
        if (std::ranges::none_of(std::span(courses_).first(count), [](const Course& course) {
                return course.result && course.result->hasResult();
            })) {
            crew_.requireHealthy(standingOf(workspace_, sweep_.definition.ranking(), members_.front()));
        }
    }

    Crew& crew_;
    history::Workspace& workspace_;
    history::Catalog& catalog_;
    const Sweep& sweep_;
    std::vector<Member> members_;
    std::vector<Course> courses_; ///< One for each member.
    std::vector<std::int64_t> rungs_;
};

} // namespace

bool trainTrials(Crew& crew, const SweepWatcher& watcher) {
    watcher.generationBegins(crew.sweep());
    return Search(crew).run();
}

} // namespace espalier::sweep
