#include "engine/history/checkpoints/pruning.h"
#include "engine/run/plan/fork_many.h"
#include "engine/run/reproduce/closeup.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

using namespace espalier;
using namespace espalier::test;

namespace {

run::Reproduced reproduceTo(Lab& lab, const std::string& run, std::int64_t step,
                            const run::ProgressCallbacks& callbacks = {}) {
    return run::reproduce(lab.workspace, lab.registry,
                          run::planReproduction(lab.workspace, lab.registry, lab.run(run), step), callbacks);
}

run::Verification verified(Lab& lab, const std::string& run) {
    return run::verifyRun(lab.workspace, lab.registry, lab.run(run), {});
}

/// As if the run had trained with another rate than it says.
void falsify(Lab& lab, const std::string& run) {
    lab.catalog().run(
        R"(UPDATE segments SET settings = json_set(settings, '$."toy.rate"', 2.5) WHERE id = ?)",
        lab.run(run).head.id);
}

} // namespace

class ReproduceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyStepOfAPrunedLineWithChangesIsWhatWasSavedThere() {
        Lab lab;
        for (const auto& [name, policy] :
             {std::pair{"kept", "checkpoint.every_steps=10 "}, {"run", "checkpoint.keep_last=1 "}}) {
            lab.start(name,
                      policy + std::string("checkpoint.keep_best=0 eval.every_steps=70 toy.log_bytes=4000"),
                      250);
            lab.resume(name, "toy.rate=2", 620);
            lab.resume(name, "seed=3");
        }
        QCOMPARE(lab.steps("run"), Steps({1000}));
        for (const std::int64_t step : {0, 1, 130, 250, 251, 300, 620, 777, 990, 995}) {
            const std::int64_t boundary = (step + 9) / 10 * 10;
            run::Reproduced reproduced = reproduceTo(lab, "run", step);
            const history::Checkpoint checkpoint = reproduced.valid.checkpoint;
            QCOMPARE(checkpoint.step(), boundary);
            QCOMPARE(reproduced.made, boundary < 1000);
            if (boundary > 0) {
                QCOMPARE(checkpoint.digest.hex(), lab.digest("kept@" + std::to_string(boundary)));
            }
            reproduced.valid.lease.reset();
            if (reproduced.made) {
                run::discardReproduced(lab.workspace, checkpoint.id);
            }
            QCOMPARE(lab.steps("run"), Steps({1000}));
        }
        VERIFY_CONTAINS(reproduceTo(lab, "run", 805).valid.notice, "on the way: 1");
        VERIFY_REFUSED("has trained to step 1,000, so it has no step 1,001", reproduceTo(lab, "run", 1001));
    }

    void aForkFromThereRetracesTheMetricsAndTheStopRule() {
        Lab lab;
        const history::Run run = lab.start("run", "steps=5000 eval.every_steps=40 stop.patience=12 "
                                                  "checkpoint.every_steps=0 checkpoint.keep_best=0");
        QVERIFY(run.progress.step < 5000);
        for (const std::int64_t back : {10, 20, 30, 250}) {
            run::Reproduced reproduced = reproduceTo(lab, "run", run.progress.step - back);
            const CheckpointId id = reproduced.valid.checkpoint.id;
            const history::Run fork = lab.fork(id, "");
            QCOMPARE(lab.metrics(fork.name), lab.metrics("run"));
            QCOMPARE(lab.digest(fork.name), lab.digest("run"));
            QCOMPARE(fork.parent, run.id);
            reproduced.valid.lease.reset();
            run::discardReproduced(lab.workspace, id);
            QCOMPARE(lab.checkpoint(id).step(), run.progress.step - back);
        }
    }

    void anInheritedStepBelongsToTheRunThatTrainedIt() {
        Lab lab;
        const history::Run base = lab.start("base");
        lab.fork("base@500", "fork", "toy.rate=2");
        QCOMPARE(reproduceTo(lab, "fork", 450).valid.checkpoint.run, base.id);
        QCOMPARE(reproduceTo(lab, "fork", 550).valid.checkpoint.run, lab.run("fork").id);
    }

    void whatCannotBeExactIsRefusedAndLeavesNothing() {
        Lab lab;
        lab.start("run", "checkpoint.keep_last=2");
        VERIFY_REFUSED("cancelled", reproduceTo(lab, "run", 450, {.cancelled = [calls = 0]() mutable {
                                                    return ++calls > 5;
                                                }}));
        falsify(lab, "run");
        VERIFY_FAULT(Fault::Work, "recorded at step 100, so it is not exact", reproduceTo(lab, "run", 450));
        lab.devices->library = "other";
        VERIFY_REFUSED("is now other. The nearest saved checkpoint is run@900.",
                       reproduceTo(lab, "run", 450));
        VERIFY_REFUSED("cannot be replayed exactly", verified(lab, "run"));
        QCOMPARE(history::checkpointsOf(lab.catalog(), lab.run("run").id, history::Records::All).size(), 10U);
    }

    void verifyNamesTheFirstCheckpointAndThePartThatDiffer() {
        Lab lab;
        lab.start("run", "checkpoint.keep_last=3", 430);
        lab.resume("run", "toy.rate=2");
        QCOMPARE(verified(lab, "run").text(),
                 "identical: the replay reached each recorded digest, 11 in all.");
        QCOMPARE(lab.steps("run"), Steps({800, 900, 1000}));
        falsify(lab, "run");
        QCOMPARE(
            verified(lab, "run").text(),
            "different: replayed from step 0, the checkpoint at step 500 is the first with another digest.\n"
            "What differs at step 800: model/weights.");
    }

    void aCloseupRecordsEachIterationAndNamesWhatBroke() {
        Lab lab;
        lab.registry.trainers.push_back(run::closeupType());
        QVERIFY(lab.start("run", "toy.nan_at=440").state == history::RunState::Failed);
        const std::string before = lab.metrics("run");
        const history::Run made = run::lookCloser(
            lab.workspace, lab.registry,
            run::planCloseup(lab.workspace, lab.registry, lab.run("run"), 360, 9999), 360, {}, {});
        QCOMPARE(made.note,
                 "In the iteration that ends at step 440, model/weights is the first to turn non-finite.");
        const std::vector<history::Point> norms = lab.points("run-closeup", "weight_norm/weights");
        QCOMPARE(norms.size(), 8U);
        double squares = 0;
        const auto saved = lab.arrays("run@400");
        for (const double weight : saved.at("model/weights F64[1000]")) {
            squares += weight * weight;
        }
        QCOMPARE(norms[3].mean, std::sqrt(squares));
        QCOMPARE(lab.points("run-closeup", "train/value")[0].count, 1);
        QCOMPARE(lab.metrics("run"), before);
        QCOMPARE(lab.steps("run"), Steps({100, 200, 300, 400}));
    }

    void manyForksAreValuesTimesSeeds() {
        Lab lab;
        lab.start("run");
        const auto plan = [&](const run::Variation& variation) {
            return run::planForks(lab.workspace, lab.registry,
                                  history::resolveReference(lab.workspace, "run@500"), {}, variation);
        };
        std::set<std::string> digests;
        for (const run::Launch& launch : plan({"toy.rate", "1; 0,5", 2})) {
            digests.insert(lab.digest(lab.train(launch).name));
        }
        QCOMPARE(digests.size(), 4U);
        QCOMPARE(lab.digest("run-rate=1-s1"), lab.digest("run"));
        QCOMPARE(lab.run("run-rate=0,5-s2").settings.real("toy.rate"), 0.5);
        VERIFY_REFUSED("toy.rate must be a number of at least 0", plan({"toy.rate", "1,-1"}));
        VERIFY_REFUSED("cannot change", plan({"toy.weights", "5"}));
        VERIFY_REFUSED("2 values × 501 seeds", plan({"toy.rate", "1,2", 501}));
        VERIFY_REFUSED("together with its values", plan({"toy.rate", " "}));
    }
};

ESPALIER_SUITE(ReproduceTest)
#include "reproduce_test.moc"
