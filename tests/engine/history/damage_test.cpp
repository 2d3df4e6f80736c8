#include "engine/history/checkpoints/pruning.h"
#include "engine/history/repair/check.h"
#include "engine/history/repair/recovery.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

#include <fstream>

using namespace espalier;
using namespace espalier::test;

namespace {

namespace fs = std::filesystem;

void flipBit(const Path& file, std::size_t position) {
    std::string bytes = readFile(file);
    bytes.at(position) ^= 4;
    writeFile(file, bytes);
}

Steps damagedSteps(Lab& lab) {
    Steps steps;
    for (const history::CheckReport::Finding& finding : history::checkWorkspace(lab.workspace).damaged) {
        steps.push_back(finding.checkpoint.step());
    }
    return steps;
}

} // namespace

class DamageTest : public QObject {
    Q_OBJECT

    /// A run and a fork, whose last digests are returned.
    static std::string populate(const Path& root) {
        Lab lab(root);
        lab.start("run", "metrics.every_steps=10 steps=20000 checkpoint.every_steps=5000");
        lab.fork("run@10000", "fork", "toy.rate=2", 12000);
        return lab.digest("run") + lab.digest("fork");
    }

private Q_SLOTS:
    void resumePassesOverADamagedCheckpointAndSaysSo_data() {
        QTest::addColumn<QString>("words");
        QTest::newRow("flipped") << "does not match its hash";
        QTest::newRow("missing") << "is missing";
        QTest::newRow("truncated") << "cut short";
    }

    void resumePassesOverADamagedCheckpointAndSaysSo() {
        QFETCH(const QString, words);
        Lab lab;
        Lab straight;
        straight.start("run");
        lab.start("run", "", 300);
        const Path pack = lab.packOf("run@300");
        if (words.contains("hash")) {
            flipBit(pack, 1000);
        } else if (words.contains("missing")) {
            fs::remove(pack);
        } else {
            fs::resize_file(pack, fs::file_size(pack) - 1);
        }
        const history::CheckReport report = history::checkWorkspace(lab.workspace);
        QCOMPARE(report.damaged.size(), 1U);
        VERIFY_CONTAINS(report.damaged[0].cause, words.toStdString());
        VERIFY_CONTAINS(report.damaged[0].cause, pack.string());
        QCOMPARE(lab.steps("run"), Steps({100, 200}));
        VERIFY_FAULT(Fault::Damage, "at step 300 is damaged", lab.resume("run@300"));

        lab.resume("run");
        VERIFY_CONTAINS(lab.notices.at(0), "Using the newest sound checkpoint instead, at step 200.");
        QCOMPARE(lab.metrics("run"), straight.metrics("run"));
        // The retrained checkpoint has the damaged one's chunks, and must not have shared them.
        QCOMPARE(lab.digest("run@300"), straight.digest("run@300"));
    }

    void everyFlippedBitIsNoticed() {
        Lab lab;
        lab.start("run", "steps=100 toy.weights=600");
        const Path pack = lab.packOf("run");
        const std::size_t size = fs::file_size(pack);
        // Every byte of both chunks' headers and of the start of the compressed manifest; a sample of the
        // rest.
        for (std::size_t position = 0; position < size;
             position += position < 32 || (position > 4830 && position < 4900) ? 1 : 97) {
            flipBit(pack, position);
            QVERIFY2(damagedSteps(lab) == Steps({100}), i18n("byte %1", position).c_str());
            flipBit(pack, position);
        }
        QVERIFY(damagedSteps(lab).empty());
        QCOMPARE(lab.steps("run"), Steps({100}));
    }

    void aSharedChunkNamesAllWhoNeedIt() {
        Lab lab;
        lab.start("run", "steps=300 toy.frozen_bytes=100000");
        flipBit(lab.packOf("run@100"), 5000);
        QCOMPARE(damagedSteps(lab), Steps({100, 200, 300}));
        VERIFY_FAULT(Fault::Damage, "has no sound checkpoint", lab.resume("run", "steps=400"));
    }

    void onlyASmallStateIsReadBackAtEachSave() {
        const auto timesRead = [](std::int64_t bytes) {
            const auto readSoFar = [] {
                std::string label;
                std::int64_t count = 0;
                std::ifstream("/proc/self/io") >> label >> count;
                return count;
            };
            Lab lab;
            const std::int64_t before = readSoFar();
            lab.start("run", "steps=300 toy.frozen_bytes=" + std::to_string(bytes));
            const std::int64_t times = (readSoFar() - before) / bytes;
            return damagedSteps(lab).empty() ? times : -1;
        };
        QCOMPARE(timesRead(20'000'000), 2);
        QCOMPARE(timesRead(70'000'000), 0);
    }

