#include "engine/envs/space_graph.h"
#include "engine/trainers/dreamer/dreamer.h"
#include "engine/trainers/dreamer/layers.h"
#include "engine/trainers/dreamer/shape.h"

namespace espalier::trainers::dreamer {
namespace {

/// Mirrors the layers of a Player, by the names of their weights.
class Builder {
public:
    Builder(const Settings& settings, run::PolicyGraph& graph) : shape_(settings), graph_(graph) {}

    /// The state holds h, z and the encoded action before. It is all zeros when an episode begins.
    void build() {
        const envs::EnvironmentSpec& spec = shape_.spec;
        const std::string embedding = encode(envs::observationIn(graph_, spec));
        const std::int64_t size = shape_.features() + spec.outputCount();
        const std::string state = graph_.input("state", {size});
        const std::string h = advance(graph_.slice(state, 0, shape_.recurrent),
                                      graph_.slice(state, shape_.recurrent, shape_.features()),
                                      graph_.slice(state, shape_.features(), size));
        const std::string hidden = activate(op("Add", product(h, "world.posterior.recurrent"),
                                               product(embedding, "world.posterior.embedding")),
                                            "world.posterior");
        const std::string z = likeliest(graph_.linear(hidden, "world.posterior.out"), shape_.classes);
        const std::string outputs =
            graph_.linear(mlp(graph_.joined({z, h}), "actor", shape_.layers), "actor.out");

        std::vector<std::string> parts;
        std::int64_t first = 0;
        for (const std::int64_t count : spec.choices()) {
            parts.push_back(likeliest(graph_.slice(outputs, first, first + count), count));
            first += count;
        }
        if (!spec.low.empty()) {
            parts.push_back(graph_.node("Tanh", {graph_.slice(outputs, first, spec.outputCount())}));
        }
        const std::string action = graph_.joined(parts);
        envs::actionOut(graph_, spec, action);
        graph_.output("next_state", graph_.joined({h, z, action}), run::PolicyGraph::Of::Floats, {size});
    }

private:
    std::string op(const char* operation, const std::string& one, const std::string& other) {
        return graph_.node(operation, {one, other});
    }
    std::string reshaped(const std::string& x, const Integers& shape) {
        return op("Reshape", x, graph_.indices(shape));
    }
    std::string permuted(const std::string& x, const Integers& order) {
        return graph_.node("Transpose", {x}, {{"perm", order}});
    }

    std::string product(const std::string& x, const std::string& weight) {
        return graph_.node("Gemm", {x, graph_.weight(weight)}, {{"transB", std::int64_t{1}}});
    }

    /// Returns [blocks, batch, outputs of a block].
    std::string blockProduct(const std::string& x, const std::string& weight) {
        return op("MatMul", permuted(reshaped(x, {0, Shape::blocks, -1}), {1, 0, 2}), graph_.weight(weight));
    }
    std::string fromBlocks(const std::string& x) { return reshaped(permuted(x, {1, 0, 2}), {0, -1}); }

    std::string activate(const std::string& input, const std::string& layer) {
        const std::string x = op("Add", input, graph_.weight(layer + ".bias"));
        const std::string squares = graph_.node("ReduceMean", {op("Mul", x, x)}, {{"axes", Integers{-1}}});
        const std::string normal =
            op("Div", x, graph_.node("Sqrt", {op("Add", squares, graph_.number(Activation::epsilon))}));
        const std::string y = op("Mul", normal, graph_.weight(layer + ".scale"));
        return op("Mul", y, graph_.node("Sigmoid", {y}));
    }

    std::string mlp(std::string x, const std::string& name, std::int64_t layers) {
        for (std::int64_t i = 0; i < layers; ++i) {
            const std::string layer = name + "." + std::to_string(i);
            const std::string sum = product(x, layer + ".weight");
            x = activate(sum, layer);
        }
        return x;
    }

    /// The one-hot code of the largest in each group of `classes` logits.
    std::string likeliest(const std::string& logits, std::int64_t classes) {
        return reshaped(graph_.node("Hardmax", {reshaped(logits, {0, -1, classes})}), {0, -1});
    }

    std::string encode(const std::string& seen) {
        const envs::EnvironmentSpec& spec = shape_.spec;
        std::vector<std::string> parts;
        if (spec.pictures) {
            std::string x = reshaped(graph_.slice(seen, 0, spec.pictureSize()),
                                     {0, spec.rawShape[0], spec.rawShape[1], spec.rawShape[2]});
            x = op("Sub", op("Div", x, graph_.number(255)), graph_.number(0.5));
            for (std::size_t i = 0; i < shape_.channels.size(); ++i) {
                const std::string layer = "world.encoder.pictures." + std::to_string(i);
                const std::string sum =
                    graph_.convolved(permuted(x, {0, 3, 1, 2}), layer + ".weight", shape_.kernel);
                x = activate(permuted(graph_.pooled(sum), {0, 2, 3, 1}), layer);
            }
            parts.push_back(graph_.node("Flatten", {x}));
        }
        if (shape_.numbers() > 0) {
            const std::string x = graph_.slice(seen, spec.pictureSize(), spec.observationSize);
            const std::string magnitude =
                graph_.node("Log", {op("Add", graph_.node("Abs", {x}), graph_.number(1))});
            parts.push_back(
                mlp(op("Mul", graph_.node("Sign", {x}), magnitude), "world.encoder.numbers", shape_.layers));
        }
        return graph_.joined(parts);
    }

    std::string advance(const std::string& h, const std::string& z, const std::string& action) {
        const std::string inputs =
            graph_.joined({mlp(h, "world.sequence.recurrent", 1), mlp(z, "world.sequence.stochastic", 1),
                           mlp(action, "world.sequence.action", 1)});
        const std::string own = fromBlocks(blockProduct(h, "world.sequence.hidden.blocks"));
        const std::string hidden = activate(op("Add", own, product(inputs, "world.sequence.hidden.weight")),
                                            "world.sequence.hidden");
        const std::string products = blockProduct(hidden, "world.sequence.gates.blocks");
        const std::string gates = op("Add", products, graph_.weight("world.sequence.gates.bias"));
        const auto gate = [&](std::int64_t index) {
            const std::int64_t width = shape_.recurrent / Shape::blocks;
            return fromBlocks(
                graph_.node("Slice", {gates, graph_.indices({index * width}),
                                      graph_.indices({(index + 1) * width}), graph_.indices({2})}));
        };
        const std::string reset = graph_.node("Sigmoid", {gate(0)});
        const std::string candidate = graph_.node("Tanh", {op("Mul", reset, gate(1))});
        const std::string update = graph_.node("Sigmoid", {op("Sub", gate(2), graph_.number(1))});
        return op("Add", h, op("Mul", update, op("Sub", candidate, h)));
    }

    Shape shape_;
    run::PolicyGraph& graph_;
};

} // namespace

void buildPolicy(const Settings& settings, run::PolicyGraph& graph) {
    Builder(settings, graph).build();
}

} // namespace espalier::trainers::dreamer
