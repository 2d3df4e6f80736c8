#include "engine/nn/fused/rows.h"
#include "engine/run/reproduce/evaluation.h"
#include "engine/trainers/dreamer/dreamer.h"
#include "tests/support/dreamer_case.h"
#include "tests/support/testing.h"
#include "tests/support/trainer_lab.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/zeros.h>
#include <nlohmann/json.hpp>

using namespace espalier;
using namespace espalier::test;
using namespace espalier::trainers::dreamer;

namespace {

/// A memory of three environments, whose entries and states hold their own row and environment.
struct NumberedMemory {
    static constexpr std::int64_t count = 3;

    explicit NumberedMemory(const std::string& more)
        : settings(dreamerType().schema.resolve(
              dreamerType().schema.accept(changes("env.count=3 model.recurrent_units=72 model.latents=1 "
                                                  "train.sequence_steps=5 replay.latent_every=2 " +
                                                  more)))),
          memory(settings, at::kCPU, state) {}

    void add(std::int64_t rows) {
        for (; rows > 0; --rows, ++added) {
            const at::Tensor numbers = at::arange(count, at::kFloat).add(count * (added % 600));
            memory.add({{{}, at::zeros({count, 3})}, at::zeros({count, 1}), numbers, numbers, numbers},
                       numbers.unsqueeze(1).expand({count, 73}));
        }
    }

    Settings settings;
    run::StateRegistry state;
    SequenceMemory memory;
    std::int64_t added = 0;
};

} // namespace

class DreamerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// tests/oracles/sheeprl_dreamer.py has recorded the expected values.
    void lossesAndGradientsAreThoseOfAnIndependentImplementation() {
        const auto expected =
            nlohmann::json::parse(readFile(inSource("tests/fixtures/dreamer_losses.json").toStdString()));
        for (const char* recipe : DreamerCase::recipes) {
            for (const bool fused : {false, true}) {
                const DreamerCase own(recipe, fused);
                QCOMPARE(own.results.size(), expected.at(recipe).size());
                for (const auto& [key, value] : own.results) {
                    QVERIFY2(std::abs(value / expected.at(recipe).at(key).get<double>() - 1) < 1e-3,
                             key.c_str());
                }
            }
        }
    }

    void everyInstructionSetGivesTheSameDistributions() {
        using namespace nn::fused;
        const at::Tensor bins = exponentialBins(43);
        const at::Tensor logits = nn::normalNoise({1, "logits"}, {}, {2, 43}, at::kCPU);
        logits[1].zero_();
        for (const Instructions instructions :
             {Instructions::Plain, Instructions::Avx2, Instructions::Avx512}) {
            if (instructions > bestInstructions()) {
                break;
            }
            const at::Tensor means = at::zeros({2});
            const at::Tensor totals = at::zeros({2});
            const at::Tensor probabilities = logits.clone();
            rowsFor(instructions)
                .binMeans({2, 43, bins.data_ptr<float>(), logits.data_ptr<float>()}, means.data_ptr<float>(),
                          totals.data_ptr<float>());
            rowsFor(instructions)
                .mixedSoftmax({2, 43, 0.01F}, logits.data_ptr<float>(), probabilities.data_ptr<float>());
            QVERIFY(means.allclose(TwoHot(logits, bins, false).mean(), 1e-4));
            QCOMPARE(means[1].item<float>(), 0.0F);
            QVERIFY(totals.allclose(logits.logsumexp(1)));
            QVERIFY(probabilities.allclose(Categoricals::of(logits, 43, false).probabilities));
        }
    }

    void sequencesAreConsecutiveAndFreshOnesComeFirst() {
        NumberedMemory own("replay.capacity=61 train.batch_size=40");
        own.add(5);
        QVERIFY(!own.memory.holdsSequence());
        for (std::int64_t update = 0; update < 60; ++update) {
            own.add(1);
            const nn::Tensors batch = own.memory.read(own.memory.draw({1, "replay"}, update));
            const at::Tensor numbers = batch[1].select(2, 0);
            const at::Tensor before = batch[2].select(2, 0).to(at::kFloat);
            QVERIFY(numbers.equal(at::arange(1, 6).mul(3).unsqueeze(1).add(before)));
            QVERIFY(before.min().item<std::int64_t>() >= 3 * (own.added - 20));
            QVERIFY(numbers.max().item<std::int64_t>() < 3 * own.added);
            if (update % 4 == 0) {
                QVERIFY(before[0].slice(0, 0, 3).equal(at::arange(3, at::kFloat).add(3 * update)));
            }
        }
    }

    void statesAreWrittenBackAndTheLaterSequenceCounts() {
        NumberedMemory own("replay.capacity=60 train.batch_size=3");
        own.add(27);
        // These begin after the rows 16, 18 and 16. The first two overlap in row 20, which has wrapped
        // around.
        const at::Tensor starts = at::arange(3).mul(3).add(24);
        starts[2].fill_(25);
        own.memory.writeBack(starts, at::arange(-6, 0).view({2, 3, 1}).expand({2, 3, 73}));
        const auto stateOf = [&](std::int64_t number) {
            return own.memory.read(starts.new_full({3}, number))[2][0][0][72].item<float>();
        };
        for (const auto& [number, value] :
             {std::pair{24, 48}, {27, -6}, {30, -5}, {33, -2}, {28, -4}, {31, -1}, {29, 56}}) {
            QCOMPARE(stateOf(number), static_cast<float>(value));
        }
    }

    /// The arrays have many blocks here, so a change that is not marked would be missing from a checkpoint.
    void aCheckpointHoldsAllThatChangedAndLittleElse() {
        TrainerLab lab("dreamer-breakout");
        const std::string settings = "env.count=64 train.every_steps=8 train.batch_size=160 "
                                     "replay.capacity=12288 replay.latent_every=1 "
                                     "model.recurrent_units=256 steps=16384 checkpoint.keep_last=99 ";
        lab.startSmall("once", "cpu", settings);
        lab.startSmall("often", "cpu", settings + "checkpoint.every_steps=512");
        QCOMPARE(lab.digest("often"), lab.digest("once"));
        const std::int64_t before = folderBytes(lab.workspace.root() / "packs");
        lab.fork("often", "further", "steps=16896 train.batch_size=1");
        QVERIFY(folderBytes(lab.workspace.root() / "packs") - before < lab.checkpoint("further").bytes / 4);
    }

    void anEpisodesLastObservationHasAnEntryOfItsOwn() {
        TrainerLab lab("dreamer-pendulum");
        lab.startSmall("run", "cpu", "env.id=TMaze-v1 env.count=1 steps=200");
        std::vector<double> rows;
        for (const auto& [name, values] : lab.arrays("run")) {
            rows = name.starts_with("replay/entries") ? values : rows;
        }
        // A row holds the reward, the flags for first and terminal, the action, the sign and the junction.
        QCOMPARE(rows.size(), 200U * 6);
        int episodes = 0;
        for (std::size_t at = 6; at < rows.size(); at += 6) {
            QCOMPARE(rows[at + 1], rows[at - 4]);
            QCOMPARE(std::abs(rows[at + 4]), rows[at + 1]);
            QCOMPARE(std::abs(rows[at]), rows[at + 2]);
            QVERIFY(rows[at + 2] == 0 || rows[at + 5] == 1);
            episodes += static_cast<int>(rows[at + 2]);
        }
        QVERIFY(episodes > 10);
    }

    void aNewActorCanBeginInATrainedWorld() {
        TrainerLab lab("dreamer-pendulum");
        lab.startSmall("trained", "cpu");
        lab.startSmall("fresh", "cpu", "", 0);
        lab.train(
            run::planStart(lab.registry, lab.recipe,
                           {.name = "heir",
                            .changes = changes(shrunk(lab.recipe, {}) + "init.from=trained init.load=^world"),
                            .until = 0,
                            .workspace = [&]() -> history::Workspace& { return lab.workspace; }}));
        const auto trained = lab.arrays("trained");
        const auto fresh = lab.arrays("fresh");
        for (const auto& [name, values] : lab.arrays("heir")) {
            QVERIFY2(values == (name.starts_with("model/world.") ? trained : fresh).at(name), name.c_str());
        }
    }

    void watchingShowsWhatTheModelImagines() {
        TrainerLab lab("dreamer-pendulum");
        const history::Run run = lab.startSmall("run", "cpu");
        const Episode episode =
            run::playCheckpoint(lab.workspace, lab.registry, run.id, lab.checkpoint("run").id, {});
        Steps ahead;
        for (const Episode::Frame& frame : std::span(episode.frames).first(9)) {
            const Episode::Dream dream = frame.dream.value_or(Episode::Dream());
            QCOMPARE(dream.imagined.numbers.size(), 3U);
            QCOMPARE(dream.seen.numbers.at(2), static_cast<float>(frame.state.at(1)));
            ahead.push_back(dream.stepsAhead);
        }
        QCOMPARE(ahead, Steps({0, 0, 0, 0, 0, 1, 2, 0, 1}));
    }

    void watchingNeedsNoRoomForTheReplayMemory() {
        for (const char* recipe : {"dreamer-breakout", "dqn-breakout"}) {
            TrainerLab lab(recipe);
            const history::Run run = lab.startSmall("run", "cpu");
            // A larger machine could have trained this run.
            lab.catalog().run(
                "UPDATE segments SET settings = json_set(settings, '$.\"replay.capacity\"', 2000000000)");
            QVERIFY(!run::playCheckpoint(lab.workspace, lab.registry, run.id, lab.checkpoint("run").id, {})
                         .frames.empty());
        }
    }

    void theSizesAreThePapers() {
        const run::TrainerType type = dreamerType();
        for (const auto& [size, millions] : {std::pair{"12M", 12}, {"50M", 50}, {"200M", 200}}) {
            const Settings settings =
                type.schema
                    .resolve(type.schema.accept(
                        changes(std::string("env.id=gymnasium:Crafter-v0 model.size=") + size)))
                    .with({{"env.spaces",
                            std::string(R"({"shape": [64, 64, 3], "pictures": true, "actions": 17})")}});
            double count = 0;
            for (const store::ArrayInfo& array : type.weights(settings)) {
                count += static_cast<double>(nn::elementCount(array.shape)) / 1e6;
            }
            QVERIFY2(count > 0.8 * millions && count < 1.05 * millions, size);
        }
    }

    void settingsThatCannotWorkAreRefused() {
        TrainerLab lab("dreamer-breakout");
        for (const auto& [settings, cause] :
             {std::pair{"env.count=8 train.sequence_steps=64 replay.latent_every=4 replay.capacity=500",
                        "Raise replay.capacity to 544 or more"},
              {"replay.latent_every=1000", "must be at least replay.latent_every"},
              {"replay.capacity=2e9", "Lower replay.capacity"},
              {"model.recurrent_units=20", "must be a multiple of 8, not 20"},
              {"model.channels=8,12", "The last of model.channels must be a multiple of 8"},
              {"model.bins=64", "model.bins must be an odd number"}}) {
            VERIFY_REFUSED(cause, lab.plan("x", settings));
        }
    }
};

ESPALIER_SUITE(DreamerTest)
#include "dreamer_test.moc"
