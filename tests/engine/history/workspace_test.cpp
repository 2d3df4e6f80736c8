#include "engine/history/db/migrations.h"
#include "engine/history/repair/check.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

#include <unistd.h>

using namespace espalier;
using namespace espalier::test;

// An id of one kind cannot stand in for another's.
static_assert(!std::is_constructible_v<RunId, SegmentId> && !std::is_assignable_v<RunId&, CheckpointId> &&
              !std::equality_comparable_with<RunId, CheckpointId> && std::regular<RunId>);

class WorkspaceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void isFoundByFlagThenVariableThenXdg() {
        qputenv("HOME", "/home/x");
        qunsetenv("XDG_DATA_HOME");
        qunsetenv("ESPALIER_WORKSPACE");
        QCOMPARE(history::Workspace::locate("").string(), "/home/x/.local/share/espalier");
        qputenv("XDG_DATA_HOME", "/data");
        QCOMPARE(history::Workspace::locate("").string(), "/data/espalier");
        qputenv("ESPALIER_WORKSPACE", "/chosen");
        QCOMPARE(history::Workspace::locate("").string(), "/chosen");
        QCOMPARE(history::Workspace::locate("given").string(), "given");
    }

    void readingAMissingOneCreatesNothing() {
        const TemporaryFolder folder;
        history::Workspace workspace(folder / "none", history::Workspace::Access::Read);
        QVERIFY(history::listRuns(workspace).empty());
        QVERIFY(!std::filesystem::exists(folder / "none"));
    }

    void manyCanCreateItAtOnce() {
        const TemporaryFolder folder;
        std::atomic<int> opened = 0;
        {
            std::vector<std::jthread> threads(8);
            for (std::jthread& thread : threads) {
                thread = std::jthread([&] {
                    opened +=
                        history::Workspace(folder / "new", history::Workspace::Access::Create).writable() ? 1
                                                                                                          : 0;
                });
            }
        }
        QCOMPARE(opened.load(), 8);
    }

    void aNewerOrForeignCatalogIsRefusedUntouched_data() {
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("words");
        QTest::newRow("newer") << "PRAGMA user_version = 99" << "newer version of Espalier: it has format 99";
        QTest::newRow("foreign") << "PRAGMA application_id = 7" << "belongs to another program";
    }

    void aNewerOrForeignCatalogIsRefusedUntouched() {
        QFETCH(const QString, change);
        QFETCH(const QString, words);
        const TemporaryFolder folder;
        history::Workspace(folder.path(), history::Workspace::Access::Create)
            .catalog()
            .script(change.toStdString());
        const std::string before = readFile(folder / history::Workspace::catalogName);
        VERIFY_REFUSED(words.toStdString(),
                       history::Workspace(folder.path(), history::Workspace::Access::Create));
        VERIFY_REFUSED(words.toStdString(),
                       history::Workspace(folder.path(), history::Workspace::Access::Read));
        QVERIFY(readFile(folder / history::Workspace::catalogName) == before);
    }

    void migrationsRunOnceAndAllOrNothing() {
        Lab lab;
        lab.start("kept");
        std::vector<std::string_view> steps(history::migrations().begin(), history::migrations().end());
        steps.insert(steps.end(), {"ALTER TABLE runs ADD COLUMN extra DEFAULT 7", "no such statement"});
        VERIFY_FAULT(Fault::Work, "syntax error", history::migrate(lab.catalog(), "file", steps));
        QCOMPARE(history::formatVersion(lab.catalog(), "file"), history::migrations().size());

        steps.back() = "UPDATE runs SET extra = extra + 1";
        history::migrate(lab.catalog(), "file", steps);
        history::migrate(lab.catalog(), "file", steps);
        QCOMPARE(lab.catalog().integer("SELECT extra FROM runs WHERE name = 'kept'"), 8);
    }

    void anOwnerLivesAsLongAsItsHandles() {
        Lab lab;
        std::optional<history::Workspace> first(std::in_place, lab.workspace.root(),
                                                history::Workspace::Access::Write);
        std::optional<history::Workspace> second(first->connect());
        const Id owner = first->owner();
        first.reset();
        QVERIFY(lab.workspace.isAlive(owner));
        second.reset();
        QVERIFY(!lab.workspace.isAlive(owner));
    }

    void aNewOneIsPrivate() {
        namespace fs = std::filesystem;
        const TemporaryFolder folder;
        const auto shared = [](const Path& path) {
            return (fs::status(path).permissions() & ~fs::perms::owner_all) != fs::perms::none;
        };
        fs::create_directory(folder / "project");
        writeFile(folder / "project/notes.txt", "");
        Lab("/" + (folder / "new").string()).start("run");
        Lab(folder / "project").start("run");
        QVERIFY(!shared(folder / "new") && shared(folder / "project"));
        for (const char* part : {"catalog.sqlite", "packs", "journals"}) {
            QVERIFY2(!shared(folder / "project" / part), part);
        }
    }

    void aRunFollowsItsWorkspaceWhenThatMoves() {
        const TemporaryFolder folder;
        Lab lab(folder / "0");
        run::Queue queue(lab.workspace, lab.registry);
        run::Launch launch = lab.plan("run", "steps=1e9 checkpoint.every_steps=10");
        queue.submit(launch);
        for (int move = 0; move < 10; ++move) {
            const std::size_t saved = lab.steps("run").size();
            QTRY_VERIFY(lab.steps("run").size() > saved + 1);
            std::filesystem::rename(folder / std::to_string(move), folder / std::to_string(move + 1));
            Lab replacement(folder / std::to_string(move));
            replacement.start("other", "", 100);
            QVERIFY(history::checkWorkspace(replacement.workspace).valid());
        }
        queue.stopAll();
        QVERIFY(queue.waitUntilIdle(std::chrono::minutes(1)));
        Lab moved(folder / "10");
        QCOMPARE(moved.run("run").state, history::RunState::Stopped);
        QVERIFY(history::checkWorkspace(moved.workspace).valid());
    }

    void aRunFailsWhenItsWorkspaceIsReplaced() {
        const TemporaryFolder folder;
        Lab lab(folder / "here");
        run::Outcome outcome;
        run::Queue queue(lab.workspace, lab.registry,
                         [&](const history::Run& /*run*/, const run::Outcome& ended) { outcome = ended; });
        run::Launch launch = lab.plan("run", "steps=1e9 toy.delay_ms=1 checkpoint.every_steps=0");
        queue.submit(launch);
        QTRY_VERIFY(lab.run("run").progress.step > 0);
        std::filesystem::remove_all(folder / "here");
        Lab replacement(folder / "here");
        queue.stopAll();
        QVERIFY(queue.waitUntilIdle(std::chrono::minutes(1)));
        QCOMPARE(outcome.state, history::RunState::Failed);
        VERIFY_CONTAINS(outcome.note, "has been deleted or replaced");
        QVERIFY(history::listRuns(replacement.workspace).empty() &&
                history::checkWorkspace(replacement.workspace).valid());
    }

    void aWaitForALockEndsAndNamesTheHolder() {
        const TemporaryFolder folder;
        const process::FileLock held(folder.path());
        VERIFY_FAULT(Fault::Work, "Process " + std::to_string(getpid()),
                     process::FileLock(folder.path(), std::chrono::milliseconds(20)));
    }

    void namesStayAsTyped() {
        Lab lab;
        for (const std::string name :
             {"x'); DROP TABLE runs; --", "<b>学习率</b>", "me@best", "100%1", "../up"}) {
            lab.start(name, "steps=100");
            QCOMPARE(lab.run(name).name, name);
            QCOMPARE(lab.checkpoint(name + "@100").id, lab.checkpoint(name).id);
        }
        VERIFY_REFUSED("is in use. Choose another, such as '../up-2'", lab.start("../up"));
        VERIFY_REFUSED("needs a name", lab.start("  "));
        VERIFY_REFUSED("one line of text", lab.start("a\nb"));
        VERIFY_REFUSED("one line of text", lab.start("\xFF"));
        QCOMPARE(history::listRuns(lab.workspace).size(), 5U);
        QCOMPARE(lab.start("", "steps=10").name, "toy");
        QCOMPARE(lab.start("", "steps=10").name, "toy-2");
    }

    void referencesResolveOrSayWhyNot() {
        Lab lab;
        const history::Run run = lab.start("base", "checkpoint.keep_last=3");
        const history::Checkpoint checkpoint = lab.checkpoint("base@900");
        QCOMPARE(lab.run(run.id.substr(0, 6)).id, run.id);
        QCOMPARE(lab.checkpoint(checkpoint.id.substr(0, 8)).id, checkpoint.id);
        QCOMPARE(lab.checkpoint("base@last").step(), 1000);
        QCOMPARE(lab.checkpoint("base@0.8k").step(), 800);
        VERIFY_REFUSED("Did you mean 'base'?", lab.checkpoint("bsae@last"));
        VERIFY_REFUSED("no checkpoint at step 870. The nearest is base@900", lab.checkpoint("base@870"));
        VERIFY_REFUSED("at step 100 has been pruned. The nearest is base@800", lab.checkpoint("base@100"));
        VERIFY_REFUSED("must come last, best or a step", lab.checkpoint("base@first"));
        VERIFY_REFUSED("has a score for eval/score", lab.checkpoint("base@best"));
    }
};

ESPALIER_SUITE(WorkspaceTest)
#include "workspace_test.moc"
