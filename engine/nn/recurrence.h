#pragma once

#include "engine/nn/memory_shape.h"

#include <ATen/core/Tensor.h>

namespace espalier::nn {

/// A Memory's pass over a sequence.
struct Recurrence {
    Memory memory;
    at::Tensor inputGates; ///< [steps, batch, gates]: what the inputs add to the gates.
    at::Tensor weight;     ///< With `bias`, it gives what the cell's last output adds to them.
    at::Tensor bias;
    at::Tensor state;  ///< [batch, state size]. It gets no gradient.
    at::Tensor starts; ///< [steps, batch]: where the state is cleared before the step. May be undefined.
};

/// Returns the [steps, batch, state size] states after each step.
at::Tensor recur(const Recurrence& recurrence);

/// Returns the state after one step. The last axis of each tensor holds its gates or its state.
at::Tensor nextState(const Memory& memory, const at::Tensor& inputGates, const at::Tensor& ownGates,
                     const at::Tensor& state);

} // namespace espalier::nn