    void aRunningRunStopsBuildingOnWhatIsFoundDamaged() {
        Lab lab;
        run::Queue queue(lab.workspace, lab.registry);
        run::Launch launch = lab.plan(
            "run", "steps=1e9 toy.delay_ms=10 toy.log_bytes=100000 checkpoint.every_steps=0 toy.ask_at=50");
        queue.submit(launch);
        QTRY_COMPARE(lab.steps("run"), Steps({50}));
        fs::remove(lab.packOf("run@50"));
        QCOMPARE(damagedSteps(lab), Steps({50}));
        for (int commits = 0; commits < 3; ++commits) {
            const std::int64_t step = lab.run("run").progress.step;
            QTRY_VERIFY(lab.run("run").progress.step > step);
        }
        queue.stopAll();
        QVERIFY(queue.waitUntilIdle(std::chrono::minutes(1)));
        QCOMPARE(damagedSteps(lab), Steps({50}));
        QCOMPARE(lab.steps("run").size(), 1U);
    }

    void aLostCatalogIsNotReplacedAndIsRebuiltFromThePacks_data() {
        QTest::addColumn<QByteArray>("contents");
        QTest::newRow("garbage") << QByteArray(9000, 'x');
        QTest::newRow("empty") << QByteArray("");
        QTest::newRow("missing") << QByteArray();
    }

    void aLostCatalogIsNotReplacedAndIsRebuiltFromThePacks() {
        QFETCH(const QByteArray, contents);
        const TemporaryFolder root;
        const std::string digests = populate(root.path());
        const Path catalog = root / history::Workspace::catalogName;
        fs::remove(catalog);
        if (!contents.isNull()) {
            writeFile(catalog, contents.toStdString());
        }
        VERIFY_FAULT(Fault::Damage, "'espalier-cli recover'",
                     history::Workspace(root.path(), history::Workspace::Access::Create));
        QCOMPARE(fs::exists(catalog), !contents.isNull());
        QVERIFY(readFile(catalog) == contents.toStdString());

        const history::Recovery recovery = history::recoverWorkspace(root.path());
        QVERIFY(recovery.runs == 2 && recovery.checkpoints == 5 && recovery.damaged == 0);
        QVERIFY(contents.isNull() ||
                readFile(recovery.setAside / history::Workspace::catalogName) == contents.toStdString());
        Lab lab(root.path());
        QVERIFY(damagedSteps(lab).empty());
        QCOMPARE(lab.digest("run") + lab.digest("fork"), digests);
        QCOMPARE(lab.run("fork").parent, lab.run("run").id);
        lab.resume("fork");
        lab.fork("run@10000", "again", "toy.rate=2");
        QCOMPARE(lab.digest("fork"), lab.digest("again"));
        VERIFY_REFUSED("open in another program", history::recoverWorkspace(root.path()));
    }

    void whicheverPageIsDestroyedTheCheckpointsComeBack() {
        const TemporaryFolder original;
        const std::string digests = populate(original.path());
        const std::string valid = readFile(original / history::Workspace::catalogName);
        constexpr std::size_t page = 4096;
        std::size_t mostlyKept = 0;
        for (std::size_t at = page; at < valid.size(); at += page) {
            const TemporaryFolder root;
            fs::copy(original.path(), root.path(), fs::copy_options::recursive);
            writeFile(root / history::Workspace::catalogName,
                      std::string(valid).replace(at, page, page, '\xEE'));
            VERIFY_FAULT(Fault::Damage, "is damaged", [&] {
                history::Workspace workspace(root.path(), history::Workspace::Access::Write);
                history::checkWorkspace(workspace);
            }());
            mostlyKept += history::recoverWorkspace(root.path()).points > 4000 ? 1 : 0;
            Lab lab(root.path());
            QVERIFY(damagedSteps(lab).empty());
            QCOMPARE(lab.digest("run") + lab.digest("fork"), digests);
        }
        QVERIFY2(mostlyKept > valid.size() / page * 9 / 10,
                 i18n("%1 of %2", mostlyKept, valid.size() / page).c_str());
    }

