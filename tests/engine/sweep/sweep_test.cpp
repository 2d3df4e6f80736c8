#include "engine/history/checkpoints/pruning.h"
#include "engine/sweep/importance.h"
#include "engine/sweep/rerun.h"
#include "engine/sweep/selection.h"
#include "engine/sweep/sweeper.h"
#include "engine/sweep/tpe.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

#include <set>

using namespace espalier;
using namespace espalier::test;

namespace {

/// The toy's score grows with toy.rate.
struct SweepLab : Lab {
    sweep::SweepDefinition define(const std::string& plan,
                                  const sweep::Space& space = {
                                      {.key = "toy.rate", .min = 0.1, .max = 10, .log = true}}) {
        Recipe small = recipe;
        small.settings = small.settings.with(
            changes("toy.weights=2 checkpoint.keep_last=3 checkpoint.keep_best=0 checkpoint.every_steps=0"));
        return sweep::planSweep(registry, {small, changes(plan), space}, {});
    }

    sweep::Sweep go(const std::string& name, int slotCount, const sweep::SweepWatcher& watcher = {}) {
        run::Queue queue(workspace, registry);
        queue.setSlots({{"cpu", slotCount}});
        return sweep::runSweep(workspace, registry, queue, name, watcher);
    }

    std::vector<sweep::Standing> sweep(const sweep::SweepDefinition& definition,
                                       const std::string& name = "s", int slotCount = 2) {
        return sweep::standingsOf(workspace,
                                  go(sweep::openSweep(workspace, definition, name).name, slotCount));
    }

    /// All that must not depend on stops or slots.
    std::string outcome(const std::string& name) {
        std::string text;
        for (const auto& [member, run, score] :
             sweep::standingsOf(workspace, sweep::requireSweep(workspace, name))) {
            text += std::to_string(member.number) + toJson(member.point) + metrics(run.name) +
                    (member.ended ? "" : digest(run.name));
        }
        return text;
    }
};

} // namespace

class SweepTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFaultWhileASweepHaltsDoesNotLeaveItRunning() {
        SweepLab lab;
        lab.recipe.settings = lab.recipe.settings.with(changes("steps=1e9 toy.delay_ms=2"));
        sweep::openSweep(lab.workspace, lab.define("method=random runs=1"), "s");
        lab.catalog().script("CREATE TEMP TRIGGER refuse BEFORE UPDATE OF stop_requested ON main.runs"
                             " BEGIN SELECT RAISE(ABORT, 'no stop'); END");
        // A run that is still queued stops without a request, so the fault needs one that is running.
        const auto running = [&] {
            return lab.catalog().integer("SELECT count(*) FROM runs WHERE state = 'running'") > 0;
        };
        const sweep::Sweep ended = lab.go("s", 2, {running});
        QCOMPARE(ended.state, history::RunState::Failed);
        VERIFY_CONTAINS(ended.note, "no stop");
    }

    void aGridTriesEachCombinationAndRanksThem() {
        SweepLab lab;
        const auto standings =
            lab.sweep(lab.define("method=grid mode=min", {sweep::Dimension::parse("toy.rate", "4, 1, 2"),
                                                          sweep::Dimension::parse("toy.weights", "2; 3")}));
        QCOMPARE(standings.size(), 6U);
        for (std::size_t i = 0; i < 6; ++i) {
            QCOMPARE(standings[i].run.settings.real("toy.rate"), 1 << (i / 2));
            QVERIFY(standings[i].run.state == history::RunState::Finished && standings[i].run.sweep == "s");
        }
    }

    void halvingKeepsTheBetterHalfEachTime() {
        SweepLab lab;
        Steps reached;
        double rate = HUGE_VAL;
        for (const sweep::Standing& standing :
             lab.sweep(lab.define("method=halving runs=7 every_steps=200"))) {
            reached.push_back(standing.run.progress.step);
            QVERIFY(standing.member.ended ||
                    std::exchange(rate, standing.member.point.real("toy.rate")) == HUGE_VAL);
            QVERIFY(standing.member.point.real("toy.rate") <= rate);
        }
        std::ranges::sort(reached);
        QCOMPARE(reached, Steps({200, 200, 200, 400, 400, 600, 1000}));
    }

    void aPopulationIsATreeOfForksWithBoundedDiskUse() {
        SweepLab lab;
        const auto standings = lab.sweep(lab.define("method=pbt runs=5 every_steps=100"));
        QCOMPARE(standings.size(), 5U + 2 * 9);
        for (const auto& [member, run, score] : standings) {
            QCOMPARE(run.progress.step == 1000, !member.ended);
            QCOMPARE(run.parent.empty(), member.number < 5);
            QVERIFY(run.originStep % 100 == 0 && run.originStep < 1000);
            QCOMPARE(run.settings.real("toy.rate"), member.point.real("toy.rate"));
            QVERIFY(member.point.real("toy.rate") >= 0.1 && member.point.real("toy.rate") <= 10);
            QVERIFY(member.ended ? lab.steps(run.name).empty() : lab.steps(run.name).size() <= 3);
        }
        const std::vector<sweep::Ancestor> lineage = sweep::ancestryOf(standings, standings.front());
        QVERIFY(lineage.size() > 1 && lineage.front().from == 0 && lineage.back().to == 1000);
        QVERIFY(lineage.back().point.real("toy.rate") > lineage.front().point.real("toy.rate"));

        run::Queue queue(lab.workspace, lab.registry);
        const sweep::Rerun again =
            sweep::rerun(lab.workspace, lab.registry, queue, standings.front().run, {.name = "again"});
        VERIFY_CONTAINS(again.verdict, "has the same digest");
        QCOMPARE(lab.digest("again"), lab.digest(standings.front().run.name));
        QCOMPARE(lab.metrics("again"), lab.metrics(standings.front().run.name));
        QCOMPARE(history::lineageOf(lab.catalog(), again.run).size(), lineage.size());

        sweep::deleteSweep(lab.workspace, sweep::requireSweep(lab.workspace, "s"), false);
        QVERIFY(history::listRuns(lab.workspace).size() == 1 && sweep::listSweeps(lab.workspace).empty());
    }

    void itEndsTheSameWhateverTheSlotsAndTheStops_data() {
        QTest::addColumn<QString>("plan");
        QTest::newRow("pbt") << "method=pbt runs=4 every_steps=250";
        QTest::newRow("bayes") << "method=bayes runs=14 parallel=3";
        QTest::newRow("bayes with halving") << "method=bayes runs=14 parallel=3 every_steps=125";
    }

    void itEndsTheSameWhateverTheSlotsAndTheStops() {
        QFETCH(QString, plan);
        SweepLab lab;
        const sweep::SweepDefinition definition = lab.define(plan.toStdString());
        lab.sweep(definition, "one", 1);
        lab.sweep(definition, "five", 5);
        sweep::openSweep(lab.workspace, definition, "halting");
        int stops = 0;
        while (lab.go("halting", 2, {[calls = 0, stops]() mutable { return ++calls > 1 + stops; }}).state ==
               history::RunState::Stopped) {
            ++stops;
        }
        QVERIFY(stops > 3);
        QCOMPARE(lab.outcome("five"), lab.outcome("one"));
        QCOMPARE(lab.outcome("halting"), lab.outcome("one"));
        VERIFY_REFUSED("already finished", lab.go("one", 1));
    }

    void aBayesianSearchClosesInAndDropsTheWorseHalf() {
        SweepLab lab;
        const auto standings = lab.sweep(lab.define("method=bayes runs=24 parallel=2 halving=true"));
        QCOMPARE(standings.size(), 24U);
        std::vector<double> rates(24);
        for (const auto& [member, run, score] : standings) {
            rates.at(member.number) = member.point.real("toy.rate");
        }
        for (const auto& [member, run, score] : standings) {
            QCOMPARE(run.dropped, member.ended);
            QVERIFY(std::set({100L, 200L, 400L, 800L, 1000L}).contains(run.progress.step));
            // At the first selection, a run meets all that are at least `parallel` before it.
            const std::span seen = std::span(rates).first(std::max<std::int64_t>(member.number - 1, 0));
            const auto better = std::ranges::count_if(
                seen, [&, own = member.number](double rate) { return rate > rates[own]; });
            QCOMPARE(run.progress.step == 100, 2 * better > std::ssize(seen));
        }
        QVERIFY(std::ranges::count_if(std::span(rates).last(12), [](double rate) { return rate > 2; }) >= 8);
    }

    void aSweepGoesOnWithoutAMemberThatASyncHasLeftOut() {
        for (const char* plan : {"method=bayes runs=3 halving=true", "method=halving runs=3"}) {
            SweepLab lab;
            sweep::openSweep(lab.workspace, lab.define(plan), "s");
            const auto begun = [&] {
                return lab.catalog().integer("SELECT count(*) FROM members WHERE run != ''") > 0;
            };
            QCOMPARE(lab.go("s", 1, {begun}).state, history::RunState::Stopped);
            lab.catalog().run("UPDATE members SET run = ? WHERE number = 0", std::string(32, 'a'));
            QCOMPARE(lab.go("s", 1).state, history::RunState::Finished);
        }
    }

    void aDroppedCloneIsNotResumedFromFreshWeights() {
        SweepLab lab;
        const auto standings = lab.sweep(lab.define("method=pbt runs=8 every_steps=100"));
        const auto clone = std::ranges::find_if(standings, [&](const sweep::Standing& each) {
            return each.run.originStep > 0 && !history::newestValid(lab.catalog(), each.run);
        });
        QVERIFY(clone != standings.end());
        VERIFY_REFUSED("has no checkpoint left", lab.resume(clone->run.name));
        QCOMPARE(lab.run(clone->run.name), clone->run);
    }

    void aBayesianSearchOutlivesFailuresButGivesUpWithoutAnyResult() {
        SweepLab lab;
        const auto standings =
            lab.sweep(lab.define("method=bayes runs=12", {sweep::Dimension::parse("toy.nan_at", "50, 0"),
                                                          sweep::Dimension::parse("toy.rate", "1..2")}));
        QVERIFY(standings.size() == 12 && standings.front().score && !standings.back().score);
        sweep::openSweep(
            lab.workspace,
            lab.define("method=bayes runs=500", {sweep::Dimension::parse("toy.throw_at", "10, 20")}),
            "doomed");
        const sweep::Sweep doomed = lab.go("doomed", 2);
        VERIFY_CONTAINS(doomed.note, "No run has a finite value of eval/score. the toy broke");
        QVERIFY(sweep::membersOf(lab.catalog(), doomed.id).size() < 20);
    }

    void proposalsRepeatNoPointWhileOthersAreLeft() {
        const sweep::Space space = {{.key = "count", .min = 1, .max = 6, .whole = true},
                                    sweep::Dimension::parse("kind", "a, b, c")};
        std::vector<sweep::Trial> trials;
        std::set<Settings> seen;
        while (trials.size() < 20) {
            const Settings point =
                sweep::proposePoint(space, trials, {}, 1, [](const Settings&) { return true; });
            trials.push_back({point, static_cast<double>(point.integer("count"))});
            seen.insert(point);
            QVERIFY(seen.size() == trials.size() || seen.size() >= 16);
        }
    }

    void importanceFindsTheSettingThatMatters() {
        const sweep::Space space = {sweep::Dimension::parse("idle", "0..1"),
                                    sweep::Dimension::parse("kind", "a, b"),
                                    sweep::Dimension::parse("rate", "1e-5..1 log")};
        std::vector<sweep::Trial> trials;
        for (int i = 0; i < 100; ++i) {
            const Settings point = sweep::randomPoint(space, {1, "test"}, i);
            trials.push_back({point, std::abs(std::log10(point.real("rate")) + 3)});
        }
        const std::vector<sweep::Importance> shares = sweep::importanceOf(space, trials, {"loss", true});
        QVERIFY(shares[0].key == "rate" && shares[0].share > 0.8);
        QCOMPARE(shares[0].share + shares[1].share + shares[2].share, 1.0);
        // Most runs reach the task's ceiling, or else nearly all stay at its floor.
        for (const double threshold : {1e-4, 0.6}) {
            for (sweep::Trial& trial : trials) {
                trial.score = trial.point.real("rate") > threshold ? 500 : 9;
            }
            QCOMPARE(sweep::importanceOf(space, trials, {"return"}).front().key, "rate");
        }
        // The runs that are left all have the same value of the setting that ruins the others.
        std::vector<sweep::Trial> ruined;
        for (std::int64_t i = 0; i < 12; ++i) {
            ruined.push_back({{{"ruin", i % 2}, {"other", i % 3}},
                              i % 2 == 0 ? history::Score(1) : std::nullopt,
                              sweep::Trial::notDropped,
                              i % 2 == 1});
        }
        QCOMPARE(sweep::importanceOf(
                     {sweep::Dimension::parse("other", "0, 1, 2"), sweep::Dimension::parse("ruin", "0, 1")},
                     ruined, {"return"})
                     .front()
                     .key,
                 "ruin");
        VERIFY_REFUSED("at least 2 runs", sweep::importanceOf(space, std::span(trials).first(1), {}));
        VERIFY_REFUSED("makes a difference", sweep::importanceOf(space, std::vector(3, trials.front()), {}));
    }

    void aCloneHasNoPlaceOnTheLeaderboardUntilItHasItsOwnScore() {
        SweepLab lab;
        sweep::openSweep(lab.workspace, lab.define("method=pbt runs=2 every_steps=500"), "s");
        bool selected = false;
        const sweep::Sweep stopped = lab.go(
            "s", 2,
            {[&] { return selected; }, [&](const sweep::Sweep& now) { selected = now.generation > 0; }});
        const history::Run donor = sweep::standingsOf(lab.workspace, stopped).front().run;
        const history::Run clone = lab.fork(donor.name, "clone", {}, 510);
        lab.catalog().run("UPDATE members SET run = ?, segment = ? WHERE number = 2", clone.id,
                          clone.head.id);
        const auto standings = sweep::standingsOf(lab.workspace, stopped);
        QCOMPARE(standings[0].run.id, donor.id);
        QVERIFY(standings[1].run.id == clone.id && !standings[1].score);
    }

    void aBrokenMemberIsReplacedAndNeverADonor() {
        SweepLab lab;
        const auto standings = lab.sweep(lab.define("method=pbt runs=8 every_steps=500",
                                                    {sweep::Dimension::parse("toy.nan_at", "50, 0, 60"),
                                                     sweep::Dimension::parse("toy.rate", "1..2")}));
        const auto failed = std::ranges::count_if(standings, [](const sweep::Standing& each) {
            return each.run.state == history::RunState::Failed;
        });
        QVERIFY(failed > 2);
        QCOMPARE(std::ssize(standings), 8 + failed);
        QVERIFY(std::ranges::all_of(std::span(standings).first(8), [](const sweep::Standing& each) {
            return each.run.state == history::RunState::Finished;
        }));

        sweep::openSweep(lab.workspace,
                         lab.define("method=pbt", {sweep::Dimension::parse("toy.throw_at", "10, 20")}),
                         "doomed");
        VERIFY_CONTAINS(lab.go("doomed", 2).note, "No run has a finite value of eval/score. the toy broke");
    }

    void anIterationThatSpansGenerationsIsSelectedOnOnce() {
        SweepLab lab;
        lab.recipe.settings["steps"] = std::int64_t{30};
        QCOMPARE(lab.sweep(lab.define("method=pbt runs=2 every_steps=3")).size(), 2U + 2);
    }

    void aDonorThatIsDeletedStillGivesItsClone() {
        SweepLab lab;
        sweep::openSweep(lab.workspace, lab.define("method=pbt runs=2 every_steps=500"), "s");
        bool selected = false;
        const sweep::Sweep stopped = lab.go(
            "s", 2,
            {[&] { return selected; }, [&](const sweep::Sweep& now) { selected = now.generation > 0; }});
        history::deleteRun(lab.workspace, sweep::standingsOf(lab.workspace, stopped).front().run.id, false);
        const sweep::Sweep ended = lab.go("s", 2);
        QCOMPARE(ended.note, "");
        QCOMPARE(sweep::standingsOf(lab.workspace, ended).front().run.originStep, 500);
    }

    void noneIsClonedFromALessTrainedOne() {
        SweepLab lab;
        const sweep::Sweep sweep{.definition = lab.define("method=pbt")};
        const auto member = [](std::int64_t number, std::int64_t step) {
            return sweep::Standing{{number, {{"toy.rate", 1.0}}},
                                   {.id = std::to_string(number),
                                    .settings = {{"steps", std::int64_t{1000}}},
                                    .progress = {step}},
                                   1};
        };
        const sweep::Selection selection = sweep::selectAmong(
            sweep, {member(0, 100), member(1, 120), member(2, 100), member(3, 110), member(4, 130)},
            [](auto&) { return true; });
        QCOMPARE(selection.ended, Steps({3}));
        QCOMPARE(selection.clones.at(0).donorRun, "1");
    }

    void mutationsKeepTypeAndBoundsAndLeaveZero() {
        const sweep::Space space = {{.key = "count", .min = 0, .max = 3, .whole = true},
                                    sweep::Dimension::parse("kind", "a, b, c"),
                                    {.key = "share", .min = -1, .max = 1}};
        Settings point = {{"count", std::int64_t{0}}, {"kind", std::string("a")}, {"share", 0.0}};
        QVERIFY(space[0].nudged(point.value("count"), true) == Value(std::int64_t{1}) &&
                space[2].nudged(0.0, false) == Value(-0.02));
        QVERIFY(space[2].nudged(0.5, true) == Value(0.6) &&
                space[1].nudged(std::string("b"), false) == Value(std::string("a")));
        std::set<std::string> seen;
        for (int round = 0; round < 300; ++round) {
            point = sweep::mutated(space, point, {1, "test"}, round);
            QVERIFY(std::abs(point.real("share")) <= 1);
            seen.insert(point.text("kind") + std::to_string(point.integer("count")));
        }
        QCOMPARE(seen.size(), 12U);
    }

    void whatCannotWorkIsRefusedBeforehand() {
        SweepLab lab;
        const auto over = [&](const char* plan, const char* key, const char* values) {
            return lab.define(plan, {sweep::Dimension::parse(key, values)});
        };
        VERIFY_REFUSED("is inverted: min is 2, and max 1", over("", "toy.rate", "2..1"));
        VERIFY_REFUSED("no values to try", over("", "toy.rate", "1..1"));
        VERIFY_REFUSED("no values to try", over("", "toy.rate", ""));
        VERIFY_REFUSED("must be above 0", over("", "toy.rate", "0..1 log"));
        VERIFY_REFUSED("at least 0, not '-1'", over("", "toy.rate", "-1..1"));
        VERIFY_REFUSED("Did you mean 'toy.rate'", over("", "toy.rat", "1"));
        VERIFY_REFUSED("cannot change in a fork", over("method=pbt", "toy.weights", "1, 2"));
        VERIFY_REFUSED("cannot vary eval.episodes", over("", "eval.episodes", "1, 2"));
        VERIFY_REFUSED("never report 'eval/loss'", lab.define("metric=eval/loss"));
        VERIFY_REFUSED("needs a list of choices", lab.define("method=grid"));
        VERIFY_REFUSED("nothing to select", lab.define("method=pbt every_steps=1000"));
        QVERIFY(!lab.define("method=bayes halving=false every_steps=100").selects());
        VERIFY_REFUSED("option of the method bayes", lab.define("method=random halving=true"));
        VERIFY_REFUSED("no setting to vary", lab.define("", {}));
        const std::vector<Value> many(101, Value(std::int64_t{1}));
        VERIFY_REFUSED("the limit is 10,000",
                       lab.define("method=grid", {{"seed", many}, {"toy.rate", many}}));
    }
};

ESPALIER_SUITE(SweepTest)
#include "sweep_test.moc"
