#include "tests/support/stand_in_device.h"

#include "engine/devices/accelerator.h"
#include "engine/trainers/device_check.h"
#include "engine/trainers/platform.h"

#include <ATen/EmptyTensor.h>
#include <ATen/detail/PrivateUse1HooksInterface.h>
#include <ATen/native/CPUFallback.h>
#include <ATen/native/Resize.h>
#include <ATen/ops/_reshape_alias_native.h>
#include <ATen/ops/as_strided_native.h>
#include <ATen/ops/convolution.h>
#include <ATen/ops/convolution_backward.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/view_native.h>
#include <c10/core/impl/DeviceGuardImplInterface.h>
#include <c10/core/impl/alloc_cpu.h>
#include <torch/library.h>

#include <mutex>

namespace espalier::test {
namespace {

constexpr c10::DeviceType type = c10::DeviceType::PrivateUse1;
constexpr c10::DispatchKeySet keys(c10::DispatchKey::PrivateUse1);

thread_local bool insideOperation = false;
std::atomic<std::int64_t> readBackCount = 0;
std::atomic<std::int64_t> uploadCount = 0;
std::atomic<std::int64_t> replayCount = 0;

StandInFaults faults;

/// The work of a graph, while this thread captures one.
using Recording = std::vector<std::function<void()>>;
thread_local Recording* recording = nullptr;

void perform(const std::function<void()>& work) {
    TORCH_CHECK(!faults.lost, "CUDA error: an illegal memory access was encountered");
    work();
    if (recording != nullptr && !insideOperation) {
        recording->push_back(work);
    }
}

void requireNoCapture(const char* what) {
    TORCH_CHECK(recording == nullptr || insideOperation, what, " cannot be captured");
}

/// All of the device's memory, so that a capture can be undone.
struct Memory {
    struct Block {
        std::size_t size;
        std::optional<std::string> saved;
    };

    std::mutex mutex;
    std::map<void*, Block> blocks;

    void save() {
        const std::scoped_lock lock(mutex);
        for (auto& [address, block] : blocks) {
            block.saved.emplace(static_cast<const char*>(address), block.size);
        }
    }

    /// What was allocated meanwhile was never written, as far as a GPU is concerned.
    void restore() {
        const std::scoped_lock lock(mutex);
        for (auto& [address, block] : blocks) {
            std::exchange(block.saved, {})
                .value_or(std::string(block.size, '\1'))
                .copy(static_cast<char*>(address), block.size);
        }
    }
} memory;

struct Allocator final : c10::Allocator {
    c10::DataPtr allocate(std::size_t bytes) override {
        TORCH_CHECK(bytes <= faults.largestAllocation, "CUDA out of memory. Tried to allocate ", bytes,
                    " bytes.");
        void* address = c10::alloc_cpu(std::max<std::size_t>(bytes, 1));
        const std::scoped_lock lock(memory.mutex);
        memory.blocks[address] = {bytes};
        return {address, address, release, {type, 0}};
    }
    static void release(void* address) {
        const std::scoped_lock lock(memory.mutex);
        memory.blocks.erase(address);
        c10::free_cpu(address);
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
    requireNoCapture("A read-back");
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
    } else if (from.is_cpu()) {
        requireNoCapture("A copy from the host");
        uploadCount += insideOperation ? 0 : 1;
    }
    perform([from, to] { onHost(to).copy_(onHost(from)); });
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

// LibTorch leaves these two to each device, with no way back to the CPU. They cannot be captured here.
at::Tensor convolve(const at::Tensor& input, const at::Tensor& weight, const std::optional<at::Tensor>& bias,
                    at::IntArrayRef stride, at::IntArrayRef padding, at::IntArrayRef dilation,
                    bool transposed, at::IntArrayRef outputPadding, std::int64_t groups) {
    requireNoCapture("A convolution");
    TORCH_CHECK(!input.is_cpu() && !weight.is_cpu(), "convolution mixes devices");
    const at::Tensor result =
        at::convolution(onHost(input), onHost(weight), onHost(bias.value_or(at::Tensor())), stride, padding,
                        dilation, transposed, outputPadding, groups);
    at::Tensor there = input.new_empty(result.sizes());
    onHost(there).copy_(result);
    return there;
}

std::tuple<at::Tensor, at::Tensor, at::Tensor>
convolveBackward(const at::Tensor& gradient, const at::Tensor& input, const at::Tensor& weight,
                 at::IntArrayRef stride, at::IntArrayRef padding, at::IntArrayRef dilation, bool transposed,
                 at::IntArrayRef outputPadding, std::int64_t groups, std::array<bool, 3> wanted) {
    const auto there = [&](const at::Tensor& result) {
        at::Tensor copy = result.defined() ? input.new_empty(result.sizes()) : result;
        if (result.defined()) {
            onHost(copy).copy_(result);
        }
        return copy;
    };
    const auto [ofInput, ofWeight, ofBias] =
        at::convolution_backward(onHost(gradient), onHost(input), onHost(weight), Integers{weight.size(0)},
                                 stride, padding, dilation, transposed, outputPadding, groups, wanted);
    return {there(ofInput), there(ofWeight), there(ofBias)};
}

void computeOnHost(const c10::OperatorHandle& operation, torch::jit::Stack& stack) {
    const std::shared_ptr<bool> inside(&(insideOperation = true), [](bool* flag) { *flag = false; });
    at::native::cpu_fallback(operation, &stack);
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
    const torch::jit::Stack arguments =
        recording != nullptr ? torch::jit::last(*stack, operation.schema().arguments().size()).vec()
                             : torch::jit::Stack();
    computeOnHost(operation, *stack);
    if (recording == nullptr) {
        return;
    }
    // A replay has the same arguments, and leaves its results in the same tensors.
    recording->emplace_back([operation, arguments,
                             results = torch::jit::last(*stack, operation.schema().returns().size()).vec()] {
        torch::jit::Stack again = arguments;
        computeOnHost(operation, again);
        for (std::size_t i = 0; i < results.size(); ++i) {
            onHost(results[i].toTensor()).copy_(onHost(again[i].toTensor()));
        }
    });
}

class StandIn final : public Accelerator {
public:
    [[nodiscard]] std::shared_ptr<void> enter(int /*index*/) const override { return {}; }
    [[nodiscard]] std::string lostTo() const override {
        return faults.lost ? "an illegal memory access was encountered" : "";
    }

