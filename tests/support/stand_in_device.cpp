#include "tests/support/stand_in_device.h"

#include <ATen/EmptyTensor.h>
#include <ATen/detail/PrivateUse1HooksInterface.h>
#include <ATen/native/CPUFallback.h>
#include <ATen/native/Resize.h>
#include <ATen/ops/_reshape_alias_native.h>
#include <ATen/ops/as_strided_native.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/view_native.h>
#include <c10/core/impl/DeviceGuardImplInterface.h>
#include <c10/core/impl/alloc_cpu.h>
#include <torch/library.h>

namespace espalier::test {
namespace {

constexpr c10::DeviceType type = c10::DeviceType::PrivateUse1;
constexpr c10::DispatchKeySet keys(c10::DispatchKey::PrivateUse1);

thread_local bool insideOperation = false;
std::atomic<std::int64_t> readBackCount = 0;

struct Allocator final : c10::Allocator {
    c10::DataPtr allocate(std::size_t bytes) override {
        void* memory = c10::alloc_cpu(bytes);
        return {memory, memory, c10::free_cpu, {type, 0}};
    }
    void copy_data(void* to, const void* from, std::size_t bytes) const override {
        default_copy_data(to, from, bytes);
    }
};

struct Hooks final : at::PrivateUse1HooksInterface {
    [[nodiscard]] bool hasPrimaryContext(c10::DeviceIndex /*index*/) const override { return true; }
};

struct Guard final : c10::impl::NoOpDeviceGuardImpl<c10::DeviceType::PrivateUse1> {
    [[nodiscard]] c10::Device exchangeDevice(c10::Device /*device*/) const override { return getDevice(); }
    [[nodiscard]] c10::Device getDevice() const override { return {espalier::test::type, 0}; }
    [[nodiscard]] c10::Stream getStream(c10::Device /*device*/) const noexcept override {
        return c10::Stream(c10::Stream::DEFAULT, getDevice());
    }
    [[nodiscard]] c10::Stream getDefaultStream(c10::Device device) const override {
        return getStream(device);
    }
    [[nodiscard]] c10::Stream exchangeStream(c10::Stream stream) const noexcept override { return stream; }
    void record(void** /*event*/, const c10::Stream& /*stream*/, c10::DeviceIndex /*index*/,
                c10::EventFlag /*flag*/) const override {}
    void block(void* /*event*/, const c10::Stream& /*stream*/) const override {}
};

Allocator& allocator() {
    static Allocator one;
    return one;
}

at::Tensor onHost(const at::Tensor& tensor) {
    return tensor.is_cpu()
               ? tensor
               : at::from_blob(tensor.data_ptr(), tensor.sizes(), tensor.strides(), tensor.dtype());
}

void countReadBack() {
    readBackCount += insideOperation ? 0 : 1;
}

at::Tensor empty(at::IntArrayRef size, std::optional<at::ScalarType> dtype,
                 std::optional<at::Layout> /*layout*/, std::optional<at::Device> /*device*/,
                 std::optional<bool> /*pinned*/, std::optional<at::MemoryFormat> format) {
    return at::detail::empty_generic(size, &allocator(), keys, c10::dtype_or_default(dtype), format);
}

at::Tensor emptyStrided(at::IntArrayRef size, at::IntArrayRef stride, std::optional<at::ScalarType> dtype,
                        std::optional<at::Layout> /*layout*/, std::optional<at::Device> /*device*/,
                        std::optional<bool> /*pinned*/) {
    return at::detail::empty_strided_generic(size, stride, &allocator(), keys, c10::dtype_or_default(dtype));
}

at::Tensor copyFrom(const at::Tensor& from, const at::Tensor& to, bool /*nonBlocking*/) {
    if (to.is_cpu()) {
        countReadBack();
    }
    onHost(to).copy_(onHost(from));
    return to;
}

const at::Tensor& resizeInPlace(const at::Tensor& tensor, at::IntArrayRef size,
                                std::optional<at::MemoryFormat> /*format*/) {
    if (tensor.sizes() != size) {
        const at::Tensor fresh = tensor.new_empty(size);
        tensor.unsafeGetTensorImpl()->set_storage_keep_dtype(fresh.storage());
        tensor.unsafeGetTensorImpl()->set_sizes_and_strides(size, fresh.strides(), 0);
    }
    return tensor; // NOLINT(bugprone-return-const-ref-from-parameter): LibTorch fixes the signature.
}

at::Tensor copyFromAndResize(const at::Tensor& from, const at::Tensor& to) {
    return copyFrom(from, resizeInPlace(to, from.sizes(), {}), false);
}

at::Scalar scalar(const at::Tensor& tensor) {
    countReadBack();
    return onHost(tensor).item();
}

void fallBack(const c10::OperatorHandle& operation, torch::jit::Stack* stack) {
    for (const c10::IValue& argument : torch::jit::last(*stack, operation.schema().arguments().size())) {
        argument.visit([&](const c10::IValue& value) {
            // A GPU takes a host tensor only if it is a single number.
            TORCH_CHECK(!value.isTensor() || !value.toTensor().defined() || !value.toTensor().is_cpu() ||
                            value.toTensor().dim() == 0,
                        operation.schema().name(), " mixes devices");
            return false;
        });
    }
    insideOperation = true;
    at::native::cpu_fallback(operation, stack);
    insideOperation = false;
}

} // namespace

void registerStandInDevice() {
    static Guard guard;
    static Hooks hooks;
    c10::register_privateuse1_backend("standin");
    c10::SetAllocator(type, &allocator());
    c10::impl::registerDeviceGuard(type, &guard);
    at::RegisterPrivateUse1HooksInterface(&hooks);

    static torch::Library own(torch::Library::IMPL, "aten", c10::DispatchKey::PrivateUse1, __FILE__,
                              __LINE__);
    own.impl("empty.memory_format", empty).impl("empty_strided", emptyStrided).impl("resize_", resizeInPlace);
    own.impl("_copy_from", copyFrom)
        .impl("_copy_from_and_resize", copyFromAndResize)
        .impl("_local_scalar_dense", scalar);
    own.impl("as_strided", at::native::as_strided_tensorimpl).impl("view", at::native::view);
    own.impl("_reshape_alias", at::native::_reshape_alias);
    static torch::Library rest(torch::Library::IMPL, "_", c10::DispatchKey::PrivateUse1, __FILE__, __LINE__);
    rest.fallback(torch::CppFunction::makeFromBoxedFunction<&fallBack>());
}

std::int64_t readBacks() {
    return readBackCount;
}

} // namespace espalier::test
