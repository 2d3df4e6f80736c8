#include "engine/history/series/output.h"
#include "engine/process/command.h"
#include "engine/script/provenance.h"
#include "engine/script/script.h"
#include "engine/sync/sync.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

using namespace espalier;
using namespace espalier::test;

namespace {

struct ScriptLab : Lab {
    explicit ScriptLab(const std::string& ending = {}) {
        qputenv("XDG_CACHE_HOME", folder.path().c_str());
        writeFile(folder / "a.py", "import espalier, os\nrun = espalier.connect(steps=20)\nrun.track(a=1)\n"
                                   "for _ in run.steps(): run.log(loss=1)\n" +
                                       ending);
        registry.trainers.push_back(script::scriptType());
        recipe = loadRecipe(folder / "a.py");
    }
};

} // namespace

/// What needs the engine's own calls. tests/python has the rest.
class ScriptTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theScriptSeesTheGpuThatItWasGiven() {
        ScriptLab lab("print(os.environ['CUDA_VISIBLE_DEVICES'], run.device)");
        lab.devices->present.push_back({"cuda:0", "Small", 1, 1, 1});
        lab.devices->present.push_back({"cuda:1", "Large", 9, 9, 1});
        const auto printed = [&] {
            std::int64_t position = 0;
            return history::readOutput(
                lab.catalog(), lab.train(run::planStart(lab.registry, lab.recipe, {})).head.id, position);
        };
        qunsetenv("CUDA_VISIBLE_DEVICES");
        QCOMPARE(printed(), "1 cuda\n");
        qputenv("CUDA_VISIBLE_DEVICES", "5, GPU-abc");
        QCOMPARE(printed(), "GPU-abc cuda\n");
    }

    void anEditWhileQueuedIsNotPassedOffAsExact() {
        ScriptLab lab;
        lab.start("run", "", 10);
        run::Launch launch =
            run::planResume(lab.workspace, lab.registry, history::resolveReference(lab.workspace, "run"), {});
        launch.standby.reset(); // The queue ends the checked process of a run that has to wait.
        writeFile(lab.folder / "a.py", readFile(lab.folder / "a.py") + "print()");
        VERIFY_CONTAINS(lab.train(launch).note, "changed while the run was queued");
        QCOMPARE(lab.resume("run").head.inexact, "a.py has changed");
    }

    void anEditAfterTheCheckDoesNotReachTheProcessThatWasChecked() {
        ScriptLab lab;
        lab.start("run", "", 10);
        const run::Launch launch =
            run::planResume(lab.workspace, lab.registry, history::resolveReference(lab.workspace, "run"), {});
        writeFile(lab.folder / "a.py", "raise SystemExit(1)");
        const history::Run resumed = lab.train(launch);
        QCOMPARE(resumed.state, history::RunState::Finished);
        QCOMPARE(resumed.head.inexact, "");
    }

    void aCopyLearnsTheStepsThatTheScriptWorksOutLater() {
        ScriptLab lab;
        Lab copy;
        writeFile(lab.folder / "a.py", "import espalier, os, time\nrun = espalier.connect()\nrun.track(a=1)\n"
                                       "while not os.path.exists(__file__ + '.go'): time.sleep(0.01)\n"
                                       "for _ in run.steps(total=30): run.log(loss=1)\n");
        run::Queue queue(lab.workspace, lab.registry);
        run::Launch launch = lab.plan("run");
        queue.submit(launch);
        sync::sync(lab.workspace, copy.workspace, {});
        writeFile(lab.folder / "a.py.go", "");
        QVERIFY(copy.run("run").settings.integer("steps") != 30);
        QVERIFY(queue.waitUntilIdle(std::chrono::minutes(1)));
        sync::sync(lab.workspace, copy.workspace, {});
        QCOMPARE(copy.run("run").settings.integer("steps"), 30);
    }

    void wordsSurviveJoiningAndSplitting() {
        const std::vector<std::string> words = {"plain", "",       "a b",  "it's", "\"q\"",
                                                "\\",    "$x;`y`", "a\nb", "é"};
        QCOMPARE(process::splitWords(process::joinWords(words), "key"), words);
        QCOMPARE(process::splitWords("a\\ b \"c\\\"d\\e\"'f'", "key"),
                 std::vector<std::string>({"a b", "c\"d\\ef"}));
        QCOMPARE((process::Command{{"python", "a\r\x1b[K"}, "/"}.text()), "cd / && python 'a\\x0d\\x1b[K'");
    }

    void recordedSourceStaysInItsFolder() {
        const auto with = [](const std::string& name) {
            return script::Provenance::decode(
                script::Provenance{"a.py", {{"a.py", ""}, {name, ""}}}.encode());
        };
        for (const char* name : {"/etc/x", "b/../../x", "..", "", "b/"}) {
            VERIFY_FAULT(Fault::Damage, "leads elsewhere", with(name));
        }
        const TemporaryFolder folder;
        with("../../lib/b.py").writeSource(store::Files::real(), folder / "out", false);
        QVERIFY(std::filesystem::exists(folder / "out/lib/b.py"));
    }

    void aSettingWithoutATypeReadsBackAsShown() {
        const Setting setting{.key = "any", .accepts = Accepts::Anything};
        for (const Value& value :
             {Value(), Value(true), Value(std::int64_t{12'000}), Value(2.0), Value(1e-7),
              Value(Integers{1, 2}), Value(std::string("7b")), Value(std::string("[0.5]"))}) {
            QVERIFY2(setting.accept(setting.display(value)) == value, setting.display(value).c_str());
        }
    }
};

ESPALIER_SUITE(ScriptTest)
#include "script_test.moc"
