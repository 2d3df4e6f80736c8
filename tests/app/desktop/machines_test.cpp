#include "engine/run/queue/order.h"
#include "engine/service/registry.h"
#include "tests/support/desk.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"
#include "widgets/views/queue_list.h"

#include <QComboBox>
#include <QSettings>

using namespace espalier;
using namespace espalier::test;

namespace {

QString linesOf(const QueueList& list) {
    QStringList lines;
    for (int row = 0; row < list.count(); ++row) {
        lines << list.item(row)->text();
    }
    return lines.join(' ');
}

void clickLine(QueueList* list, const QString& text) {
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                      list->visualItemRect(list->findItems(text, Qt::MatchExactly).at(0)).center());
}

} // namespace

class MachinesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theQueueShowsAllWorkspacesAndCanBeReordered() {
        Lab lab;
        Lab other;
        run::Queue queue(lab.workspace, lab.registry);
        run::Queue foreign(other.workspace, other.registry);
        for (const std::string name : {"a", "b", "x", "c"}) {
            run::Launch launch =
                (name == "x" ? other : lab)
                    .plan(name, "steps=1e9 toy.delay_ms=2 threads=2 checkpoint.every_steps=0");
            (name == "x" ? foreign : queue).submit(launch);
        }
        const Desk desk(lab.workspace.root(), lab.registry);
        auto* list = desk.find<QueueList>("queue");
        QTRY_COMPARE(linesOf(*list), "cpu a Waiting b x c");
        // Without a display there are no drags, so this gives only the drop.
        clickLine(list, "c");
        Q_EMIT list->dropped(3);
        QTRY_COMPARE(linesOf(*list), "cpu a Waiting c b x");
        QCOMPARE(list->currentItem()->text(), "c");
        list->setFocus();
        QTest::keyClick(list, Qt::Key_Down, Qt::ControlModifier);
        QTRY_COMPARE(linesOf(*list), "cpu a Waiting b c x");
        desk.chooseFromMenu("runNow");
        QTRY_COMPARE(linesOf(*list), "cpu c Waiting a b x");
    }

    void aRunGoesToTheDeviceThatIsChosenAmongAnotherMachines() {
        const TemporaryFolder folder;
        // The real server is in tests/python/ssh_test.py.
        writeFile(
            folder / "ssh",
            "#!/bin/sh\ncase \"$*\" in *nowhere*) echo 'No route to host' >&2; exit 255;; esac\nexec sh\n");
        std::filesystem::permissions(folder / "ssh", std::filesystem::perms::owner_all);
        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&] { qputenv("PATH", path); });
        qputenv("PATH",
                QByteArray(folder.path().c_str()) + ":" + besideThisProgram("").toUtf8() + ":" + path);
        QSettings().remove("ssh");
        const Desk desk(folder / "here", service::builtinRegistry());
        desk.click("start");
        desk.type("name", "far");
        desk.type("steps", "4096");
        QTest::keyClick(desk.find<QComboBox>("device"), Qt::Key_End);
        desk.click("submit");
        QVERIFY(desk.text("ssh.error").contains("An address must be like"));
        desk.type("ssh.address", "nowhere/x");
        desk.click("ssh.connect");
        desk.await("the cause", [&] { return desk.text("ssh.error").contains("No route to host"); });
        desk.type("ssh.address", "ssh://box" + QString((folder / "there").c_str()));
        desk.click("ssh.connect");
        auto* device = desk.find<QComboBox>("ssh.device");
        desk.await("its devices", [&] { return device->findData("cpu") > 0; });
        QTest::keyClick(device, Qt::Key_Down);
        desk.click("submit");
        desk.await("the end", [&] { return desk.run("far").state == history::RunState::Finished; });
        QCOMPARE(desk.run("far").head.device, "ssh://box" + (folder / "there").string() + "?device=cpu");
        QVERIFY(!desk.curves("eval/return").empty());
    }
};

ESPALIER_SUITE(MachinesTest)
#include "machines_test.moc"
