#include "engine/trainers/supervised/supervised.h"

#include "engine/core/picture_file.h"
#include "engine/core/text.h"
#include "engine/nn/metered_trainer.h"
#include "engine/nn/network.h"
#include "engine/nn/optim/optimizer.h"
#include "engine/nn/shards.h"
#include "engine/trainers/supervised/batches.h"
#include "engine/trainers/supervised/data_settings.h"
#include "engine/trainers/supervised/encoding.h"

#include <ATen/ops/cat.h>
#include <c10/core/GradMode.h>

namespace espalier::trainers {
namespace {

constexpr std::int64_t batchesInIteration = 8;

/// Returns one example's picture, without any transparency.
std::string pictureOf(const data::Examples& examples, std::int64_t row) {
    const Integers& shape = examples.shape;
    const std::int64_t channels = shape[2] >= 3 ? 3 : 1;
    std::vector<std::uint8_t> pixels;
    for (std::int64_t pixel = 0; pixel < shape[0] * shape[1]; ++pixel) {
        const auto first = examples.pixels.begin() + (row * shape[0] * shape[1] + pixel) * shape[2];
        pixels.insert(pixels.end(), first, first + channels);
    }
    return pictureFile({shape[0], shape[1], channels}, pixels.data());
}

std::string wordsFor(const data::Examples& examples, std::int64_t row) {
    std::vector<std::string> words;
    const float* value = &examples.values[row * examples.shape.front()];
    for (const data::Column& column : examples.columns) {
        if (column.use == data::Column::Use::Input) {
            words.push_back(column.name + " " +
                            (std::isnan(*value) ? "?"
                             : column.text      ? column.categories.at(static_cast<std::size_t>(*value))
                                                : shortNumber(*value, 4)));
            ++value;
        }
    }
    return joined(words);
}

/// In supervised training, a step is one example.
class Supervised final : public nn::MeteredTrainer {
public:
    explicit Supervised(const run::TrainerInit& init)
        : nn::MeteredTrainer(init, supervisedMetrics()), examples_(examplesOf(settings)),
          split_(*examples_, settings), classifies_(!examples_->classes.empty()),
          batchSize_(settings.integer("train.batch_size")),
          encoding_(*examples_, split_.training, device, init.state),
          weights_(nn::freshWeights({supervisedNetwork(settings)}, settings.integer("seed")), device),
          shards_(init), replicas_(shards_.replicate(weights_)), optimizer_(weights_, init),
          stream_(*examples_, split_.training, random("epochs")) {
        for (const nn::Parameters& replica : replicas_) {
            networks_.emplace_back(supervisedNetwork(settings), replica, nn::Arithmetic::of(init));
        }
    }

    [[nodiscard]] run::Samples evaluate(std::int64_t /*step*/, std::int64_t /*episodes*/) const override {
        run::Samples samples;
        const auto judge = [&](const Integers& rows, const std::string& prefix) {
            if (rows.empty()) {
                return;
            }
            const auto [outputs, targets] = predict(rows);
            const auto mean = [](const at::Tensor& values) {
                return std::vector{values.to(at::kDouble).mean().item<double>()};
            };
            samples[prefix + "loss"] = mean(losses(outputs, wanted(targets)));
            samples[prefix + (classifies_ ? "accuracy" : "mean_error")] =
                mean(classifies_ ? answers(outputs).eq(targets) : answers(outputs).sub(targets).abs());
        };
        judge(heldOut(), "eval/");
        judge(split_.test, "eval/test_");
        return samples;
    }

    [[nodiscard]] Episode play(const Viewing& viewing) const override {
        constexpr std::int64_t most = 60;
        const Integers& from = split_.test.empty() ? heldOut() : split_.test;
        Integers rows(from.size());
        RandomStream(viewing.seed, "watch").permute(0, rows);
        rows.resize(std::min(most, std::ssize(rows)));
        std::ranges::transform(rows, rows.begin(), [&](std::int64_t index) { return from[index]; });
        const at::Tensor found = answers(predict(rows).first).cpu();
        const auto text = [this](float value) {
            return classifies_ ? examples_->classes.at(static_cast<std::size_t>(value))
                               : shortNumber(value, 4);
        };
        Episode episode;
        for (std::int64_t i = 0; i < std::ssize(rows); ++i) {
            const auto answer = found[i].item<float>();
            const float truth = examples_->targets[rows[i]];
            const bool pictures = examples_->arePictures();
            episode.predictions.push_back({pictures ? pictureOf(*examples_, rows[i]) : "",
                                           pictures ? "" : wordsFor(*examples_, rows[i]), text(answer),
                                           text(truth), classifies_ && answer != truth});
        }
        return episode;
    }

private:
    void iterate(history::Progress& progress, nn::Measured& measured) override {
        const ExampleRows rows = stream_.take(progress.step, batchesInIteration * batchSize_);
        const std::vector<at::Tensor> inputs = encoding_.inputs(rows.inputs.to(device)).split(batchSize_);
        const std::vector<at::Tensor> targets = rows.targets.to(device).split(batchSize_);
        for (std::int64_t i = 0; i < batchesInIteration; ++i, progress.step += batchSize_) {
            update(progress, measured, std::bind_front(&Supervised::learn, this), {inputs[i], targets[i]});
        }
        measured["data/epoch"].push_back(clock.rate().new_full(
            {}, static_cast<double>(progress.step) / static_cast<double>(split_.training.size())));
    }

