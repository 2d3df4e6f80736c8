#include "engine/tasks/environments.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <QJsonDocument>

using namespace espalier;
using namespace espalier::test;

namespace {

bool near(double ours, double theirs) {
    return std::abs(ours - theirs) <= 1e-6 * std::max(1.0, std::abs(theirs));
}

} // namespace

class EnvironmentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void matchGymnasiumStepForStep_data() {
        QTest::addColumn<QString>("id");
        for (const EnvironmentSpec& spec : environmentSpecs()) {
            QTest::newRow(spec.id.c_str()) << spec.id.c_str();
        }
    }

    void matchGymnasiumStepForStep() {
        QFETCH(const QString, id);
        const Output output = oracle("gymnasium_episodes.py", {id});
        QVERIFY2(output.status == 0, output.err.c_str());
        const QJsonObject reference = QJsonDocument::fromJson(output.out.c_str()).object();
        const EnvironmentSpec& spec = environmentSpec(id.toStdString());

        Environments ours(spec, 1, RandomStream(1, "test"), 0, at::kCPU);
        const Trajectory seen = ours.emptyTrajectory(1);
        int terminations = 0;
        int timeLimits = 0;
        double episodeReturn = 0;
        for (const QJsonValue step : reference["steps"].toArray()) {
            // Acrobot is chaotic, so each step starts from Gymnasium's state. Episodes are counted by ours.
            for (int i = 0; i < spec.stateSize; ++i) {
                ours.state().data_ptr<double>()[i] = step["state"][i].toDouble();
            }
            ours.step(seen.reward.new_full({1}, step["action"].toDouble()), 1, seen, 0);
            for (int i = 0; i < spec.observationSize; ++i) {
                QVERIFY(near(seen.reached.data_ptr<float>()[i], step["reached"][i].toDouble()));
            }
            episodeReturn += step["reward"].toDouble();
            QVERIFY(near(seen.reward.item<double>(), step["reward"].toDouble()) &&
                    near(seen.returnSoFar.item<double>(), episodeReturn));
            QCOMPARE(seen.terminated.item<bool>(), step["terminated"].toBool());
            QCOMPARE(seen.ended.item<bool>(), step["ended"].toBool());
            QCOMPARE(ours.observation().equal(seen.reached[0]), !step["ended"].toBool());
            if (step["ended"].toBool()) {
                ++(step["terminated"].toBool() ? terminations : timeLimits);
                episodeReturn = 0;
            }
        }
        QVERIFY(timeLimits > 0 && (terminations > 0 || id == "Pendulum-v1"));

        const Environments fresh(spec, 2000, RandomStream(1, "test"), 0, at::kCPU);
        for (int i = 0; i < spec.stateSize; ++i) {
            const double range = reference["start_range"][i].toDouble();
            QVERIFY(std::abs(fresh.state().select(1, i).max().item<double>() / range - 1) < 0.01);
            QVERIFY(std::abs(fresh.state().select(1, i).min().item<double>() / range + 1) < 0.01);
        }
    }

    void anEnvironmentIsTheSameInAnyBatch() {
        const auto play = [](std::int64_t count) {
            Environments batch(environmentSpec("CartPole-v1"), count, RandomStream(3, "test"), -1, at::kCPU);
            const Trajectory seen = batch.emptyTrajectory(40);
            for (int t = 0; t < 40; ++t) {
                batch.step(seen.reward.new_ones({count}), t, seen, t);
            }
            return seen.reached;
        };
        const at::Tensor many = play(7);
        QVERIFY(many.narrow(1, 0, 2).equal(play(2)));
        QVERIFY(!many.select(1, 0).equal(many.select(1, 1)));
    }
};

ESPALIER_SUITE(EnvironmentsTest)
#include "environments_test.moc"
