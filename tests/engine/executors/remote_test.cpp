#include "engine/executors/ssh/ingest.h"
#include "engine/executors/ssh/protocol.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/script/provenance.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

#include <random>

using namespace espalier;
using namespace espalier::test;

namespace {

/// A job that goes on from step 100 of "far", beside a run that is none of its business.
struct Job {
    Job() {
        const history::Run far = lab.start("far", "", 100);
        other = lab.start("other", "", 100);
        history::Segment own = far.head;
        own.id = newId();
        own.parent = far.head.id;
        own.start = lab.checkpoint("far").id;
        own.startStep = 100;
        scope = {newId(), far.id, own, ssh::Address::parse("ssh://box/folder")};
        own.id = newId();
        const history::Checkpoint saved{.id = newId(), .segment = own.id, .run = far.id, .progress = {200}};
        update = {.segments = {{own}},
                  .deltas = {{own.id, {{"loss", {{150}, 0, 1, 1, 1, 1}}}}},
                  .records = {saved},
                  .kept = {saved.id},
                  .head = own.id,
                  .progress = {200}};
    }

    void ingest(const executors::JobUpdate& sent) {
        ssh::JobScope changed = scope;
        lab.catalog().write(history::Catalog::Durable::No,
                            [&] { ssh::ingest(lab.catalog(), changed, sent); });
        scope = changed;
    }

    Lab lab;
    history::Run other;
    ssh::JobScope scope;
    executors::JobUpdate update;
};

} // namespace

class RemoteTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anAddressIsReadAsPeopleTypeIt() {
        const ssh::Address full =
            ssh::Address::parse(" SSH://me@lab.org@[::1]:2222//a b/%3F%/./c/?python=/x%26y&device=cuda:0,1 ");
        QCOMPARE(joined({full.user, full.host, full.port, full.folder, full.option("python"),
                         full.option("device")},
                        "|"),
                 "me@lab.org|[::1]|2222|/a b/?%/c|/x&y|cuda:0,1");
        QCOMPARE(ssh::Address::parse(full.text()).text(), full.text());
        QCOMPARE(ssh::Address::parse("ssh://box/~/runs/").machine(), "ssh://box/~/runs");
        for (const char* wrong :
             {"ssh:box", "ssh://", "ssh://box:folder", "ssh://-F/x", "ssh://a b/x", "ssh://-l@box/x"}) {
            VERIFY_REFUSED("An address must be like", ssh::Address::parse(wrong));
        }
        VERIFY_REFUSED("needs a folder", ssh::Address::parse("ssh://box/~/?device=cpu"));
        VERIFY_REFUSED("one line", ssh::Address::parse("ssh://box/a%0Ab"));
    }

    void aCheckpointIsListedWhileItIsThereAndIsNotTrusted() {
        Job job;
        history::Catalog& catalog = job.lab.catalog();
        job.ingest(job.update);
        QCOMPARE(job.lab.steps("far"), Steps({100, 200}));
        QCOMPARE(history::awayAt(catalog, job.update.kept.front()), "ssh://box/folder");
        QCOMPARE(job.lab.run("far").head.device, "ssh://box/folder?device=cpu");
        QVERIFY(script::trustedCommands(catalog, job.update.head).empty());
        job.update.kept = {job.lab.checkpoint("other").id};
        job.ingest(job.update);
        QCOMPARE(job.lab.steps("far"), Steps({100}));
        QCOMPARE(catalog.integer("SELECT count(*) FROM remote_copies"), 0);
    }

    void anUpdateCannotTouchAnythingButItsOwnRun() {
        Job job;
        const std::string before = job.lab.metrics("other") + job.lab.metrics("far");
        using Update = executors::JobUpdate;
        for (const std::function<void(Update&)>& forge : std::initializer_list<std::function<void(Update&)>>{
                 [&](Update& sent) { sent.segments.front().segment.id = job.other.head.id; },
                 [&](Update& sent) { sent.segments.front().segment.parent = job.other.head.id; },
                 [&](Update& sent) { sent.segments.front().segment.settings["steps"] = std::string("many"); },
                 [&](Update& sent) { sent.deltas.front().segment = job.other.head.id; },
                 [&](Update& sent) { sent.deltas.front().points.front().key = "\xff"; },
                 [&](Update& sent) { sent.records.front().segment = job.other.head.id; },
                 [&](Update& sent) { sent.head = job.other.head.id; },
                 [&](Update& sent) { sent.segments.front().segment.settings["steps"] = Value(); },
                 [&](Update& sent) { sent.progress.step = -1; }}) {
            Update sent = job.update;
            forge(sent);
            VERIFY_FAULT(Fault::Damage, "do not belong to this run", job.ingest(sent));
        }
        job.ingest({.deltas = {{job.scope.standIn.parent, {{"loss", {{45}, 0, 1, 1, 1, 1}}}}}});
        QCOMPARE(job.lab.metrics("other") + job.lab.metrics("far"), before);
    }

    void garbledNewsIsAnErrorOrHarmless() {
        Job job;
        ByteWriter out;
        ssh::put(out, ssh::JobNews{.update = job.update});
        const std::string before = job.lab.metrics("other");
        std::mt19937 draw(1); // NOLINT(bugprone-random-generator-seed): it has to repeat.
        int refused = 0;
        for (int trial = 0; trial < 500; ++trial) {
            std::string bytes = out.data();
            bytes[draw() % bytes.size()] = static_cast<char>(draw());
            try {
                ByteReader in(bytes);
                job.ingest(ssh::takeNews(in).update);
            } catch (const Error&) {
                ++refused;
            }
            QCOMPARE(history::listRuns(job.lab.workspace).size(), 2U);
        }
        QVERIFY(refused > 100);
        QCOMPARE(job.lab.metrics("other"), before);
    }
};

ESPALIER_SUITE(RemoteTest)
#include "remote_test.moc"
