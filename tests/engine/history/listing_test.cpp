#include "engine/history/runs/annotations.h"
#include "engine/history/runs/run_filter.h"
#include "engine/history/series/metrics.h"
#include "engine/history/series/summaries.h"
#include "tests/support/generated.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <random>

using namespace espalier;
using namespace espalier::test;

/// What lists and plots read: summaries, filters, annotations and the record of changes.
class ListingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void summariesCoverExactlyThePointsOfALine() {
        Lab lab;
        const auto value = [](std::int64_t step) {
            return step % 997 == 0 ? std::nan("") : std::sin(static_cast<double>(step * step));
        };
        const history::Run parent = generate(lab.workspace, toyType(), {"parent", 9000, {"key"}, value, 7});
        const history::Checkpoint origin =
            history::checkpointsOf(lab.catalog(), parent.id, history::Records::All).at(2);
        const history::Lineage lineage = history::lineageOf(
            lab.catalog(), generate(lab.workspace, toyType(), {"fork", 5000, {"key"}, value, 0, {}, origin}));
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): it has to repeat.
        for (int round = 0; round < 40; ++round) {
            if (round == 20) {
                // As in a workspace of the first format.
                lab.catalog().script("DELETE FROM summaries");
                history::summarizeOldSeries(lab.catalog(), lineage, "key");
            }
            const auto until = static_cast<std::int64_t>(1 + random() % lineage.back().endStep);
            const auto most = static_cast<std::int64_t>(1 + random() % 600);
            const std::vector<history::Summary> rows =
                history::readSummaries(lab.catalog(), lineage, "key", -1, until, most);
            QVERIFY(std::ssize(rows) <= most + 70);
            std::int64_t step = 0;
            for (const history::Summary& row : rows) {
                run::Sum sum;
                for (std::int64_t i = 0; i < row.points; ++i) {
                    if (std::isfinite(value(++step))) {
                        sum.add(value(step));
                    }
                }
                QCOMPARE(std::pair(row.at.step, row.finite), std::pair(step, sum.count));
                QVERIFY(sum.count == 0 ||
                        (row.min == sum.min && row.max == sum.max && row.highestMean == sum.max &&
                         std::abs(row.mean - sum.total / static_cast<double>(sum.count)) < 1e-12));
            }
            QCOMPARE(step, until);
        }
    }

    void aPointThatArrivesLateIsSummarizedToo() {
        Lab lab;
        const history::Run run = generate(lab.workspace, toyType(),
                                          {"run", 100, {"key"}, [](std::int64_t /*step*/) { return 1.0; }});
        history::insertPoints(lab.catalog(), run.head.id,
                              std::array{history::KeyedPoint{"key", {{0}, 0, 9, 9, 9, 1}}});
        QCOMPARE(
            history::readSummaries(lab.catalog(), history::lineageOf(lab.catalog(), run), "key", -1, 100, 2)
                .front()
                .max,
            9.0);
    }

    void aFilterPicksRuns() {
        const history::Run run{.name = "Wide net",
                               .trainer = "ppo",
                               .settings = {{"optimizer.lr", 2.5e-4},
                                            {"seed", std::int64_t{2}},
                                            {"model.hidden", Integers{64, 64}},
                                            {"env.id", std::string("CartPole-v1")}},
                               .state = history::RunState::Failed,
                               .progress = {50'000},
                               .annotation = {{"Paper", "try 2"}, "it diverged"}};
        for (const char* text :
             {"", "lr < 1e-3 state:failed tag:paper", "optimizer.lr>=2.5e-4", "wide", "\"wide net\" -narrow",
              "tag:\"try 2\"", "diverged", "seed=2 seed!=3", "hidden = 64,64", "env.id:cartpole-v1",
              "step >= 50k", "score>400", "-is:archived", "state!=running"}) {
            QVERIFY2(history::RunFilter(text).matches(run, 412), text);
        }
        for (const char* text : {"lr > 2.5e-4", "r < 1", "tag:pap", "-wide", "state:fin", "id < 3", "is:fork",
                                 "wide trainer:script"}) {
            QVERIFY2(!history::RunFilter(text).matches(run, 412), text);
        }
        QVERIFY(!history::RunFilter("score < 1").matches(run, std::nullopt));
        VERIFY_REFUSED("must come a number", history::RunFilter("lr < small"));
        VERIFY_REFUSED("queued, running", history::RunFilter("state:broken"));
        VERIFY_REFUSED("like lr < 1e-3", history::RunFilter("lr =< 1"));
        VERIFY_REFUSED("Did you mean 'seed'", history::RunFilter("sede = 1").requireKnown({"seed"}, {}));
    }

    void eachChangeIsListedOnce() {
        Lab lab;
        const RunId first = lab.start("first").id;
        lab.start("second");
        const std::int64_t seen = history::changesAfter(lab.catalog(), 0).back().revision;
        QCOMPARE(history::changesAfter(lab.catalog(), 0).size(), 4U);
        history::setPinned(lab.workspace, lab.checkpoint("first").id, true);
        history::editRuns(lab.workspace, std::array{first}, {.notes = "a"});
        history::editRuns(lab.workspace, std::array{first}, {.notes = "b"});
        const std::vector<history::RunChange> changes = history::changesAfter(lab.catalog(), seen);
        QVERIFY(changes.size() == 2 && changes[0].run == first && changes[0].checkpoints &&
                !changes[1].checkpoints);
    }

    void theCommandLineEditsAndFilters() {
        const Cli cli;
        cli.must("start ppo-cartpole --name a --until 0");
        cli.must("start ppo-cartpole --name b --until 0 --set optimizer.lr=1e-2");
        cli.must("edit a --name \"c d\" --tag x,y --tag z "
                 "--notes \"'); --\" --archive");
        cli.must("edit \"c d\" --untag y");
        QCOMPARE(cli("edit b --name \"c d\" --tag lost").status, 2);
        const QJsonArray found = cli.list("runs --filter \"lr<1e-3 is:archived\"");
        QCOMPARE(found.size(), 1);
        QCOMPARE(found[0]["tags"].toArray(), QJsonArray({"x", "z"}));
        QCOMPARE(found[0]["notes"].toString(), "'); --");
        QVERIFY(cli.list("runs --filter tag:lost").isEmpty());
    }
};

ESPALIER_SUITE(ListingTest)
#include "listing_test.moc"
