#include "engine/devices/cuda_module.h"
#include "engine/trainers/platform.h"
#include "tests/support/lab.h"
#include "tests/support/stand_in_device.h"
#include "tests/support/testing.h"

#include <ATen/Parallel.h>
#include <ATen/ops/ones.h>

using namespace espalier;
using namespace espalier::test;

namespace {

constexpr const char* small =
    "steps=512 env.count=4 ppo.rollout_steps=32 ppo.epochs=1 ppo.minibatches=2 model.hidden=16 "
    "metrics.every_steps=200 eval.every_steps=0 checkpoint.every_steps=0";

Run train(Lab& lab, const std::string& recipe, const std::string& device, const std::string& name,
          std::optional<std::int64_t> until = {}) {
    return lab.train(planStart(lab.platform, loadRecipe(recipe), {name, device, changes(small), until}));
}

/// The device gives the CPU's metrics to within rounding, and resumes exactly.
void compareWithCpu(Lab& lab, const std::string& recipe, const std::string& device) {
    train(lab, recipe, "cpu", "cpu");
    QCOMPARE(train(lab, recipe, device, "straight").note, "");
    train(lab, recipe, device, "halting", 256);
    lab.resume("halting");
    QCOMPARE(lab.digest("halting"), lab.digest("straight"));
    QCOMPARE(lab.metrics("halting"), lab.metrics("straight"));
    for (const char* key : {"loss/value", "policy/entropy", "optimizer/grad_norm"}) {
        QVERIFY2(std::abs(lab.points("straight", key).back().mean / lab.points("cpu", key).back().mean - 1) <
                     1e-3,
                 key);
    }
}

} // namespace

class DevicesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        QVERIFY(builtinPlatform().devices->list().front().isCpu());
        registerStandInDevice();
    }

    void aThreadKeepsItsOwnCountOfThreads() {
        const Devices& devices = *builtinPlatform().devices;
        int count = 0;
        std::thread([&] {
            devices.enter("cpu", 1);
            std::thread([&] { devices.enter("cpu", 2); }).join();
            count = at::get_num_threads();
        }).join();
        QCOMPARE(count, 1);
    }

    void theStandInIsStrict() {
        const at::Tensor there = at::ones({2}, at::Device("standin:0"));
        QVERIFY_THROWS_EXCEPTION(c10::Error, static_cast<void>(there.add(at::ones({2}))));
        const std::int64_t before = readBacks();
        QCOMPARE(there.add(there).sum().item<int>(), 4);
        QCOMPARE(readBacks(), before + 1);
    }

    void ppoRunsOnAnotherDevice() {
        for (const Recipe& recipe : builtinRecipes()) {
            Lab lab;
            lab.platform.trainers = builtinPlatform().trainers;
            lab.devices->present.push_back({"standin:0", "Stand-in", 1'000'000'000});
            compareWithCpu(lab, recipe.name, "standin:0");

            const TrainerType& type = lab.platform.trainer(recipe.trainer);
            Learner learner(lab.platform, type, lab.run("cpu").settings, "standin:0");
            const std::int64_t before = readBacks();
            learner.trainer->advance(learner.progress);
            QCOMPARE(readBacks(), before);
            QCOMPARE(learner.trainer->evaluate(0, 3).at("eval/return").size(), 3U);
        }
    }

    void ppoRunsOnAGpu() {
        if (cuda().module == nullptr) {
            QSKIP(cuda().whyNot.c_str());
        }
        for (const Recipe& recipe : builtinRecipes()) {
            Lab lab;
            lab.platform = builtinPlatform();
            compareWithCpu(lab, recipe.name, "cuda:0");
        }
    }

    void theCudaModuleLinksAndExplainsAMissingGpu() {
        VERIFY_CONTAINS(loadCudaModule("/nowhere/libespalier-cuda.so").whyNot, "has no CUDA part");
        const Path file = besideThisProgram("libespalier-cuda.so").toStdString();
        if (!std::filesystem::exists(file)) {
            QSKIP("This build has no CUDA module.");
        }
        // Reaching CUDA's own answer means that every symbol was resolved.
        const Cuda loaded = loadCudaModule(file);
        QVERIFY2(loaded.module != nullptr || loaded.whyNot.starts_with("CUDA "), loaded.whyNot.c_str());
    }

    void smallNetworksPreferTheCpu() {
        const TrainerType& ppo = builtinPlatform().trainer("ppo");
        QVERIFY(ppo.prefersCpu(loadRecipe("ppo-cartpole").resolve(ppo.schema)));
        QVERIFY(!ppo.prefersCpu(ppo.schema.resolve(changes("env.count=4096"))));
        QVERIFY(!ppo.prefersCpu(ppo.schema.resolve(changes("model.hidden=1024,1024"))));
    }
};

ESPALIER_SUITE(DevicesTest)
#include "devices_test.moc"
