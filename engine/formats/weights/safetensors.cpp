#include "engine/formats/weights/safetensors.h"

#include "engine/core/error.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace espalier::formats {
namespace {

std::string typeOf(const Weight& weight) {
    static const std::map<std::string, std::string> foreign = {
        {"complex64", "C64"},         {"uint16", "U16"},         {"uint32", "U32"}, {"uint64", "U64"},
        {"float8_e4m3fn", "F8_E4M3"}, {"float8_e5m2", "F8_E5M2"}};
    if (weight.foreignType.empty()) {
        return std::string(store::elementName(weight.array->info.type));
    }
    if (!foreign.contains(weight.foreignType)) {
        refuseType(weight.name, weight.foreignType);
    }
    return foreign.at(weight.foreignType);
}

} // namespace

void writeSafetensors(history::CheckpointReader& reader, Weights chosen,
                      const std::map<std::string, std::string>& metadata, store::OutputFile& out) {
    // The format allows no padding between tensors; with the widest elements first, all are aligned.
    auto& [weights, sparse] = chosen;
    std::ranges::stable_sort(weights, std::greater(), &Weight::elementSize);

    nlohmann::json header = {{"__metadata__", metadata}};
    header["__metadata__"]["format"] = "pt";
    // The format has only dense tensors, so the metadata says how to put a sparse one together.
    for (const SparseWeight& weight : sparse) {
        header["__metadata__"]["sparse:" + weight.name] = nlohmann::json{
            {"layout", weight.layout},
            {"shape", weight.shape},
            {"components", weight.components}}.dump();
    }
    std::int64_t offset = 0;
    for (const Weight& weight : weights) {
        header[weight.name] = {{"dtype", typeOf(weight)},
                               {"shape", weight.shape()},
                               {"data_offsets", {offset, offset + weight.array->info.bytes()}}};
        offset += weight.array->info.bytes();
    }
    std::string text = header.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    text.resize((text.size() + 7) / 8 * 8, ' ');

    out.append(ByteWriter().put<std::uint64_t>(text.size()).putRaw(text).data());
    for (const Weight& weight : weights) {
        reader.read(*weight.array, [&](Bytes block) { out.append(block); });
    }
}

} // namespace espalier::formats
