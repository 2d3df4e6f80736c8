#include "engine/history/checkpoints/pruning.h"
#include "engine/history/repair/check.h"
#include "engine/history/series/metrics.h"
#include "engine/sync/sync.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

#include <rapidcheck.h>

using namespace espalier;
using namespace espalier::test;

namespace {

std::int64_t pick(std::int64_t low, std::int64_t high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high));
}

/// Each segment has a rate of its own, so equal curves are equal lines.
using Curve = std::vector<double>;

/// Of each run, as far as a resume would keep it.
std::vector<Curve> curvesOf(Lab& lab) {
    std::vector<Curve> curves;
    for (const history::Run& run : history::listRuns(lab.workspace)) {
        const history::Lineage lineage = history::lineageOf(lab.catalog(), run);
        const std::vector<history::Checkpoint> records =
            history::checkpointsOn(lab.catalog(), lineage, history::Records::All);
        Curve& curve = curves.emplace_back();
        history::forEachPoint(lab.catalog(), lineage, "train/value",
                              [&](const history::Point& point) { curve.push_back(point.mean); });
        RC_ASSERT(std::ssize(curve) == run.progress.step / 50);
        curve.resize(records.empty() ? 0 : records.back().step() / 50);
    }
    return curves;
}

std::int64_t countMissing(const std::vector<Curve>& wanted, const std::vector<Curve>& present) {
    return std::ranges::count_if(wanted, [&](const Curve& curve) {
        return std::ranges::none_of(present, [&](const Curve& other) {
            return other.size() >= curve.size() && std::equal(curve.begin(), curve.end(), other.begin());
        });
    });
}

std::set<CheckpointId> storedIn(Lab& lab) {
    std::set<CheckpointId> ids;
    std::ranges::transform(history::allCheckpoints(lab.catalog()), std::inserter(ids, ids.end()),
                           &history::Checkpoint::id);
    return ids;
}

struct Side : Lab {
    std::set<CheckpointId> everStored;

    void look() {
        everStored.merge(storedIn(*this));
        RC_ASSERT(history::checkWorkspace(workspace).valid());
        for (const history::Run& run : history::listRuns(workspace)) {
            std::set<RunId> seen;
            for (RunId id = run.id; !id.empty(); id = history::readRun(workspace, id).parent) {
                RC_ASSERT(seen.insert(id).second);
            }
        }
    }
};

struct World {
    std::array<Side, 3> sides;
    std::int64_t segments = 0;
    bool deletes = false;

    void train(Side& side) {
        const std::vector<history::Run> runs = history::listRuns(side.workspace);
        const std::int64_t action = runs.empty() ? 0 : pick(0, deletes ? 12 : 10);
        const auto settings = [&](std::int64_t from) {
            return i18n(
                "steps=1e6 metrics.every_steps=50 toy.rate=%1 checkpoint.keep_last=%2 toy.throw_at=%3",
                ++segments, pick(1, 4), std::to_string(pick(0, 8) == 7 ? from + pick(0, 2) * 100 + 70 : 0));
        };
        const std::string name = "run" + std::to_string(pick(0, 3));
        if (action == 0) {
            RC_LOG() << "start " << name << '\n';
            side.start(history::freeName(side.catalog(), name), settings(0) + " toy.frozen_bytes=9000",
                       pick(1, 4) * 100);
            return;
        }
        const history::Run& run = runs.at(pick(0, std::ssize(runs)));
        const std::vector<history::Checkpoint> valid = history::checkpointsOn(
            side.catalog(), history::lineageOf(side.catalog(), run), history::Records::Valid);
        RC_LOG() << "action " << action << " on " << run.name << '\n';
        if (action >= 10) {
            history::deleteRun(side.workspace, run.id, true);
        } else if (action == 9) {
            history::prune(side.workspace, run.id, history::Reclaim::Thorough);
        } else if (!valid.empty()) {
            const std::int64_t step =
                (action >= 5 ? valid.back() : valid.at(pick(0, std::ssize(valid)))).step();
            const std::string reference = run.name + "@" + std::to_string(step);
            const std::int64_t until = step + pick(0, 4) * 100;
            RC_LOG() << "  from " << step << " until " << until << '\n';
            action <= 2 ? side.fork(reference, history::freeName(side.catalog(), name), settings(step), until)
                        : side.resume(reference, settings(step), until);
        }
    }

