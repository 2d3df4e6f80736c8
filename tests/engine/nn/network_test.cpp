#include "engine/nn/graphs/device_clock.h"
#include "engine/nn/network.h"
#include "engine/nn/optim/optimizer.h"
#include "engine/trainers/supervised/batches.h"
#include "tests/support/testing.h"

#include <torch/optim/adamw.h>
#include <torch/optim/sgd.h>

#include <numeric>

using namespace espalier;

class NetworkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void dropoutDropsItsShareOfEachUnitAndKeepsTheMean() {
        const at::Tensor factors = nn::dropoutFactors({1, "test"}, {}, 0.2, {20'001, 5}, at::kCPU);
        const at::Tensor dropped = factors.eq(0).to(at::kDouble);
        QVERIFY(dropped.mean(0).sub(0.2).abs().max().item<double>() < 0.01);
        QVERIFY(std::abs(factors.mean().item<double>() - 1) < 0.01);
        // Neighbours share a draw.
        QVERIFY(std::abs(dropped.select(1, 0).mul(dropped.select(1, 1)).mean().item<double>() - 0.04) <
                0.005);
        QVERIFY(!factors.equal(nn::dropoutFactors({1, "test"}, {1}, 0.2, {20'001, 5}, at::kCPU)));
    }

    void fusedLayersHaveAutogradsGradients() {
        for (const nn::NetworkShape& shape : {nn::NetworkShape{"a", {5}, {19, 7}, 3},
                                              {"b", {7, 5, 2}, {11}, 2, {3, 4}, true, true, 2},
                                              {"c", {3}, {}, 1}}) {
            const nn::Parameters weights(nn::freshWeights({{"before", {2}, {}, 2}, shape}, 1), at::kCPU);
            const auto gradients = [&](bool fused, bool held) {
                const at::Tensor input =
                    nn::uniformNoise({1, "test"}, {}, {131, nn::elementCount(shape.input) + shape.extras},
                                     at::kCPU)
                        .mul_(9)
                        .requires_grad_();
                const nn::Network network(shape, weights, {fused});
                const at::Tensor ofWeights =
                    weights.gradient((held ? network.held(input) : network(input)).square().sum());
                return std::pair(ofWeights, input.grad());
            };
            for (const bool held : {false, true}) {
                const auto [ofWeights, ofInput] = gradients(false, held);
                QVERIFY(gradients(true, held).first.allclose(ofWeights, 1e-3, 1e-4));
                QVERIFY(gradients(true, held).second.allclose(ofInput, 1e-3, 1e-7));
                QCOMPARE(ofWeights.any().item<bool>(), !held);
            }
        }
    }

    void optimizersFollowLibTorchsOwn() {
        for (const auto& [kind, path] : {std::pair<std::string, std::string>{"sgd", "fused"},
                                         {"adamw", "fused"},
                                         {"adamw", "libtorch"}}) {
            const at::Tensor start = nn::normalNoise({1, "test"}, {}, {5, 3}, at::kCPU);
            const nn::Parameters ours({{"still", start}, {"w", start}}, at::kCPU);
            const Settings settings = {
                {"optimizer.kind", kind},         {"optimizer.weight_decay", 0.3},
                {"optimizer.momentum", 0.8},      {"optimizer.epsilon", 1e-8},
                {"optimizer.max_grad_norm", 0.0}, {"optimizer.freeze", std::string("still")}};
            run::StateRegistry state;
            run::Stopwatch stopwatch;
            nn::Optimizer optimizer(ours, {settings, "cpu", path, state, stopwatch});
            const at::Tensor theirs = start.clone().requires_grad_();
            torch::optim::SGD sgd({theirs}, torch::optim::SGDOptions(0.05).momentum(0.8).weight_decay(0.3));
            torch::optim::AdamW adamW({theirs}, torch::optim::AdamWOptions(0.05).weight_decay(0.3));
            torch::optim::Optimizer& reference =
                kind == "sgd" ? static_cast<torch::optim::Optimizer&>(sgd) : adamW;
            nn::DeviceClock clock(1, at::kCPU);
            for (std::int64_t update = 0; update < 10; ++update) {
                clock.set({0, update}, 0.05);
                const at::Tensor norm = optimizer.step(ours.at("w").sin().add(ours.at("still")).sum(), clock);
                reference.zero_grad();
                theirs.sin().sum().backward();
                QVERIFY(norm.allclose(theirs.grad().norm(), 1e-4));
                reference.step();
            }
            QVERIFY(ours.at("w").allclose(theirs, 1e-4, 1e-5) && ours.at("still").equal(start));
        }
    }

    void aWeightThatIsReleasedMovesNoFasterThanTheOthers() {
        for (const bool fused : {false, true}) {
            const nn::Parameters ours({{"w", at::zeros({4})}}, at::kCPU);
            run::StateRegistry state;
            nn::Adam adam(ours, 1e-8, state, nn::Spans{{1, 1}});
            const at::Tensor gradient = at::ones({4});
            const at::Tensor factors = at::ones({2});
            fused ? static_cast<void>(
                        adam.clipAndStepFused(gradient.data_ptr<float>(), 0, factors.data_ptr<float>()))
                  : adam.step(gradient, factors);
            QCOMPARE(ours.flat().ne(0).nonzero().item<int>(), 1);
            store::Snapshot snapshot;
            state.capture(snapshot);
            for (const store::Snapshot::Array& moment : snapshot.arrays) {
                const auto values = ByteReader(textOf(moment.blocks[0])).take<std::array<float, 4>>();
                QVERIFY(values[0] > 0 && std::ranges::count(values, values[1]) == 4);
            }
        }
    }

    void eachEpochHasEveryExampleOnceInAnOrderOfItsOwn() {
        data::Examples examples{.count = 12, .shape = {1}, .values = std::vector<float>(12)};
        std::iota(examples.values.begin(), examples.values.end(), 0);
        examples.targets = examples.values;
        const Integers training = {0, 1, 2, 4, 5, 6, 7, 9, 10, 11};
        trainers::ExampleStream stream(examples, training, {1, "test"});
        Integers seen;
        for (std::int64_t position = 0; position < 20; position += 4) {
            const trainers::ExampleRows rows = stream.take(position, 4);
            QVERIFY(rows.inputs.flatten().equal(rows.targets));
            QVERIFY(trainers::ExampleStream(examples, training, {1, "test"})
                        .take(position, 4)
                        .targets.equal(rows.targets));
            seen.insert(seen.end(), rows.targets.data_ptr<float>(), rows.targets.data_ptr<float>() + 4);
        }
        const Integers first(seen.begin(), seen.begin() + 10);
        const Integers second(seen.begin() + 10, seen.end());
        QVERIFY(std::ranges::is_permutation(first, training) &&
                std::ranges::is_permutation(second, training) && first != second);
        QCOMPARE(stream.take(3, 1).targets.item<std::int64_t>(), first[3]);
    }
};

ESPALIER_SUITE(NetworkTest)
#include "network_test.moc"
