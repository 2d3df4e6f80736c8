#include "engine/nn/fused/operators.h"

#include "engine/nn/fused/rows.h"

#include <ATen/ops/addmm.h>
#include <ATen/ops/empty.h>
#include <torch/csrc/autograd/function.h>
#include <torch/csrc/autograd/functions/utils.h>

namespace espalier::nn::fused {
namespace {

using Gradients = torch::autograd::variable_list;

/// Turns the contiguous gradient by an operation's result into those by its inputs.
using Derivative = std::function<Gradients(const at::Tensor& byResult)>;

class FusedBackward final : public torch::autograd::Node {
public:
    explicit FusedBackward(Derivative derivative) : derivative_(std::move(derivative)) {}

    Gradients apply(Gradients&& gradients) override { return derivative_(gradients.at(0).contiguous()); }
    void release_variables() override { derivative_ = nullptr; }

private:
    Derivative derivative_;
};

/// Tells autograd how `result` depends on `inputs`. The derivative must not hold `result` itself, only a
/// detached alias, or neither would ever be freed.
template <class Lambda, class... Inputs>
at::Tensor derived(at::Tensor result, Lambda derivative, const Inputs&... inputs) {
    if (torch::autograd::compute_requires_grad(inputs...)) {
        const auto node = std::make_shared<FusedBackward>(std::move(derivative));
        node->set_next_edges(torch::autograd::collect_next_edges(inputs...));
        torch::autograd::set_history(result, node);
    }
    return result;
}

const float* in(const at::Tensor& tensor) {
    TORCH_CHECK(tensor.is_cpu() && tensor.is_contiguous(),
                "The fused path needs contiguous tensors on the CPU.");
    return tensor.const_data_ptr<float>();
}

float* out(const at::Tensor& tensor) {
    return tensor.data_ptr<float>();
}

at::Tensor like(const at::Tensor& tensor) {
    return at::empty(tensor.sizes(), at::kFloat);
}

at::Tensor zerosLike(const at::Tensor& tensor) {
    at::Tensor zeros = like(tensor);
    std::fill_n(out(zeros), zeros.numel(), 0.0F);
    return zeros;
}

/// Clears the rows of one step's [batch, size] values whose episodes start there.
void clearStarts(const at::Tensor& starts, std::int64_t step, const at::Tensor& values) {
    const std::int64_t size = values.size(1);
    for (std::int64_t row = 0; starts.defined() && row < values.size(0); ++row) {
        if (starts.const_data_ptr<bool>()[step * values.size(0) + row]) {
            std::fill_n(out(values) + row * size, size, 0.0F);
        }
    }
}

} // namespace

at::Tensor recur(const Recurrence& recurrence) {
    const Memory memory = recurrence.memory;
    const at::Tensor inputGates = recurrence.inputGates.detach().contiguous();
    const at::Tensor starts = recurrence.starts.defined() ? recurrence.starts.contiguous() : at::Tensor();
    const at::Tensor weight = recurrence.weight.detach();
    const std::int64_t steps = inputGates.size(0);
    const std::int64_t batch = inputGates.size(1);
    const at::Tensor ownGates = like(inputGates);
    const at::Tensor before = at::empty({steps, batch, memory.stateSize()}, at::kFloat);
    const at::Tensor after = like(before);
    const std::int64_t gatesInStep = batch * memory.gateCount();
    const std::int64_t stateInStep = batch * memory.stateSize();
    const auto rowsAt = [=](std::int64_t t) {
        return CellRows{memory.kind == Memory::Kind::Lstm,
                        batch,
                        memory.units,
                        in(inputGates) + t * gatesInStep,
                        in(ownGates) + t * gatesInStep,
                        in(before) + t * stateInStep};
    };
    {
        const at::AutoDispatchBelowADInplaceOrView plain;
        const at::Tensor transposed = steps > 1 ? weight.t().contiguous() : weight.t();
        const at::Tensor first = recurrence.state.contiguous();
        const at::Tensor outputs = before.narrow(2, 0, memory.units);
        for (std::int64_t t = 0; t < steps; ++t) {
            std::copy_n(t == 0 ? in(first) : in(after) + (t - 1) * stateInStep, stateInStep,
                        out(before) + t * stateInStep);
            clearStarts(starts, t, before[t]);
            at::Tensor gates = ownGates[t];
            at::addmm_out(gates, recurrence.bias, outputs[t], transposed);
            rows().cell(rowsAt(t), out(after) + t * stateInStep);
        }
    }
    const auto derivative = [=](const at::Tensor& byAfter) {
        const at::AutoDispatchBelowADInplaceOrView plain;
        const at::Tensor byInputGates = like(inputGates);
        const at::Tensor byOwnGates = like(inputGates);
        const at::Tensor byState = zerosLike(before[0]);
        const at::Tensor byOutput = byState.narrow(1, 0, memory.units);
        std::vector<float> byNext(stateInStep);
        for (std::int64_t t = steps; t-- > 0;) {
            std::transform(in(byState), in(byState) + stateInStep, in(byAfter) + t * stateInStep,
                           byNext.begin(), std::plus());
            rows().cellBackward(rowsAt(t), byNext.data(), out(byInputGates) + t * gatesInStep,
                                out(byOwnGates) + t * gatesInStep, out(byState));
            byOutput.addmm_(byOwnGates[t], weight);
            clearStarts(starts, t, byState);
        }
        const at::Tensor all = byOwnGates.flatten(0, 1);
        return Gradients{byInputGates, all.t().mm(before.flatten(0, 1).narrow(1, 0, memory.units)),
                         all.sum(0)};
    };
    return derived(after, derivative, recurrence.inputGates, recurrence.weight, recurrence.bias);
}

at::Tensor normSilu(const at::Tensor& input, const at::Tensor& bias, const at::Tensor& scale, float epsilon) {
    const at::Tensor x = input.contiguous();
    const NormRows given{x.numel() / bias.numel(), bias.numel(), in(x), in(bias), in(scale), epsilon};
    const at::Tensor result = like(x);
    rows().normSilu(given, out(result));
    const auto derivative = [=](const at::Tensor& byResult) {
        Gradients by{like(x), zerosLike(bias), zerosLike(scale)};
        rows().normSiluBackward(given, in(byResult), out(by[0]), out(by[1]), out(by[2]));
        return by;
    };
    return derived(result, derivative, x, bias, scale);
}

at::Tensor gate(const at::Tensor& gates, const at::Tensor& state) {
    const GateRows given{gates.size(1), gates.size(0), gates.size(2) / 3, in(gates), in(state)};
    const at::Tensor result = like(state);
    rows().gate(given, out(result));
    const auto derivative = [=](const at::Tensor& byResult) {
        Gradients by{like(gates), like(state)};
        rows().gateBackward(given, in(byResult), out(by[0]), out(by[1]));
        return by;
    };
    return derived(result, derivative, gates, state);
}

at::Tensor mixedSoftmax(const at::Tensor& logits, std::int64_t classes, float uniformShare) {
    const at::Tensor x = logits.contiguous();
    const ClassRows given{x.numel() / classes, classes, uniformShare};
    const at::Tensor result = like(x);
    rows().mixedSoftmax(given, in(x), out(result));
    const auto derivative = [given, probabilities = result.detach()](const at::Tensor& byResult) {
        Gradients by{like(probabilities)};
        rows().mixedSoftmaxBackward(given, in(probabilities), in(byResult), out(by[0]));
        return by;
    };
    return derived(result, derivative, x);
}

at::Tensor drawClasses(const at::Tensor& probabilities, const at::Tensor& uniform) {
    const at::Tensor result = like(probabilities);
    rows().drawClasses({uniform.numel(), probabilities.numel() / uniform.numel(), 0}, in(probabilities),
                       in(uniform.contiguous()), out(result));
    return derived(result, [](const at::Tensor& byResult) { return Gradients{byResult}; }, probabilities);
}

Binned::Binned(const at::Tensor& scores, at::Tensor positions)
    : logits(scores.contiguous()), bins(std::move(positions)), mean(at::empty({logits.size(0)}, at::kFloat)),
      logTotals(like(mean)) {
    rows().binMeans({logits.size(0), bins.numel(), in(bins), in(logits)}, out(mean), out(logTotals));
}

at::Tensor Binned::loss(const at::Tensor& targets) const {
    TORCH_CHECK(targets.size(1) == logits.size(0), "The targets do not fit the distributions.");
    const BinRows given{logits.size(0), bins.numel(), in(bins), in(logits)};
    const at::Tensor result = like(mean);
    rows().twoHotLoss(given, in(logTotals), in(targets), targets.size(0), out(result));
    const auto derivative = [given, targets, own = *this](const at::Tensor& byResult) {
        Gradients by{like(own.logits)};
        rows().twoHotBackward(given, in(own.logTotals), in(targets), targets.size(0), in(byResult),
                              out(by[0]));
        return by;
    };
    return derived(result, derivative, logits);
}

} // namespace espalier::nn::fused
