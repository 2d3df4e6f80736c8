#include "engine/formats/weights/weights.h"

#include "engine/core/error.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace espalier::formats {
namespace {

/// A script's first format of checkpoints has the names of compiled models as they are.
std::string withoutWrappers(std::string name) {
    constexpr std::string_view wrapper = "_orig_mod.";
    for (std::size_t at = name.find(wrapper); at != std::string::npos; at = name.find(wrapper)) {
        name.erase(at, wrapper.size());
    }
    return name;
}

/// Applies what a script's client has said of the weights that are not plain arrays of a known type.
void applyDescription(Weights& weights, const nlohmann::json& description) {
    for (const auto& [name, facts] : description.items()) {
        if (facts.contains("components")) {
            weights.sparse.push_back(
                {name, facts.at("layout"), facts.at("shape"), facts.at("coalesced"), facts.at("components")});
            continue;
        }
        const auto weight = std::ranges::find(weights.dense, name, &Weight::name);
        if (weight == weights.dense.end() || weight->array->info.shape.empty()) {
            refuseType(name, facts.at("type").get<std::string>());
        }
        weight->foreignType = facts.at("type");
    }
}

} // namespace

std::vector<std::int64_t> Weight::shape() const {
    return {array->info.shape.begin(), array->info.shape.end() - (foreignType.empty() ? 0 : 1)};
}

std::int64_t Weight::elementSize() const {
    return store::elementSize(array->info.type) * (foreignType.empty() ? 1 : array->info.shape.back());
}

void refuseType(const std::string& weight, const std::string& type) {
    throwInvalid("The weight '%1' has the type %2, which this format cannot hold.", weight, type);
}

Weights weightsOf(history::CheckpointReader& reader) {
    constexpr std::string_view prefix = "model/";
    Weights weights;
    for (const store::StoredArray& array : reader.manifest().arrays) {
        if (array.info.name.starts_with(prefix)) {
            weights.dense.push_back({withoutWrappers(array.info.name.substr(prefix.size())), &array});
        }
    }
    if (reader.manifest().find("export") != nullptr) {
        try {
            applyDescription(weights, nlohmann::json::parse(reader.readWhole("export")));
        } catch (const nlohmann::json::exception& error) {
            fail(Fault::Damage, "The checkpoint's description of its weights is malformed: %1", error.what());
        }
    }
    if (weights.dense.empty()) {
        throwInvalid("This checkpoint holds no model to export.");
    }
    return weights;
}

} // namespace espalier::formats
