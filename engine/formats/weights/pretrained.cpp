#include "engine/formats/weights/pretrained.h"

#include "engine/core/error.h"
#include "engine/formats/weights/safetensors.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace espalier::formats {
namespace {

constexpr std::string_view planName = "pretrained";
constexpr std::string_view filePrefix = "pretrained/";

/// What the script's client has said of the folder.
struct Plan {
    std::string file; ///< The name of the file with the weights.
    std::map<std::string, std::string>
        names; ///< Each weight's name in the checkpoint, by its name in that file.
};

Plan planOf(history::CheckpointReader& reader) {
    if (reader.manifest().find(planName) == nullptr) {
        throwInvalid("This checkpoint holds no model of transformers or PEFT. Export its weights as "
                     "safetensors or pt.");
    }
    try {
        const nlohmann::json plan = nlohmann::json::parse(reader.readWhole(planName));
        if (plan.contains("obstacle")) {
            throwInvalid("The model cannot be written for from_pretrained: %1",
                         plan.at("obstacle").get<std::string>());
        }
        return {plan.at("adapter") ? "adapter_model.safetensors" : "model.safetensors", plan.at("names")};
    } catch (const nlohmann::json::exception& error) {
        fail(Fault::Damage, "The checkpoint's description of its weights is malformed: %1", error.what());
    }
}

Weights renamed(const Weights& all, const Plan& plan) {
    std::map<std::string_view, const Weight*> byName;
    for (const Weight& weight : all.dense) {
        byName[weight.name] = &weight;
    }
    Weights chosen;
    for (const auto& [name, stored] : plan.names) {
        if (!byName.contains(stored)) {
            fail(Fault::Damage, "The checkpoint lacks '%1'.", stored);
        }
        chosen.dense.emplace_back(*byName.at(stored)).name = name;
    }
    return chosen;
}

} // namespace

void writePretrained(history::CheckpointReader& reader, store::Files& files, const Path& folder,
                     bool replace) {
    const Plan plan = planOf(reader);
    const Weights weights = renamed(weightsOf(reader), plan);
    if (std::error_code error; !std::filesystem::create_directories(folder, error) && error) {
        throwInvalid("The folder %1 cannot be made: %2.", folder, error.message());
    }
    std::vector<std::unique_ptr<store::OutputFile>> written;
    const auto open = [&](const Path& name) -> store::OutputFile& {
        return *written.emplace_back(std::make_unique<store::OutputFile>(files, folder / name, replace));
    };
    for (const store::StoredArray& array : reader.manifest().arrays) {
        if (array.info.name.starts_with(filePrefix)) {
            // Only the last component counts, so that a bundle's names cannot lead out of the folder.
            open(Path(array.info.name).filename()).append(reader.readWhole(array.info.name));
        }
    }
    writeSafetensors(reader, weights, {}, open(plan.file));
    std::ranges::for_each(written, &store::OutputFile::commit);
}

} // namespace espalier::formats
