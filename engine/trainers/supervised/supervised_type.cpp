#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/nn/metered_trainer.h"
#include "engine/nn/optim/optimizer.h"
#include "engine/nn/optim/schedule.h"
#include "engine/run/api/common_settings.h"
#include "engine/run/api/shards.h"
#include "engine/run/api/transfer.h"
#include "engine/run/loop/profiler_capture.h"
#include "engine/trainers/supervised/data_settings.h"
#include "engine/trainers/supervised/encoding.h"
#include "engine/trainers/supervised/supervised.h"

namespace espalier::trainers {
namespace {

Schema schema() {
    using namespace declare;
    const std::vector<Setting> own =
        all({exampleSettings(),
             {widths("model.hidden", "Hidden layers", {128, 128}, "The widths of the ReLU layers."),
              widths("model.channels", "Convolutions", {},
                     "For pictures, the channels of each 3 × 3 convolution before those. Each halves the "
                     "picture's sides."),
              real("model.dropout", "Dropout", 0, 0.99,
                   "The share of each hidden layer's units that an update leaves out."),
              whole("train.batch_size", "Batch size", 128, 1, 1e6,
                    "Examples in one gradient update. A step is one example.")},
             nn::learningRateSettings(1e-3),
             {fixed(choice("optimizer.kind", "Optimizer", {"adamw", "sgd"},
                           "AdamW, or stochastic gradient descent with momentum.")),
              real("optimizer.weight_decay", "Weight decay", 0.01, 1000,
                   "Each update shrinks the weights by this times the rate."),
              real("optimizer.momentum", "SGD's momentum", 0.9, 1,
                   "The share of the last step that SGD carries on.")},
             nn::adamSettings(1e-8, 0),
             run::transferSettings(),
             nn::meteredComputeSettings(),
             {run::shardsSetting()}});
    std::vector<Setting> settings =
        run::withCommonSettings(own, supervisedMetrics(), "eval/loss", run::profileSettings()).settings();
    std::erase_if(settings, [](const Setting& setting) { return setting.key == "eval.episodes"; });
    return Schema(std::move(settings));
}

bool reports(const Settings& settings, std::string_view metric) {
    return !metric.ends_with(settings.integer("data.classes") > 0 ? "mean_error" : "accuracy") &&
           (!metric.starts_with("eval/test_") || settings.integer("data.test_count") > 0);
}

void check(const Settings& settings) {
    run::requireEqualShards(settings, settings.integer("train.batch_size"), "train.batch_size");
    for (const char* key : {"checkpoint.best_metric", "stop.metric"}) {
        if (!settings.text("data.meaning").empty() && !reports(settings, settings.text(key))) {
            throwInvalidField(key, "%1 is %2, which this data does not give. Use eval/loss.", key,
                              settings.text(key));
        }
    }
}

void buildPredictor(const Settings& settings, run::PolicyGraph& graph) {
    using Of = run::PolicyGraph::Of;
    const std::string outputs =
        supervisedNetwork(settings).build(graph, Encoding::buildInputs(settings, graph));
    if (const std::int64_t classes = settings.integer("data.classes"); classes > 0) {
        graph.output("prediction", graph.indexOfLargest(outputs), Of::Indices, {});
        graph.output("probabilities", graph.node("Softmax", {outputs}), Of::Floats, {classes});
    } else {
        graph.output("prediction",
                     graph.node("Squeeze", {Encoding::buildPredictions(graph, outputs), graph.indices({1})}),
                     Of::Floats, {});
    }
}

double extraGradientBytes(const Settings& settings) {
    return 8 * static_cast<double>(run::shardCount(settings) - 1) * supervisedNetwork(settings).weightCount();
}

nn::Work workFor(const Settings& settings) {
    return nn::workOf({supervisedNetwork(settings)}, settings.integer("train.batch_size"));
}

} // namespace

nn::NetworkShape supervisedNetwork(const Settings& settings) {
    const Integers& shape = settings.integers("data.shape");
    return {"net",
            shape.size() == 3 ? shape : Integers{settings.integer("data.features")},
            settings.integers("model.hidden"),
            std::max<std::int64_t>(settings.integer("data.classes"), 1),
            settings.integers("model.channels"),
            true};
}

std::vector<run::MetricInfo> supervisedMetrics() {
    return {{"eval/accuracy", "The share of the validation examples whose class it predicts."},
            {"eval/mean_error",
             "How far a predicted number is from the truth, in the target's own units, over the validation "
             "examples.",
             true},
            {"eval/loss", "The training loss, on the validation examples.", true},
            {"train/loss",
             "The cross-entropy, or the squared error of the standardized target, with dropout on.", true},
            {"train/accuracy", "The share of each batch whose class it predicts, with dropout on."},
            nn::learningRateMetric(),
            {"eval/test_accuracy", "The accuracy on the data's own test set."},
            {"eval/test_loss", "The loss on the data's own test set.", true},
            {"data/epoch", "How many times it has been through the training examples."},
            nn::gradientNormMetric()};
}

run::TrainerType supervisedType() {
    return {.name = "supervised",
            .schema = schema(),
            .metrics = supervisedMetrics(),
            .schedules = {{"optimizer/lr", nn::learningRate}},
            .reports = reports,
            .paths = nn::meteredPaths,
            .cost =
                [](const Settings& settings) {
                    return workFor(settings).costOf(
                        static_cast<double>(settings.integer("steps")) /
                        static_cast<double>(settings.integer("train.batch_size")));
                },
            .check = check,
            .memoryNeeded =
                [](const Settings& settings) {
                    return workFor(settings).bytes + extraGradientBytes(settings) +
                           24 * static_cast<double>(settings.integer("data.count"));
                },
            .memoryInShards =
                [](const Settings& settings) {
                    return workFor(settings).bytes - nn::workOf({supervisedNetwork(settings)}, 0).bytes +
                           extraGradientBytes(settings);
                },
            .inputChecks = {inspectExamples, run::inspectTransfer},
            .weights =
                [](const Settings& settings) {
                    std::vector<store::ArrayInfo> arrays = supervisedNetwork(settings).arrays();
                    std::ranges::move(Encoding::arrays(settings), std::back_inserter(arrays));
                    return arrays;
                },
            .policy = buildPredictor,
            .make = makeSupervised,
            .capabilities = {.needsDataPath = true}};
}

} // namespace espalier::trainers
