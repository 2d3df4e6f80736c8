#pragma once

#include "engine/core/settings.h"

namespace espalier::run {

/// Records how a checkpoint's weights turn a raw input into an output, in the operators of ONNX opset 13. A
/// call that makes a value returns its name, by which later calls refer to it.
class PolicyGraph {
public:
    using Attributes = std::vector<std::pair<std::string, std::variant<std::int64_t, Integers>>>;

    /// ONNX's code for the type float, as the Cast operator takes it.
    static constexpr std::int64_t floatType = 1;

    virtual ~PolicyGraph() = default;

    /// Declares a float32 input. `shape` leaves out the batch dimension, here and in output().
    virtual std::string input(const std::string& name, const Integers& shape) = 0;

    enum class Of : bool { Floats, Indices };
    virtual void output(const std::string& name, const std::string& value, Of kind,
                        const Integers& shape) = 0;

    virtual std::string node(const std::string& operation, const std::vector<std::string>& inputs,
                             const Attributes& attributes = {}) = 0;

    /// The checkpoint's array "model/" + name.
    virtual std::string weight(const std::string& name) = 0;

    virtual std::string number(float value) = 0;
    virtual std::string wideNumber(double value) = 0;
    virtual std::string numbers(const std::vector<float>& values) = 0;
    virtual std::string indices(const Integers& values) = 0;

    /// Adds the text in the checkpoint's array "model/" + name to the metadata.
    virtual void attach(const std::string& name) = 0;

    std::string clipped(const std::string& x, double limit) {
        return node("Clip", {x, number(static_cast<float>(-limit)), number(static_cast<float>(limit))});
    }

    /// Applies the linear layer whose arrays are `layer` + ".weight" and `layer` + ".bias".
    std::string linear(const std::string& x, const std::string& layer) {
        const std::string matrix = weight(layer + ".weight");
        return node("Gemm", {x, matrix, weight(layer + ".bias")}, {{"transB", std::int64_t{1}}});
    }

    /// Applies a convolution that keeps the size of `x`, which has its channels first. `bias` may be empty.
    std::string convolved(const std::string& x, const std::string& kernel, std::int64_t side,
                          const std::string& bias = {}) {
        std::vector<std::string> inputs = {x, weight(kernel)};
        if (!bias.empty()) {
            inputs.push_back(weight(bias));
        }
        return node("Conv", inputs, {{"pads", Integers(4, side / 2)}});
    }

    /// Takes the maximum of each 2 × 2 square, and rounds the size up.
    std::string pooled(const std::string& x) {
        return node(
            "MaxPool", {x},
            {{"kernel_shape", Integers{2, 2}}, {"strides", Integers{2, 2}}, {"ceil_mode", std::int64_t{1}}});
    }

    /// Takes the columns from `from` up to `to` of each row in the batch.
    std::string slice(const std::string& x, std::int64_t from, std::int64_t to) {
        return node("Slice", {x, indices({from}), indices({to}), indices({1})});
    }
    std::string joined(const std::vector<std::string>& values, std::int64_t axis = 1) {
        return values.size() == 1 ? values.front() : node("Concat", values, {{"axis", axis}});
    }
    std::string indexOfLargest(const std::string& x) {
        return node("ArgMax", {x}, {{"axis", std::int64_t{1}}, {"keepdims", std::int64_t{0}}});
    }
    std::string asFloats(const std::string& x) { return node("Cast", {x}, {{"to", floatType}}); }
};

} // namespace espalier::run
