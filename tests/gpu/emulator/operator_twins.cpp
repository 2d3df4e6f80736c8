// Gives LibTorch's operators their numbers on an emulated GPU. An operator first runs its real CUDA host
// code, whose kernels do nothing. Its CPU twin is then queued on the same stream, over the same addresses.
#include "tests/gpu/emulator/machine.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/core/LegacyTypeDispatch.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/from_blob.h>
#include <ATen/record_function.h>
#include <torch/library.h>

namespace espalier::emulator {
namespace {

thread_local bool insideOperator = false;

using Values = std::vector<c10::IValue>;

/// `value` with its tensors as the CPU sees them. A tensor of the host's is copied if the work is to wait.
c10::IValue onHost(const c10::IValue& value, bool copies) {
    if (value.isDevice()) {
        return c10::Device(c10::kCPU);
    }
    if (value.isGenerator()) {
        return {};
    }
    if (value.isList()) {
        c10::impl::GenericList list(value.toList().elementType());
        for (const c10::IValue& element : value.toListRef()) {
            list.push_back(onHost(element, copies));
        }
        return list;
    }
    if (!value.isTensor() || !value.toTensor().defined() ||
        value.toTensor().unsafeGetTensorImpl()->is_wrapped_number()) {
        return value;
    }
    const at::Tensor& tensor = value.toTensor();
    if (tensor.is_cpu() && copies) {
        return tensor.detach().clone();
    }
    return at::from_blob(const_cast<void*>(tensor.const_data_ptr()), tensor.sizes(), tensor.strides(),
                         at::TensorOptions(tensor.scalar_type()));
}

void deliver(const c10::IValue& result, const c10::IValue& place) {
    for (std::size_t i = 0; place.isList() && i < place.toListRef().size(); ++i) {
        deliver(result.toListRef()[i], place.toListRef()[i]);
    }
    if (place.isTensor() && place.toTensor().defined() && result.toTensor().defined() &&
        place.toTensor().const_data_ptr() != result.toTensor().const_data_ptr()) {
        place.toTensor().copy_(result.toTensor());
    }
}

/// A number that changes whenever the CUDA generator of a random operator does.
std::uint64_t randomState(const Values& inputs) {
    const auto given = std::ranges::find_if(inputs, &c10::IValue::isGenerator);
    const at::Generator generator =
        given != inputs.end() ? given->toGenerator() : at::globalContext().defaultGenerator(at::kCUDA);
    const at::Tensor state = generator.get_state();
    return std::hash<std::string_view>()({static_cast<const char*>(state.const_data_ptr()), state.nbytes()});
}

struct Twin {
    c10::OperatorHandle handle;
    Values inputs;
    Values outputs;
    std::optional<std::uint64_t> seed;

    void operator()() const {
        const c10::impl::ForceDispatchKeyGuard plain(c10::default_included_set, c10::default_excluded_set);
        const at::AutoDispatchBelowADInplaceOrView noGradients;
        const at::DisableRecordFunctionGuard unobserved;
        // Other threads have no right to the device's memory.
        const int threads = at::get_num_threads();
        if (threads > 1) {
            at::set_num_threads(1);
        }
        at::Generator generator = at::detail::getDefaultCPUGenerator();
        const at::Tensor before = seed ? generator.get_state() : at::Tensor();
        if (seed) {
            generator.set_current_seed(*seed);
        }
        Values stack = inputs;
        handle.callBoxed(stack);
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            deliver(stack[i], outputs[i]);
        }
        if (seed) {
            generator.set_state(before);
        }
        if (threads > 1) {
            at::set_num_threads(threads);
        }
    }
};

struct Call : at::ObserverContext {
    Call(const c10::OperatorHandle& called, c10::ArrayRef<const c10::IValue> given)
        : handle(called), inputs(given.begin(), given.end()) {}