    sync::SyncReport send(Side& from, Side& to, const sync::SyncOptions& options) const {
        const std::vector<Curve> before = curvesOf(to);
        const std::set<CheckpointId> storedBefore = storedIn(to);
        const sync::SyncReport report = sync::sync(from.workspace, to.workspace, options);
        RC_LOG() << "  " << report.summary() << '\n';
        RC_ASSERT(report.problems.empty() && (deletes || report.leftOut == 0));

        const std::vector<Curve> after = curvesOf(to);
        const std::set<CheckpointId> stored = storedIn(to);
        RC_ASSERT(countMissing(before, after) == 0 && std::ranges::includes(stored, storedBefore));
        RC_ASSERT(countMissing(curvesOf(from), after) <= report.leftOut);
        RC_ASSERT(!options.resultsOnly || stored == storedBefore);

        std::set<CheckpointId> newest;
        for (const history::Run& run : history::listRuns(from.workspace)) {
            newest.insert(history::newestValid(from.catalog(), run).value_or(history::Checkpoint()).id);
            for (const history::Checkpoint& own :
                 history::checkpointsOf(from.catalog(), run.id, history::Records::Valid)) {
                const bool owed = !options.resultsOnly &&
                                  (options.undelete || (!deletes && !to.everStored.contains(own.id)));
                RC_ASSERT(!owed || stored.contains(own.id));
            }
        }
        // What was pruned there comes back only on request, or for a run that would else have none.
        for (const CheckpointId& id : stored) {
            RC_ASSERT(options.undelete || storedBefore.contains(id) || !to.everStored.contains(id) ||
                      newest.contains(id) || asked);
        }
        RC_ASSERT(sync::sync(from.workspace, to.workspace, options).copiedNothing());
        to.look();
        return report;
    }

    bool asked = false; ///< A results-only sync has left a checkpoint owed that had been pruned.
};

} // namespace

class SyncPropertiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        if (!qEnvironmentVariableIsSet("RC_PARAMS")) {
            qputenv("RC_PARAMS", isLong() ? "seed=2 max_success=1500" : "seed=1 max_success=40");
        }
    }

    void noSequenceOfWorkAndSyncsLosesALineAndSyncingBackAndForthComesToRest() {
        QVERIFY(rc::check([] {
            World world;
            world.deletes = pick(0, 2) == 1;
            const std::int64_t count = pick(2, 4);
            for (std::int64_t i = pick(4, 30); i > 0; --i) {
                const std::int64_t index = pick(0, count);
                Side& side = world.sides.at(index);
                RC_LOG() << index << ": ";
                if (pick(0, 5) < 3) {
                    world.train(side);
                    side.look();
                } else {
                    const std::int64_t other = (index + pick(1, count)) % count;
                    const sync::SyncOptions options{pick(0, 5) == 4, pick(0, 8) == 7};
                    RC_LOG() << "sync to " << other << " " << options.resultsOnly << options.undelete << '\n';
                    world.asked |= options.resultsOnly;
                    world.send(side, world.sides.at(other), options);
                }
            }
            Side& one = world.sides[0];
            Side& other = world.sides[1];
            RC_LOG() << "back and forth\n";
            world.send(one, other, {});
            world.send(other, one, {});
            RC_ASSERT(world.send(one, other, {}).copiedNothing());
            RC_ASSERT(world.send(other, one, {}).copiedNothing());
            RC_ASSERT(std::ssize(history::listRuns(one.workspace)) <= world.segments);
            for (Side& side : world.sides) {
                for (const history::Run& run : history::listRuns(side.workspace)) {
                    history::deleteRun(side.workspace, run.id, true);
                }
                RC_ASSERT(folderBytes(side.workspace.packFolder()) == 0);
            }
        }));
    }
};

ESPALIER_SUITE(SyncPropertiesTest)
#include "sync_properties_test.moc"
