#include "engine/executors/background/interrupted.h"
#include "engine/executors/jobs/jobs.h"
#include "engine/executors/slurm/job_folder.h"
#include "engine/executors/slurm/place.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/repair/check.h"
#include "tests/support/faulty_disk.h"
#include "tests/support/mock_slurm.h"
#include "tests/support/testing.h"

#include <future>

using namespace espalier;
using namespace espalier::test;

namespace {

namespace fs = std::filesystem;

constexpr int patience = 60'000; ///< In ms. The usual 5 s are too few on a busy machine.
constexpr const char* endless = "steps=1e9 toy.delay_ms=1 checkpoint.every_steps=0 ";

/// The test takes the job's turns itself, in this process.
struct ClusterLab : Lab, MockSlurm {
    [[nodiscard]] run::LaunchOptions onSlurm(const std::string& name, const std::string& assignments = {},
                                             std::optional<std::int64_t> until = {},
                                             const std::string& place = {}) const {
        return {name,
                slurm::SlurmPlace::of(changes(place).with({{"slurm.shared", shared.string()}})).device(),
                changes(assignments), until};
    }

    history::Run submit(run::Launch launch) {
        return executors::executorOf("slurm")->submit(workspace, launch);
    }
    history::Run submit(const run::LaunchOptions& options) {
        return submit(run::planStart(registry, recipe, options));
    }

    /// As if some seconds had passed since Slurm was last asked.
    history::Run look(const std::string& name = "a") {
        catalog().run("UPDATE jobs SET looked = 0");
        executors::collectJobs(workspace);
        return run(name);
    }

    slurm::JobAttempt turn() { return takeTurn(registry); }

    /// A test that fails ends the turn too.
    struct Training {
        ClusterLab& lab;
        std::future<slurm::JobAttempt> turn = std::async(std::launch::async, [this] { return lab.turn(); });

        ~Training() {
            lab.terminated = true;
            turn = {};
            lab.terminated = lab.warned = false;
        }
    };

    /// What a local run gives at the same step.
    std::string difference(const std::string& name, const std::string& assignments) {
        Lab local;
        local.start("a", assignments + " toy.delay_ms=0", run(name).progress.step);
        return local.digest("a") != digest(name)             ? "another digest"
               : local.metrics("a") != metrics(name)         ? "other metrics"
               : !history::checkWorkspace(workspace).valid() ? "damage"
                                                             : "";
    }
};

} // namespace

class JobTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aClusterThatDoesNotCountGpusIsAskedForNone() {
        ClusterLab lab;
        writeFile(lab.programs / "config", "GresTypes = gpu\n");
        VERIFY_REFUSED("Invalid generic resource", lab.submit(lab.onSlurm("a", "", {}, "slurm.gpus=3")));
        writeFile(lab.programs / "config", "GresTypes = (null)\n");
        lab.submit(lab.onSlurm("a", "", {}, "slurm.gpus=3"));
        QVERIFY(slurm::JobFolder(store::Files::real(), lab.jobFolder()).readSpec().wantsGpu);
    }

    void aJobIsFollowedOnTheClusterThatTookIt() {
        ClusterLab lab;
        QCOMPARE(lab.submit(lab.onSlurm("a")).host, "Slurm 7");
        VERIFY_CONTAINS(readFile(lab.programs / "calls"), "scontrol\n-M\ncluster\nrelease\n7\n");
    }

    void aHeldJobSaysSo() {
        ClusterLab lab;
        lab.submit(lab.onSlurm("a"));
        for (const char* state : {"REQUEUE_HOLD Reason=JobHoldMaxRequeue", "SPECIAL_EXIT Reason=None",
                                  "PENDING Reason=JobHeldAdmin"}) {
            lab.setState(state);
            VERIFY_CONTAINS(lab.look().note, "will not start by itself. scontrol release 7");
        }
        lab.setState("SUSPENDED Reason=None");
        QCOMPARE(lab.look().note, "Slurm reports the job as SUSPENDED.");
    }

    void aJobWaitsTrainsUnwatchedAndLeavesNothingBehind() {
        ClusterLab lab;
        const std::string settings = "checkpoint.keep_last=2 eval.every_steps=100";
        lab.submit(lab.onSlurm("a", settings));
        history::Workspace another(lab.workspace.root(), history::Workspace::Access::Write);
        QCOMPARE(lab.look().note, "It waits in Slurm's queue: Resources.");
        QCOMPARE(history::resolveRun(another, "a").state, history::RunState::Queued);
        QVERIFY(background::findInterrupted(another).runs.empty());
        VERIFY_REFUSED("already queued", lab.resume("a"));

        QCOMPARE(lab.turn(), slurm::JobAttempt::Last);
        QCOMPARE(lab.turn(), slurm::JobAttempt::Last);
        lab.setState("");
        QCOMPARE(lab.look().state, history::RunState::Finished);
        QCOMPARE(lab.difference("a", settings), "");
        lab.start("local", settings);
        QCOMPARE(lab.steps("a"), lab.steps("local"));
        QVERIFY(lab.run("a").head.fingerprint == lab.run("local").head.fingerprint);
        QVERIFY(fs::is_empty(lab.shared) && fs::is_empty(lab.node.path()));
    }

    void aResumeAndAForkGoOnFromHereExactly() {
        ClusterLab lab;
        lab.start("a", "toy.frozen_bytes=9000", 300);
        lab.submit(run::planResume(lab.workspace, lab.registry,
                                   history::resolveReference(lab.workspace, "a@200"),
                                   lab.onSlurm({}, {}, 500)));
        lab.turn();
        QCOMPARE(lab.look().state, history::RunState::Stopped);
        QCOMPARE(lab.steps("a"), Steps({100, 200, 300, 400, 500}));
        QCOMPARE(lab.steps("a-branch"), Steps({300}));
        lab.submit(run::planFork(lab.workspace, lab.registry,
                                 history::resolveReference(lab.workspace, "a@400"), lab.onSlurm("b")));
        lab.turn();
        QCOMPARE(lab.look("b").parent, lab.run("a").id);
        QCOMPARE(lab.run("b").head.inexact, "");
        QCOMPARE(lab.difference("b", "toy.frozen_bytes=9000"), "");
    }

    void theNodeDecidesTheDeviceAndWhetherItIsExact() {
        ClusterLab lab;
        lab.start("a", "", 100);
        const auto resume = [&](const char* place) {
            lab.submit(run::planResume(lab.workspace, lab.registry, {lab.run("a"), {}},
                                       lab.onSlurm({}, {}, {}, place)));
        };
        resume("slurm.gpus=1");
        VERIFY_CONTAINS(readFile(lab.programs / "calls"), "\n--gres=gpu:1\n");
        lab.turn();
        VERIFY_CONTAINS(lab.look().note, "There is no device 'cuda:0' here");
        resume("slurm.gpus=1");
        lab.devices->present.push_back({"cuda:0", "Card", 1 << 30, 1 << 30, 1});
        lab.turn();
        QCOMPARE(lab.look().head.device, "cuda:0");
        VERIFY_CONTAINS(lab.run("a").head.inexact, "Card");
    }

    void itShowsAsItTrainsObeysAndGoesOnExactlyAfterEachKindOfInterruption() {
        ClusterLab lab;
        lab.submit(lab.onSlurm("a", endless));
        for (std::atomic<bool>* signal : {&lab.warned, &lab.terminated}) {
            const std::int64_t before = lab.run("a").progress.step;
            ClusterLab::Training training{lab};
            QTRY_VERIFY_WITH_TIMEOUT(lab.look().progress.step > before + 100, patience);
            QCOMPARE(lab.run("a").state, history::RunState::Running);
            *signal = true;
            QCOMPARE(training.turn.get(), slurm::JobAttempt::Paused);
            QCOMPARE(lab.look().state, history::RunState::Queued);
            QCOMPARE(lab.checkpoint("a").step(), lab.run("a").progress.step);
        }
        ClusterLab::Training training{lab};
        QTRY_COMPARE_WITH_TIMEOUT(lab.look().state, history::RunState::Running, patience);
        history::requestCheckpoint(lab.workspace, lab.run("a").id);
        QTRY_VERIFY_WITH_TIMEOUT(lab.look().active() && lab.steps("a").size() == 3, patience);
        history::storeWatchSettings(lab.workspace, lab.run("a").id,
                                    {{"checkpoint.every_steps", std::int64_t{200}}});
        QTRY_VERIFY_WITH_TIMEOUT(lab.look().active() && lab.steps("a").size() > 4, patience);
        history::requestStop(lab.workspace, lab.run("a").id);
        QTRY_COMPARE_WITH_TIMEOUT(lab.look().state, history::RunState::Stopped, patience);
        QCOMPARE(lab.difference("a", endless), "");
    }

    void aJobThatWasNeverLookedAtIsNotUnreachable() {
        ClusterLab lab;
        const history::Run run = lab.submit(lab.onSlurm("a"));
        QVERIFY(
            !executors::jobOf(lab.catalog(), run.id).value_or(executors::JobStanding{{}, true}).unreachable);
    }

    void aWarningThatComesAtOnceStillLetsItAdvance() {
        ClusterLab lab;
        lab.submit(lab.onSlurm("a", endless));
        lab.warned = true;
        QCOMPARE(lab.turn(), slurm::JobAttempt::Paused);
        QVERIFY(lab.look().progress.step > 0);
        lab.terminated = true;
        QCOMPARE(lab.turn(), slurm::JobAttempt::Last);
        VERIFY_CONTAINS(lab.look().note, "Give the job more time");
    }

    void aKilledTurnIsTakenUpFromItsLastCheckpointAndTheSharedFolderStaysSmall() {
        ClusterLab lab;
        const std::string settings = "steps=1e9 toy.delay_ms=1 toy.weights=20000 toy.frozen_bytes=300000 "
                                     "checkpoint.keep_last=1 checkpoint.every_steps=300";
        lab.submit(lab.onSlurm("a", settings));
        const Path killed = lab.folder / "killed";
        {
            ClusterLab::Training training{lab};
            QTRY_VERIFY_WITH_TIMEOUT(lab.look().progress.step > 3000, patience);
            fs::rename(lab.jobFolder(), killed);
        }
        QVERIFY(folderBytes(killed / "checkpoints") < 1'500'000);
        fs::rename(killed, lab.jobFolder());
        const history::Run before = lab.look();
        const ClusterLab::Training training{lab};
        QTRY_VERIFY_WITH_TIMEOUT(lab.look().head.id != before.head.id &&
                                     lab.run("a").progress.step > before.progress.step,
                                 patience);
        QVERIFY(lab.run("a").head.startStep >= 2700 &&
                history::failureBefore(lab.catalog(), lab.run("a").head.id));
        history::requestStop(lab.workspace, before.id);
        QTRY_COMPARE_WITH_TIMEOUT(lab.look().state, history::RunState::Stopped, patience);
        QCOMPARE(lab.steps("a").size(), 1U);
        QCOMPARE(lab.difference("a", settings), "");
    }

    void aFolderOrAControllerThatIsAwayLosesNothingAndFailsNothing() {
        ClusterLab lab;
        lab.submit(lab.onSlurm("a", endless));
        const Path away = lab.folder / "away";
        ClusterLab::Training training{lab};
        QTRY_VERIFY_WITH_TIMEOUT(lab.look().progress.step > 0, patience);
        fs::rename(lab.shared, away);
        VERIFY_CONTAINS(lab.look().note, "cannot be reached");
        const std::int64_t seen = lab.run("a").progress.step;
        lab.warned = true;
        QCOMPARE(training.turn.wait_for(std::chrono::seconds(1)), std::future_status::timeout);
        fs::rename(away, lab.shared);
        QCOMPARE(training.turn.get(), slurm::JobAttempt::Paused);
        lab.warned = false;

        history::requestStop(lab.workspace, lab.run("a").id);
        lab.look();
        QCOMPARE(lab.turn(), slurm::JobAttempt::Last);
        fs::rename(lab.shared, away);
        lab.setState("COMPLETED");
        QVERIFY(lab.look().active());
        fs::rename(away, lab.shared);
        QCOMPARE(lab.look().note, "");
        QVERIFY(lab.run("a").state == history::RunState::Stopped && lab.run("a").progress.step >= seen);
        QCOMPARE(lab.difference("a", endless), "");

        lab.submit(lab.onSlurm("b"));
        writeFile(lab.programs / "down", "");
        VERIFY_CONTAINS(lab.look("b").note, "Unable to contact slurm controller");
        QVERIFY(lab.run("b").active());
        lab.turn();
        QCOMPARE(lab.look("b").state, history::RunState::Finished);
    }

    void aFailedWriteAtAnyStepOfCollectingIsMadeGoodByTheNextLook() {
        FaultyDisk disk;
        ClusterLab lab;
        lab.submit(lab.onSlurm("a", "steps=200"));
        lab.turn();
        const TemporaryFolder copies;
        fs::copy(lab.shared, copies / "shared", fs::copy_options::recursive);
        lab.catalog().script("PRAGMA wal_checkpoint(TRUNCATE)");
        int failing = 0;
        for (bool reached = true; reached; failing += 2) {
            const TemporaryFolder root;
            fs::copy(lab.workspace.root(), root.path(), fs::copy_options::recursive);
            fs::copy(copies / "shared", lab.shared,
                     fs::copy_options::recursive | fs::copy_options::skip_existing);
            reached = false;
            {
                Lab home(root.path(), disk);
                disk.arm(root.path(), [&](int step) { return reached = reached || step == failing; });
                try {
                    executors::collectJobs(home.workspace);
                } catch (const Error& error) {
                    QVERIFY2(reached, error.what());
                }
                disk.disarm();
            }
            Lab home(root.path());
            executors::collectJobs(home.workspace);
            QVERIFY2(home.run("a").state == history::RunState::Finished, i18n("step %1", failing).c_str());
            QCOMPARE(home.steps("a"), Steps({100, 200}));
            QCOMPARE(home.points("a", "train/value").size(), 7U);
            QVERIFY(history::checkWorkspace(home.workspace).valid());
        }
        QVERIFY(failing > 20);
    }

    void aJobThatDiedSaysWhy_data() {
        QTest::addColumn<QString>("state");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("memory") << "OUT_OF_MEMORY ExitCode=0:125"
                                << "failed: Job 7 has ended as OUT_OF_MEMORY.";
        QTest::newRow("status") << "FAILED ExitCode=127:0"
                                << "failed: Job 7 has ended as FAILED. Its exit status was 127.";
        QTest::newRow("node") << "NODE_FAIL ExitCode=0:0" << "interrupted: Job 7 has ended as NODE_FAIL.";
        QTest::newRow("forgotten") << "" << "failed: Job 7 has ended without a word";
    }

    void aJobThatDiedSaysWhy() {
        QFETCH(const QString, state);
        QFETCH(const QString, outcome);
        ClusterLab lab;
        lab.submit(lab.onSlurm("a"));
        writeFile(lab.jobFolder() / "slurm.log", "its last words\n");
        lab.setState(state.toStdString());
        lab.look();
        lab.catalog().run("UPDATE jobs SET gone = 1"); // Where the folder may lag, that much later.
        const history::Run run = lab.look();
        VERIFY_CONTAINS(std::string(history::stateName(run.state)) + ": " + run.note, outcome.toStdString());
        VERIFY_CONTAINS(run.note, "its last words");
        QCOMPARE(lab.resume("a").state, history::RunState::Finished);
    }

    void aDamagedCheckpointFailsTheRunAndStaysInTheFolder() {
        ClusterLab lab;
        lab.submit(lab.onSlurm("a", "steps=100"));
        lab.turn();
        writeFile(fs::directory_iterator(lab.jobFolder() / "checkpoints")->path(), "garbage");
        QVERIFY(lab.look().active());
        lab.setState("COMPLETED");
        lab.look();
        lab.catalog().run("UPDATE jobs SET gone = 1");
        VERIFY_CONTAINS(lab.look().note, "The checkpoint at step 100 cannot be fetched");
        QCOMPARE(lab.run("a").state, history::RunState::Failed);
        QVERIFY(fs::exists(lab.jobFolder() / "order"));
    }

    void aDamagedBulletinLeavesTheCheckpointsBeforeIt() {
        ClusterLab lab;
        lab.submit(lab.onSlurm("a", endless));
        lab.warned = true;
        lab.turn();
        const Path updates = lab.jobFolder() / "bulletins";
        writeFile(updates / std::to_string(std::distance(fs::directory_iterator(updates), {})), "garbage");
        lab.setState("FAILED");
        lab.look();
        lab.catalog().run("UPDATE jobs SET gone = 1");
        VERIFY_CONTAINS(lab.look().note, "is damaged");
        QCOMPARE(lab.run("a").state, history::RunState::Failed);
        QCOMPARE(lab.difference("a", endless), "");
    }

    void aJobThatHasBegunDoesNotShowAsWaitingBetweenItsBulletins() {
        ClusterLab lab;
        lab.submit(lab.onSlurm("a", endless));
        lab.look();
        const ClusterLab::Training training{lab};
        const auto glance = [&] {
            executors::collectJobs(lab.workspace);
            return lab.run("a");
        };
        QTRY_VERIFY_WITH_TIMEOUT(glance().progress.step > 0, patience);
        for (int i = 0; i < 20; ++i) {
            QCOMPARE(glance().state, history::RunState::Running);
        }
        QCOMPARE(glance().host, "Slurm 7 (node1)");
    }

    void aDamagedCheckpointKeepsNoOtherFromBeingFetched() {
        ClusterLab lab;
        lab.submit(lab.onSlurm("a", "steps=300"));
        lab.turn();
        std::vector<Path> files(fs::directory_iterator(lab.jobFolder() / "checkpoints"), {});
        writeFile(std::ranges::max(files, {}, [](const Path& file) { return fs::last_write_time(file); }),
                  "garbage");
        lab.look();
        QCOMPARE(lab.steps("a").size(), 2U);
    }

    void aStopOutlastsAnOutageAndALostJobCanBeGivenUp() {
        ClusterLab lab;
        lab.submit(lab.onSlurm("a"));
        writeFile(lab.programs / "down", "");
        history::requestStop(lab.workspace, lab.run("a").id);
        QVERIFY(lab.look().active());
        fs::remove(lab.programs / "down");
        lab.look();
        VERIFY_CONTAINS(readFile(lab.programs / "calls"),
                        "scancel\n-M\ncluster\n--quiet\n--state=PENDING\n7\n");
        fs::remove_all(lab.shared);
        lab.setState("CANCELLED");
        QVERIFY(lab.look().active());
        executors::abandonJob(lab.workspace, lab.run("a").id);
        VERIFY_CONTAINS(lab.look().note, "was given up");
        QCOMPARE(lab.run("a").state, history::RunState::Stopped);
    }

    void aRefusalChangesNothing() {
        ClusterLab lab;
        lab.start("a", "", 200);
        const std::vector<history::Run> before = history::listRuns(lab.workspace);
        VERIFY_REFUSED("sbatch: error: invalid partition specified: nowhere",
                       lab.submit(run::planResume(lab.workspace, lab.registry,
                                                  history::resolveReference(lab.workspace, "a@100"),
                                                  lab.onSlurm({}, {}, {}, "slurm.partition=nowhere"))));
        fs::remove(lab.programs / "calls");
        VERIFY_REFUSED("is in use", lab.submit(lab.onSlurm("a")));
        QVERIFY(!fs::exists(lab.programs / "calls"));
        writeFile(lab.programs / "down", "");
        VERIFY_FAULT(Fault::Work, "Unable to contact", lab.submit(lab.onSlurm("b")));
        QVERIFY(history::listRuns(lab.workspace) == before && fs::is_empty(lab.shared));
        fs::remove(lab.shared);
        VERIFY_REFUSED("There is no folder", lab.submit(lab.onSlurm("b")));
    }

    void aPlaceIsCheckedBeforeSlurmIsAsked() {
        const auto place = [](const std::string& more) {
            return slurm::SlurmPlace::of(changes("slurm.shared=/s " + more));
        };
        VERIFY_REFUSED("needs a shared folder", slurm::SlurmPlace::of({}));
        VERIFY_REFUSED("time limit must be", place("slurm.time=2h"));
        VERIFY_REFUSED("slurm.gpus", place("slurm.gpus=-1"));
        VERIFY_REFUSED("--array cannot be used", place("slurm.options=--array=1-3"));
        VERIFY_REFUSED("must be like", place("slurm.options=mem"));
        for (const auto& [time, seconds] : {std::pair{"90", 5400},
                                            {"1:30", 90},
                                            {"2:00:05", 7205},
                                            {"1-2", 93600},
                                            {"1-0:30", 88200},
                                            {"unlimited", 0}}) {
            QCOMPARE(place(std::string("slurm.time=") + time).seconds().value_or(0), seconds);
        }
    }
};

ESPALIER_SUITE(JobTest)
#include "job_test.moc"
