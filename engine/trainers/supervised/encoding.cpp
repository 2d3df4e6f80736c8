#include "engine/trainers/supervised/encoding.h"

#include "engine/data/tables/names.h"

#include <ATen/ops/tensor.h>
#include <nlohmann/json.hpp>

namespace espalier::trainers {
namespace {

/// The mean and deviation of the values that are not missing, found in one pass.
class Moments {
public:
    void add(double value) {
        if (!std::isnan(value)) {
            const double shift = value - mean_;
            mean_ += shift / ++count_;
            squares_ += shift * (value - mean_);
        }
    }

    [[nodiscard]] float mean() const { return static_cast<float>(mean_); }

    /// Returns 1 for a constant column.
    [[nodiscard]] float deviation() const {
        const auto found = static_cast<float>(std::sqrt(squares_ / count_));
        return std::isnormal(found) ? found : 1;
    }

private:
    double count_ = 0;
    double mean_ = 0;
    double squares_ = 0;
};

/// Lists the column, category and class names as JSON, without any letter case that makes no difference, so
/// that such case does not affect a digest.
std::string labelsOf(const data::Examples& examples) {
    nlohmann::json columns = nlohmann::json::array();
    for (const data::Column& column : examples.columns) {
        if (column.use == data::Column::Use::Input) {
            columns.push_back({{"name", column.key}, {"categories", data::distinctKeys(column.categories)}});
        }
    }
    return nlohmann::json{{"columns", columns}, {"classes", data::distinctKeys(examples.classes)}}.dump(
        -1, ' ', false, nlohmann::json::error_handler_t::replace);
}

bool takesTable(const Settings& settings) {
    return settings.integers("data.shape").size() == 1;
}

} // namespace

std::vector<Feature> featuresOf(const data::Examples& examples) {
    std::vector<Feature> features;
    std::int64_t index = 0;
    for (const data::Column& column : examples.columns) {
        if (column.use != data::Column::Use::Input) {
            continue;
        }
        for (std::int64_t code = column.text ? 0 : Feature::number; code < std::ssize(column.categories);
             ++code) {
            features.push_back({index, code});
        }
        if (!column.text && column.missing > 0) {
            features.push_back({index, Feature::missing});
        }
        ++index;
    }
    return features;
}

Encoding::Encoding(const data::Examples& examples, const Integers& training, at::Device device,
                   run::StateRegistry& state) {
    const std::string labels = labelsOf(examples);
    labels_.assign(labels.begin(), labels.end());
    state.add("model/encoding.labels",
              std::make_unique<run::VectorPart<char, store::ElementType::U8>>(labels_));

    const std::int64_t width = examples.arePictures() ? 0 : examples.shape.front();
    std::vector<Moments> moments(width + 1);
    for (const std::int64_t row : training) {
        for (std::int64_t column = 0; column < width; ++column) {
            moments[column].add(examples.values[row * width + column]);
        }
        moments.back().add(examples.targets[row]);
    }
    if (examples.classes.empty()) {
        target_ = at::tensor({moments.back().mean(), moments.back().deviation()}).to(device);
        nn::trackTensor(state, "model/encoding.target", target_);
    }
    if (width == 0) {
        return;
    }
    Integers columns;
    Integers codes;
    std::vector<float> means;
    std::vector<float> deviations;
    for (const auto& [column, code] : featuresOf(examples)) {
        columns.push_back(column);
        codes.push_back(code);
        means.push_back(code == Feature::number ? moments[column].mean() : 0);
        deviations.push_back(code == Feature::number ? moments[column].deviation() : 1);
    }
    columns_ = at::tensor(columns).to(device);
    codes_ = at::tensor(codes).to(device);
    mean_ = at::tensor(means).to(device);
    deviation_ = at::tensor(deviations).to(device);
    // The saved column indices are a copy for exports, so an index from a checkpoint is never followed.
    nn::trackTensor(state, "model/encoding.column", at::tensor(columns));
    nn::trackTensor(state, "model/encoding.code", codes_);
    nn::trackTensor(state, "model/encoding.mean", mean_);
    nn::trackTensor(state, "model/encoding.deviation", deviation_);
}

std::vector<store::ArrayInfo> Encoding::arrays(const Settings& settings) {
    std::vector<store::ArrayInfo> all;
    if (takesTable(settings)) {
        const Integers shape = {settings.integer("data.features")};
        all = {{"encoding.mean", store::ElementType::F32, shape},
               {"encoding.deviation", store::ElementType::F32, shape}};
    }
    if (settings.integer("data.classes") == 0) {
        all.push_back({"encoding.target", store::ElementType::F32, {2}});
    }
    return all;
}

at::Tensor Encoding::inputs(const at::Tensor& raw) const {
    if (!columns_.defined()) {
        return raw;
    }
    const at::Tensor values = raw.index_select(1, columns_);
    const at::Tensor missing = values.isnan();
    const at::Tensor flags = missing.where(codes_.eq(Feature::missing), values.eq(codes_));
    return values.sub(mean_)
        .div_(deviation_)
        .masked_fill_(missing, 0)
        .where(codes_.eq(Feature::number), flags.to(at::kFloat));
}

std::string Encoding::buildInputs(const Settings& settings, run::PolicyGraph& graph) {
    graph.attach("encoding.labels");
    std::string raw = graph.input("input", settings.integers("data.shape"));
    if (!takesTable(settings)) {
        return raw;
    }
    const std::string values =
        graph.node("Gather", {raw, graph.weight("encoding.column")}, {{"axis", std::int64_t{1}}});
    const std::string codes = graph.asFloats(graph.weight("encoding.code"));
    const auto is = [&](std::int64_t code) {
        return graph.node("Equal", {codes, graph.number(static_cast<float>(code))});
    };
    const std::string missing = graph.node("IsNaN", {values});
    const std::string flags = graph.node("Where", {is(Feature::missing), graph.asFloats(missing),
                                                   graph.asFloats(graph.node("Equal", {values, codes}))});
    const std::string shifted = graph.node("Sub", {values, graph.weight("encoding.mean")});
    const std::string scaled = graph.node("Div", {shifted, graph.weight("encoding.deviation")});
    return graph.node("Where",
                      {is(Feature::number), graph.node("Where", {missing, graph.number(0), scaled}), flags});
}

std::string Encoding::buildPredictions(run::PolicyGraph& graph, const std::string& outputs) {
    const std::string target = graph.weight("encoding.target");
    const auto part = [&](std::int64_t index) {
        return graph.node("Gather", {target, graph.indices({index})});
    };
    return graph.node("Add", {graph.node("Mul", {outputs, part(1)}), part(0)});
}

} // namespace espalier::trainers
