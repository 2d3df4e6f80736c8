#include "engine/formats/bundle/import.h"
#include "engine/formats/export.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/repair/check.h"
#include "engine/history/runs/annotations.h"
#include "engine/sweep/standings.h"
#include "engine/sweep/sweeper.h"
#include "engine/sync/sync.h"
#include "tests/support/faulty_disk.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

#include <future>

using namespace espalier;
using namespace espalier::test;

namespace {

sync::SyncReport send(Lab& from, Lab& to, const sync::SyncOptions& options = {}) {
    return sync::sync(from.workspace, to.workspace, options);
}

/// As "a:300 b<a:200", with each run's parent and step.
std::string tree(Lab& lab) {
    std::vector<std::string> parts;
    for (const history::Run& run : history::listRuns(lab.workspace)) {
        parts.push_back(run.name +
                        (run.parent.empty() ? "" : "<" + history::readRun(lab.workspace, run.parent).name) +
                        ":" + std::to_string(run.progress.step));
    }
    return joined(parts, " ");
}

std::string outcome(Lab& lab, const std::string& name) {
    return lab.digest(name) + lab.metrics(name);
}

void openPopulation(Lab& lab) {
    Recipe small = lab.recipe;
    small.settings =
        small.settings.with(changes("toy.weights=2 checkpoint.keep_last=3 checkpoint.every_steps=0"));
    const sweep::Space space = {{.key = "toy.rate", .min = 0.1, .max = 10, .log = true}};
    sweep::openSweep(
        lab.workspace,
        sweep::planSweep(lab.registry, {small, changes("method=pbt runs=4 every_steps=200"), space}, {}),
        "s");
}

void trainSweep(Lab& lab, std::int64_t toGeneration = 99) {
    run::Queue queue(lab.workspace, lab.registry);
    bool enough = false;
    sweep::runSweep(
        lab.workspace, lab.registry, queue, "s",
        {[&] { return enough; }, [&](const sweep::Sweep& now) { enough = now.generation >= toGeneration; }});
}

std::string standings(Lab& lab) {
    std::string text;
    for (const auto& [member, run, score] :
         sweep::standingsOf(lab.workspace, sweep::requireSweep(lab.workspace, "s"))) {
        text += run.name + toJson(member.point) + lab.metrics(run.name) +
                (member.ended ? "" : lab.digest(run.name));
    }
    return text;
}

} // namespace

class SyncTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCopyHasTheTreeAndGoesOnExactly() {
        Lab here;
        Lab there;
        here.start("a", "", 300);
        here.fork("a@100", "b", "toy.rate=2", 200);
        history::setPinned(here.workspace, here.checkpoint("a@200").id, true);
        history::editRuns(here.workspace, std::array{here.run("b").id},
                          {.addTags = {"x", "y"}, .notes = "why"});
        QCOMPARE(send(here, there).checkpoints, 4);
        QCOMPARE(tree(there), "a:300 b<a:200");
        QVERIFY(there.checkpoint("a@200").pinned);
        QVERIFY(there.run("b").annotation == here.run("b").annotation);
        here.resume("b");
        there.resume("b");
        QCOMPARE(outcome(there, "b"), outcome(here, "b"));
    }

    void onlyWhatIsNewIsCopied() {
        Lab here;
        Lab there;
        here.start("a", "toy.frozen_bytes=2000000", 300);
        const std::int64_t first = send(here, there).bytes;
        QVERIFY(first > 2'000'000 && first < 2'100'000);
        QVERIFY(send(here, there).copiedNothing());
        here.resume("a", "", 400);
        const sync::SyncReport report = send(here, there);
        QCOMPARE(Steps({report.added, report.advanced, report.checkpoints}), Steps({0, 1, 1}));
        QCOMPARE(report.points, 2 * 3); // With the speed.
        QVERIFY(report.bytes < 20'000);
        QCOMPARE(there.steps("a"), Steps({100, 200, 300, 400}));
    }

    void aLongCurveArrivesWholeInSeveralPieces() {
        Lab here;
        Lab there;
        here.start("a", "steps=300000 metrics.every_steps=10 checkpoint.every_steps=0 toy.weights=1");
        QCOMPARE(send(here, there).points, 60'000);
        QVERIFY(there.metrics("a") == here.metrics("a"));
    }

    void aRunContinuedOnBothSidesBecomesTwoBranchesThatEachGoOn() {
        Lab here;
        Lab there;
        here.start("a", "", 200);
        send(here, there);
        here.resume("a", "toy.rate=2", 400);
        there.resume("a", "toy.rate=3", 300);
        const std::string theirs = outcome(there, "a");
        VERIFY_CONTAINS(joined(send(here, there).notices), "continued on both sides");
        send(there, here);
        QCOMPARE(tree(there), "a:300 a-2<a:400");
        QCOMPARE(tree(here), "a:400 a-2<a:300");
        QCOMPARE(outcome(there, "a"), theirs);
        QCOMPARE(outcome(here, "a-2"), theirs);

        here.resume("a", "", 500);
        here.resume("a-2", "", 600);
        send(here, there);
        QCOMPARE(tree(there), "a:600 a-2<a:500");
        QCOMPARE(outcome(there, "a-2"), outcome(here, "a"));
        QVERIFY(send(there, here).copiedNothing());
    }

    void aResumeFromAnEarlierCheckpointLeavesTheSameSideBranchThere() {
        Lab here;
        Lab there;
        here.start("a", "", 300);
        send(here, there);
        here.resume("a@100", "toy.rate=2", 200);
        send(here, there);
        QCOMPARE(tree(there), tree(here));
        for (const char* name : {"a", "a-branch"}) {
            QCOMPARE(there.run(name).id, here.run(name).id);
            QCOMPARE(there.steps(name), here.steps(name));
            QCOMPARE(outcome(there, name), outcome(here, name));
        }
    }

    void aNameInUseGetsASuffixAndARenamedRunIsStillKnown() {
        Lab here;
        Lab there;
        here.start("a", "", 100);
        there.start("a", "toy.rate=2", 200);
        VERIFY_CONTAINS(joined(send(here, there).notices), "this one is 'a-2'");
        history::editRuns(there.workspace, std::array{there.run("a-2").id}, {.name = "mine"});
        here.resume("a", "", 300);
        send(here, there);
        QCOMPARE(tree(there), "a:200 mine:300");
    }

    void whatWasPrunedUnpinnedOrDeletedThereComesBackOnlyOnRequest() {
        Lab here;
        Lab there;
        here.start("a", "", 300);
        here.start("b", "", 100);
        send(here, there);
        history::setPinned(here.workspace, here.checkpoint("a").id, true);
        send(here, there);
        QVERIFY(there.checkpoint("a").pinned);
        history::setPinned(there.workspace, there.checkpoint("a").id, false);
        history::storeWatchSettings(there.workspace, there.run("a").id,
                                    {{"checkpoint.keep_last", std::int64_t{1}}});
        history::prune(there.workspace, there.run("a").id, history::Reclaim::Thorough);
        history::deleteRun(there.workspace, there.run("b").id, false);
        here.resume("b", "", 200);

        const sync::SyncReport report = send(here, there);
        QVERIFY(report.copiedNothing() && report.leftOut == 1 && !there.checkpoint("a").pinned);
        QVERIFY(send(there, here).copiedNothing());
        QCOMPARE(tree(here), "a:300 b:200");

        send(here, there, {.undelete = true});
        QCOMPARE(there.steps("a"), Steps({100, 200, 300}));
        QCOMPARE(there.run("b").id, here.run("b").id);
        QCOMPARE(outcome(there, "b"), outcome(here, "b"));
    }

    void theTargetKeepsItsOwnRetention() {
        Lab here;
        Lab there;
        here.start("a", "", 300);
        send(here, there);
        here.resume("a", "checkpoint.keep_last=1", 400);
        send(here, there);
        there.resume("a", "", 500);
        QCOMPARE(there.steps("a"), Steps({100, 200, 300, 400, 500}));
    }

    void aForkOfADeletedRunBringsWhatItInherited() {
        Lab here;
        Lab there;
        here.start("a", "", 300);
        here.fork("a@200", "b", "", 200);
        history::deleteRun(here.workspace, here.run("a").id, false);
        send(here, there);
        QCOMPARE(tree(there), "b:200");
        QCOMPARE(outcome(there, "b"), outcome(here, "b"));
    }

    void resultsAloneCannotBeResumedUntilAFullSync() {
        Lab here;
        Lab there;
        here.start("a", "", 100);
        send(here, there);
        here.resume("a", "", 300);
        here.start("b", "", 100);
        QCOMPARE(send(here, there, {.resultsOnly = true}).bytes, 0);
        QCOMPARE(there.metrics("a"), here.metrics("a"));
        VERIFY_REFUSED("at step 300 has not been copied", there.resume("a"));
        VERIFY_REFUSED("at step 100 has not been copied", there.resume("b"));
        there.resume("a@100", "toy.rate=2", 200);
        QCOMPARE(there.metrics("a-branch"), here.metrics("a"));
        QCOMPARE(send(here, there).checkpoints, 3);
        QCOMPARE(outcome(there, "a-branch"), outcome(here, "a"));
        QCOMPARE(there.resume("b").progress.step, 1000);
    }

    void aBundlesEarlierCheckpointsAreFilledIn() {
        Lab here;
        Lab there;
        here.start("a", "", 300);
        formats::exportTo(here.workspace, here.registry,
                          {history::resolveReference(here.workspace, "a"), "bundle", here.folder / "b"});
        formats::BundleReader bundle(store::Files::real(), here.folder / "b");
        formats::importBundle(there.workspace, there.registry, bundle);
        QCOMPARE(send(here, there).checkpoints, 2);
        QCOMPARE(tree(there), "a:300");
    }

    void aRunThatIsTrainingIsCopiedToItsLastCheckpointAndIsNotMovedThere() {
        Lab here;
        Lab there;
        run::Queue queue(here.workspace, here.registry);
        run::Launch launch = here.plan("a", "steps=1e9 toy.delay_ms=1 checkpoint.keep_last=1");
        queue.submit(launch);
        QTRY_VERIFY(!here.steps("a").empty());
        for (int i = 0; i < 5; ++i) {
            VERIFY_CONTAINS(joined(send(here, there).notices), "still training");
            QCOMPARE(there.run("a").state, history::RunState::Stopped);
            QCOMPARE(there.checkpoint("a").step(), there.run("a").progress.step);
        }
        const std::int64_t until = there.run("a").progress.step + 1'000'000;
        there.resume("a", "toy.delay_ms=0 checkpoint.every_steps=0 metrics.every_steps=1e6", until);
        const SegmentId head = here.run("a").head.id;
        send(there, here);
        QVERIFY(here.run("a").active() && here.run("a").head.id == head);
        QCOMPARE(here.digest("a-2"), there.digest("a"));
        QVERIFY(history::checkWorkspace(here.workspace).valid() &&
                history::checkWorkspace(there.workspace).valid());
    }

    void aFailureIsKeptUnlessTheOtherSideResumedFromIt() {
        Lab here;
        Lab there;
        here.start("a", "toy.throw_at=170");
        send(here, there);
        QCOMPARE(there.run("a").note, here.run("a").note);
        here.resume("a", "toy.throw_at=0", 200);
        send(here, there);
        QCOMPARE(tree(there), "a:200");
        there.resume("a", "toy.throw_at=270");
        here.resume("a", "", 300);
        send(here, there);
        QCOMPARE(there.run("a").state, history::RunState::Failed);
        QCOMPARE(there.run("a-2").progress.step, 300);
    }

    void damageIsReportedInTheSourceAndRepairedInTheTarget() {
        Lab here;
        Lab there;
        here.start("a", "", 200);
        send(here, there);
        here.resume("a", "", 400);
        writeFile(here.packOf("a@300"), "garbage");
        writeFile(there.packOf("a@100"), "garbage");
        QVERIFY(!history::checkWorkspace(there.workspace).valid());
        VERIFY_CONTAINS(joined(send(here, there).problems), "at step 300 is damaged");
        QCOMPARE(there.steps("a"), Steps({100, 200, 400}));
        QVERIFY(history::checkWorkspace(there.workspace).valid());
    }

    void aSweepGoesOnThereComesBackAndStaysDeleted() {
        Lab straight;
        openPopulation(straight);
        trainSweep(straight);
        Lab here;
        Lab there;
        openPopulation(here);
        trainSweep(here, 2);
        QCOMPARE(send(here, there).sweeps, 1);
        trainSweep(there);
        QVERIFY(send(here, there).copiedNothing());
        QCOMPARE(send(there, here).sweeps, 1);
        QCOMPARE(sweep::requireSweep(here.workspace, "s").state, history::RunState::Finished);
        QCOMPARE(standings(here), standings(straight));

        sweep::deleteSweep(here.workspace, sweep::requireSweep(here.workspace, "s"), false);
        QVERIFY(send(there, here).copiedNothing());
        send(there, here, {.undelete = true});
        QCOMPARE(standings(here), standings(straight));
    }

    void aSweepContinuedOnBothSidesStaysAsItIs() {
        Lab here;
        Lab there;
        openPopulation(here);
        trainSweep(here, 1);
        send(here, there);
        trainSweep(here);
        trainSweep(there, 3);
        VERIFY_CONTAINS(joined(send(here, there).notices), "The sweep 's' has been continued on both sides");
        QCOMPARE(sweep::requireSweep(there.workspace, "s").generation, 3);
        trainSweep(there);
        QCOMPARE(sweep::standingsOf(there.workspace, sweep::requireSweep(there.workspace, "s")).front().score,
                 sweep::standingsOf(here.workspace, sweep::requireSweep(here.workspace, "s")).front().score);
        QVERIFY(history::checkWorkspace(there.workspace).valid());
    }

    void theMembersOfASweepThatHasPartedStayAtItsStep() {
        Lab here;
        Lab there;
        openPopulation(here);
        trainSweep(here, 1);
        send(here, there);
        trainSweep(here, 3);
        there.resume("s-4", "", 250);
        send(here, there);
        QCOMPARE(sweep::requireSweep(there.workspace, "s").generation, 1);
        for (const char* name : {"s-1", "s-2", "s-3"}) {
            QCOMPARE(there.run(name).progress.step, 200);
        }
    }

    void aSweepThatTrainsOnDuringTheSyncArrivesResumable() {
        Lab here;
        Lab there;
        openPopulation(here);
        run::Queue queue(here.workspace, here.registry);
        std::promise<void> waits;
        std::promise<void> goesOn;
        std::future<sweep::Sweep> training = std::async(std::launch::async, [&] {
            history::Workspace own = here.workspace.connect();
            return sweep::runSweep(own, here.registry, queue, "s",
                                   {.generationBegins = [&](const sweep::Sweep& now) {
                                       if (now.generation == 1) {
                                           waits.set_value();
                                           goesOn.get_future().wait();
                                       }
                                   }});
        });
        waits.get_future().wait();
        sync::sync(here.workspace, there.workspace, {.progress = [&](std::int64_t done, std::int64_t) {
                       if (done == 0) {
                           goesOn.set_value();
                           training.wait();
                       }
                   }});
        trainSweep(there);
        QCOMPARE(sweep::requireSweep(there.workspace, "s").state, history::RunState::Finished);
        QCOMPARE(sweep::standingsOf(there.workspace, sweep::requireSweep(there.workspace, "s")).front().score,
                 sweep::standingsOf(here.workspace, training.get()).front().score);
    }

    void aTargetThatIsNoOtherWorkspaceIsRefused() {
        Lab here;
        writeFile(here.folder / "file", "x");
        VERIFY_REFUSED("not another workspace",
                       sync::openSyncTarget(here.workspace, here.workspace.root() / "."));
        VERIFY_REFUSED("not another workspace",
                       sync::openSyncTarget(here.workspace, here.workspace.packFolder()));
        VERIFY_REFUSED("is a file", sync::openSyncTarget(here.workspace, here.folder / "file"));
        VERIFY_REFUSED("There is no workspace",
                       sync::openSyncTarget({here.folder / "none", history::Workspace::Access::Read},
                                            here.folder / "new"));
    }

    void aFailureOrAPowerCutAtAnyStepLosesNothingAndARepeatCompletesIt() {
        FaultyDisk disk;
        Lab here;
        const TemporaryFolder roots;
        here.start("a", "toy.frozen_bytes=8000", 200);
        {
            Lab first(roots / "first");
            send(here, first);
        }
        here.resume("a@100", "toy.rate=2", 200);
        here.fork("a", "b", "", 300);
        const auto verify = [&](const Path& root) {
            Lab there(root);
            QVERIFY(history::checkWorkspace(there.workspace).valid());
            QVERIFY2(tree(there) == "a:200" || tree(there) == tree(here), tree(there).c_str());
            send(here, there);
            QCOMPARE(tree(there), tree(here));
            for (const char* name : {"a", "a-branch", "b"}) {
                QCOMPARE(outcome(there, name), outcome(here, name));
                history::deleteRun(there.workspace, there.run(name).id, false);
            }
            QCOMPARE(folderBytes(root / "packs"), 0);
        };
        int failing = 0;
        for (bool reached = true; reached; failing += 3) {
            const TemporaryFolder folder;
            std::filesystem::copy(roots / "first", folder / "failed",
                                  std::filesystem::copy_options::recursive);
            reached = false;
            {
                Lab there(folder / "failed", disk);
                disk.arm(there.workspace.root(), [&](int step) {
                    if (step == failing) {
                        reached = true;
                        disk.cutPower(folder / "synced", FaultyDisk::Survives::OnlySynced);
                        disk.cutPower(folder / "catalog", FaultyDisk::Survives::AlsoTheCatalog);
                    }
                    return step >= failing;
                });
                try {
                    send(here, there);
                } catch (const Error& error) {
                    QVERIFY2(reached && error.fault() == Fault::Work, error.what());
                }
                disk.disarm();
            }
            for (const auto& image : std::filesystem::directory_iterator(folder.path())) {
                verify(image.path());
                QVERIFY2(!QTest::currentTestFailed(),
                         i18n("%1 at step %2", image.path().filename(), failing).c_str());
            }
        }
        QVERIFY(failing > 30);
    }
};

ESPALIER_SUITE(SyncTest)
#include "sync_test.moc"
