#include "engine/nn/tensor_state.h"

#include "engine/core/error.h"

#include <ATen/ops/from_blob.h>

namespace espalier {
namespace {

ElementType elementTypeOf(const at::Tensor& tensor) {
    constexpr std::array<at::ScalarType, elementTypeCount> types = {
        at::kFloat, at::kDouble, at::kHalf, at::kBFloat16, at::kLong,
        at::kInt,   at::kShort,  at::kChar, at::kByte,     at::kBool};
    const auto* found = std::ranges::find(types, tensor.scalar_type());
    if (found == types.end()) {
        fail(Fault::Work, "Tensors of type %1 cannot be saved.", c10::toString(tensor.scalar_type()));
    }
    return static_cast<ElementType>(found - types.begin());
}

class TensorPart final : public StatePart {
public:
    explicit TensorPart(const at::Tensor& tensor)
        : type_(elementTypeOf(tensor)), shape_(tensor.sizes().vec()),
          bytes_(tensor.detach().view({-1}).view(at::kByte)) {}

    [[nodiscard]] ElementType type() const override { return type_; }
    [[nodiscard]] std::vector<std::int64_t> shape() const override { return shape_; }

    void read(std::int64_t offset, WritableBytes out) const override {
        at::from_blob(out.data(), {std::ssize(out)}, at::kByte)
            .copy_(bytes_.narrow(0, offset, std::ssize(out)));
    }

    void write(std::int64_t offset, Bytes bytes) override {
        // from_blob has no overload for const data; the tensor is only read.
        const at::Tensor source =
            at::from_blob(const_cast<std::byte*>(bytes.data()), {std::ssize(bytes)}, at::kByte);
        bytes_.narrow(0, offset, std::ssize(bytes)).copy_(source);
    }

private:
    ElementType type_;
    std::vector<std::int64_t> shape_;
    at::Tensor bytes_;
};

} // namespace

void trackTensor(StateRegistry& state, const std::string& name, const at::Tensor& tensor) {
    state.add(name, std::make_unique<TensorPart>(tensor));
}

} // namespace espalier
