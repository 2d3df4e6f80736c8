#include "engine/nn/recurrence.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/stack.h>

namespace espalier::nn {

at::Tensor nextState(const Memory& memory, const at::Tensor& inputGates, const at::Tensor& ownGates,
                     const at::Tensor& state) {
    if (memory.kind == Memory::Kind::Gru) {
        const std::vector<at::Tensor> input = inputGates.chunk(3, -1);
        const std::vector<at::Tensor> own = ownGates.chunk(3, -1);
        const at::Tensor reset = (input[0] + own[0]).sigmoid();
        return input[2].addcmul(reset, own[2]).tanh().lerp(state, (input[1] + own[1]).sigmoid());
    }
    const std::vector<at::Tensor> gates = (inputGates + ownGates).chunk(4, -1);
    const at::Tensor cell =
        (gates[1].sigmoid() * state.slice(-1, memory.units)).addcmul(gates[0].sigmoid(), gates[2].tanh());
    return at::cat({gates[3].sigmoid() * cell.tanh(), cell}, -1);
}

at::Tensor recur(const Recurrence& recurrence) {
    const at::Tensor transposed = recurrence.weight.t();
    at::Tensor state = recurrence.state;
    std::vector<at::Tensor> states;
    for (const at::Tensor& gates : recurrence.inputGates.unbind()) {
        if (recurrence.starts.defined()) {
            state = state.masked_fill(recurrence.starts[std::ssize(states)].unsqueeze(1), 0);
        }
        const at::Tensor own = state.slice(1, 0, recurrence.memory.units).mm(transposed) + recurrence.bias;
        states.push_back(state = nextState(recurrence.memory, gates, own, state));
    }
    return at::stack(states);
}

} // namespace espalier::nn
