#include "app/desktop/panels/gallery.h"
#include "engine/service/registry.h"
#include "tests/support/desk.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"
#include "widgets/episode/episode_view.h"

using namespace espalier;
using namespace espalier::test;

/// The main job from end to end, with the real window and the real recipe.
class StoryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void runsGoOnInTheBackgroundAndTheNextWindowStopsThem() {
        const Cli cli;
        for (const QString name : {"a", "b", "c"}) {
            cli.must("start ppo-cartpole --until 1 --name " + name + Cli::small + " --set steps=1e12");
        }
        const auto active = [](const Desk& desk) {
            return desk.run("a").active() && desk.run("b").active() && desk.run("c").active();
        };
        {
            Desk desk(cli.workspace, service::builtinRegistry());
            desk.window.resume({"a", "b", "c"});
            desk.await("three runs", [&] { return active(desk); });
            desk.window.close();
            desk.click("decline");
            QVERIFY(desk.window.isVisible());
            desk.window.close();
            desk.click("confirm");
            desk.await("the window to close", [&] { return !desk.window.isVisible(); });
        }
        const Desk desk(cli.workspace, service::builtinRegistry());
        desk.await("the same runs", [&] { return active(desk); });
        const std::int64_t seen = desk.run("a").progress.step;
        desk.await("progress", [&] { return desk.run("a").progress.step > seen; });
        for (const std::string name : {"c", "b", "a"}) {
            desk.clickRun(name);
            desk.click("stop");
            desk.await("the stop", [&] { return desk.run(name).state == history::RunState::Stopped; });
        }
        cli.must(QString("start ppo-cartpole --name straight --until %1").arg(desk.run("a").progress.step) +
                 Cli::small + " --set steps=1e12");
        QCOMPARE(cli.digest("a"), cli.digest("straight"));
    }

    void theCheckOfAnEditedScriptEndsInItsForm() {
        const Cli cli;
        qputenv("XDG_CACHE_HOME", cli.folder.path().c_str());
        const std::string script = "import espalier\nfor _ in espalier.connect(steps=9).steps():\n pass\n";
        writeFile(cli.folder / "train.py", script);
        cli.must(QString("start \"%1\" --until 1").arg((cli.folder / "train.py").c_str()));
        writeFile(cli.folder / "train.py", script + "print()\n");
        const Desk desk(cli.workspace, service::builtinRegistry());
        desk.click("resume");
        desk.await("the form", [&] { return desk.visible("submit") != nullptr; });
        QCOMPARE(desk.text("banner"), "");
    }

    void anEditedScriptIsNotHandedOverInSilence() {
        const Cli cli;
        qputenv("XDG_CACHE_HOME", cli.folder.path().c_str());
        const std::string script = "import espalier, time\nfor _ in espalier.connect(steps=10**9).steps():\n"
                                   " time.sleep(0.01)\n";
        const Path file = cli.folder / "train.py";
        writeFile(file, script);
        cli.must(QString("start \"%1\" --until 1").arg(file.c_str()));
        Desk desk(cli.workspace, service::builtinRegistry());
        desk.click("resume");
        desk.await("progress", [&] { return desk.run("train").progress.step > 1; });
        writeFile(file, script + " print()\n");
        desk.window.close();
        desk.click("confirm");
        desk.await("the reason", [&] { return desk.text("banner").contains("train.py has changed"); });
        desk.await("the stop", [&] { return desk.run("train").state == history::RunState::Stopped; });
        QVERIFY(desk.window.isVisible() && desk.window.isEnabled());
    }

    void oneClickResumesWhatACrashInterrupted() {
        const Cli cli;
        const auto crashing =
            cli.spawn(QString("start ppo-cartpole --name a") + Cli::small + " --set steps=1e12");
        cli.await("a", [](const history::Run& run) { return run.progress.step > 2000; });
        crashing->kill();
        finish(*crashing);
        Desk desk(cli.workspace, service::builtinRegistry());
        desk.await("the offer", [&] { return desk.visible("offer") != nullptr; });
        QCOMPARE(desk.text("banner"), "Interrupted by a crash or a shutdown: a.");
        desk.click("offer");
        desk.await("the resume", [&] { return desk.run("a").state == history::RunState::Running; });
        desk.quit();
        QCOMPARE(cli.show("a")["state"], "stopped");
    }

    void trainStopQuitResumeAndFork() {
        const Cli cli;
        const std::string name = "ppo-drone";
        std::int64_t stoppedAt = 0;
        {
            Desk desk(cli.workspace, service::builtinRegistry());
            desk.click("startPicked");
            desk.await("three checkpoints", [&] { return desk.lane(name).marks->size() >= 3; });
            const std::vector<CurvePoint> returns = *desk.curves("episode/return").at(0).points;
            QVERIFY(returns.back().mean > returns.front().mean + 1);

            desk.click("stop");
            desk.await("the stop", [&] { return desk.run(name).state == history::RunState::Stopped; });
            stoppedAt = desk.run(name).progress.step;
            QCOMPARE(desk.lane(name).marks->back().at.step(), static_cast<double>(stoppedAt));
            desk.quit();
        }

        Desk desk(cli.workspace, service::builtinRegistry());
        desk.click("resume");
        desk.await("progress", [&] { return desk.run(name).progress.step > stoppedAt; });
        desk.clickCheckpoint(name, 1'015'808);
        desk.click("fork");
        desk.type("name", "lower-lr");
        desk.type("optimizer.lr", "1e-4");
        QCOMPARE(desk.text("optimizer.lr:before"), "was 2e-3");
        desk.click("submit");

        desk.await("a second line", [&] { return desk.run("lower-lr").progress.step > 1'100'000; });
        QVERIFY(desk.run(name).state == history::RunState::Running &&
                desk.run("lower-lr").state == history::RunState::Running);
        const Lane fork = desk.lane("lower-lr");
        QVERIFY(fork.parent == 0 && fork.from.step() == 1'015'808);
        QCOMPARE(fork.label, "lr 2e-3 → 1e-4");
        const std::vector<Curve> rates = desk.curves("optimizer/lr");
        QCOMPARE(pointAt(*rates.at(1).points, 400'000)->mean, pointAt(*rates.at(0).points, 400'000)->mean);
        QVERIFY(rates.at(1).points->back().mean < pointAt(*rates.at(0).points, 1'000'000)->mean &&
                rates.at(1).ownFrom.step() == 1'015'808);

        // Closing saves and stops both; and all that clicking has not changed a bit.
        desk.quit();
        for (const char* run : {"ppo-drone", "lower-lr"}) {
            QCOMPARE(cli.show(run)["state"].toString(), "stopped");
            QCOMPARE(cli.show(run)["step"].toInteger(),
                     cli.list(QString("checkpoints ") + run).last()["step"].toInteger());
        }
        cli.must(QString("start ppo-drone --name straight --until %1")
                     .arg(cli.show("ppo-drone")["step"].toInteger()));
        QCOMPARE(cli.digest("ppo-drone"), cli.digest("straight"));
        QCOMPARE(cli.metrics("ppo-drone"), cli.metrics("straight"));
    }

    void aRunOfAnotherProcessShowsLiveAndThenInterrupted() {
        const Cli cli;
        Desk desk(cli.workspace, service::builtinRegistry());
        const auto process = cli.spawn("start ppo-acrobot --name theirs --set steps=1e9");
        desk.await("a live curve",
                   [&] { return !desk.curves("loss/value").empty() && desk.lane("theirs").live; });
        desk.click("save");
        desk.await("a checkpoint", [&] { return !desk.lane("theirs").marks->empty(); });
        process->kill();
        desk.await("the interruption",
                   [&] { return desk.run("theirs").state == history::RunState::Interrupted; });
        QVERIFY(desk.text("inspectorNote").contains("ended without saving"));
        QVERIFY(desk.lane("theirs").marks->back().shape == MarkShape::Failure);
        QVERIFY(desk.curves("loss/value").at(0).points->back().at.step() <=
                desk.lane("theirs").marks->back().at.step());
    }

    void twoCheckpointsPlayFromOneStart() {
        const Cli cli;
        cli.must("start ppo-cartpole --name run --until 1");
        cli.must("resume run --until 25k");
        const Desk desk(cli.workspace, service::builtinRegistry());
        desk.clickCheckpoint("run", 25'088);
        desk.click("watchHere");
        desk.settle();
        const auto episode = [&](const char* stage) {
            desk.await("an episode", [&] { return desk.find<EpisodeView>(stage)->episode() != nullptr; });
            return *desk.find<EpisodeView>(stage)->episode();
        };
        desk.choose("rival", {"512"});
        const Episode trained = episode("stage");
        QCOMPARE(episode("rivalStage").frames.front().state, trained.frames.front().state);
        QVERIFY(trained.frames.size() > episode("rivalStage").frames.size());
        QCOMPARE(trained.frames.back().returnSoFar, static_cast<double>(trained.frames.size()));
        QTRY_VERIFY(desk.find("position")->property("value").toInt() > 2);
        desk.type("watchSeed", "2");
        QTRY_VERIFY(episode("stage").frames.front().state != trained.frames.front().state);
    }

    void theStartFormTestsAResumeAndTheWindowNamesWhatOneLoses() {
        const TemporaryFolder folder;
        qputenv("XDG_CACHE_HOME", folder.path().c_str());
        qputenv("PATH", inSource(".deps/venv/bin:").toUtf8() + qgetenv("PATH"));
        writeFile(folder / "count.py",
                  "import espalier\nrun = espalier.connect(steps=100, rise=0)\ntotal = 0\n"
                  "for step in run.steps():\n total += run.settings['rise']\n run.log(loss=total)\n");
        const Desk desk(folder / "workspace", service::builtinRegistry());
        desk.click("openScript");
        desk.chooseFile(folder / "count.py");
        desk.click("doctor");
        desk.await("the verdict", [&] { return desk.text("effects").contains("is exact"); });
        desk.type("rise", "1");
        desk.click("doctor");
        desk.await("the cause", [&] { return desk.text("notices").contains("total is not tracked"); });
        desk.click("submit");
        desk.await("the end", [&] { return desk.run("count").state == history::RunState::Finished; });
        desk.click("fork");
        desk.click("submit");
        desk.await("the mark", [&] {
            return desk.run("count-fork").state == history::RunState::Finished &&
                   desk.lane("count-fork").label.contains("not exact");
        });
    }

    void moreEpochsLengthenAFinishedScriptThatWorksOutItsSteps() {
        const TemporaryFolder folder;
        qputenv("XDG_CACHE_HOME", folder.path().c_str());
        writeFile(folder / "epochs.py",
                  "import espalier\nrun = espalier.connect(epochs=3)\nrun.track(a=1)\n"
                  "for _ in run.steps(total=run.settings['epochs'] * 7): run.log(loss=1)\n");
        const Desk desk(folder / "workspace", service::builtinRegistry());
        desk.click("openScript");
        desk.chooseFile(folder / "epochs.py");
        desk.type("seed", "2");
        desk.click("submit");
        desk.await("the end", [&] { return desk.run("epochs").state == history::RunState::Finished; });
        desk.click("resume");
        desk.type("epochs", "4");
        desk.click("submit");
        desk.await("the new end", [&] {
            return desk.run("epochs").state == history::RunState::Finished &&
                   desk.run("epochs").progress.step > 21;
        });
        QCOMPARE(desk.run("epochs").progress.step, 28);
    }

    void aScriptIsMendedStartedForkedAndTakenElsewhere() {
        const TemporaryFolder folder;
        qputenv("XDG_CACHE_HOME", folder.path().c_str());
        qputenv("PATH", inSource(".deps/venv/bin:").toUtf8() + qgetenv("PATH"));
        const std::string script =
            "import espalier, os\nos.environ['NEEDED']\nrun = espalier.connect(lr=0.5, steps=100)\n"
            "for step in run.steps():\n run.log(loss=run.settings['lr'])\n"
            " if step % 500 == 0: run.log_image('<b>', [[step // 500]])\n";
        writeFile(folder / "my script.py", script);
        {
            const Desk desk(folder / "workspace", service::builtinRegistry());
            const auto details = [&] { return desk.find("details")->property("plainText").toString(); };
            desk.click("openScript");
            desk.chooseFile(folder / "my script.py");
            QVERIFY(details().contains("KeyError: 'NEEDED'"));
            desk.enter("script.env", "NEEDED=1");
            desk.type("lr", "0.25");
            desk.type("steps", "2k");
            QCOMPARE(desk.find("checkpoint.every_steps")->property("text").toString(), "200 steps");
            desk.click("submit");
            desk.await("the end", [&] { return desk.run("my script").state == history::RunState::Finished; });
            history::Workspace workspace(folder / "workspace", history::Workspace::Access::Read);
            QCOMPARE(
                history::findRunNamed(workspace, "my script").value_or(history::Run()).settings.real("lr"),
                0.25);
            QCOMPARE(history::findRunNamed(workspace, "my script")
                         .value_or(history::Run())
                         .settings.text("script.folder"),
                     folder.path().string());

            desk.chooseFromMenu("toWatch");
            const auto shade = [&] {
                const auto& pictures = desk.find<Gallery>("gallery")->exhibits();
                return pictures.empty()
                           ? -1
                           : qGray(std::get<Footage>(pictures[0].contents).frames.at(0).pixel(0, 0));
            };
            QTRY_COMPARE(shade(), 3);
            QTest::keyClick(desk.find("pictureStep"), Qt::Key_Left);
            QTRY_COMPARE(shade(), 2);

            writeFile(folder / "my script.py", script + "print('new')\n");
            desk.click("fork");
            QVERIFY(details().contains("+print('new')"));
            desk.click("submit");
            desk.await("the fork",
                       [&] { return desk.run("my script-fork").state == history::RunState::Finished; });
            QVERIFY(desk.lane("my script-fork").label.contains("not exact"));
            desk.click("export");
            desk.chooseFile(folder / "all", "B");
            desk.await("the bundle", [&] { return desk.text("banner").contains("all.espalier"); });
        }
        const Desk desk(folder / "other", service::builtinRegistry());
        desk.chooseFromMenu("import");
        desk.chooseFile(folder / "all.espalier");
        desk.click("resume");
        desk.await("the question", [&] { return desk.text("confirmText").contains("NEEDED=1"); });
        desk.click("confirm");
        desk.find("lr");
        desk.click("submit");
        desk.await("more steps", [&] { return desk.run("my script-fork").progress.step == 8000; });
    }

    void startsFromTheUsersOwnRecipe() {
        const TemporaryFolder folder;
        writeFile(folder / "broken.toml", "trainer = 'ppo'\nstpes = 1");
        writeFile(folder / "mine.toml", "\xEF\xBB\xBFtrainer = 'ppo'\r\nsteps = 1024\r\n");
        Desk desk(folder / "workspace", service::builtinRegistry());
        desk.click("start");
        desk.click("browse");
        desk.chooseFile(folder / "broken.toml");
        desk.await("the cause",
                   [&] { return desk.text("error").contains("line 2: There is no setting 'stpes'"); });
        desk.click("browse");
        desk.chooseFile(folder / "mine.toml");
        desk.await("the recipe", [&] { return desk.find("steps")->property("text") == "1,024 steps"; });
        desk.click("submit");
        desk.await("the end", [&] { return desk.run("mine").state == history::RunState::Finished; });
        QCOMPARE(desk.run("mine").progress.step, 1024);
    }
};

ESPALIER_SUITE(StoryTest)
#include "story_test.moc"
