#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/nn/lagged_weights.h"
#include "engine/nn/network.h"
#include "engine/trainers/off_policy/memory.h"
#include "engine/trainers/off_policy/value_distribution.h"
#include "tests/support/testing.h"
#include "tests/support/trainer_lab.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>

using namespace espalier;
using namespace espalier::test;

namespace {

const RandomStream draws(1, "test");

/// Transition n sees n, reaches n + 0.5 and earns n. Number 8 terminates, and number 9 is cut off.
trainers::Experience numbered(std::int64_t from, std::int64_t to) {
    const at::Tensor numbers = at::arange(from, to, at::kFloat);
    const at::Tensor seen = numbers.unsqueeze(1).expand({-1, 4});
    return {seen,          numbers.unsqueeze(1), numbers,
            seen.add(0.5), numbers.eq(8),        numbers.eq(8).logical_or(numbers.eq(9))};
}

} // namespace

class OffPolicyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rewardsAreAddedUpToAnEpisodesEndOrTheNewestStep() {
        trainers::ReplayMemory memory(envs::environmentSpec("CartPole-v1"), 13, 2, false, at::kCPU);
        memory.add(numbered(0, 10));
        memory.add(numbered(10, 16));
        QCOMPARE(memory.size(), 12);
        const trainers::ReplayBatch batch = memory.sample(draws, {}, {300, 3, 0.5});
        std::map<int, std::array<double, 3>> found;
        for (std::int64_t i = 0; i < 300; ++i) {
            QCOMPARE(batch.actions[i].item<int>(), batch.observations[i][0].item<int>());
            found[batch.actions[i].item<int>()] = {batch.rewards[i].item<double>(),
                                                   batch.reached[i][0].item<double>(),
                                                   batch.discounts[i].item<double>()};
        }
        const std::map<int, std::array<double, 3>> expected = {{4, {4 + 3 + 2, 8.5, 0}},
                                                               {5, {5 + 3.5 + 2.25, 9.5, 0.125}},
                                                               {6, {6 + 4, 8.5, 0}},
                                                               {7, {7 + 4.5, 9.5, 0.25}},
                                                               {8, {8, 8.5, 0}},
                                                               {9, {9, 9.5, 0.5}},
                                                               {10, {10 + 6 + 3.5, 14.5, 0.125}},
                                                               {11, {11 + 6.5 + 3.75, 15.5, 0.125}},
                                                               {12, {12 + 7, 14.5, 0.25}},
                                                               {13, {13 + 7.5, 15.5, 0.25}},
                                                               {14, {14, 14.5, 0.5}},
                                                               {15, {15, 15.5, 0.5}}};
        QVERIFY(found == expected);
    }

    void episodesThatStartAgainAreNotJoinedToTheOldOnes() {
        run::StateRegistry state;
        trainers::ReplayMemory memory(envs::environmentSpec("CartPole-v1"), 8, 2, false, at::kCPU);
        memory.track(state);
        memory.add(numbered(0, 2));
        memory.endEpisodes();
        memory.add(numbered(2, 4));
        const trainers::ReplayBatch batch = memory.sample(draws, {}, {50, 3, 0.5});
        QVERIFY(batch.rewards.equal(batch.actions.flatten()));
    }

    void prioritiesDecideHowOftenAndWeightsUndoThat() {
        trainers::ReplayMemory memory(envs::environmentSpec("CartPole-v1"), 6, 1, true, at::kCPU);
        memory.add(numbered(0, 3));
        memory.prioritize(at::arange(3), at::tensor({1.0F, 4.0F, 1.0F}));
        memory.add(numbered(3, 4));
        const trainers::ReplayBatch batch = memory.sample(draws, {}, {.count = 1000, .correction = 0.5});
        for (const auto& [slot, priority] : {std::pair{0, 1}, {1, 4}, {2, 1}, {3, 4}}) {
            const at::Tensor weights = batch.weights.masked_select(batch.slots.eq(slot));
            QCOMPARE(weights.numel(), 100 * priority);
            QCOMPARE(weights.mean().item<double>(), priority == 1 ? 1 : 0.5);
        }
    }

    void aDistributionIsProjectedOntoItsAtoms() {
        const trainers::Support support{3, 0, 4};
        const at::Tensor chances = at::tensor({0.5F, 0.25F, 0.25F}).expand({3, 3});
        const at::Tensor moved =
            support.project(chances, at::tensor({1.0F, 1.5F, 0.0F}), at::tensor({1.0F, 0.0F, 1.0F}));
        QVERIFY(moved.flatten().allclose(
            at::tensor({0.25F, 0.375F, 0.375F, 0.25F, 0.75F, 0.0F, 0.5F, 0.25F, 0.25F})));
        QCOMPARE(support.mean(chances)[0].item<double>(), 1.5);
    }

    void theWeightsThatActAreExactlyTheLagOld() {
        for (const std::int64_t lag : {0, 1, 3}) {
            run::StateRegistry state;
            const nn::Parameters learning({{"w", at::zeros({1})}}, at::kCPU);
            nn::LaggedWeights lagged(learning, at::kCPU, lag, state);
            lagged.begin(false);
            for (std::int64_t round = 0; round < 6; ++round) {
                lagged.advance();
                QCOMPARE(lagged.weights().flat().item<std::int64_t>(),
                         std::max<std::int64_t>(round - lag, 0));
                learning.flat().add_(1);
            }
        }
    }

    /// It only collects, so that the checkpoints hold little but the memory.
    void tenCheckpointsOfAFillingMemoryTakeLittleMoreThanIt() {
        TrainerLab lab("dqn-cartpole");
        const history::Run run = lab.start(
            "run",
            "steps=1M replay.capacity=1M replay.warmup_steps=2M env.count=1000 train.every_steps=10 "
            "model.hidden=8 "
            "metrics.every_steps=1e5 eval.every_steps=0 checkpoint.every_steps=1e5 checkpoint.keep_last=10");
        QCOMPARE(lab.steps("run").size(), 10U);
        const double ratio =
            static_cast<double>(folderBytes(lab.workspace.root() / "packs")) /
            static_cast<double>(history::footprintOf(lab.catalog(), lab.checkpoint("run").id).stored);
        qInfo("%.3f times the last alone", ratio);
        QVERIFY(ratio < 1.15 && lab.checkpoint("run").bytes > 48'000'000);
    }

    void whatOverwritesALargeMemoryIsSaved() {
        TrainerLab lab("dqn-breakout");
        const std::string settings =
            "steps=3200 replay.capacity=1000 replay.prioritized=yes checkpoint.every_steps=320 ";
        lab.startSmall("straight", "cpu", settings + "checkpoint.every_steps=0");
        lab.startSmall("halting", "cpu", settings, 2400);
        lab.resume("halting");
        QCOMPARE(lab.digest("halting"), lab.digest("straight"));
        QVERIFY(lab.arrays("halting").contains("replay/observations U8[1000, 2, 400]"));
    }

    void anotherRunsMemoryIsDataThatOutlivesIt() {
        TrainerLab lab("dqn-cartpole");
        lab.startSmall("source", "cpu", "replay.capacity=400");
        const auto theirs = lab.arrays("source");
        lab.recipe = loadRecipe("bcq-cartpole");
        const auto plan = [&](const std::string& name, const std::string& more,
                              std::optional<std::int64_t> until) {
            return run::planStart(lab.registry, lab.recipe,
                                  {.name = name,
                                   .changes = changes("steps=256 model.hidden=8 " + more),
                                   .until = until,
                                   .workspace = [&]() -> history::Workspace& { return lab.workspace; }});
        };
        VERIFY_REFUSED("not from Acrobot-v1", plan("x", "data.path=run:source env.id=Acrobot-v1", {}));
        VERIFY_REFUSED("data.path is run:missing. There is no run", plan("x", "data.path=run:missing", {}));
        lab.train(plan("straight", "data.path=run:source", {}));
        lab.train(plan("halting", "data.path=run:source", 64));
        QVERIFY(std::ranges::is_permutation(lab.arrays("halting").at("replay/steps F32[400, 4]"),
                                            theirs.at("replay/steps F32[400, 4]")));

        const std::vector<history::Point> inData = lab.points("straight", "data/return");
        const std::vector<history::Point> played = lab.points("source", "episode/return");
        QVERIFY(!inData.empty() && !played.empty());
        QVERIFY(std::abs(inData.back().mean / played.back().mean - 1) < 0.3);

        history::deleteRun(lab.workspace, lab.run("source").id, true);
        VERIFY_REFUSED("only a new run can change", lab.resume("halting", "data.path=run:straight"));
        lab.resume("halting");
        QCOMPARE(lab.digest("halting"), lab.digest("straight"));
    }
};

ESPALIER_SUITE(OffPolicyTest)
#include "off_policy_test.moc"
