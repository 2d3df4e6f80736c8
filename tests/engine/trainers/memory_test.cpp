#include "engine/nn/network.h"
#include "engine/run/reproduce/evaluation.h"
#include "tests/support/testing.h"
#include "tests/support/trainer_lab.h"

#include <ATen/ops/gru_cell.h>
#include <ATen/ops/lstm_cell.h>

using namespace espalier;
using namespace espalier::test;

namespace {

at::Tensor noise(const char* purpose, at::IntArrayRef shape) {
    return nn::normalNoise({1, purpose}, {}, shape, at::kCPU);
}

} // namespace

/// Policies that carry a state.
class MemoryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bothPathsComputeTorchsOwnCellsAndTheirGradients() {
        constexpr std::int64_t steps = 5;
        constexpr std::int64_t batch = 3;
        const at::Tensor starts = noise("starts", {steps, batch}).gt(0.5);
        for (const auto kind : {nn::Memory::Kind::Gru, nn::Memory::Kind::Lstm}) {
            const nn::NetworkShape shape{.name = "n", .input = {4}, .outputs = 2, .memory = {kind, 19}};
            const nn::Parameters weights(nn::freshWeights({shape}, 1), at::kCPU);
            const auto own = [&](const std::string& name) { return weights.at("n.memory." + name); };
            const at::Tensor inputs = noise("inputs", {steps, batch, 4});
            const at::Tensor first = noise("state", {batch, shape.memory.stateSize()});

            std::vector<at::Tensor> state = first.split(19, 1);
            at::Tensor loss = first.new_zeros({});
            for (std::int64_t t = 0; t < steps; ++t) {
                for (at::Tensor& half : state) {
                    half = half.masked_fill(starts[t].unsqueeze(1), 0);
                }
                if (kind == nn::Memory::Kind::Gru) {
                    state[0] = at::gru_cell(inputs[t], state[0], own("weight_ih"), own("weight_hh"),
                                            own("bias_ih"), own("bias_hh"));
                } else {
                    std::tie(state[0], state[1]) = at::lstm_cell(
                        inputs[t], state, own("weight_ih"), own("weight_hh"), own("bias_ih"), own("bias_hh"));
                }
                loss = loss.add(
                    state[0].mm(weights.at("n.0.weight").t()).add(weights.at("n.0.bias")).square().sum());
            }
            const at::Tensor expected = weights.gradient(loss);
            for (const bool fused : {false, true}) {
                const nn::Network network(shape, weights, {fused});
                const auto [outputs, states] = network.unroll(inputs.flatten(0, 1), first, starts);
                QVERIFY(states[-1].slice(1, -19).allclose(state.back(), 1e-4, 1e-5));
                QVERIFY(weights.gradient(outputs.square().sum()).allclose(expected, 1e-4, 1e-5));
            }
        }
    }

    void theMazeNeedsAMemory() {
        TrainerLab lab("ppo-memory");
        const auto score = [&](const std::string& memory) {
            const history::Run run = lab.start(memory, "model.memory=" + memory, 40'000);
            return run::evaluateCheckpoint(lab.workspace, lab.registry, run, lab.checkpoint(memory),
                                           {.changes = changes("eval.episodes=1000")})
                .at("eval/return")
                .mean;
        };
        QVERIFY(std::abs(score("none")) < 0.1);
        QCOMPARE(score("gru"), 1.0);
        // Watching carries a state too, or half of these episodes would go wrong.
        for (std::int64_t seed = 1; seed <= 8; ++seed) {
            QCOMPARE(run::playCheckpoint(lab.workspace, lab.registry, lab.run("gru").id,
                                         lab.checkpoint("gru").id, {seed})
                         .frames.back()
                         .returnSoFar,
                     1.0);
        }
    }

    /// Before the first update, a sequence that begins from its right state has the rollout's probabilities.
    void sequencesBeginFromTheStatesOfTheRollout() {
        TrainerLab lab("ppo-memory");
        lab.start("trained", "", 20'000);
        for (const std::string steps : {"0", "1", "8"}) {
            lab.fork("trained", "cut" + steps,
                     "optimizer.lr=0 metrics.every_steps=512 ppo.sequence_steps=" + steps, 22'000);
            QVERIFY(lab.points("cut" + steps, "policy/kl").back().max < 1e-7);
            QCOMPARE(lab.points("cut" + steps, "policy/clipped").back().max, 0.0);
        }
    }

    void selfPlayKeepsTheOpponentsMemoryToo() {
        TrainerLab lab("selfplay-connect4");
        const std::string settings = "model.memory=lstm model.memory_units=6 eval.every_steps=300 ";
        lab.startSmall("straight", "cpu", settings);
        lab.startSmall("halting", "cpu", settings, 256);
        for (const auto& [name, values] : lab.arrays("halting")) {
            QVERIFY2(name.find("memory") == std::string::npos ||
                         std::ranges::count(values, 0) < std::ssize(values),
                     name.c_str());
        }
        lab.resume("halting");
        QCOMPARE(lab.digest("halting"), lab.digest("straight"));
        QCOMPARE(lab.metrics("halting"), lab.metrics("straight"));
        QCOMPARE(lab.fork("straight", "rival", "selfplay.opponent=halting steps=640").note, "");
    }

    void sequencesThatDoNotFitAreRefused() {
        TrainerLab lab("ppo-memory");
        VERIFY_REFUSED("ppo.sequence_steps is 64, which does not divide ppo.rollout_steps, 32",
                       lab.plan("x", "ppo.sequence_steps=64"));
        VERIFY_REFUSED("the number of sequences in a rollout is 16", lab.plan("x", "ppo.minibatches=32"));
    }
};

ESPALIER_SUITE(MemoryTest)
#include "memory_test.moc"
