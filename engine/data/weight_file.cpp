#include "engine/data/weight_file.h"

#include "engine/core/error.h"
#include "engine/data/tables/names.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace espalier::data {
namespace {

using Json = nlohmann::json;

constexpr std::int64_t lengthBytes = 8;
constexpr std::int64_t maxHeaderBytes = 100'000'000;

struct Entry {
    store::ArrayInfo info;
    std::int64_t begin = 0;
    std::int64_t end = 0;
    std::string foreignType = {};
};

std::string readBytes(const store::ReadFile& file, std::int64_t position, std::int64_t count) {
    std::string bytes(count, '\0');
    file.read(position, writableBytesOf(bytes));
    return bytes;
}

std::string readHeader(const Path& path, const store::ReadFile& file) {
    const std::string start = readBytes(file, 0, std::min(file.size(), lengthBytes + 1));
    if (start.size() <= lengthBytes || start.back() != '{') {
        if (start.starts_with("PK\x03\x04") || start.starts_with("\x80\x02")) {
            throwInvalid(
                "%1 looks like a file from torch.save. Save the weights with safetensors.torch.save_file.",
                path);
        }
        throwInvalid("%1 is not a safetensors file.", path);
    }
    const auto length = ByteReader(start).take<std::uint64_t>();
    if (length > maxHeaderBytes) {
        throwInvalid("%1 is not a safetensors file: its header would be larger than %2.", path,
                     byteSize(maxHeaderBytes));
    }
    if (lengthBytes + static_cast<std::int64_t>(length) > file.size()) {
        throwInvalid("%1 is cut short within its header.", path);
    }
    return readBytes(file, lengthBytes, static_cast<std::int64_t>(length));
}

bool isListOfSizes(const Json& entry, const char* key) {
    const auto list = entry.find(key);
    return list != entry.end() && list->is_array() &&
           std::all_of(list->begin(), list->end(), [](const Json& size) {
               return size.is_number_unsigned() && size.get<std::uint64_t>() < (std::uint64_t{1} << 62);
           });
}

std::optional<store::ElementType> typeNamed(const std::string& name) {
    for (std::size_t i = 0; i < store::elementTypeCount; ++i) {
        if (store::elementName(static_cast<store::ElementType>(i)) == name) {
            return static_cast<store::ElementType>(i);
        }
    }
    return std::nullopt;
}

bool overflows(const store::ArrayInfo& info) {
    std::int64_t bytes = store::elementSize(info.type);
    return std::ranges::any_of(
        info.shape, [&](std::int64_t extent) { return __builtin_mul_overflow(bytes, extent, &bytes); });
}

Entry entryOf(const Path& path, const std::string& name, const Json& json) {
    if (!isListOfSizes(json, "shape") || !isListOfSizes(json, "data_offsets") ||
        json["data_offsets"].size() != 2 || !json.contains("dtype") || !json["dtype"].is_string() ||
        excerpt(json["dtype"].get<std::string>()).empty()) {
        throwInvalid("%1: the header does not give the type, shape and offsets of '%2'.", path,
                     excerpt(name));
    }
    const std::optional<store::ElementType> type = typeNamed(json["dtype"]);
    Entry entry{{name, type.value_or(store::ElementType::U8), json["shape"]},
                json["data_offsets"][0],
                json["data_offsets"][1],
                type ? "" : excerpt(json["dtype"].get<std::string>())};
    if (type ? overflows(entry.info) || entry.info.bytes() != entry.end - entry.begin
             : entry.end < entry.begin) {
        throwInvalid("%1: '%2' is %3, which does not match its %4 bytes.", path, excerpt(name),
                     excerpt(entry.info.layout()), entry.end - entry.begin);
    }
    return entry;
}

void checkCoverage(const Path& path, std::vector<Entry> entries, std::int64_t dataBytes) {
    std::ranges::sort(entries, {}, [](const Entry& entry) { return std::pair(entry.begin, entry.end); });
    std::int64_t end = 0;
    for (const Entry& entry : entries) {
        if (entry.begin != end) {
            throwInvalid("%1: '%2' overlaps another tensor, or follows a gap.", path,
                         excerpt(entry.info.name));
        }
        if (entry.end > dataBytes) {
            throwInvalid("%1 is cut short within '%2'. Copy or download it again.", path,
                         excerpt(entry.info.name));
        }
        end = entry.end;
    }
    if (end != dataBytes) {
        throwInvalid("%1 has %2 after its last tensor.", path, byteSize(dataBytes - end));
    }
}

std::unique_ptr<store::ReadFile> openFile(const Path& path) {
    std::error_code error;
    std::unique_ptr<store::ReadFile> file =
        is_regular_file(path, error) ? store::Files::real().open(path) : nullptr;
    if (!file) {
        throwInvalid("There is no file %1.", path);
    }
    return file;
}

/// The members of `holder[key]` that are texts.
std::map<std::string, std::string> textsIn(const Json& holder, const char* key) {
    std::map<std::string, std::string> texts;
    if (const auto object = holder.find(key); object != holder.end() && object->is_object()) {
        for (const auto& [name, value] : object->items()) {
            if (value.is_string()) {
                texts[name] = value;
            }
        }
    }
    return texts;
}

} // namespace