    /// Does one update. `batch` holds the inputs and then the targets.
    void learn(const nn::Tensors& batch, nn::Measured& measured) {
        nn::Tensors inputs = {batch[0], wanted(batch[1])};
        const double share = settings.real("model.dropout");
        for (const std::int64_t width : share > 0 ? settings.integers("model.hidden") : Integers()) {
            inputs.push_back(nn::dropoutFactors(random("dropout/" + std::to_string(inputs.size() - 2)),
                                                clock.updates(), share, {batchSize_, width}, device));
        }
        const nn::Shards::Results results =
            shards_.run(0, inputs, 0, std::bind_front(&Supervised::learnPart, this));
        measured["optimizer/grad_norm"].push_back(optimizer_.descend(results.mean(0), clock));
        measured["train/loss"].push_back(results.mean(1));
        if (classifies_) {
            measured["train/accuracy"].push_back(results.mean(2));
        }
    }

    /// Takes the inputs, what is wanted for them, and dropout's factors for each layer. Returns the gradient,
    /// the loss and the accuracy.
    [[nodiscard]] nn::Tensors learnPart(std::int64_t part, const nn::Tensors& given) const {
        const nn::Network::Dropout dropout = [&](const at::Tensor& x, std::int64_t layer) {
            return x.mul(given[2 + layer]);
        };
        const at::Tensor outputs = networks_[part](given[0], given.size() > 2 ? dropout : nullptr);
        const at::Tensor loss = losses(outputs, given[1]).mean();
        return {replicas_[part].gradient(loss), loss.detach(),
                classifies_ ? outputs.detach().argmax(1).eq(given[1]).to(at::kFloat).mean() : at::Tensor()};
    }

    /// Returns what the network is to predict for these targets: their classes, or their standardized values.
    [[nodiscard]] at::Tensor wanted(const at::Tensor& targets) const {
        return classifies_ ? targets : encoding_.targets(targets);
    }

    [[nodiscard]] at::Tensor losses(const at::Tensor& outputs, const at::Tensor& wanted) const {
        if (classifies_) {
            return outputs.log_softmax(1).mul(nn::oneHot(wanted, outputs.size(1))).sum(1).neg();
        }
        return outputs.squeeze(1).sub(wanted).square();
    }

    /// Turns the network's outputs into predictions in the targets' own units.
    [[nodiscard]] at::Tensor answers(const at::Tensor& outputs) const {
        return classifies_ ? outputs.argmax(1).to(at::kFloat) : encoding_.predictions(outputs.squeeze(1));
    }

    /// With nothing held out, there is only the training set to judge by. The test set never picks a
    /// checkpoint.
    [[nodiscard]] const Integers& heldOut() const {
        return split_.validation.empty() ? split_.training : split_.validation;
    }

    /// Returns the network's outputs for these rows, and their targets.
    [[nodiscard]] std::pair<at::Tensor, at::Tensor> predict(std::span<const std::int64_t> rows) const {
        const c10::NoGradGuard noGradients;
        std::vector<at::Tensor> outputs;
        std::vector<at::Tensor> targets;
        for (constexpr std::size_t atOnce = 128; !rows.empty();
             rows = rows.subspan(std::min(atOnce, rows.size()))) {
            const ExampleRows some = gather(*examples_, rows.first(std::min(atOnce, rows.size())));
            outputs.push_back(networks_.front()(encoding_.inputs(some.inputs.to(device))));
            targets.push_back(some.targets);
        }
        return {at::cat(outputs), at::cat(targets).to(device)};
    }

    std::shared_ptr<const data::Examples> examples_;
    Split split_;
    bool classifies_;
    std::int64_t batchSize_;
    Encoding encoding_;
    nn::Parameters weights_;
    nn::Shards shards_;
    const std::vector<nn::Parameters>& replicas_;
    std::vector<nn::Network> networks_; ///< One for each shard. The first is over `weights_` themselves.
    nn::Optimizer optimizer_;
    ExampleStream stream_;
};

} // namespace

std::unique_ptr<run::Trainer> makeSupervised(const run::TrainerInit& init) {
    return std::make_unique<Supervised>(init);
}

} // namespace espalier::trainers
