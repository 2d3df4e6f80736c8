#include "engine/sweep/records.h"
#include "tests/support/desk.h"
#include "tests/support/mock_slurm.h"
#include "tests/support/testing.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSettings>

#include <future>

using namespace espalier;
using namespace espalier::test;

namespace {

void chooseSlurm(const Desk& desk) {
    QVERIFY(desk.visible("slurm.shared") == nullptr);
    QTest::keyClick(desk.find<QComboBox>("device"), Qt::Key_End);
    QTest::keyClick(desk.find<QComboBox>("device"), Qt::Key_Up);
}

} // namespace

class ClusterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { QSettings().remove("slurm"); }

    void aForkGoesToSlurmShowsAsItTrainsOutlivesTheWindowAndStops() {
        Lab lab;
        MockSlurm slurm;
        lab.start("a", "steps=1e9 toy.delay_ms=1", 100);
        std::future<slurm::JobAttempt> turn;
        const auto endTheAttempt = qScopeGuard([&] { slurm.terminated = true; });
        {
            Desk desk(lab.workspace.root(), lab.registry);
            desk.clickRun("a");
            desk.click("fork");
            desk.type("name", "b");
            chooseSlurm(desk);
            desk.click("submit");
            QVERIFY(desk.text("slurm.shared:error").contains("needs a shared folder"));
            desk.type("slurm.shared", slurm.shared.c_str());
            desk.type("slurm.partition", "nowhere");
            desk.click("submit");
            desk.await("the refusal",
                       [&] { return desk.text("error").contains("invalid partition specified"); });
            QCOMPARE(history::listRuns(lab.workspace).size(), 1U);
            desk.type("slurm.partition", "main");
            desk.type("slurm.time", "2:00:00");
            desk.click("submit");
            desk.await("the queue", [&] { return desk.run("b").note.ends_with("Resources."); });
            VERIFY_CONTAINS(readFile(slurm.programs / "calls"), "--partition=main\n--time=2:00:00\n");
            turn = std::async(std::launch::async, [&] { return slurm.takeTurn(lab.registry); });
            desk.await("its steps", [&] { return desk.run("b").progress.step > 300; });
            desk.quit();
        }
        const std::int64_t step = lab.run("b").progress.step;
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.await("more steps", [&] { return desk.run("b").progress.step > step + 100; });
        desk.clickRun("b");
        desk.click("stop");
        desk.await("the stop", [&] { return desk.run("b").state == history::RunState::Stopped; });
        QCOMPARE(turn.get(), slurm::JobAttempt::Last);
        QCOMPARE(lab.checkpoint("b").step(), desk.run("b").progress.step);

        desk.click("fork");
        chooseSlurm(desk);
        QCOMPARE(desk.find<QLineEdit>("slurm.time")->text(), "2:00:00");
    }

    void aSweepsMembersGoToSlurm() {
        Lab lab;
        MockSlurm slurm;
        lab.start("a", "steps=100");
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("a");
        desk.click("sweep");
        desk.type("name", "s");
        desk.type("vary1", "toy.rate = 1..2");
        QTest::keyClicks(desk.find<QComboBox>("method"), "random");
        desk.type("runs", "1");
        chooseSlurm(desk);
        desk.type("slurm.shared", slurm.shared.c_str());
        desk.click("submit");
        desk.await("the job", [&] {
            return desk.run("s-1").state == history::RunState::Queued && !desk.run("s-1").note.empty();
        });
        slurm.takeTurn(lab.registry);
        desk.await("the end", [&] {
            return sweep::requireSweep(lab.workspace, "s").state == history::RunState::Finished;
        });
    }

    void theWorkspaceIsSynced() {
        Lab lab;
        lab.start("a", "", 200);
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.chooseFromMenu("sync");
        desk.type("folder", lab.workspace.root().c_str());
        desk.click("submit");
        desk.await("the refusal", [&] { return desk.text("error").contains("not another workspace"); });
        desk.type("folder", (lab.folder / "copy").c_str());
        desk.click("submit");
        desk.await("the end", [&] { return desk.visible("folder") == nullptr; });
        QCOMPARE(Lab(lab.folder / "copy").digest("a"), lab.digest("a"));
    }
};

ESPALIER_SUITE(ClusterTest)
#include "cluster_test.moc"
