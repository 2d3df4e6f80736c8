#include "engine/formats/run_log.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/series/timings.h"
#include "engine/run/plan/settings_change.h"
#include "tests/support/testing.h"
#include "tests/support/trainer_lab.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace espalier;
using namespace espalier::test;

namespace {

std::vector<Path> traces(Lab& lab, const std::string& run) {
    std::error_code ignored;
    return {std::filesystem::directory_iterator(lab.workspace.traceFolder(lab.run(run).id), ignored), {}};
}

int eventsNamed(const Path& trace, const QString& name) {
    int count = 0;
    for (const QJsonValue event : QJsonDocument::fromJson(readFile(trace).c_str())["traceEvents"].toArray()) {
        count += event["name"] == name ? 1 : 0;
    }
    return count;
}

} // namespace

class TimingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theLogDividesEachSegmentsTime() {
        for (const std::string path : {"fused", "libtorch"}) {
            TrainerLab lab("ppo-cartpole");
            const history::Run run = lab.startSmall(
                "run", "cpu", "checkpoint.every_steps=128 eval.every_steps=256 compute.path=" + path);
            const QString log = formats::runLog(lab.workspace, lab.registry, run).c_str();
            QVERIFY2(log.contains(
                         QRegularExpression("Time: .* s, of which environment .*%, inference .*%, update "
                                            ".*%, (training .*%, )?evaluation .*%, metrics .*%, saving .*%")),
                     qPrintable(log));
        }
    }

    void timeGoesToThePhaseThatTookIt() {
        Lab lab;
        const history::Run run = lab.start("run", "steps=100 toy.delay_ms=5");
        // A sleep lasts at least as long as it was asked to.
        const history::Timings timings = history::readTimings(lab.catalog(), run.head.id);
        QVERIFY(timings[static_cast<std::size_t>(history::Phase::Training)] >= 0.05);
        QCOMPARE(timings[static_cast<std::size_t>(history::Phase::Evaluation)], 0.0);
    }

    void aTraceHoldsTheIterationsAskedForAndChangesNothing() {
        TrainerLab lab("ppo-cartpole");
        lab.startSmall("plain", "cpu", "compute.path=libtorch");
        lab.startSmall("run", "cpu", "compute.path=libtorch profile.from_step=100 profile.iterations=2", 384);
        lab.resume("run");
        QCOMPARE(lab.digest("run"), lab.digest("plain"));
        QCOMPARE(traces(lab, "run").size(), 1U);
        const Path trace = traces(lab, "run").front();
        QCOMPARE(eventsNamed(trace, "environment"), 2 * 32);
        QCOMPARE(eventsNamed(trace, "aten::addcdiv_"), 2 * 4);
        VERIFY_CONTAINS(formats::runLog(lab.workspace, lab.registry, lab.run("run")),
                        "steps 128 to 384 is in " + trace.string());

        history::deleteRuns(lab.workspace, std::vector{lab.run("run").id}, false);
        QVERIFY(!std::filesystem::exists(trace.parent_path()));
    }

    void aTraceCanBeAskedOfARunThatIsTraining() {
        TrainerLab lab("ppo-cartpole");
        run::Queue queue(lab.workspace, lab.registry);
        run::Launch launch = lab.planSmall("run", "cpu", "steps=1e12 metrics.every_steps=1e6");
        const RunId id = queue.submit(launch).id;
        QTRY_VERIFY(lab.run("run").progress.step > 0);
        run::changeWatchSettings(lab.workspace, lab.registry, id, changes("profile.iterations=3"));
        QTRY_VERIFY(formats::runLog(lab.workspace, lab.registry, lab.run("run")).find("A trace of") !=
                    std::string::npos);
        QCOMPARE(eventsNamed(traces(lab, "run").at(0), "update"), 3);
    }

    void aTraceThatCannotBeWrittenDoesNotFailTheRun() {
        TrainerLab lab("ppo-cartpole");
        writeFile(lab.workspace.root() / "traces", "in the way");
        const history::Run run = lab.startSmall("run", "cpu", "profile.iterations=100");
        QVERIFY(run.state == history::RunState::Finished);
        VERIFY_CONTAINS(formats::runLog(lab.workspace, lab.registry, run), "The trace cannot be written to");
    }
};

ESPALIER_SUITE(TimingsTest)
#include "timings_test.moc"
