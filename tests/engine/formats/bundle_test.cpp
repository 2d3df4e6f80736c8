#include "engine/formats/bundle/import.h"
#include "engine/formats/export.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/repair/check.h"
#include "engine/sync/sync.h"
#include "tests/fuzz/readers.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>

using namespace espalier;
using namespace espalier::test;

namespace {

Path bundleOf(Lab& lab, const std::string& reference) {
    const Path file = lab.folder / newId();
    formats::exportTo(lab.workspace, lab.registry,
                      {history::resolveReference(lab.workspace, reference), "bundle", file});
    return file;
}

std::string importInto(Lab& lab, const Path& file) {
    formats::BundleReader bundle(store::Files::real(), file);
    const std::string notice = formats::importBundle(lab.workspace, lab.registry, bundle).notice;
    return history::checkWorkspace(lab.workspace).valid() ? notice : "damaged";
}

} // namespace

class BundleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anotherWorkspaceResumesExactly() {
        Lab home;
        Lab away;
        home.start("parent", "toy.log_bytes=9000 eval.every_steps=70", 500);
        home.fork("parent@200", "../fork", "toy.rate=2");
        away.start("../fork", "steps=10");
        QCOMPARE(importInto(away, bundleOf(home, "../fork@700")), "Imported '../fork-2' at step 700.");
        QCOMPARE(away.run("../fork-2").id, home.run("../fork").id);
        QCOMPARE(away.resume("../fork-2").head.inexact, "");
        QCOMPARE(away.digest("../fork-2"), home.digest("../fork"));
        QCOMPARE(away.metrics("../fork-2"), home.metrics("../fork"));
        QCOMPARE(std::distance(std::filesystem::directory_iterator(away.folder.path()), {}), 1);
    }

    void anArtifactOfAnyTypeTravelsAndOnlyPicturesShowAsSuch() {
        Lab home;
        Lab bundled;
        Lab synced;
        const SegmentId segment = home.start("run", "", 300).head.id;
        const std::vector<history::Artifact> logged = {{"sample", 100, "text/plain", "GIFs\nare pictures"},
                                                       {"frame", 100, "image/gif", "GIF89a"},
                                                       {"empty", 100, "audio/wav", ""}};
        home.workspace.writeEvenIfFull([&] {
            for (const history::Artifact& artifact : logged) {
                history::insertArtifact(home.catalog(), segment, artifact);
            }
        });
        importInto(bundled, bundleOf(home, "run"));
        sync::sync(home.workspace, synced.workspace, {});
        for (Lab* lab : {&home, &bundled, &synced}) {
            const history::Lineage lineage = history::lineageOf(lab->catalog(), lab->run("run"));
            for (const history::Artifact& artifact : logged) {
                const history::Artifact read =
                    history::readArtifact(lab->catalog(), lineage, artifact.key, 100);
                QCOMPARE(read.mediaType, artifact.mediaType);
                QCOMPARE(read.bytes, artifact.bytes);
            }
            const auto pictures = history::artifactSteps(lab->catalog(), lineage, history::pictureKind);
            QVERIFY(pictures.size() == 1 && pictures.contains("frame"));
        }
        // Released versions read a picture as it is stored.
        QCOMPARE(logged[1].stored(), "GIF89a");
    }

    void aRunThatComesBackMovesForward() {
        Lab home;
        Lab away;
        home.start("run", "", 300);
        importInto(away, bundleOf(home, "run"));
        away.resume("run");
        const Path back = bundleOf(away, "run");
        QCOMPARE(importInto(home, back), "Moved 'run' forward from step 300 to 1,000.");
        QVERIFY(home.run("run").state == history::RunState::Finished);
        QCOMPARE(home.steps("run"), Steps({100, 200, 300, 1000}));
        QCOMPARE(home.metrics("run"), away.metrics("run"));
        VERIFY_CONTAINS(importInto(home, back), "already here");
        QCOMPARE(history::listRuns(home.workspace).size(), 1U);
    }

    void aRunContinuedOnBothSidesBecomesTwoBranches() {
        Lab home;
        Lab away;
        home.start("run", "", 300);
        importInto(away, bundleOf(home, "run"));
        away.resume("run", "toy.rate=2", 600);
        home.resume("run", "", 500);
        const std::string ours = home.metrics("run");
        QCOMPARE(importInto(home, bundleOf(away, "run")), "Imported 'run-2' at step 600.");
        QVERIFY(home.run("run-2").parent == home.run("run").id && home.run("run-2").originStep == 300);
        QCOMPARE(home.metrics("run"), ours);
        QCOMPARE(home.metrics("run-2"), away.metrics("run"));
    }

    void aBundleBringsBackWhatWasPrunedDamagedOrDeleted() {
        Lab lab;
        lab.start("run", "", 300);
        const std::string metrics = lab.metrics("run");
        const Path file = bundleOf(lab, "run");
        lab.resume("run", "checkpoint.keep_last=1");
        VERIFY_CONTAINS(importInto(lab, file), "Restored the pruned checkpoint at step 300");
        history::prune(lab.workspace, lab.run("run").id, history::Reclaim::Quick);
        QCOMPARE(lab.steps("run"), Steps({300, 1000}));

        std::filesystem::remove(lab.packOf("run@300"));
        QCOMPARE(history::checkWorkspace(lab.workspace).damaged.size(), 1U);
        VERIFY_CONTAINS(importInto(lab, file), "Repaired");

        history::deleteRun(lab.workspace, lab.run("run").id, true);
        QCOMPARE(importInto(lab, file), "Imported 'run' at step 300.");
        QCOMPARE(lab.metrics("run"), metrics);
    }

    void aForkAndItsParentJoinUpInEitherOrder() {
        Lab home;
        home.start("parent");
        home.fork("parent@300", "fork", "toy.rate=2");
        for (const auto& order :
             {std::array{"fork", "parent@300", "parent"}, std::array{"parent", "fork", "parent@300"}}) {
            Lab away;
            for (const char* reference : order) {
                QVERIFY(importInto(away, bundleOf(home, reference)) != "damaged");
            }
            QCOMPARE(history::listRuns(away.workspace).size(), 2U);
            QVERIFY(away.run("fork").parent == home.run("parent").id && away.run("fork").originStep == 300);
            QCOMPARE(away.steps("parent"), Steps({300, 1000}));
            QCOMPARE(away.metrics("parent"), home.metrics("parent"));
        }
    }

    void aCheckpointThatHasLeftItsRunsLineComesBackAsABranch() {
        Lab lab;
        lab.start("run", "", 200);
        const Path file = bundleOf(lab, "run");
        history::forgetCheckpoints(lab.catalog(), std::array{lab.checkpoint("run").id});
        lab.resume("run", "toy.rate=2", 300);
        QCOMPARE(importInto(lab, file), "Imported 'run-2' at step 200.");
        QCOMPARE(lab.run("run-2").originStep, 100);
    }

    void aBrokenBundleIsRefusedAndChangesNothing() {
        Lab home;
        Lab away;
        home.start("run", "steps=200 toy.weights=600");
        const std::string whole = readFile(bundleOf(home, "run"));
        const Path file = home.folder / "broken";
        const auto refused = [&](const std::string& bytes) {
            writeFile(file, bytes);
            return mismatch(Fault::Request, file.string(), [&] { importInto(away, file); });
        };

        for (std::size_t at = 0; at < whole.size(); at += at < 60 || at + 40 > whole.size() ? 1 : 37) {
            std::string flipped = whole;
            flipped[at] ^= 1;
            QCOMPARE(refused(flipped), "");
            QCOMPARE(refused(whole.substr(0, at)), "");
        }

        QCOMPARE(refused(whole + "x"), "");
        QCOMPARE(away.catalog().integer("SELECT count(*) FROM segments"), 0);
        QCOMPARE(folderBytes(away.workspace.packFolder()), 0);

        writeFile(file, std::string(whole).replace(16, 1, "\7"));
        VERIFY_REFUSED("format 7, from a newer version", importInto(away, file));
        away.registry.trainers[0].name = "other";
        VERIFY_REFUSED("no trainer 'toy'", importInto(away, bundleOf(home, "run")));
    }

    void sizesBeyondTheLimitsAreRefusedUnread() {
        const std::string huge = ByteWriter()
                                     .put<std::uint32_t>(1)
                                     .putText("")
                                     .putText("")
                                     .putText("w")
                                     .put(store::ElementType::F32)
                                     .put<std::uint8_t>(2)
                                     .put(std::int64_t{1} << 32)
                                     .put(std::int64_t{1} << 32)
                                     .data();
        VERIFY_FAULT(Fault::Damage, "larger than the limit of 2.2 TB", store::Manifest::decode(huge));

        const TemporaryFolder folder;
        const store::ChunkHeader bomb{
            .kind = store::ChunkKind::Manifest, .codec = store::ChunkHeader::Codec::Zstd, .size = 0xFFFFFFFF};
        writeFile(folder / "bomb",
                  ByteWriter().putRaw("ESPALIER-BUNDLE\n").put<std::uint32_t>(1).put(bomb).data());
        VERIFY_REFUSED("beyond the limit of 268 MB",
                       formats::BundleReader(store::Files::real(), folder / "bomb"));
    }

    /// The fuzz target, with seeded mutations instead of coverage guidance.
    void mutatedInputsAreAcceptedOrRefused() {
        QRandomGenerator random(1);
        for (const std::string& valid : validInputs()) {
            QVERIFY(readAnything(valid));
            int refused = 0;
            for (int round = 0; round < 3000; ++round) {
                std::string input = valid;
                const auto at = random.bounded(1, static_cast<int>(input.size()));
                input.replace(at, random.bounded(3), round % 2 == 0 ? 1 : random.bounded(9),
                              static_cast<char>(random.bounded(256)));
                refused += readAnything(input) ? 0 : 1;
            }
            QVERIFY2(refused >
                         (std::string_view("mbc").find(valid.front()) != std::string::npos ? 1000 : 100),
                     valid.substr(0, 1).c_str());
        }
    }
};

ESPALIER_SUITE(BundleTest)
#include "bundle_test.moc"