WeightFile::WeightFile(const Path& path) {
    lowered(path.extension().native()) == ".json" ? addShards(path) : addFile(path);
}

void WeightFile::addFile(const Path& path) {
    const std::unique_ptr<store::ReadFile> file = openFile(path);
    const std::string text = readHeader(path, *file);
    const Json header = Json::parse(text, nullptr, false);
    if (!header.is_object()) {
        throwInvalid("%1 is damaged: its header is not valid JSON.", path);
    }
    std::vector<Entry> entries;
    for (const auto& [name, json] : header.items()) {
        if (name != "__metadata__") {
            entries.push_back(entryOf(path, name, json));
        }
    }
    const std::int64_t dataStart = lengthBytes + std::ssize(text);
    checkCoverage(path, entries, file->size() - dataStart);
    for (const Entry& entry : entries) {
        const auto [known, added] = tensors_.emplace(
            entry.info.name, Tensor{entry.info, entry.foreignType, path, dataStart + entry.begin});
        if (!added) {
            throwInvalid("%1 and %2 both hold '%3'.", known->second.file, path, excerpt(entry.info.name));
        }
    }
    addAliases(textsIn(header, "__metadata__"));
}

void WeightFile::addShards(const Path& index) {
    const std::unique_ptr<store::ReadFile> file = openFile(index);
    const Json json = file->size() <= maxHeaderBytes
                          ? Json::parse(readBytes(*file, 0, file->size()), nullptr, false)
                          : Json();
    const std::map<std::string, std::string> shardOf = textsIn(json, "weight_map");
    if (shardOf.empty()) {
        throwInvalid("%1 is not an index of safetensors shards: it has no weight_map.", index);
    }
    std::set<std::string> read;
    for (const auto& [name, shard] : shardOf) {
        if (read.insert(shard).second) {
            addFile(index.parent_path() / Path(shard).filename());
        }
        if (!tensors_.contains(name)) {
            throwInvalid("%1 says that %2 holds '%3', but it does not.", index, excerpt(shard),
                         excerpt(name));
        }
    }
    addAliases(textsIn(json, "metadata"));
}

/// safetensors stores tied weights once, and notes under each dropped name the name that it has kept.
void WeightFile::addAliases(const std::map<std::string, std::string>& metadata) {
    for (const auto& [alias, name] : metadata) {
        if (const auto kept = tensors_.find(name); kept != tensors_.end()) {
            tensors_.emplace(alias, kept->second).first->second.info.name = alias;
        }
    }
}

std::vector<store::ArrayInfo> WeightFile::arrays() const {
    std::vector<store::ArrayInfo> arrays;
    for (const auto& [name, tensor] : tensors_) {
        if (tensor.foreignType.empty()) {
            arrays.push_back(tensor.info);
        }
    }
    return arrays;
}

void WeightFile::requireReadable(const std::string& name) const {
    if (const auto found = tensors_.find(name);
        found != tensors_.end() && !found->second.foreignType.empty()) {
        throwInvalidField("init.load",
                          "%1: '%2' has the type %3, which cannot be read. Save it as F32, F16 or BF16.",
                          found->second.file, excerpt(name), found->second.foreignType);
    }
}

std::string WeightFile::read(const std::string& name) const {
    requireReadable(name);
    const auto found = tensors_.find(name);
    if (found == tensors_.end()) {
        throwInvalid("The file of weights has no tensor '%1'.", name);
    }
    return readBytes(*openFile(found->second.file), found->second.position, found->second.info.bytes());
}

} // namespace espalier::data
