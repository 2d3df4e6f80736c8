#include "engine/formats/weights/pytorch.h"

#include "engine/core/error.h"
#include "engine/formats/weights/weights.h"
#include "engine/formats/weights/zip.h"

#include <array>

namespace espalier::formats {
namespace {

/// The few operations of Python's pickle protocol 2 that a state dict takes.
class Pickle {
public:
    Pickle() { out_.putRaw("\x80\x02"); }

    Pickle& text(std::string_view value) { return emit("X", ByteWriter().putText(value).data()); }
    Pickle& integer(std::int64_t value) { return emit("\x8a\x08", ByteWriter().put(value).data()); }
    Pickle& truth(bool value) { return emit(value ? "\x88" : "\x89"); }
    Pickle& global(const std::string& module, const std::string& name) {
        return emit("c", module + "\n" + name + "\n");
    }
    Pickle& open() { return emit("("); }
    Pickle& tuple() { return emit("t"); }
    Pickle& call() { return emit("R"); }
    Pickle& persistentId() { return emit("Q"); }
    Pickle& dictionary() { return emit("}"); }
    Pickle& setItem() { return emit("s"); }

    Pickle& integers(const std::vector<std::int64_t>& values) {
        open();
        for (const std::int64_t value : values) {
            integer(value);
        }
        return tuple();
    }

    const std::string& finish() { return out_.putRaw(".").data(); }

private:
    Pickle& emit(std::string_view operation, std::string_view argument = {}) {
        out_.putRaw(operation).putRaw(argument);
        return *this;
    }

    ByteWriter out_;
};

void putTensor(Pickle& pickle, const Weight& weight, const std::string& key) {
    constexpr std::array<std::string_view, store::elementTypeCount> storages = {
        "Float", "Double", "Half", "BFloat16", "Long", "Int", "Short", "Char", "Byte", "Bool"};
    static const std::set<std::string> foreign = {"complex32", "complex64", "complex128",    "uint16",
                                                  "uint32",    "uint64",    "float8_e4m3fn", "float8_e5m2"};
    const bool isForeign = !weight.foreignType.empty();
    if (isForeign && !foreign.contains(weight.foreignType)) {
        refuseType(weight.name, weight.foreignType);
    }
    const store::ArrayInfo& info = weight.array->info;
    const std::vector<std::int64_t> shape = weight.shape();
    std::vector<std::int64_t> strides(shape.size(), 1);
    for (std::size_t i = strides.size(); i > 1; --i) {
        strides[i - 2] = strides[i - 1] * shape[i - 1];
    }
    // _rebuild_tensor_v2(storage, offset, size, stride, requires_grad, backward_hooks). The third version
    // adds a dtype.
    pickle.global("torch._utils", isForeign ? "_rebuild_tensor_v3" : "_rebuild_tensor_v2").open();
    pickle.open().text("storage").global(
        "torch", std::string(storages.at(static_cast<std::size_t>(info.type))) + "Storage");
    pickle.text(key).text("cpu").integer(info.bytes() / store::elementSize(info.type)).tuple().persistentId();
    pickle.integer(0).integers(shape).integers(strides).truth(false);
    pickle.global("collections", "OrderedDict").open().tuple().call();
    if (isForeign) {
        pickle.global("torch", weight.foreignType);
    }
    pickle.tuple().call();
}

} // namespace

void writePyTorch(history::CheckpointReader& reader, store::OutputFile& out) {
    const auto [weights, sparse] = weightsOf(reader);
    std::map<std::string, std::size_t> remaining;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        remaining[weights[i].name] = i;
    }
    Pickle pickle;
    pickle.dictionary();
    for (const SparseWeight& weight : sparse) {
        // _rebuild_sparse_tensor(layout, (components..., size)). A list of coordinates adds is_coalesced.
        pickle.text(weight.name).global("torch._utils", "_rebuild_sparse_tensor").open();
        pickle.global("torch.serialization", "_get_layout")
            .open()
            .text("torch." + weight.layout)
            .tuple()
            .call()
            .open();
        for (const std::string& component : weight.components) {
            const auto place = remaining.extract(component);
            if (place.empty()) {
                fail(Fault::Damage, "The checkpoint lacks '%1'.", component);
            }
            putTensor(pickle, weights[place.mapped()], std::to_string(place.mapped()));
        }
        pickle.integers(weight.shape);
        if (weight.layout == "sparse_coo") {
            pickle.truth(weight.coalesced);
        }
        pickle.tuple().tuple().call().setItem();
    }
    for (const auto& [name, place] : remaining) {
        putTensor(pickle.text(name), weights[place], std::to_string(place));
        pickle.setItem();
    }

    ZipWriter zip(out);
    zip.add("archive/data.pkl", pickle.finish());
    zip.add("archive/byteorder", "little");
    for (std::size_t i = 0; i < weights.size(); ++i) {
        zip.add("archive/data/" + std::to_string(i),
                [&](const ZipWriter::Sink& sink) { reader.read(*weights[i].array, sink); });
    }
    zip.add("archive/version", "3\n");
    zip.finish();
}

} // namespace espalier::formats
