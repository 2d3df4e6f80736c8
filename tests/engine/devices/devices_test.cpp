#include "engine/devices/capture_gate.h"
#include "engine/devices/cuda_module.h"
#include "engine/trainers/device_check.h"
#include "tests/support/testing.h"
#include "tests/support/trainer_lab.h"

#include <ATen/Parallel.h>

using namespace espalier;
using namespace espalier::test;

class DevicesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aThreadKeepsItsOwnCountOfThreads() {
        const run::Devices& devices = *service::builtinRegistry().devices;
        int count = 0;
        std::thread([&] {
            std::ignore = devices.enter("cpu", 1);
            std::thread([&] { std::ignore = devices.enter("cpu", 2); }).join();
            count = at::get_num_threads();
        }).join();
        QCOMPARE(count, 1);
    }

    void anotherCLibraryMakesAContinuationInexact() {
        TrainerLab lab("ppo-cartpole");
        history::Segment segment = lab.planSmall("run", "cpu", "").segment;
        const std::string here = segment.fingerprint.text("libc");
        const auto reason = [&] {
            return run::inexactHere(lab.registry, lab.registry.trainer("ppo"), segment);
        };
        QCOMPARE(reason(), "");
        segment.fingerprint["libc"] = std::string("2.17");
        QCOMPARE(reason(), "libc was 2.17 and is now " + here);
        // The releases that recorded no C library were made for Debian 12.
        segment.fingerprint.erase("libc");
        QCOMPARE(reason(), here == "2.36" ? "" : "libc was 2.36 and is now " + here);
    }

    void theCpuPassesItsCheck() {
        std::vector<trainers::Finding> findings;
        trainers::checkDevice(service::builtinRegistry(), service::builtinRegistry().devices->list().front(),
                              {2, 1'000'000}, {},
                              [&](const trainers::Finding& finding) { findings.push_back(finding); });
        QCOMPARE(findings.size(), 4U);
        for (const trainers::Finding& finding : findings) {
            QVERIFY2(finding.passed, finding.detail.c_str());
        }
        QCOMPARE(findings[2].speeds.size(), 2U);
        QVERIFY(findings[2].speeds[0].second > 0 && findings[2].speeds[1].second > 0);
        VERIFY_CONTAINS(findings[3].detail, "left out");
    }

    void theGateLetsOneThreadAtATimeBeAlone() {
        devices::CaptureGate& gate = devices::CaptureGate::instance();
        std::atomic<int> moving = 0;
        std::atomic<int> crowded = 0;
        std::vector<std::jthread> threads;
        for (int thread = 0; thread < 4; ++thread) {
            threads.emplace_back([&, thread] {
                for (int i = 0; i < 2000; ++i) {
                    const std::shared_ptr<void> inside = gate.enter();
                    const auto move = [&](bool alone) {
                        const int others = moving++;
                        std::this_thread::yield();
                        crowded += --moving + others > 0 && alone ? 1 : 0;
                    };
                    move(false);
                    (i + thread) % 5 == 0 ? gate.alone([&] { move(true); }) : gate.giveWay();
                    move(false);
                }
            });
        }
        threads.clear();
        QCOMPARE(crowded.load(), 0);
    }

    void theCudaModuleLinksAndExplainsAMissingGpu() {
        VERIFY_CONTAINS(devices::loadCudaModule("/nowhere/libespalier-cuda.so").whyNot, "has no CUDA part");
        const Path file = besideThisProgram("libespalier-cuda.so").toStdString();
        if (!std::filesystem::exists(file)) {
            QSKIP("This build has no CUDA module.");
        }
        // Reaching CUDA's own answer means that every symbol was resolved.
        const devices::Cuda loaded = devices::loadCudaModule(file);
        QVERIFY2(loaded.module != nullptr || loaded.whyNot.starts_with("CUDA "), loaded.whyNot.c_str());
    }

    void autoWeighsWhatTheRunsCost() {
        const auto onCpu = [](const char* name, const char* settings, std::size_t runs = 1) {
            const Recipe recipe = loadRecipe(name);
            const run::TrainerType& type = service::builtinRegistry().trainer(recipe.trainer);
            const run::Cost cost = type.cost(type.schema.resolve(recipe.settings.with(changes(settings))));
            return run::prefersCpu(std::vector(runs, cost), 8);
        };
        for (const char* small : {"ppo-cartpole", "ppo-pendulum", "dqn-cartpole", "bcq-cartpole"}) {
            QVERIFY2(onCpu(small, ""), small);
        }
        QVERIFY(onCpu("ppo-cartpole", "", 8));
        QVERIFY(onCpu("dqn-cartpole", "", 128));
        QVERIFY(!onCpu("ppo-cartpole", "", 128));
        QVERIFY(!onCpu("ppo-cartpole-wide", ""));
        QVERIFY(!onCpu("ppo-drone", ""));
        QVERIFY(!onCpu("ppo-cartpole", "model.hidden=1024,1024"));
        QVERIFY(!onCpu("dqn-cartpole", "model.hidden=1024,1024"));
    }

    void defaultIntervalsGrowWithTheWidth() {
        const auto intervals = [](const Recipe& recipe, const char* settings) {
            const Settings all =
                run::planStart(service::builtinRegistry(), recipe, {"run", "cpu", changes(settings)})
                    .segment.settings;
            return Steps{all.integer("metrics.every_steps"), all.integer("eval.every_steps"),
                         all.integer("checkpoint.every_steps")};
        };
        const Recipe cartpole = loadRecipe("ppo-cartpole");
        QCOMPARE(intervals(cartpole, ""), Steps({2048, 25'000, 25'000}));
        QCOMPARE(intervals(cartpole, "env.count=4096"), Steps({1'048'576, 12'800'000, 12'800'000}));
        QCOMPARE(intervals(cartpole, "env.count=4096 eval.every_steps=7"), Steps({1'048'576, 7, 12'800'000}));
        QCOMPARE(intervals(loadRecipe("ppo-drone"), "env.count=256"), Steps({65'536, 1'000'000, 1'000'000}));
        QCOMPARE(intervals(loadRecipe("ppo-drone"), "env.count=1"), Steps({32'768, 500'000, 500'000}));
        const Recipe own = parseRecipe("trainer = 'ppo'\nenv.count = 80\neval.every_steps = 9", "own.toml");
        QCOMPARE(intervals(own, ""), Steps({20'480, 9, 250'000}));

        for (const Recipe& recipe : builtinRecipes()) {
            const Settings written =
                recipe.resolve(service::builtinRegistry().trainer(recipe.trainer).schema);
            if (written.contains("env.count")) {
                QCOMPARE(intervals(recipe, ""),
                         Steps({written.integer("metrics.every_steps"), written.integer("eval.every_steps"),
                                written.integer("checkpoint.every_steps")}));
            }
        }
    }
};

ESPALIER_SUITE(DevicesTest)
#include "devices_test.moc"
