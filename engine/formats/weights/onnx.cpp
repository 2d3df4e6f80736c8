#include "engine/formats/weights/onnx.h"

#include "engine/core/error.h"
#include "engine/core/version.h"
#include "engine/run/api/policy_graph.h"

#include <protozero/pbf_writer.hpp>

namespace espalier::formats {
namespace {

using Message = protozero::pbf_writer;

/// ONNX's number for each ElementType.
constexpr std::array<std::int32_t, store::elementTypeCount> typeNumbers = {1, 11, 10, 16, 7, 6, 5, 3, 2, 9};

// The field numbers and enumerations of onnx.proto.
struct ModelProto {
    enum : std::uint8_t {
        IrVersion = 1,
        Producer = 2,
        ProducerVersion = 3,
        Graph = 7,
        OperatorSet = 8,
        Metadata = 14
    };
};
struct OperatorSetProto {
    enum : std::uint8_t { Version = 2 };
};
struct EntryProto {
    enum : std::uint8_t { Key = 1, Value = 2 };
};
struct GraphProto {
    enum : std::uint8_t { Node = 1, Name = 2, Initializer = 5, Input = 11, Output = 12 };
};
struct NodeProto {
    enum : std::uint8_t { Input = 1, Output = 2, Operation = 4, Attribute = 5 };
};
struct AttributeProto {
    enum : std::uint8_t { Name = 1, Int = 3, Ints = 8, Type = 20 };
};
struct AttributeType {
    enum : std::uint8_t { Int = 2, Ints = 7 };
};
struct TensorProto {
    enum : std::uint8_t { Dimensions = 1, Type = 2, Name = 8, RawData = 9 };
};
struct ValueInfoProto {
    enum : std::uint8_t { Name = 1, Type = 2 };
};
struct TypeProto {
    enum : std::uint8_t { Tensor = 1 };
};
struct TensorTypeProto {
    enum : std::uint8_t { ElementType = 1, Shape = 2 };
};
struct ShapeProto {
    enum : std::uint8_t { Dimension = 1 };
};
struct DimensionProto {
    enum : std::uint8_t { Value = 1, Parameter = 2 };
};

/// The start of a length-delimited field whose `size` bytes will follow.
std::string fieldStart(int field, std::int64_t size) {
    std::string bytes;
    protozero::add_varint_to_buffer(&bytes, field * 8 + 2);
    protozero::add_varint_to_buffer(&bytes, size);
    return bytes;
}

/// Encodes an initializer, up to where its raw data begins.
std::string initializerStart(const std::string& name, const store::ArrayInfo& info) {
    std::string tensor;
    Message message(tensor);
    for (const std::int64_t extent : info.shape) {
        message.add_int64(TensorProto::Dimensions, extent);
    }
    message.add_int32(TensorProto::Type, typeNumbers.at(static_cast<std::size_t>(info.type)));
    message.add_string(TensorProto::Name, name);
    tensor += fieldStart(TensorProto::RawData, info.bytes());
    return fieldStart(GraphProto::Initializer, std::ssize(tensor) + info.bytes()) + tensor;
}

/// A GraphProto without the data of its weights, which is streamed after it.
class Graph final : public run::PolicyGraph {
public:
    Graph(history::CheckpointReader& reader, std::map<std::string, std::string>& metadata)
        : reader_(reader), metadata_(metadata) {
        Message(bytes_).add_string(GraphProto::Name, "policy");
    }

    std::string input(const std::string& name, const Integers& shape) override {
        declare(bytes_, GraphProto::Input, name, store::ElementType::F32, shape);
        return name;
    }

    void output(const std::string& name, const std::string& value, Of kind, const Integers& shape) override {
        addNode("Identity", {value}, {}, name);
        // A memory gives its state before the action is known, but the action is to be the first output.
        declare(name == "next_state" ? lastOutputs_ : bytes_, GraphProto::Output, name,
                kind == Of::Floats ? store::ElementType::F32 : store::ElementType::I64, shape);
    }

    std::string node(const std::string& operation, const std::vector<std::string>& inputs,
                     const Attributes& attributes) override {
        std::string name = nextName();
        addNode(operation, inputs, attributes, name);
        return name;
    }

    std::string weight(const std::string& name) override {
        const store::StoredArray* array = reader_.manifest().find("model/" + name);
        if (array == nullptr) {
            fail(Fault::Work, "The checkpoint lacks the policy's '%1'.", name);
        }
        weights_.emplace_back(initializerStart(name, array->info), array);
        return name;
    }

