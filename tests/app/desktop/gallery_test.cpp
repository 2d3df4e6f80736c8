#include "app/desktop/panels/gallery.h"
#include "engine/service/registry.h"
#include "tests/support/desk.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"
#include "widgets/style/format.h"

#include <QPlainTextEdit>

using namespace espalier;
using namespace espalier::test;

namespace {

QStringList textsOnShow(const Desk& desk) {
    QStringList texts;
    for (const auto* view : desk.window.findChildren<QPlainTextEdit*>("loggedText")) {
        if (view->isVisible()) {
            texts << view->toPlainText();
        }
    }
    texts.sort();
    return texts;
}

template <class T>
T onShow(const Desk& desk) {
    const std::vector<Exhibit>& exhibits = desk.find<Gallery>("gallery")->exhibits();
    desk.await("the exhibit",
               [&] { return !exhibits.empty() && std::holds_alternative<T>(exhibits.front().contents); });
    return std::get<T>(exhibits.front().contents);
}

} // namespace

/// What scripts log besides numbers, and what the window offers for a script that is only recorded.
class GalleryTest : public QObject {
    Q_OBJECT

    TemporaryFolder folder_;

private Q_SLOTS:
    void initTestCase() {
        qputenv("XDG_CACHE_HOME", folder_.path().c_str());
        qputenv("PATH", inSource(".deps/venv/bin:").toUtf8() + qgetenv("PATH"));
    }

    void textsHistogramsAndVideosFollowTheCursor() {
        writeFile(folder_ / "logs.py", R"(
import espalier, numpy
run = espalier.connect(word="one", steps=40, checkpoint={"every_steps": 10, "keep_last": 9})
run.track(nothing=[])
for step in run.steps():
    if step % 10 == 9:
        run.log_text("a sample", f"<b>{run.settings['word']}</b> {step + 1}")
        run.log_histogram("values", numpy.linspace(0, step + 1, 1000))
        run.log_video("film", [numpy.full((4, 4), 50 * frame, "uint8") for frame in range(3)], fps=10)
)");
        const Cli cli;
        for (const QString word : {"one", "two"}) {
            cli.must("start \"" + qs((folder_ / "logs.py").string()) + "\" --name " + word +
                     " --set word=" + word);
        }
        const Desk desk(cli.workspace, service::builtinRegistry());
        desk.clickRun("one");
        desk.clickRun("two", false, Qt::ControlModifier);
        desk.chooseFromMenu("toWatch");
        QTRY_COMPARE(textsOnShow(desk), QStringList({"<b>one</b> 40", "<b>two</b> 40"}));
        const auto* timeline = desk.window.findChild<Timeline*>();
        QTest::mouseMove(timeline->viewport(), timeline->position(0, 25).toPoint());
        QTRY_COMPARE(textsOnShow(desk), QStringList({"<b>one</b> 20", "<b>two</b> 20"}));

        desk.choose("pictureKey", {"values"});
        const auto distribution = onShow<Distribution>(desk);
        QCOMPARE(distribution.step, 20);
        QCOMPARE(distribution.course.size(), 4);
        QCOMPARE(distribution.course.back().quantiles.back(), 40);
        QVERIFY(std::abs(distribution.course.back().quantiles[3] - 20) < 0.5);

        desk.choose("pictureKey", {"film"});
        QCOMPARE(onShow<Footage>(desk).milliseconds(), 300);
        const auto shade = [&] { return qGray(desk.window.findChild<PictureView*>()->image().pixel(0, 0)); };
        QTRY_COMPARE(shade(), 50);
        QTest::keyClick(desk.find("videoTime"), Qt::Key_End);
        QCOMPARE(shade(), 100);
        QVERIFY(desk.find("pauseVideo")->property("checked").toBool());
    }

    void anUnchangedScriptHasAFormAndCannotBeForked() {
        writeFile(folder_ / "wandb.py",
                  "def init():\n global run, log\n run = type('Run', (), {'log': print})()\n"
                  " log = run.log\n");
        writeFile(folder_ / "plain.py", R"(
import argparse, wandb
parser = argparse.ArgumentParser()
parser.add_argument("--rate", type=float, default=1)
rate = parser.parse_args().rate
wandb.init()
for step in range(1, 4):
    wandb.log({"loss": rate * step}, step)
)");
        const Desk desk(folder_ / "workspace", service::builtinRegistry());
        desk.click("openScript");
        desk.chooseFile(folder_ / "plain.py");
        desk.type("rate", "0.25");
        desk.click("submit");
        desk.await("the end", [&] { return desk.run("plain").state == history::RunState::Finished; });
        desk.settle();
        QCOMPARE(desk.run("plain").settings.real("rate"), 0.25);
        QCOMPARE(desk.run("plain").progress.step, 3);
        QCOMPARE(desk.curves("loss").size(), 1);
        QVERIFY(!desk.find("fork")->isEnabled());
        QVERIFY(desk.find("fork")->toolTip().contains("only recorded"));
        QVERIFY(desk.text("inspectorNote").contains("espalier.connect()"));
    }
};

ESPALIER_SUITE(GalleryTest)
#include "gallery_test.moc"
