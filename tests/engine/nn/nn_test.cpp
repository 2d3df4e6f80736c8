#include "engine/nn/graphs/device_clock.h"
#include "engine/nn/meters.h"
#include "engine/nn/normalizer.h"
#include "engine/nn/optim/adam.h"
#include "engine/nn/optim/schedule.h"
#include "engine/nn/shuffle.h"
#include "engine/trainers/ppo/actor_critic.h"
#include "engine/trainers/ppo/advantages.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

#include <ATen/ops/eye.h>
#include <ATen/ops/tensor.h>
#include <torch/optim/adam.h>

using namespace espalier;
using namespace espalier::test;

namespace {

at::Tensor noise(std::int64_t counter, at::IntArrayRef shape) {
    std::vector<float> values(c10::multiply_integers(shape));
    for (std::int64_t i = 0; i < std::ssize(values); ++i) {
        values[i] = static_cast<float>(RandomStream(1, "test").normal(counter, i));
    }
    return at::tensor(values).view(shape);
}

at::Tensor column(const std::vector<float>& values) {
    return at::tensor(values).unsqueeze(1);
}

} // namespace

class NnTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void adamFollowsLibTorchsOwn() {
        run::StateRegistry state;
        const nn::Parameters ours({{"w", noise(0, {5, 3})}}, at::kCPU);
        nn::Adam adam(ours, 1e-5, state);
        nn::DeviceClock clock(1, at::kCPU);
        const at::Tensor theirs = noise(0, {5, 3}).requires_grad_();
        torch::optim::Adam reference({theirs}, torch::optim::AdamOptions(0.01).eps(1e-5));
        for (int update = 1; update <= 50; ++update) {
            const auto loss = [&](const at::Tensor& w) { return w.sub(noise(update, {5, 3})).pow(4).mean(); };
            clock.set({0, update - 1}, 0.01);
            adam.step(ours.gradient(loss(ours.at("w"))), clock.factors()[0]);
            reference.zero_grad();
            loss(theirs).backward();
            reference.step();
        }
        QVERIFY(ours.at("w").allclose(theirs, 1e-5, 1e-6) && !theirs.allclose(noise(0, {5, 3})));
    }

    void clippingShortensOnlyLongGradients() {
        const at::Tensor gradient = column({3, 4});
        QCOMPARE(nn::clipNorm(gradient, 10).item<float>(), 5.0F);
        QVERIFY(gradient.equal(column({3, 4})));
        nn::clipNorm(gradient, 0.5);
        QVERIFY(gradient.allclose(column({0.3F, 0.4F})));
    }

    void freshWeightsAreOrthogonal() {
        nn::NamedTensors weights;
        nn::addOrthogonalWeights(weights, {.name = "net", .input = {4}, .hidden = {16}, .outputs = 3}, 0.5,
                                 1);
        QCOMPARE(weights[2].first, "net.2.weight");
        QVERIFY(weights[0].second.t().mm(weights[0].second).allclose(at::eye(4).mul(2), 0, 1e-5));
        QVERIFY(weights[2].second.mm(weights[2].second.t()).allclose(at::eye(3).mul(0.25), 0, 1e-5));
    }

    void theNormalizerMatchesTheStatisticsOfAllItSaw() {
        run::StateRegistry state;
        nn::Normalizer normalizer(3, at::kCPU, state, "n.");
        const at::Tensor all = noise(0, {1000, 3}).cumsum(0);
        for (const at::Tensor& rows : all.split(77)) {
            normalizer.update(rows);
        }
        QVERIFY(normalizer.freeze().mean.allclose(all.mean(0), 1e-4));
        QVERIFY(normalizer.freeze().deviation.allclose(all.std(0, false), 1e-4));
        QCOMPARE(normalizer.freeze()(all.mul(1e6)).max().item<double>(), nn::Normalizer::limit);
    }

    void theParallelShuffleIsTheSequentialOne() {
        const RandomStream random(1, "test");
        for (const std::int64_t size : {1, 2, 3, 4, 7, 512, 100'003}) {
            for (std::int64_t counter = 0; counter < (size < 10 ? 50 : 2); ++counter) {
                std::vector<std::int64_t> order(size);
                random.permute(counter, order);
                QVERIFY(nn::shuffledIndices(random, {counter}, size, at::kCPU).equal(at::tensor(order)));
            }
        }
    }

    void metersSumOnlyWhatIsChosen() {
        nn::Meters meters(std::vector<run::MetricInfo>{{.key = "a"}, {.key = "b"}}, at::kCPU);
        meters.add("a", column({1, 100, -3}), column({1, 0, 1}).gt(0));
        meters.assign(meters.read());
        meters.add("a", column({8}));
        const run::Sum sum = meters.read().at("a");
        QVERIFY(sum.total == 6 && sum.min == -3 && sum.max == 8 && sum.count == 3);
        QCOMPARE(meters.read().at("b").count, 0);
    }

    void schedulesDependOnStepAndSettingsAlone() {
        const auto rate = [](const std::string& more, std::int64_t step) {
            Settings settings = Schema(nn::learningRateSettings(2)).resolve(changes(more));
            settings["steps"] = std::int64_t{300};
            return nn::learningRate(settings, step);
        };
        QCOMPARE(rate("", 0), 2.0);
        QCOMPARE(rate("", 75), 1.5);
        QVERIFY(rate("", 400) == 0);
        QCOMPARE(rate("optimizer.schedule=cosine", 100), 1.5);
        QCOMPARE(rate("optimizer.schedule=constant optimizer.warmup_steps=40", 10), 0.5);
        QCOMPARE(rate("optimizer.schedule=constant optimizer.warmup_steps=40", 299), 2.0);
    }

    void advantagesBootstrapUnlessTheEpisodeTerminated() {
        // Step 1 hits the time limit, and step 3 terminates. Each δ is 1 + 0.5 × reached − value.
        const at::Tensor result =
            trainers::advantages(column({1, 1, 1, 1, 1}), column({1, 2, 3, 4, 5}), column({2, 20, 4, 40, 6}),
                                 column({0, 0, 0, 1, 0}).gt(0), column({0, 1, 0, 1, 0}).gt(0), 0.5, 0.5);
        QVERIFY(result.equal(column({1 + 9 / 4.0, 9, 0 - 3 / 4.0, -3, -1})));
    }

    void runningReturnsCarryOverAndRestartWithEpisodes() {
        const at::Tensor carried = at::tensor(std::vector<float>{4});
        QVERIFY(trainers::runningReturns(column({1, 1, 1, 1}), column({0, 1, 0, 0}).gt(0), 0.5, carried)
                    .equal(column({3, 2.5, 1, 1.5})));
        QCOMPARE(carried.item<float>(), 1.5F);
    }

    void actionsAreSampledWithTheProbabilitiesThatAreJudged() {
        constexpr std::int64_t draws = 40'000;
        for (const std::string id : {"Acrobot-v1", "Pendulum-v1", "gymnasium:Mixed-v0"}) {
            const c10::NoGradGuard noGradients;
            const Settings settings{
                {"env.id", id},
                {"model.hidden", Integers{8}},
                {"seed", std::int64_t{1}},
                {"env.spaces",
                 std::string(R"({"shape": [3], "factors": [2, 4], "low": [0, 0], "high": [1, 2]})")}};
            const nn::Parameters weights(trainers::ActorCritic::freshWeights(settings), at::kCPU);
            const trainers::ActorCritic model(settings, weights, {});
            weights.flat().copy_(noise(1, weights.flat().sizes()).mul(0.5));
            const at::Tensor outputs =
                model.actor(noise(2, {1, envs::environmentSpec(settings).observationSize}).repeat({draws, 1}))
                    .outputs;
            const at::Tensor actions = model.act(outputs, model.noise(RandomStream(1, "a"), {}, 1, draws)[0]);
            // The mean surprise of samples is the entropy only if both belong to one distribution.
            const trainers::ActorCritic::Judgement judged = model.judge(outputs, actions);
            QVERIFY2(std::abs(judged.logProbability.mean().add(judged.entropy).item<double>()) < 0.02,
                     id.c_str());
            QVERIFY(model.judge(outputs, model.act(outputs))
                        .logProbability.ge(judged.logProbability)
                        .all()
                        .item<bool>());
        }
    }
};

ESPALIER_SUITE(NnTest)
#include "nn_test.moc"