    std::string number(float value) override {
        return constant(store::ElementType::F32, {}, std::span(&value, 1));
    }
    std::string wideNumber(double value) override {
        return constant(store::ElementType::F64, {}, std::span(&value, 1));
    }
    std::string numbers(const std::vector<float>& values) override {
        return constant(store::ElementType::F32, {std::ssize(values)}, values);
    }
    std::string indices(const Integers& values) override {
        return constant(store::ElementType::I64, {std::ssize(values)}, values);
    }

    void attach(const std::string& name) override { metadata_[name] = reader_.readWhole("model/" + name); }

    void write(store::OutputFile& out) const {
        constexpr std::int64_t largestMessage = 2'000'000'000;
        std::int64_t size = std::ssize(bytes_) + std::ssize(lastOutputs_);
        for (const auto& [start, array] : weights_) {
            size += std::ssize(start) + array->info.bytes();
        }
        if (size > largestMessage) {
            throwInvalid("The policy takes %1, and an ONNX file holds at most %2. Export it as safetensors.",
                         byteSize(size), byteSize(largestMessage));
        }
        out.append(fieldStart(ModelProto::Graph, size) + bytes_ + lastOutputs_);
        for (const auto& [start, array] : weights_) {
            out.append(start);
            reader_.read(*array, [&](Bytes block) { out.append(block); });
        }
    }

private:
    std::string nextName() { return "t" + std::to_string(++names_); }

    template <class Values>
    std::string constant(store::ElementType type, const Integers& shape, const Values& values) {
        std::string name = nextName();
        bytes_ += initializerStart(name, {name, type, shape});
        bytes_ += textOf(std::as_bytes(std::span(values)));
        return name;
    }

    void addNode(const std::string& operation, const std::vector<std::string>& inputs,
                 const Attributes& attributes, const std::string& result) {
        Message graph(bytes_);
        Message node(graph, GraphProto::Node);
        for (const std::string& name : inputs) {
            node.add_string(NodeProto::Input, name);
        }
        node.add_string(NodeProto::Output, result);
        node.add_string(NodeProto::Operation, operation);
        for (const auto& [name, value] : attributes) {
            Message attribute(node, NodeProto::Attribute);
            attribute.add_string(AttributeProto::Name, name);
            const auto* list = std::get_if<Integers>(&value);
            for (const std::int64_t each :
                 list != nullptr ? *list : Integers{std::get<std::int64_t>(value)}) {
                attribute.add_int64(list != nullptr ? AttributeProto::Ints : AttributeProto::Int, each);
            }
            attribute.add_enum(AttributeProto::Type,
                               list != nullptr ? AttributeType::Ints : AttributeType::Int);
        }
    }

    /// Declares an input or an output of the graph, as `field` says.
    static void declare(std::string& into, int field, const std::string& name, store::ElementType type,
                        const Integers& extents) {
        Message graph(into);
        Message value(graph, field);
        value.add_string(ValueInfoProto::Name, name);
        Message kind(value, ValueInfoProto::Type);
        Message tensor(kind, TypeProto::Tensor);
        tensor.add_int32(TensorTypeProto::ElementType, typeNumbers.at(static_cast<std::size_t>(type)));
        Message shape(tensor, TensorTypeProto::Shape);
        Message(shape, ShapeProto::Dimension).add_string(DimensionProto::Parameter, "batch");
        for (const std::int64_t extent : extents) {
            Message(shape, ShapeProto::Dimension).add_int64(DimensionProto::Value, extent);
        }
    }

    history::CheckpointReader& reader_;
    std::map<std::string, std::string>& metadata_;
    std::string bytes_;
    std::string lastOutputs_;
    std::vector<std::pair<std::string, const store::StoredArray*>> weights_;
    int names_ = 0;
};

} // namespace

void writeOnnx(history::CheckpointReader& reader, const std::function<void(run::PolicyGraph&)>& build,
               std::map<std::string, std::string> metadata, store::OutputFile& out) {
    Graph graph(reader, metadata);
    build(graph);

    constexpr std::int64_t irVersion = 7;
    constexpr std::int64_t operatorSet = 13;
    std::string head;
    Message model(head);
    model.add_int64(ModelProto::IrVersion, irVersion);
    model.add_string(ModelProto::Producer, "espalier");
    model.add_string(ModelProto::ProducerVersion, std::string(version()));
    Message(model, ModelProto::OperatorSet).add_int64(OperatorSetProto::Version, operatorSet);
    for (const auto& [key, value] : metadata) {
        Message entry(model, ModelProto::Metadata);
        entry.add_string(EntryProto::Key, key);
        entry.add_string(EntryProto::Value, value);
    }
    out.append(head);
    graph.write(out);
}

} // namespace espalier::formats
