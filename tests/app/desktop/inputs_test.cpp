#include "tests/support/desk.h"
#include "tests/support/testing.h"
#include "tests/support/trainer_lab.h"
#include "widgets/episode/episode_view.h"

#include <QPlainTextEdit>

using namespace espalier;
using namespace espalier::test;

namespace {

/// What Watch shows for the run, once `ready` holds for it.
const Episode& watched(const Desk& desk, const std::function<bool(const Episode&)>& ready) {
    const auto* stage = desk.find<EpisodeView>("stage");
    desk.await("the episode", [&] { return stage->episode() != nullptr && ready(*stage->episode()); });
    return *stage->episode();
}

} // namespace

/// The user's own data, environments and weights in the window.
class InputsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTableIsPreviewedTrainedOnAndWatched() {
        const TrainerLab lab("table-mlp");
        const Settings small = changes(shrunk(lab.recipe, lab.folder.path()));
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.click("table-mlp");
        desk.click("startPicked");
        desk.await("the form",
                   [&] { return desk.text("data.path:error").contains("Set data.path to a table"); });
        QVERIFY(desk.find("startPicked")->isEnabled());
        desk.type("data.path", small.text("data.path").c_str());
        desk.type("steps", "2048");
        const auto* details = desk.find<QPlainTextEdit>("details");
        QVERIFY(details->toPlainText().contains("colour"));
        desk.type("data.target", "size");
        desk.type("name", "flats");
        desk.await("the preview",
                   [&] { return details->toPlainText().contains("90 rows, in 2 classes: 81 to train on"); });
        QVERIFY(details->toPlainText().contains(QRegularExpression("height +input +numbers +9")));
        desk.click("submit");
        desk.await("the end", [&] { return desk.run("flats").state == history::RunState::Finished; });
        QCOMPARE(desk.run("flats").progress.step, 2048);

        desk.chooseFromMenu("toWatch");
        const Episode& shown =
            watched(desk, [](const Episode& episode) { return episode.predictions.size() == 9; });
        QVERIFY(shown.predictions[0].input.starts_with("width ") && shown.predictions[0].truth.size() == 5);
    }

    void aPersonPlaysAgainstACheckpoint() {
        TrainerLab lab("selfplay-connect4");
        lab.startSmall("run", "cpu");
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("run");
        desk.chooseFromMenu("toWatch");
        desk.click("challenge");
        QCOMPARE(watched(desk, &Episode::awaitsMove).frames.size(), 1U);
        QTest::keyClick(desk.find("stage"), Qt::Key_Left);
        QTest::keyClick(desk.find("stage"), Qt::Key_Down);
        const Episode& game =
            watched(desk, [](const Episode& episode) { return episode.frames.size() == 3; });
        QCOMPARE(game.frames.back().state[2], -1);
    }

    void aGymnasiumEnvironmentShowsItsFrames() {
        TrainerLab lab("ppo-cartpole");
        lab.startSmall(
            "run", "cpu",
            "env.id=gymnasium:CartPole-v1 env.python=" + inSource(".deps/venv/bin/python").toStdString(), 0);
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("run");
        desk.chooseFromMenu("toWatch");
        const Episode& shown =
            watched(desk, [](const Episode& episode) { return episode.frames.size() > 5; });
        QCOMPARE(QImage::fromData(QByteArray::fromStdString(shown.frames.back().picture)).size(),
                 QSize(600, 400));
        QVERIFY(shown.frames.front().picture != shown.frames.back().picture);
    }

    void aForkShowsWhatItWillLoad() {
        TrainerLab lab("ppo-cartpole");
        lab.startSmall("run", "cpu");
        const Desk desk(lab.workspace.root(), lab.registry);
        desk.clickRun("run");
        desk.click("fork");
        desk.click("partly");
        desk.await("the list",
                   [&] { return desk.text("notices").contains("All but the weights starts fresh"); });
        desk.type("init.load", "typo");
        desk.type("name", "half");
        desk.await("the refusal", [&] { return desk.text("init.load:error").contains("matches no weight"); });
        desk.type("init.load", "critic");
        desk.type("name", "half");
        desk.await("the list",
                   [&] { return desk.text("notices").contains("Starts fresh, at step 0: actor.0.weight"); });
        desk.click("submit");
        desk.await("the fork", [&] {
            return desk.run("half").state == history::RunState::Finished &&
                   desk.lane("half").label == "only critic";
        });
        QCOMPARE(desk.run("half").parent, lab.run("run").id);
    }
};

ESPALIER_SUITE(InputsTest)
#include "inputs_test.moc"
