#include "engine/history/db/migrations.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <linux/capability.h>
#include <sys/prctl.h>

using namespace espalier;
using namespace espalier::test;

namespace {

QStringList column(const QJsonArray& rows, const char* key) {
    QStringList values;
    for (const QJsonValue row : rows) {
        values << (row[key].isArray() ? row[key].toVariant().toStringList().join("+")
                                      : row[key].toVariant().toString());
    }
    return values;
}

/// Every file's name and contents.
std::map<Path, std::string> contents(const Path& folder) {
    std::map<Path, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        files[entry.path()] = entry.is_regular_file() ? readFile(entry.path()) : "";
    }
    return files;
}

} // namespace

class CommandsTest : public QObject {
    Q_OBJECT

    Cli cli_;

private Q_SLOTS:
    void initTestCase() {
        cli_.must("start ppo-cartpole --name base" + QString(Cli::small) + " --set eval.every_steps=0");
        cli_.must(
            "fork base@2048 --name fork --set optimizer.lr=1e-4 --set eval.every_steps=1000 --until 3000");
        writeFile(cli_.folder / "broken.toml", "trainer = \"ppo\"\r\n[env\r\n");
    }

    void listingsHaveTheirFixedFields() {
        QVERIFY(column(cli_.list("recipes"), "name").contains("ppo-pendulum"));
        QCOMPARE(cli_.list("devices").first()["name"].toString(), "cpu");

        const QJsonArray runs = cli_.list("runs");
        QCOMPARE(column(runs, "name"), QStringList({"base", "fork"}));
        QCOMPARE(column(runs, "state"), QStringList({"finished", "stopped"}));
        QCOMPARE(column(runs, "step"), QStringList({"6400", "3008"}));
        QVERIFY(runs[0]["parent"].isNull() && runs[0]["sweep"].isNull() && runs[1]["parent"] == "base");

        const QJsonObject fork = cli_.show(runs[1]["id"].toString().left(8));
        QCOMPARE(fork["settings"]["optimizer.lr"].toDouble(), 1e-4);
        QCOMPARE(fork["settings"]["model.hidden"].toArray(), QJsonArray({64, 64}));

        const QJsonArray checkpoints = cli_.list("checkpoints base");
        QCOMPARE(column(checkpoints, "step").join(" "), "1024 2048 3008 4032 5056 6016 6400");
        QCOMPARE(column(checkpoints, "kept_for")[1], "last+fork");
        QVERIFY(checkpoints[0]["score"].isNull() && checkpoints[0]["bytes"].toInt() > 100'000);
        QCOMPARE(checkpoints[0]["digest"].toString().size(), 32);
        QCOMPARE(column(cli_.list("checkpoints fork"), "step"), QStringList({"3008"}));
    }

    void metricsAreTheWholeLineAsCsv() {
        const QStringList lines =
            QString::fromStdString(cli_("metrics fork --key optimizer/lr").out).split('\n');
        QCOMPARE(lines[0], "key,step,seconds,mean,min,max,count");
        QVERIFY2(lines[1].startsWith("optimizer/lr,320,") && lines[1].endsWith(",2.5e-4,5"),
                 qPrintable(lines[1]));
        QCOMPARE(lines.size(), 12);
    }

    void evalGivesMeanAndSpread() {
        const QJsonValue result = cli_.list("eval fork@best --episodes 40").first();
        QCOMPARE(result["count"].toInt(), 40);
        QVERIFY(result["std"].toDouble() > 0 && result["min"].toDouble() < result["mean"].toDouble() &&
                result["mean"].toDouble() < result["max"].toDouble());
    }

    void aWrongRequestNamesItsCauseAndChangesNothing_data() {
        QTest::addColumn<QString>("words");
        for (const auto& [command, words] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"start ppo-cartpole --set optimizer.rl=1", "Did you mean 'optimizer.lr'?"},
                 {"start ppo-cartpole --set ppo.gamma=2", "ppo.gamma must be a number from 0 to 1"},
                 {"start ppo-cartpole --set steps", "Write KEY=VALUE"},
                 {"start broken.toml", "broken.toml, line 2"},
                 {"start ppo-cartpole --device cuda:99", "no device 'cuda:99'"},
                 {"start ppo-cartpole --name base", "'base' is in use"},
                 {"start ppo-cartpole --until soon", "--until must be a step"},
                 {"fork base@1024 --name wide --set model.hidden=[128,128]", "shape of the network"},
                 {"resume base", "Give it more steps"},
                 {"resume nobody", "no run 'nobody'"},
                 {"stop base", "not training"},
                 {"set base seed=2", "only in a fork or at a resume"},
                 {"metrics base --key episode/retrun", "Did you mean 'episode/return'?"},
                 {"eval base --episodes 0", "eval.episodes must be"},
                 {"export base --format onx --out x", "Did you mean 'onnx'?"},
                 {"export base --format pt --out broken.toml", "already exists"},
                 {"export base --format pt --out no/x", "no folder"},
                 {"export base --format pt --force --out workspace/catalog.sqlite", "workspace's own files"},
                 {"import broken.toml", "not an Espalier bundle"},
                 {"rnus", "Did you mean 'runs'?"},
                 {"show", "RUN is required"}}) {
            QTest::newRow(command) << words;
        }
    }

    void aWrongRequestNamesItsCauseAndChangesNothing() {
        QFETCH(const QString, words);
        const auto before = contents(cli_.folder.path());
        const Output output = cli_(QTest::currentDataTag());
        VERIFY_CONTAINS(output.err, words.toStdString());
        QCOMPARE(output.status, 2);
        QCOMPARE(output.out, "");
        QVERIFY(contents(cli_.folder.path()) == before);
    }

    void aWrongStartCreatesNoWorkspace() {
        const Cli cli;
        QCOMPARE(cli("start ppo-cartpole --set steps=0").status, 2);
        QVERIFY(cli.list("runs").isEmpty());
        QVERIFY(!std::filesystem::exists(cli.workspace));
    }

    void aWorkspaceOfTheFirstFormatOpensEvenIfReadOnly() {
        Cli cli;
        std::filesystem::copy(cli_.workspace, cli.workspace, std::filesystem::copy_options::recursive);
        {
            // Later formats only add tables.
            history::Catalog first({}, history::Catalog::Mode::Memory);
            history::migrate(first, {}, history::migrations().first(1));
            history::Catalog catalog(cli.workspace / history::Workspace::catalogName,
                                     history::Catalog::Mode::ReadWrite);
            for (const std::string& table : history::firstColumn(
                     catalog.query("SELECT type || ' ' || name FROM sqlite_schema WHERE type != 'index' "
                                   "ORDER BY type = 'view', type DESC"))) {
                if (first.integer("SELECT 1 FROM sqlite_schema WHERE type || ' ' || name = ?", table) == 0) {
                    catalog.script("DROP " + table);
                }
            }
            catalog.script("PRAGMA user_version = 1");
        }
        cli.inChild = [] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); };
        QProcess::execute("chmod", {"-R", "a-w", cli.workspace.c_str()});
        const Output log = cli("log base");
        QProcess::execute("chmod", {"-R", "u+w", cli.workspace.c_str()});
        QCOMPARE(QString(log.out.c_str()),
                 QString(cli_("log base").out.c_str()).remove(QRegularExpression("Time: .*\n")));
        VERIFY_CONTAINS(log.out, "actor.0.weight");
        cli.must("resume base --set steps=7000");
        cli.must("check");
    }

    void aReadOnlyWorkspaceIsReadButNotTrainedIn() {
        Cli cli;
        std::filesystem::copy(cli_.workspace, cli.workspace, std::filesystem::copy_options::recursive);
        // Without this capability, root obeys permissions too.
        cli.inChild = [] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); };
        QProcess::execute("chmod", {"-R", "a-w", cli.workspace.c_str()});
        const auto restore =
            qScopeGuard([&] { QProcess::execute("chmod", {"-R", "u+w", cli.workspace.c_str()}); });
        const auto before = contents(cli.workspace);
        for (const char* command : {"start ppo-cartpole", "resume fork", "rm fork"}) {
            const Output output = cli(command);
            VERIFY_CONTAINS(output.err, "is read-only");
            QCOMPARE(output.status, 2);
        }
        QCOMPARE(cli.digest("base"), cli_.digest("base"));
        cli.must("export base --format safetensors --out weights");
        QVERIFY(contents(cli.workspace) == before);
    }

    void stopReachesAnotherProcessAndWaitsForIt() {
        const Cli cli;
        const auto process = cli.spawn("start ppo-cartpole --set steps=1e9");
        cli.await("ppo-cartpole", [](const history::Run& run) { return run.progress.step > 0; });
        cli.must("stop ppo-cartpole");
        QCOMPARE(cli.show("ppo-cartpole")["state"].toString(), "stopped");
        QCOMPARE(finish(*process).status, 0);
    }

    void aDeviceIsTestedAndTimed() {
        const Cli cli;
        const QJsonArray findings = cli.list("devices --check --device cpu");
        QCOMPARE(column(findings, "test").mid(0, 2), QStringList({"fused against libtorch", "exact resume"}));
        QVERIFY(findings.last()["passed"].toBool() && findings.last()["environments"] == 256 &&
                findings.last()["steps_per_second"].toDouble() > 0);
        QVERIFY(!std::filesystem::exists(cli.workspace));
        QCOMPARE(cli("devices --check --device cuda:99").status, 2);
    }

    void aFailedRunExitsWithOne() {
        const Output output = Cli()("start ppo-cartpole --set model.hidden=900000,900000");
        VERIFY_CONTAINS(output.err, "Out of memory");
        QCOMPARE(output.status, 1);
    }

    void pruningIsShownBeforeItHappens() {
        cli_.must("pin base@1024");
        const std::int64_t before = folderBytes(cli_.workspace / "packs");
        const Output preview = cli_("prune base --set checkpoint.keep_last=2 --dry-run");
        VERIFY_CONTAINS(preview.out, "5,056");
        QCOMPARE(cli_.list("checkpoints base").size(), 7);

        cli_.must("prune base --set checkpoint.keep_last=2");
        VERIFY_CONTAINS(preview.err,
                        "would free " + byteSize(before - folderBytes(cli_.workspace / "packs")));
        QCOMPARE(column(cli_.list("checkpoints base"), "kept_for").join(" "), "pin fork last last");
        QCOMPARE(column(cli_.list("checkpoints base --all"), "status").count("pruned"), 3);

        VERIFY_CONTAINS(cli_("rm base").err, "pinned checkpoint at step 1,024");
        VERIFY_CONTAINS(cli_("unpin base@1024").err, "goes at the next save or prune");
        cli_.must("release base@2048");
        cli_.must("prune");
        QCOMPARE(column(cli_.list("checkpoints base"), "step").join(" "), "6016 6400");
    }

    void checkNamesWhatIsDamaged() {
        cli_.must("check");
        for (const auto& pack : std::filesystem::directory_iterator(cli_.workspace / "packs")) {
            std::filesystem::resize_file(pack.path(), 100);
        }
        const Output output = cli_("check");
        QCOMPARE(output.status, 1);
        VERIFY_CONTAINS(output.err, "fork@3008");
        QVERIFY(cli_.list("checkpoints fork").isEmpty());
        cli_.must("prune --damaged");
        cli_.must("check");
    }

    void theProgramNeedsNeitherQtNorCuda() {
        QProcess readelf;
        readelf.start("readelf", {"--dynamic", besideThisProgram("espalier-cli")});
        const QStringList needed = QString::fromStdString(finish(readelf).out).split('\n').filter("NEEDED");
        QVERIFY(!needed.isEmpty());
        for (const QString& line : needed) {
            QVERIFY2(!line.contains(QRegularExpression(R"(\[lib(Qt|GL|X|torch|c10|cu|nv))")),
                     qPrintable(line));
        }
    }
};

ESPALIER_SUITE(CommandsTest)
#include "commands_test.moc"
