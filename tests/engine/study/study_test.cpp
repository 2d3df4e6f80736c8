#include "engine/history/checkpoints/pruning.h"
#include "engine/history/runs/annotations.h"
#include "engine/study/results.h"
#include "engine/study/selection.h"
#include "engine/sync/sync.h"
#include "tests/support/generated.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

using namespace espalier;
using namespace espalier::test;

namespace {

using Format = study::TextTable::Format;

struct StudyLab : Lab {
    std::string matching(const char* filter) {
        std::vector<std::string> names;
        for (const history::Run& each :
             study::selectRuns(workspace, history::RunFilter(filter), study::Archived::IfAskedFor)) {
            names.push_back(each.name);
        }
        return joined(names, " ");
    }

    /// The run's loss rises by `slope` with each step.
    history::Run line(const std::string& name, const char* settings, std::int64_t steps, double slope,
                      const std::optional<history::Checkpoint>& origin = {}) {
        return generate(workspace, toyType(),
                        {name,
                         steps,
                         {"Val/Loss", "rate"},
                         [=](std::int64_t step) { return slope * static_cast<double>(step); },
                         2,
                         changes(settings),
                         origin});
    }

    std::vector<study::GroupResult> results(const std::vector<std::string>& by, const char* at) {
        const std::vector<history::Run> all = history::listRuns(workspace);
        const std::vector<const history::Run*> runs =
            study::withMetric(catalog(), study::pointersTo(all), "Val/Loss");
        const study::Moment moment = study::Moment::parse(at);
        return study::resultsOf(runs,
                                study::Grouper(catalog(), registry)(runs, study::groupingNamed(by, runs)),
                                moment, [&](const history::Run& each) {
                                    return study::sampleOf(catalog(), each, {"Val/Loss", true}, moment);
                                });
    }
};

} // namespace

class StudyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void seedsOfOneExperimentArePooledAndNothingElse() {
        StudyLab lab;
        for (const auto& [name, settings] :
             {std::pair{"a1", "seed=1"}, {"a2", "seed=2"}, {"b", "toy.rate=2"}, {"c", "stop.patience=9"}}) {
            lab.start(name, std::string("eval.every_steps=100 ") + settings, 100);
            lab.fork(name, std::string("fork-") + name, "toy.rate=3", 200);
        }
        lab.resume("fork-a2", {}, 300);
        std::vector<history::Run> all = history::listRuns(lab.workspace);
        const auto grouped = [&] {
            std::vector<std::string> groups;
            for (const study::Group& group :
                 study::Grouper(lab.catalog(), lab.registry)(study::pointersTo(all), {study::overSeeds})) {
                std::vector<std::string> names;
                std::ranges::transform(group.members, std::back_inserter(names),
                                       [&](std::size_t i) { return all[i].name; });
                groups.push_back(joined(names, "+"));
            }
            std::ranges::sort(groups);
            return joined(groups, " ");
        };
        QCOMPARE(grouped(), "a1+a2 b c fork-a1+fork-a2 fork-b fork-c");
        // A recorded script reports its length only at its end.
        all = {lab.run("a1"), lab.run("a2")};
        all[1].settings["steps"] = std::int64_t{623};
        QCOMPARE(grouped(), "a1 a2");
        all[0].head.settings["steps"] = all[1].head.settings["steps"] = history::unknownLength;
        QCOMPARE(grouped(), "a1+a2");
    }

    void filtersTakeMetricsAndProjectsButASettingWins() {
        StudyLab lab;
        const history::Run a = lab.line("a", "toy.rate=1", 10, 1);
        const history::Run b = lab.line("b", "toy.rate=2", 10, 3);
        history::editRuns(lab.workspace, std::array{a.id}, {.project = "Paper one"});
        QCOMPARE(lab.matching("val/loss > 20"), "b");
        QCOMPARE(lab.matching("-Val/Loss>20"), "a");
        QCOMPARE(lab.matching("rate < 1.5"), "a");
        QCOMPARE(lab.matching("project:\"paper one\""), "a");
        QCOMPARE(lab.matching("project:paper"), "");
        QCOMPARE(lab.matching("project != \"Paper one\" -sweep:s"), "b");
        VERIFY_REFUSED("Did you mean 'Val/Loss'", lab.matching("Val/Los > 1"));
        history::Run script = lab.run("a");
        script.settings["wandb.project"] = std::string("mine");
        QVERIFY(history::RunFilter("project:mine -project:\"paper one\"").matches(script, {}));
        VERIFY_REFUSED("one line", history::editRuns(lab.workspace, std::array{b.id}, {.project = "a\nb"}));
    }

    void aProjectPassesToForksAndThroughASync() {
        StudyLab lab;
        history::editRuns(lab.workspace, std::array{lab.start("a").id}, {.project = "p"});
        lab.fork("a@500", "b");
        lab.resume("a@300", "toy.rate=2");
        QCOMPARE(lab.matching("project:p"), "a b a-branch");
        StudyLab other;
        std::ignore = sync::sync(lab.workspace, other.workspace, {});
        history::editRuns(other.workspace, std::array{other.run("b").id}, {.project = ""});
        std::ignore = sync::sync(lab.workspace, other.workspace, {});
        QCOMPARE(other.matching("project:p"), "a a-branch");
    }

    void whatDeletingFreesIsWhatIsThenFreed() {
        Lab lab;
        const history::Run a = lab.start("a");
        const history::Run b = lab.fork("a@500", "b", "toy.rate=2");
        const auto live = [&] { return lab.catalog().integer("SELECT sum(length) FROM chunks"); };
        QCOMPARE(history::bytesFreedByDeleting(lab.catalog(), {a.id, b.id}), live());
        const std::int64_t expected = live() - history::bytesFreedByDeleting(lab.catalog(), {a.id});
        QVERIFY(history::bytesOfRun(lab.catalog(), a.id) > live() - expected);
        history::deleteRun(lab.workspace, a.id, false);
        QCOMPARE(live(), expected);
    }

    void groupsHoldSeedsAndCountOnlyWhatARunDidItself() {
        StudyLab lab;
        const history::Run parent = lab.line("one", "seed=1", 10, 1);
        lab.line("two", "seed=2 checkpoint.keep_last=9", 10, 2);
        lab.line("broken", "seed=3", 10, std::nan(""));
        lab.line("fork", "seed=4", 5, 7,
                 history::checkpointsOf(lab.catalog(), parent.id, history::Records::All).front());
        const std::vector<study::GroupResult> seeds = lab.results({}, "last");
        QCOMPARE(seeds.size(), 2U);
        QCOMPARE(seeds[0].values, std::vector<double>({10, 20}));
        QCOMPARE(seeds[0].caveat, "Left out, with a value that is not finite: broken.");
        std::vector<study::GroupResult> early = seeds;
        const auto markdown = [&] {
            return study::tableOf(early, "loss", true, Statistic::Median, Format::Markdown)
                .write(Format::Markdown);
        };
        QVERIFY(markdown().find("| left out |") != std::string::npos &&
                markdown().find("**") != std::string::npos);
        early[0].unfinished = 1;
        QVERIFY(markdown().find("| unfinished |") != std::string::npos &&
                markdown().find("**") == std::string::npos);
        QVERIFY(!seeds[0].group.repeatsSeed);
        QCOMPARE(seeds[1].group.name, "forked_at 5");
        QCOMPARE(lab.results({"rate"}, "best").at(0).values, std::vector<double>({1, 2, 42}));
        QCOMPARE(lab.results({"rate"}, "5").at(0).values, std::vector<double>({5, 10}));
        VERIFY_CONTAINS(lab.results({"rate"}, "11").at(0).caveat,
                        "no value of their own at step 11: one, two, +2.");
        lab.line("again", "seed=1", 10, 1);
        VERIFY_CONTAINS(lab.results({}, "last").at(0).caveat, "the same seed");
        VERIFY_REFUSED("could be any of", lab.results({"every_steps"}, "last"));
        VERIFY_REFUSED("not 'soon'", lab.results({}, "soon"));
    }

    void aTableForAPaperIsRoundedAndItsNamesStayText() {
        const std::vector<study::GroupResult> results = {
            {{{{"my_lr", 1e-4}, {"tag", std::string("[a]&b|$\\x_--")}}}, {-1240.26, -1230.5, -1251}},
            {{{{"my_lr", 0.01}, {"tag", std::string("=1+1")}}}, {-150}},
            {{{{"my_lr", 0.1}, {"tag", std::string("x,y")}}}, {}}};
        const auto written = [&](Format format) {
            return study::tableOf(results, "eval/%", false, Statistic::Deviation, format).write(format);
        };
        QCOMPARE(written(Format::Latex), R"(\begin{tabular}{rlrr}
\hline
my\_lr & tag & n & eval/\% (mean $\pm$ standard deviation) \\
\hline
$1 \times 10^{-4}$ & {[}a]\&b\textbar{}\$\textbackslash{}x\_-{}-{} & $3$ & $-1241 \pm 10$ \\
$0.01$ & =1+1 & $1$ & $\mathbf{-150}$ \\
$0.1$ & x,y & $0$ &  \\
\hline
\end{tabular}
)");
        VERIFY_CONTAINS(written(Format::Markdown), R"(| 1e-4 | \[a\]\&b\|\$\\x\_-- | 3 | -1241 ± 10 |)");
        VERIFY_CONTAINS(written(Format::Csv),
                        "\n0.01,'=1+1,1,-150,,,-150,-150,-150,-150,,,-150,-150,,,0\n0.1,\"x,y\",0,,");
    }
};

ESPALIER_SUITE(StudyTest)
#include "study_test.moc"