    void launch(const Kernel& kernel) const override {
        if (!(faults.skipsShuffles && std::holds_alternative<ListSwaps>(kernel))) {
            perform([kernel] { espalier::launch(at::kCPU, kernel); });
        }
    }

    [[nodiscard]] std::function<void()> capture(const std::function<void()>& work) const override {
        Recording steps;
        {
            memory.save();
            const std::shared_ptr<void> undo(recording = &steps, [](void* /*steps*/) {
                recording = nullptr;
                memory.restore();
            });
            work();
            TORCH_CHECK(!faults.cannotCapture, "operation not permitted when stream is capturing");
        }
        steps.resize(faults.replaysHalf ? steps.size() / 2 : steps.size());
        return [steps] {
            const at::AutoDispatchBelowADInplaceOrView plain;
            ++replayCount;
            std::ranges::for_each(steps, perform);
        };
    }

    [[nodiscard]] std::function<void()> mark() const override {
        requireNoCapture("A wait");
        return [] {};
    }

    [[nodiscard]] std::function<Bytes()> download(const void* from, std::size_t size,
                                                  Lane /*lane*/) const override {
        requireNoCapture("A download");
        return [copy = std::string(static_cast<const char*>(from), size)] {
            ++readBackCount;
            return bytesOf(copy);
        };
    }
};

/// This machine's, with the stand-in for its only GPU.
class StandInDevices final : public Devices {
public:
    [[nodiscard]] std::vector<DeviceInfo> list() const override {
        return {real_->list().front(),
                {standIn, "Stand-in", 8'000'000'000, 9'000'000'000, 2, 87, 1'000'000'000, 61}};
    }
    [[nodiscard]] std::string whyNoGpu() const override { return {}; }
    [[nodiscard]] Settings fingerprint(const DeviceInfo& device) const override {
        return real_->fingerprint(device);
    }
    [[nodiscard]] std::shared_ptr<void> enter(const std::string& device, int threads) const override {
        return real_->enter(device, threads);
    }
    [[nodiscard]] std::string lostTo(const std::string& device) const override {
        return real_->lostTo(device);
    }
    [[nodiscard]] std::unique_ptr<Profile> beginProfile(const std::string& device) const override {
        return real_->beginProfile(device);
    }

private:
    std::shared_ptr<const Devices> real_ = builtinPlatform().devices;
};

void registerDevice() {
    static const StandIn accelerator;
    registerAccelerator(type, accelerator);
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
    own.impl("convolution_overrideable", convolve)
        .impl("convolution_backward_overrideable", convolveBackward);
    static torch::Library rest(torch::Library::IMPL, "_", c10::DispatchKey::PrivateUse1, __FILE__, __LINE__);
    rest.fallback(torch::CppFunction::makeFromBoxedFunction<&fallBack>());
}

} // namespace

Platform standInPlatform() {
    static std::once_flag once;
    std::call_once(once, registerDevice);
    standInFaults().reset();
    Platform platform{builtinPlatform().trainers, std::make_shared<StandInDevices>()};
    platform.faultOf = firstUseCheck(platform);
    return platform;
}

StandInFaults& standInFaults() {
    return faults;
}

StandInCounts standInCounts() {
    return {readBackCount, uploadCount, replayCount};
}

} // namespace espalier::test