    c10::OperatorHandle handle;
    Values inputs;
    std::int64_t kernelsBefore = caller().idleKernels;
    int exceptionsBefore = std::uncaught_exceptions();
};

/// Whether it only calls other operators, each of which then has a twin.
bool onlyDelegates(const c10::OperatorHandle& handle) {
    using Key = c10::DispatchKey;
    return (handle.hasKernelForDispatchKey(Key::CompositeImplicitAutograd) &&
            !handle.hasKernelForDispatchKey(Key::CUDA)) ||
           (!c10::impl::tls_is_dispatch_key_excluded(Key::AutocastCUDA) &&
            handle.hasKernelForDispatchKey(Key::AutocastCUDA));
}

std::unique_ptr<at::ObserverContext> begin(const at::RecordFunction& function) {
    const std::optional<c10::OperatorName> name = insideOperator ? std::nullopt : function.operator_name();
    const std::optional<c10::OperatorHandle> handle =
        name ? c10::Dispatcher::singleton().findSchema(*name) : std::nullopt;
    if (!handle || onlyDelegates(*handle)) {
        return nullptr;
    }
    insideOperator = true;
    return std::make_unique<Call>(*handle, function.inputs());
}

void end(const at::RecordFunction& function, at::ObserverContext* context) {
    const auto* call = static_cast<const Call*>(context);
    if (call == nullptr) {
        return;
    }
    if (caller().idleKernels != call->kernelsBefore && std::uncaught_exceptions() == call->exceptionsBefore) {
        const at::AutoDispatchBelowADInplaceOrView noGradients;
        const bool returnsToHost = std::ranges::any_of(function.outputs(), [](const c10::IValue& output) {
            return output.isTensor() && output.toTensor().defined() && output.toTensor().is_cpu();
        });
        Twin twin{call->handle};
        for (const c10::IValue& input : call->inputs) {
            twin.inputs.push_back(onHost(input, !returnsToHost));
        }
        for (const c10::IValue& output : function.outputs()) {
            twin.outputs.push_back(onHost(output, false));
        }
        if (call->handle.hasTag(at::Tag::nondeterministic_seeded)) {
            twin.seed = randomState(call->inputs);
        }
        const std::scoped_lock lock(machine().mutex);
        CUstream_st& stream = *caller().lastStream;
        Machine::enqueue(stream, std::move(twin));
        if (returnsToHost) {
            machine().drain(stream, stream.queued);
        }
    }
    insideOperator = false;
}

/// LibTorch has this operator only for GPUs.
std::tuple<at::Tensor, at::Tensor> rmsNormBackward(const at::Tensor& byOutput, const at::Tensor& input,
                                                   at::IntArrayRef shape, const at::Tensor& inverse,
                                                   const std::optional<at::Tensor>& weight,
                                                   std::array<bool, 2> /*wanted*/) {
    const at::Tensor scale = weight.value_or(input.new_ones(shape));
    const auto rows = [&](const at::Tensor& values) {
        return values.to(at::kFloat).reshape({-1, scale.numel()});
    };
    const at::Tensor factor = inverse.reshape({-1, 1});
    const at::Tensor normal = rows(input).mul(factor);
    const at::Tensor byNormal = rows(byOutput).mul(rows(scale));
    return {byNormal.sub(normal.mul(byNormal.mul(normal).mean(1, true))).mul(factor).view(input.sizes()),
            rows(byOutput).mul(normal).sum(0).view(shape)};
}

[[gnu::constructor]] void observeOperators() {
    static torch::Library missing(torch::Library::IMPL, "aten", c10::DispatchKey::CPU, __FILE__, __LINE__);
    missing.impl("_fused_rms_norm_backward", rmsNormBackward);
    at::addGlobalCallback(at::RecordFunctionCallback(begin, end)
                              .needsInputs(true)
                              .needsOutputs(true)
                              .scopes({at::RecordScope::FUNCTION}));
}

} // namespace
} // namespace espalier::emulator
