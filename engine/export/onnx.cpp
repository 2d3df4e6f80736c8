#include "engine/export/onnx.h"

#include "engine/core/error.h"
#include "engine/core/version.h"

#include <protozero/pbf_writer.hpp>

// The numbers are the field numbers and enumerations of onnx.proto.
namespace espalier {
namespace {

using Message = protozero::pbf_writer;

constexpr std::int32_t floatType = 1;
constexpr std::int32_t int64Type = 7;
constexpr std::int32_t doubleType = 11;
constexpr int graphField = 7;
constexpr int initializerField = 5;
constexpr int rawDataField = 9;

/// The start of a length-delimited field whose `size` bytes will follow.
std::string fieldStart(int field, std::int64_t size) {
    std::string bytes;
    protozero::add_varint_to_buffer(&bytes, field * 8 + 2);
    protozero::add_varint_to_buffer(&bytes, size);
    return bytes;
}

/// An initializer, up to where its raw data begins.
std::string initializerStart(const std::string& name, const ArrayInfo& info) {
    std::string tensor;
    Message message(tensor);
    for (const std::int64_t extent : info.shape) {
        message.add_int64(1, extent);
    }
    message.add_int32(2, info.type == ElementType::F64 ? doubleType : floatType);
    message.add_string(8, name);
    tensor += fieldStart(rawDataField, info.bytes());
    return fieldStart(initializerField, std::ssize(tensor) + info.bytes()) + tensor;
}

/// A GraphProto without the data of its weights, which is streamed after it.
class Graph {
public:
    using Attributes = std::vector<std::pair<std::string, std::int64_t>>;

    explicit Graph(const Manifest& manifest) : manifest_(manifest) {
        Message(bytes_).add_string(2, "policy");
    }

    /// Returns the name of the node's output.
    std::string node(const std::string& operation, const std::vector<std::string>& inputs,
                     const Attributes& attributes = {}, std::string output = {}) {
        output = output.empty() ? nextName() : output;
        Message graph(bytes_);
        Message node(graph, 1);
        for (const std::string& input : inputs) {
            node.add_string(1, input);
        }
        node.add_string(2, output);
        node.add_string(4, operation);
        for (const auto& [name, value] : attributes) {
            Message attribute(node, 5);
            attribute.add_string(1, name);
            attribute.add_int64(3, value);
            attribute.add_enum(20, 2); // An integer.
        }
        return output;
    }

    template <class T>
    std::string constant(T value) {
        std::string name = nextName();
        bytes_ += initializerStart(name, {.type = sizeof(T) == 8 ? ElementType::F64 : ElementType::F32});
        bytes_ += ByteWriter().put(value).data();
        return name;
    }

    std::string weight(const std::string& name) {
        const StoredArray* array = manifest_.find("model/" + name);
        if (array == nullptr || array->info.type > ElementType::F64) {
            fail(Fault::Work, "The checkpoint lacks the policy's '%1'.", name);
        }
        weights_.emplace_back(initializerStart(name, array->info), array);
        return name;
    }

    /// A graph input (field 11) or output (12) of shape [batch] or [batch, width].
    void declare(int field, const std::string& name, std::int32_t type, std::optional<std::int64_t> width) {
        Message graph(bytes_);
        Message value(graph, field);
        value.add_string(1, name);
        Message kind(value, 2);
        Message tensor(kind, 1);
        tensor.add_int32(1, type);
        Message shape(tensor, 2);
        Message(shape, 1).add_string(2, "batch");
        if (width) {
            Message(shape, 1).add_int64(1, *width);
        }
    }

    void write(CheckpointReader& reader, OutputFile& out) const {
        constexpr std::int64_t largestMessage = 2'000'000'000;
        std::int64_t size = std::ssize(bytes_);
        for (const auto& [start, array] : weights_) {
            size += std::ssize(start) + array->info.bytes();
        }
        if (size > largestMessage) {
            refuse("The policy takes %1, and an ONNX file holds at most %2. Export it as safetensors.",
                   byteSize(size), byteSize(largestMessage));
        }
        out.append(fieldStart(graphField, size) + bytes_);
        for (const auto& [start, array] : weights_) {
            out.append(start);
            reader.read(*array, [&](Bytes block) { out.append(block); });
        }
    }

private:
    std::string nextName() { return "t" + std::to_string(++names_); }

    const Manifest& manifest_;
    std::string bytes_;
    std::vector<std::pair<std::string, const StoredArray*>> weights_;
    int names_ = 0;
};

std::string clipped(Graph& graph, const std::string& x, double limit) {
    return graph.node(
        "Clip", {x, graph.constant(static_cast<float>(-limit)), graph.constant(static_cast<float>(limit))});
}

void build(Graph& graph, const PolicyShape& policy) {
    std::string x = "obs";
    graph.declare(11, x, floatType, policy.observationSize);
    if (const auto& normalizer = policy.normalizer) {
        const auto narrow = [&](const std::string& wide) {
            return graph.node("Cast", {wide}, {{"to", floatType}});
        };
        const std::string variance = graph.node(
            "Add", {graph.weight(normalizer->prefix + "var"), graph.constant(normalizer->epsilon)});
        x = graph.node("Sub", {x, narrow(graph.weight(normalizer->prefix + "mean"))});
        x = clipped(graph, graph.node("Div", {x, narrow(graph.node("Sqrt", {variance}))}), normalizer->limit);
    }
    for (const std::string& layer : policy.layers) {
        const std::string weight = graph.weight(layer + ".weight");
        const std::string bias = graph.weight(layer + ".bias");
        x = graph.node("Gemm", {x, weight, bias}, {{"transB", 1}});
        if (layer != policy.layers.back()) {
            x = graph.node(policy.activation, {x});
        }
    }
    if (policy.continuousActions == 0) {
        graph.node("ArgMax", {x}, {{"axis", 1}, {"keepdims", 0}}, "action");
        graph.declare(12, "action", int64Type, std::nullopt);
    } else {
        graph.node("Mul", {clipped(graph, x, 1), graph.constant(static_cast<float>(policy.actionLimit))}, {},
                   "action");
        graph.declare(12, "action", floatType, policy.continuousActions);
    }
}

} // namespace

void writeOnnx(CheckpointReader& reader, const PolicyShape& policy,
               const std::map<std::string, std::string>& metadata, OutputFile& out) {
    constexpr std::int64_t irVersion = 7;
    constexpr std::int64_t operatorSet = 13;
    std::string head;
    Message model(head);
    model.add_int64(1, irVersion);
    model.add_string(2, "espalier");
    model.add_string(3, std::string(version()));
    Message(model, 8).add_int64(2, operatorSet);
    for (const auto& [key, value] : metadata) {
        Message entry(model, 14);
        entry.add_string(1, key);
        entry.add_string(2, value);
    }
    out.append(head);

    Graph graph(reader.manifest());
    build(graph, policy);
    graph.write(reader, out);
}

} // namespace espalier