    void aFlippedBitInTheCatalogIsNoticedAndMended() {
        const TemporaryFolder original;
        std::string metrics;
        {
            Lab lab(original.path());
            lab.start("run", "toy.rate=0.99");
            metrics = lab.metrics("run");
        }
        const std::string valid = readFile(original / history::Workspace::catalogName);
        std::vector<std::size_t> positions = {valid.find("0.99") + 3};
        for (std::size_t at = 4000; at < valid.size(); at += 3 * 4096 + 17) {
            positions.push_back(at);
        }
        for (const std::size_t position : positions) {
            const TemporaryFolder root;
            fs::copy(original.path(), root.path(), fs::copy_options::recursive);
            fs::remove_all(root / history::Workspace::journalFolderName);
            flipBit(root / history::Workspace::catalogName, position);
            VERIFY_FAULT(Fault::Damage, "is damaged", [&] {
                history::Workspace workspace(root.path(), history::Workspace::Access::Write);
                position == positions.front() ? void(history::listRuns(workspace))
                                              : void(history::checkWorkspace(workspace));
            }());
            history::recoverWorkspace(root.path());
            Lab lab(root.path());
            QCOMPARE(lab.run("run").settings.real("toy.rate"), 0.99);
            QCOMPARE(lab.metrics("run"), metrics);
        }
    }

    void metricsOutliveTheCatalog() {
        const TemporaryFolder root;
        std::string metrics;
        {
            Lab lab(root.path());
            // No checkpoint of the first two segments is kept.
            lab.start("run", "checkpoint.keep_last=1 checkpoint.keep_best=0 eval.every_steps=50", 200);
            lab.resume("run", "toy.rate=2", 450);
            lab.resume("run");
            lab.fork("run", "fork", "steps=1200");
            metrics = lab.metrics("run") + lab.metrics("fork");
            const auto journals = [&] {
                return std::distance(fs::directory_iterator(root / "journals"), {});
            };
            history::deleteRun(lab.workspace, lab.start("gone").id, false);
            QCOMPARE(journals(), 4);
        }
        fs::remove(root / history::Workspace::catalogName);
        history::recoverWorkspace(root.path());
        Lab lab(root.path());
        QCOMPARE(lab.metrics("run") + lab.metrics("fork"), metrics);
    }

    void aCatalogFromABackupCatchesUpWithThePacks() {
        const TemporaryFolder root;
        Lab(root.path()).start("run", "", 300);
        const std::string backup = readFile(root / history::Workspace::catalogName);
        Lab(root.path()).resume("run");
        Lab(root.path()).resume("run@500", "toy.rate=2", 600);
        writeFile(root / history::Workspace::catalogName, backup);
        {
            // Tidying up must not take the newer packs for garbage.
            Lab lab(root.path());
            lab.start("other", "steps=10");
            history::reclaimSpace(lab.workspace, history::Reclaim::Thorough);
            QCOMPARE(history::checkWorkspace(lab.workspace).strays.size(), 8U);
        }

        history::recoverWorkspace(root.path());
        Lab lab(root.path());
        QVERIFY(damagedSteps(lab).empty());
        QCOMPARE(lab.steps("run"), Steps({100, 200, 300, 400, 500, 600}));
        QCOMPARE(lab.steps("run-branch"), Steps({600, 700, 800, 900, 1000}));
        QCOMPARE(lab.points("run", "train/value").size(), 20U);
    }

    void aPackThatComesBackAfterARecoveryIsTakenIn() {
        const TemporaryFolder root;
        Lab(root.path()).start("run", "steps=200 toy.frozen_bytes=9000");
        const Path pack = Lab(root.path()).packOf("run@200");
        fs::rename(pack, root / "away");
        QCOMPARE(history::recoverWorkspace(root.path()).damaged, 1);
        fs::rename(root / "away", pack);
        {
            Lab lab(root.path());
            history::reclaimSpace(lab.workspace, history::Reclaim::Thorough);
            QCOMPARE(history::checkWorkspace(lab.workspace).strays.size(), 1U);
        }
        QCOMPARE(history::recoverWorkspace(root.path()).checkpoints, 2);
    }

    void recoveringASoundWorkspaceChangesNoHistory() {
        const TemporaryFolder root;
        populate(root.path());
        const auto history = [&] {
            Lab lab(root.path());
            return std::tuple(history::listRuns(lab.workspace), history::allCheckpoints(lab.catalog()),
                              lab.metrics("fork"));
        };
        const auto before = history();
        history::recoverWorkspace(root.path());
        QVERIFY(history() == before);
    }
};

ESPALIER_SUITE(DamageTest)
#include "damage_test.moc"
